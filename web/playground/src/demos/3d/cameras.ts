import { Boom, FirstPerson, Shake, Shape, World } from "carom/3d";
import { type Demo3d, grid, times, tint } from "../../demo.js";

export default function cameras(): Demo3d {
  const world = new World({ gravity: [0, -20, 0] });
  world.add({ kind: "static", shape: Shape.halfSpace([0, 1, 0]) });
  const pillar = {
    kind: "static",
    shape: Shape.cuboid([1, 2.5, 1]),
  } as const;
  for (const [x, z] of grid(4, 4)) {
    const position = [9 * x - 13.5, 2.5, 9 * z - 13.5];
    world.add({ ...pillar, position, userData: tint((x + z) / 6) });
  }
  for (const step of times(5)) {
    const shape = Shape.cylinder(0.1 * (step + 1), 3.2 - 0.5 * step);
    world.add({
      kind: "static",
      shape,
      position: [0, 0.1 * (step + 1), -9],
    });
  }
  const crate = Shape.cuboid(0.35);
  for (const [x, y] of grid(3, 3))
    world.add({
      shape: crate,
      position: [0.75 * (x - 1), 0.35 + 0.7 * y, -2],
    });

  const shape = Shape.capsule([0, -0.5, 0], [0, 0.5, 0], 0.35);
  const hero = world.add({
    kind: "character",
    shape,
    position: [0, 0.9, 3],
    density: 3,
  });
  const [boom, shake] = [
    new Boom(),
    new Shake({ distance: 0.12, angle: 0.01 }),
  ];

  return {
    world,
    view: { position: [2, 5, 12], target: hero.position },
    follow: hero,
    step({ x, y, pressed, idle }, camera) {
      const stick = idle
        ? [Math.sin(world.time / 2), Math.cos(world.time / 2)]
        : [x, y];
      const heading = new FirstPerson(camera).heading(stick);
      hero.walk([5 * heading.x, 0, 5 * heading.z]);
      if (pressed) hero.tryJump(9);
      for (const event of world.events) {
        if (event.type === "begin" && event.speed > 7) shake.kick(0.7);
      }
    },
    film(wanted, seconds) {
      const clear = boom.update(
        world,
        wanted,
        hero.smoothPosition,
        seconds,
        {
          ignore: hero,
        },
      );
      return shake.update(clear, seconds);
    },
    status: (camera) =>
      `${world.visible(camera).length} of ${world.bodyCount} bodies in view`,
  };
}
