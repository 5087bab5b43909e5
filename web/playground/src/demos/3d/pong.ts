import { Shape, World } from "carom/3d";
import { type Demo3d, glass, teal, tint } from "../../demo.js";

export default function pong(): Demo3d {
  const world = new World();
  const walls = [-3, 3].flatMap((side) => [
    { shape: Shape.cuboid([3, 0.02, 8]), position: [0, side, 0] },
    { shape: Shape.cuboid([0.02, 3, 8]), position: [side, 0, 0] },
  ]);
  world.add({ kind: "static", colliders: walls, userData: glass });

  // The paddles are 4 cm thick, and give back a tenth more than they take.
  const shape = Shape.cuboid([1, 1, 0.02]);
  const paddles = [8, -8].map((z) => {
    const userData = { ...teal, opacity: 0.6 };
    return world.add({
      kind: "kinematic",
      shape,
      position: [0, 0, z],
      restitution: 1.1,
      userData,
    });
  });
  const serve = [2.3, 1.7, -12];
  const bouncy = { restitution: 1, friction: 0, userData: tint(1) };
  const ball = world.add({
    shape: Shape.ball(0.2),
    velocity: serve,
    ...bouncy,
  });

  const inside = (own: number) => Math.max(-1.9, Math.min(own, 1.9));
  return {
    world,
    view: { position: [9, 5, 17], target: [0, 0, 2] },
    overlays: ["paths"],
    step({ x, y, idle }) {
      for (const paddle of paddles) {
        const own = paddle.position;
        const isPlayed = !idle && own.z > 0;
        const to = isPlayed
          ? { x: own.x + 0.12 * x, y: own.y + 0.12 * y }
          : ball.position;
        paddle.steerTo([inside(to.x), inside(to.y), own.z]);
      }
      if (
        Math.abs(ball.position.z) > 12 ||
        Math.abs(ball.velocity.z) > 5000
      ) {
        ball.position = [0, 0, 0];
        ball.velocity = serve;
      }
    },
    status: () => `${Math.abs(ball.velocity.z).toFixed(0)} m/s`,
  };
}
