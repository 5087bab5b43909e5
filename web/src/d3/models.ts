import type { Reply } from "../base/module.js";
import * as put from "../base/put.js";
import { type FileOptions, Reading, type Source } from "../base/reading.js";
import { size } from "./common-shape.js";
import type { Rotation, Vector, VectorLike } from "./dim.js";
import { own, split, withBodies } from "./scene.js";
import { cellSides, type Shape } from "./shape.js";

/** A part of a model. It can be given to `world.add` as it is, or be one of a body's `colliders`. */
export interface ModelNode {
  name: string;
  shape: Shape;
  position: Vector;
  rotation: Rotation;
}

export interface VoxelOptions extends FileOptions {
  /** The default is 1. */
  cellSize?: VectorLike | number;
}

export interface HeightMapOptions extends FileOptions {
  /** The height of white. The default is 1. */
  heightScale?: number;
  /** One number, or `[x, z]`. The default is 1. */
  cellSize?: put.PairLike | number;
}

const aboutFiles = { name: put.kept, files: put.kept };
const voxelOptions = put.record<VoxelOptions>({
  ...aboutFiles,
  cellSize: put.withDefault(size, 1),
});
const heightMapOptions = put.record<HeightMapOptions>({
  ...aboutFiles,
  heightScale: put.withDefault(put.number, 1),
  cellSize: put.withDefault(cellSides, 1),
});

/** The extension gives a model's format, so one with no name gets the one that its start suggests. */
function nameOfModel(bytes: Uint8Array): string {
  const start = new TextDecoder().decode(bytes.subarray(0, 512));
  if (start.startsWith("glTF")) return "model.glb";
  if (/^\s*\{/.test(start)) return "model.gltf";
  return /^\s*solid/i.test(start) || start.includes("\0") ? "model.stl" : "model.obj";
}

function onlyShape(reply: Reply): Shape {
  return withBodies(reply.blob(), ([body]) => body!.colliders[0]!.shape);
}

/** Reads a glTF, OBJ or STL file as one mesh. A glTF file may be compressed with Draco or meshopt. */
export async function loadModel(source: Source, options: FileOptions = {}): Promise<Shape> {
  const reading = await Reading.open("loadModel", source, options, nameOfModel);
  return onlyShape(await reading.read("model", own({}, options)));
}

/** Reads it as its parts: the nodes of a glTF scene, or the objects of an OBJ or STL file. */
export async function loadModelNodes(
  source: Source,
  options: FileOptions = {},
): Promise<ModelNode[]> {
  const reading = await Reading.open("loadModelNodes", source, options, nameOfModel);
  const [snapshot, names] = split<string[]>(await reading.read("modelNodes", own({}, options)));
  return withBodies(snapshot, (bodies) =>
    bodies.map(({ index, colliders, position, rotation }) => ({
      name: names[index]!,
      shape: colliders[0]!.shape,
      position,
      rotation,
    })),
  );
}

/** Reads a MagicaVoxel model, with y up. */
export async function loadVoxels(source: Source, options: VoxelOptions = {}): Promise<Shape> {
  const reading = await Reading.open("loadVoxels", source, options, () => "model.vox");
  return onlyShape(await reading.read("voxels", (call) => call.put("", voxelOptions, options)));
}

/** Reads a grey PNG as a height field. A raw one needs a `name` with its extension, such as `.r16`. */
export async function loadHeightMap(
  source: Source,
  options: HeightMapOptions = {},
): Promise<Shape> {
  const reading = await Reading.open("loadHeightMap", source, options, () => "heights.png");
  return onlyShape(
    await reading.read("heightMap", (call) => call.put("", heightMapOptions, options)),
  );
}
