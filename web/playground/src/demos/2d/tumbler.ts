import { Shape, World } from "carom/2d";
import { type Demo2d, grid, times, tint } from "../../demo.js";

export default function tumbler(): Demo2d {
  const world = new World({ gravity: [0, -10] });

  const colliders = times(4).map((side) => {
    const rotation = (side * Math.PI) / 2;
    const position = [8 * Math.cos(rotation), 8 * Math.sin(rotation)];
    return { shape: Shape.cuboid([0.2, 8.2]), position, rotation };
  });
  const drum = world.add({
    kind: "kinematic",
    colliders,
    angularVelocity: 0.45,
  });

  const shape = Shape.cuboid([0.17, 0.17]);
  const boxes = grid(30, 30).map(([x, y]) => {
    const position = [0.45 * (x - 14.5), 0.45 * (y - 14.5)];
    return world.add({ shape, position, userData: tint(x / 29) });
  });

  const escaped = () =>
    boxes.filter((box) => {
      const { x, y } = drum.toLocal(box.position);
      return Math.max(Math.abs(x), Math.abs(y)) > 8;
    });
  return {
    world,
    view: { min: [-12, -12], max: [12, 14] },
    status: () => `${escaped().length} escaped`,
  };
}
