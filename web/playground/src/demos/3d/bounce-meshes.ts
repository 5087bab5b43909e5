import { Shape, World } from "carom/3d";
import { shapeFromMesh } from "carom/three";
import { TorusGeometry, TorusKnotGeometry } from "three";
import { type Demo3d, seeded, steel, times, tint } from "../../demo.js";

export default function meshes(): Demo3d {
  const [world, random] = [new World({ gravity: [0, -10, 0] }), seeded()];
  world.add({ kind: "static", shape: Shape.halfSpace([0, 1, 0]) });

  const ring = shapeFromMesh(
    new TorusGeometry(0.8, 0.2, 8, 20).rotateX(Math.PI / 2),
  );
  const knot = shapeFromMesh(new TorusKnotGeometry(1.3, 0.35, 96, 12));
  world.add({
    kind: "static",
    shape: knot,
    position: [-3, 2.2, -1],
    userData: steel,
  });

  // The holes are real, so the rings drop over the peg.
  const peg = Shape.capsule([0, 0, 0], [0, 3, 0], 0.2);
  world.add({
    kind: "static",
    shape: peg,
    position: [2, 0, 0],
    userData: steel,
  });
  for (const index of times(10)) {
    const x = index < 6 ? 2 : -3;
    world.add({
      shape: ring,
      position: [x + random(-0.2, 0.2), 4 + 1.2 * index, random(-0.2, 0.2)],
      rotation: { axis: [1, 0, random(-1, 1)], angle: random(-0.3, 0.3) },
      restitution: 0.2,
      userData: tint(index / 9),
    });
  }

  return { world, view: { position: [4, 6, 13], target: [-0.3, 1.8, 0] } };
}
