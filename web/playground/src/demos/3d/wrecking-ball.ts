import { Shape, World } from "carom/3d";
import { type Demo3d, grid, steel, times, tint } from "../../demo.js";

export default function wreckingBall(): Demo3d {
  const world = new World({ gravity: [0, -10, 0] });
  world.add({ kind: "static", shape: Shape.halfSpace([0, 1, 0]) });

  const crane = world.add({
    kind: "kinematic",
    colliders: [
      { shape: Shape.cylinder(0.3, 1.2), position: [0, 0.3, 0] },
      { shape: Shape.cuboid([0.25, 6, 0.25]), position: [0, 6.6, 0] },
      { shape: Shape.cuboid([4.8, 0.2, 0.2]), position: [2.4, 12, 0] },
      { shape: Shape.cuboid([0.7, 0.5, 0.5]), position: [-2, 11.6, 0] },
    ],
    userData: tint(1),
  });

  // The chain starts level, so the ball swings at once.
  const link = Shape.capsule([0, 0, -0.2], [0, 0, 0.2], 0.07);
  let a = crane;
  for (const index of times(17)) {
    const isBall = index === 16;
    const b = world.add({
      shape: isBall ? Shape.ball(1) : link,
      mass: isBall ? 2000 : 2,
      position: [7, 11.7, 0.5 * index + (isBall ? 1 : 0.25)],
      userData: steel,
    });
    world.addJoint({ type: "ball", a, b, anchor: [7, 11.7, 0.5 * index] });
    a = b;
  }

  const brick = Shape.cuboid([0.25, 0.3, 0.52]);
  for (const [x, z] of [
    [7, -2.5],
    [-6.5, 2],
  ] as const) {
    for (const [place, row] of grid(10, 11)) {
      const angle = ((place + row / 2) * Math.PI) / 5;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      world.add({
        shape: brick,
        density: 150,
        position: [x + 1.9 * cos, 0.3 + 0.6 * row, z - 1.9 * sin],
        rotation: { axis: [0, 1, 0], angle },
        userData: tint(row / 11),
      });
    }
  }

  const gap = () =>
    Math.max(...world.joints.slice(0, 17).map((it) => it.gap));
  return {
    world,
    view: { position: [21, 12, 24], target: [2.5, 6, 0] },
    step({ x, idle }) {
      crane.angularVelocity = [
        0,
        idle ? 0.3 * +(world.time > 5) : -0.6 * x,
        0,
      ];
    },
    status: () =>
      `widest gap in the chain: ${(1000 * gap()).toFixed(2)} mm`,
  };
}
