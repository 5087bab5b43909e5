import { Shape, World } from "carom/2d";
import { type Demo2d, seeded, steel, times, tint } from "../../demo.js";

export default function shots(): Demo2d {
  const [world, random] = [new World(), seeded()];
  const around = (angle: number, radius: number) => [
    radius * Math.cos(angle),
    radius * Math.sin(angle),
  ];

  // The cage is a bare line, and the blades are 2 cm thick.
  const corners = times(9).map((index) =>
    around((2 * Math.PI * index) / 9, 10),
  );
  const cage = Shape.polyline(corners, { closed: true });
  world.add({ kind: "static", shape: cage, userData: steel });
  for (const index of times(3)) {
    const position = around((2 * Math.PI * index) / 3, 5);
    const shape = Shape.cuboid([2.5, 0.01]);
    world.add({ kind: "kinematic", shape, position, angularVelocity: 4 });
  }

  const ball = { shape: Shape.ball(0.14), restitution: 1, friction: 0 };
  const balls = times(24).map((index) =>
    world.add({
      ...ball,
      position: around(index, 0.4 * Math.sqrt(index + 1)),
      velocity: around(random(0, 7), 400),
      userData: tint(index / 23),
    }),
  );

  const escaped = () =>
    balls.filter(({ position: { x, y } }) => Math.hypot(x, y) > 10);
  return {
    world,
    view: { min: [-11, -11], max: [11, 13] },
    overlays: ["paths"],
    speed: 0.1,
    status: () => `${escaped().length} of ${balls.length} escaped`,
  };
}
