import { Shape, World } from "carom/3d";
import { type Demo3d, glass, seeded, times, tint } from "../../demo.js";

export default function bullets(): Demo3d {
  const [world, random] = [new World(), seeded()];
  const elastic = { restitution: 1, friction: 0 };

  // A cage of six panes, and two blades that turn in it.
  for (const axis of times(3)) {
    const along = (own: number, rest: number) =>
      times(3).map((other) => (other === axis ? own : rest));
    const pane = { shape: Shape.cuboid(along(0.01, 6)), userData: glass };
    world.add({ kind: "static", ...pane, position: along(6, 0) });
    world.add({ kind: "static", ...pane, position: along(-6, 0) });
  }
  const shape = Shape.cuboid([4, 0.7, 0.01]);
  for (const y of [-2.5, 2.5]) {
    const motion = { position: [0, y, 0], angularVelocity: [0, 2 * y, 0] };
    world.add({ kind: "kinematic", shape, ...motion, ...elastic });
  }

  const ball = Shape.ball(0.09);
  const shots = times(200).map((index) =>
    world.add({
      shape: ball,
      position: [random(-5, 5), random(-1, 1), random(-5, 5)],
      velocity: times(3).map(() => random(-170, 170)),
      userData: tint(index / 200),
      ...elastic,
    }),
  );

  const escaped = () =>
    shots.filter(({ position: { x, y, z } }) =>
      [x, y, z].some((own) => Math.abs(own) > 6),
    );
  return {
    world,
    view: { position: [16, 9, 21], target: [0, 0, 0] },
    speed: 0.025,
    status: () => `${escaped().length} of ${shots.length} escaped`,
  };
}
