import { Shape, World } from "carom/3d";
import { type Demo3d, grid, times, tint } from "../../demo.js";

export default function pyramid(): Demo3d {
  const world = new World({ gravity: [0, -10, 0] });
  world.add({ kind: "static", shape: Shape.halfSpace([0, 1, 0]) });

  // One shape serves every box.
  const shape = Shape.cuboid([0.5, 0.5, 0.5]);
  for (const layer of times(8)) {
    const side = 8 - layer;
    const across = (index: number) => 1.04 * (index - (side - 1) / 2);
    for (const [x, z] of grid(side, side)) {
      const position = [across(x), layer + 0.5, across(z)];
      world.add({ shape, position, userData: tint(layer / 7) });
    }
  }

  const awake = () => world.moved.length;
  return {
    world,
    view: { position: [13, 9, 17], target: [0, 3, 0] },
    status: () => `${awake()} awake`,
  };
}
