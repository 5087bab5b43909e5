import { Shape, World } from "carom/3d";
import { shapeFromMesh } from "carom/three";
import { TorusKnotGeometry } from "three";
import {
  type Demo3d,
  grid,
  seeded,
  teal,
  times,
  tint,
} from "../../demo.js";

export default function picking(): Demo3d {
  const [world, random] = [new World(), seeded()];
  const kinds = Object.entries({
    knot: shapeFromMesh(new TorusKnotGeometry(0.6, 0.2, 64, 8)),
    ball: Shape.ball(0.8),
    cone: Shape.cone(0.8, 0.7),
    box: Shape.cuboid(0.5).rounded(0.1),
  });

  // A stretch is exact: a stretched ball is an ellipsoid.
  const looks = times(27).map((index) => tint(index / 26));
  const bodies = grid(3, 3, 3).map((cell, index) => {
    const [name, shape] = kinds[index % kinds.length]!;
    return world.add({
      name,
      shape: shape.scaled(times(3).map(() => random(0.6, 1.4))),
      position: cell.map((own) => 3.2 * (own - 1)),
      angularVelocity: times(3).map(() => random(-0.7, 0.7)),
    });
  });

  return {
    world,
    view: { position: [8, 6, 16], target: [0, 0, 0] },
    status(camera, cursor) {
      const hits = world.pickAll(camera, cursor, { slack: 3 });
      bodies.forEach((body, index) => {
        body.userData = hits.some((hit) => hit.body === body)
          ? teal
          : looks[index];
      });
      const told = hits.map(
        (hit) =>
          `${hit.body.name ?? "shot"} at ${hit.distance.toFixed(1)} m`,
      );
      return told.join(", ") || "nothing";
    },
  };
}
