import { type Body, Shape, World } from "carom/2d";
import { type Demo2d, grid, steel, times, tint } from "../../demo.js";

export default function bridge(): Demo2d {
  const world = new World({ gravity: [0, -10] });
  const cliff = { kind: "static", shape: Shape.cuboid([12, 12]) } as const;
  for (const position of [
    [-20, -12],
    [20, -12],
    [0, -21],
  ])
    world.add({ ...cliff, position });
  const water = { density: 2, drag: 1.5 };
  world.add({
    kind: "static",
    shape: Shape.cuboid([8, 2]),
    position: [0, -7],
    water,
  });

  // Sixteen planks hang in a curve, from the world at each end.
  const pin = (index: number) =>
    [index - 8, -1.5 * Math.sin((Math.PI * index) / 16)] as const;
  const hinge = { type: "hinge", breakForce: 900, friction: 0.05 } as const;
  let a: Body | null = null;
  for (const index of times(16)) {
    const shape = Shape.capsule(pin(index + 0.15), pin(index + 0.85), 0.13);
    const b: Body = world.add({ shape, density: 1.5, userData: tint(1) });
    world.addJoint({ ...hinge, a, b, anchor: pin(index) });
    a = b;
  }
  world.addJoint({ ...hinge, b: a!, anchor: pin(16) });

  const shapes = [Shape.cuboid(0.35), Shape.ball(0.35)];
  for (const [x, y] of grid(6, 3)) {
    const position = [x - 2.5 + 0.05 * y, 0.75 * y - 0.8];
    world.add({
      shape: shapes[(x + y) % 2]!,
      position,
      userData: tint(y / 4),
    });
  }
  const anvil = Shape.convex([
    [-1, 0],
    [1, 0],
    [0.7, 1.2],
    [-0.7, 1.2],
  ]);
  world.add({
    shape: anvil,
    position: [-10, 0],
    mass: 80,
    userData: steel,
  });

  return {
    world,
    view: { min: [-12.5, -10], max: [12.5, 8] },
    status: () =>
      `${world.joints.filter((it) => it.type === "hinge").length} of 17 hinges hold`,
  };
}
