import { loadSprites, Shape, type SpriteFrame, World } from "carom/2d";
import { type Demo2d, type Look, seeded, times } from "../../demo.js";

export default async function sprites(
  file: File,
  files: File[],
): Promise<Demo2d> {
  // A collider file has been traced already, and has no art.
  const isTraced = /^\W*"version"/.test(await file.slice(0, 64).text());
  const options = isTraced ? {} : { images: true, yDown: true };
  const { frames, warnings } = await loadSprites(file, {
    files,
    ...options,
  });
  const solid = frames.filter((frame) => frame.shape).slice(0, 60);
  if (solid.length === 0)
    throw new Error(`${file.name}: no frame has anything solid in it`);

  // The world is in the art's own units, and the largest frame is a metre across.
  const boxes = solid.map((frame) => frame.shape!.bounds());
  const meter = Math.max(
    ...boxes.flatMap(({ min, max }) => [max.x - min.x, max.y - min.y]),
  );
  const down = isTraced ? -meter : meter;
  const world = new World({
    gravity: [0, 10 * down],
    unitsPerMeter: meter,
  });
  const bin = [
    [-4, -12],
    [-3, 0],
    [3, 0],
    [4, -12],
  ].map(([x, y]) => [x! * meter, y! * down]);
  world.add({ kind: "static", shape: Shape.polyline(bin) });

  const [random, looks] = [seeded(), solid.map(lookOf)];
  for (const index of times(Math.max(solid.length, 20))) {
    const position = [
      1.3 * meter * ((index % 4) - 1.5),
      -down * (1.5 + 1.5 * (index >> 2)),
    ];
    const [{ shape }, userData] = [
      solid[index % solid.length]!,
      looks[index % solid.length],
    ];
    world.add({
      shape: shape!,
      position,
      rotation: random(-0.4, 0.4),
      userData,
    });
  }

  const [top, bottom] = [-6.5 * down, 0.5 * down].toSorted((a, b) => a - b);
  return {
    world,
    view: {
      min: [-4 * meter, top!],
      max: [4 * meter, bottom!],
      yDown: !isTraced,
    },
    status: () => warnings[0] ?? `${frames.length} frames`,
  };
}

function lookOf({ image, origin }: SpriteFrame): Look | undefined {
  if (!image?.width || !image.height) return undefined;
  const { width, height, data } = image;
  const canvas = Object.assign(document.createElement("canvas"), {
    width,
    height,
  });
  canvas.getContext("2d")!.putImageData(new ImageData(data, width), 0, 0);
  const [x, y] = [image.x - origin.x, image.y - origin.y];
  return { color: "white", art: { image: canvas, x, y, width, height } };
}
