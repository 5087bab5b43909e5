import { Shape, World } from "carom/2d";
import { type Demo2d, seeded, times } from "../../demo.js";

export default function heatmap(): Demo2d {
  const [world, random] = [new World(), seeded()];

  // Each ball has a gravity of its own, toward one of two points.
  const ball = { shape: Shape.ball(0.07), restitution: 1, friction: 0 };
  for (const index of times(1500)) {
    const [angle, radius] = [random(0, 7), random(1, 5.5)];
    const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    const side = index % 2 ? 1 : -1;
    const motion = {
      position: [x + 7 * side, y],
      velocity: [-0.7 * y, 0.7 * x],
    };
    const gravity = {
      toward: [7 * side, 0],
      strength: 3,
      inverseSquare: 5,
    };
    world.add({
      ...ball,
      ...motion,
      gravity,
      userData: { color: "#ffffff" },
    });
  }

  return {
    world,
    view: { min: [-16, -12], max: [16, 13] },
    overlays: ["heat"],
    cellSize: 1,
    status(camera, cursor) {
      const point = camera.screenToWorld(cursor);
      const within = { min: point, max: point };
      const [cell] = world.heatMap({ cellSize: 1, within }).cells;
      return `under the cursor: ${cell?.colliders ?? 0} colliders, ${cell?.pairs ?? 0} pairs`;
    },
  };
}
