import { type RotationLike, Shape, World } from "carom/3d";
import { type Demo3d, grid, times, tint } from "../../demo.js";

export default function ragdolls(): Demo3d {
  const world = new World({ gravity: [0, -10, 0] });
  world.add({ kind: "static", shape: Shape.halfSpace([0, 1, 0]) });
  const stairs = times(14).map((step) => ({
    shape: Shape.cuboid([0.2, 0.15 * (step + 1), 3]),
    position: [-0.4 * step, 0.15 * (step + 1), 0],
  }));
  world.add({ kind: "static", colliders: stairs, friction: 0.2 });

  const figures = grid(4, 2).map(([across, up], index) => {
    const figure = world.addRagdoll({
      height: 1.8,
      mass: 75,
      position: [-5.2, 4.3 + 2.2 * up, 1.3 * across - 2],
      velocity: [2 + 0.3 * across - 0.5 * up, 0, 0],
    });
    for (const body of figure.bodies) body.userData = tint(index / 7);
    return figure;
  });

  // A pose is the rotation of each bone against its parent.
  const star = figures[0]!.bodies.map(({ name = "" }): RotationLike => {
    const lift = name.endsWith("upper_arm")
      ? 1.4
      : name.endsWith("upper_leg")
        ? 0.5
        : 0;
    return {
      axis: [1, 0, 0],
      angle: name.startsWith("left") ? lift : -lift,
    };
  });

  let strength = 0;
  return {
    world,
    view: { position: [6.5, 5.5, 7.5], target: [-1.6, 2.6, 0] },
    step({ held }) {
      if (strength === +held) return;
      strength = +held;
      for (const figure of figures) figure.drive(star, strength);
    },
  };
}
