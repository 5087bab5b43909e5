import { loadLevel, Shape } from "carom/2d";
import { type Demo2d, grid } from "../../demo.js";

export default async function level(
  file: File,
  files: File[],
): Promise<Demo2d> {
  // A level is in the editor's pixels, with y down.
  const { world, rooms, objects, warnings } = await loadLevel(file, {
    files,
  });
  const [meter, hasDown] = [world.unitsPerMeter, world.gravity.y > 0];
  const { min, max } = rooms[0] ?? {
    min: { x: 0, y: 0 },
    max: { x: meter, y: meter },
  };

  // The hero starts where the level says, or else in the open over some ground.
  const shape = Shape.cuboid([0.3 * meter, 0.45 * meter]);
  const marked = objects.filter((it) =>
    /start|spawn|player|hero/i.test(it.name + it.class),
  );
  const places = [
    ...marked.map((it) => [
      (it.min.x + it.max.x) / 2,
      it.max.y - meter / 2,
    ]),
    ...grid(19, 19).map(([i, j]) => [
      min.x + ((max.x - min.x) * (((i + 9) % 19) + 1)) / 20,
      min.y + ((max.y - min.y) * (((j + 9) % 19) + 1)) / 20,
    ]),
  ];
  const isGood = (position: number[]) =>
    world.overlapping({ shape, position }).length === 0 &&
    (!hasDown || world.castRay({ origin: position, direction: [0, 1] }));
  const start = places.find(isGood) ?? places[0]!;
  const gait = { stepHeight: 0.4 * meter, coyoteTime: 0.1 };
  const hero = world.add({
    kind: "character",
    shape,
    position: start,
    gait,
    gravityScale: 3,
  });

  const bottom =
    Math.max(max.y, ...rooms.map((room) => room.max.y)) + 10 * meter;
  const corner = (side: number) =>
    start.map((own) => own + side * 13 * meter);
  return {
    world,
    view: { min: corner(-1), max: corner(1), yDown: true },
    follow: hero,
    step({ x, y, pressed }) {
      hero.walk([8 * meter * x, -8 * meter * y]);
      if (pressed && hasDown) hero.tryJump(15 * meter);
      if (hasDown && hero.position.y > bottom) hero.position = start;
    },
    status: () => warnings[0] ?? `${objects.length} objects`,
  };
}
