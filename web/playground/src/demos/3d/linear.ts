import { Shape, World } from "carom/3d";
import { type Demo3d, grid, steel, tint } from "../../demo.js";

export default function cradle(): Demo3d {
  const world = new World({ gravity: [0, -10, 0] });
  world.add({ kind: "static", shape: Shape.halfSpace([0, 1, 0]) });

  // In each row, one more ball is drawn back than in the row before.
  const ball = { shape: Shape.ball(0.5), restitution: 1, friction: 0 };
  for (const [place, row] of grid(6, 3)) {
    const [x, z, isLifted] = [
      1.01 * (place - 2.5),
      3 - 3 * row,
      place <= row,
    ];
    const angle = isLifted ? 0.8 : 0;
    const position = [x - 4 * Math.sin(angle), 5 - 4 * Math.cos(angle), z];
    const b = world.add({
      ...ball,
      position,
      userData: isLifted ? tint(row / 2) : steel,
    });
    world.addJoint({
      type: "distance",
      b,
      anchorA: [x, 5, z],
      anchorB: position,
    });
  }

  return {
    world,
    view: { position: [5, 7.5, 16], target: [0, 2.2, 0] },
    overlays: ["joints"],
  };
}
