import { Shape, World } from "carom/3d";
import { Vector3 } from "three";
import { type Demo3d, seeded, steel, times } from "../../demo.js";

export default function planet(): Demo3d {
  const [world, random] = [new World(), seeded()];
  const gravityField = {
    toward: [0, 0, 0],
    strength: 10,
    inverseSquare: 5,
  };
  world.add({
    kind: "static",
    colliders: [
      { shape: Shape.ball(5), userData: { color: "#41639c" } },
      { shape: Shape.ball(200), gravityField, userData: { opacity: 0 } },
    ],
  });
  const somewhere = (radius: number) =>
    new Vector3(random(-1, 1), random(-1, 1), random(-1, 1)).setLength(
      radius,
    );

  const crate = Shape.cuboid(0.3);
  for (const _ of times(90))
    world.add({ shape: crate, position: somewhere(random(5.6, 7)) });

  // A character's up follows gravity, so one call takes it all the way round.
  const figure = Shape.capsule([0, -0.35, 0], [0, 0.35, 0], 0.28);
  for (const _ of times(6)) {
    const position = somewhere(6);
    const walk = somewhere(1).cross(position).setLength(2.5);
    world.add({
      kind: "character",
      shape: figure,
      position,
      walk,
      density: 4,
    });
  }

  // A circular orbit has v² = g R² / r.
  const moons = [8, 10].map((radius, index) => {
    const velocity = new Vector3(0, index - 0.4, -1).setLength(
      Math.sqrt(250 / radius),
    );
    return world.add({
      shape: Shape.ball(0.55),
      position: [radius, 0, 0],
      velocity,
      userData: steel,
    });
  });

  const radii = () =>
    moons.map((moon) =>
      new Vector3().copy(moon.position).length().toFixed(3),
    );
  return {
    world,
    view: { position: [9, 9, 23], target: [0, 0, 0] },
    fire(ray) {
      const hit = world.castRay(ray);
      if (hit)
        world.explode({ center: hit.point, radius: 3.5, impulse: 4 });
    },
    status: () => `orbits: ${radii().join(" m and ")} m`,
  };
}
