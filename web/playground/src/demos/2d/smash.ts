import { Shape, World } from "carom/2d";
import { type Demo2d, grid, steel, tint } from "../../demo.js";

export default function smash(): Demo2d {
  const world = new World();

  const shape = Shape.cuboid([0.2, 0.2]);
  for (const [x, y] of grid(30, 40)) {
    const position = [0.4 * x, 0.4 * (y - 19.5)];
    world.add({ shape, position, damping: 0.6, userData: tint(x / 29) });
  }

  world.add({
    shape: Shape.cuboid([2, 2]),
    position: [-24, 0],
    velocity: [40, 0],
    angularVelocity: 1,
    density: 8,
    damping: 0.6,
    userData: steel,
  });

  return { world, view: { min: [-16, -16], max: [32, 16] }, speed: 0.5 };
}
