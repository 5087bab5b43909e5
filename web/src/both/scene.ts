import { CaromError } from "../base/error.js";
import type { Call, Reply } from "../base/module.js";
import * as put from "../base/put.js";
import { type FileOptions, Reading, type Source } from "../base/reading.js";
import { Camera, type CameraOptions } from "./camera.js";
import { DIM } from "./dim.js";
import { type Cue, script } from "./script.js";
import { World } from "./world.js";

export interface Scene {
  /** Its bodies and joints have their names, and it plays the file's `actions` as it steps. */
  world: World;
  cameras: Map<string, Camera>;
}

/** What the reader tells of a scene, beside its snapshot. @internal */
export interface Told {
  dimensions: number;
  bodies: [index: number, name: string | null][];
  joints: [index: number, name: string | null][];
  cameras: [name: string, Omit<CameraOptions, "mask"> & { viewport: number[]; mask: string }][];
  actions: Cue[];
  jointActions: Cue[];
}

/** Reads a scene file, as the `carom` command does. In 2D it may also be a level. */
export async function loadScene(source: Source, options: FileOptions = {}): Promise<Scene> {
  const reading = await Reading.open("loadScene", source, options, () => "scene");
  return sceneOf(reading, ...split<Told>(await reading.read("scene", own({}, options))));
}

/** Writes the options of a loader that are not about files. @internal */
export function own<T extends object>(
  fields: put.Fields<T>,
  options: T & FileOptions,
): (call: Call) => void {
  const all = put.options<T, FileOptions>(fields, { name: put.kept, files: put.kept });
  return (call) => call.put("", all, options);
}

/** The snapshot and the JSON in a reader's reply. @internal */
export function split<T>(reply: Reply): [Uint8Array, T] {
  return [reply.blob(), JSON.parse(reply.text())];
}

/** @internal */
export function sceneOf({ path }: Reading, snapshot: Uint8Array, told: Told): Scene {
  if (told.dimensions !== DIM) {
    const problem = `${path}: is a scene in ${told.dimensions}D; load it with carom/${told.dimensions}d`;
    throw new CaromError("dimensions", "", undefined, problem);
  }
  const world = World.fromBytes(snapshot);
  const [bodyNames, jointNames] = [new Map(told.bodies), new Map(told.joints)];
  for (const body of world.bodies) body.name = bodyNames.get(body.index) ?? undefined;
  for (const joint of world.joints) joint.name = jointNames.get(joint.index) ?? undefined;
  world.script = script(world, told.actions, told.jointActions);
  const cameras = told.cameras.map(([name, options]) => {
    // JSON has no infinity.
    const far = "far" in options && options.far === null && { far: Infinity };
    return [name, new Camera({ ...options, ...far, mask: BigInt(options.mask) })] as const;
  });
  return { world, cameras: new Map(cameras) };
}

/** Unpacks shapes, which a reader sends as the bodies of a world. @internal */
export function withBodies<T>(snapshot: Uint8Array, take: (bodies: World["bodies"]) => T): T {
  const world = World.fromBytes(snapshot);
  try {
    return take(world.bodies);
  } finally {
    world.free();
  }
}
