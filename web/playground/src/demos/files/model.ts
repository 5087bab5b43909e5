import {
  loadHeightMap,
  loadModel,
  loadVoxels,
  Shape,
  World,
} from "carom/3d";
import { type Demo3d, seeded, steel, times } from "../../demo.js";

export default async function model(
  file: File,
  files: File[],
): Promise<Demo3d> {
  const isHeightMap = /\.(png|r16|raw)$/i.test(file.name);
  const load = isHeightMap
    ? loadHeightMap
    : /\.vox$/i.test(file.name)
      ? loadVoxels
      : loadModel;
  const loaded = await load(file, { files });

  // Whatever its units, it is made 10 m long, and stood on the floor.
  const { min, max } = loaded.bounds();
  const scale = 10 / Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
  const tall = isHeightMap ? 2 / Math.max(max.y - min.y, 0.01) : scale;
  const position = [
    (-scale * (min.x + max.x)) / 2,
    -tall * min.y,
    (-scale * (min.z + max.z)) / 2,
  ];
  const shape = loaded.scaled([scale, tall, scale]);

  const [world, random] = [new World({ gravity: [0, -10, 0] }), seeded()];
  world.add({ kind: "static", shape: Shape.halfSpace([0, 1, 0]) });
  const body = world.add({
    kind: "static",
    shape,
    position,
    userData: steel,
  });

  const { x, y, z } = body.bounds.max;
  const shapes = [Shape.ball(0.16), Shape.cuboid(0.14)];
  for (const index of times(200)) {
    const above = [random(-x, x), y + 1 + 0.08 * index, random(-z, z)];
    world.add({
      shape: shapes[index % 2]!,
      position: above,
      rollingResistance: 0.05,
    });
  }

  return {
    world,
    view: { position: [11, 7 + y / 2, 16], target: [0, y / 2, 0] },
  };
}
