import * as put from "../base/put.js";
import { type FileOptions, Reading, type Source } from "../base/reading.js";
import type { Body } from "./body.js";
import { type Vector, vector, type VectorLike } from "./dim.js";
import { own, type Scene, sceneOf, split, type Told } from "./scene.js";

/** Each list has names of layers, groups, tile sets, objects, classes, tags or IntGrid values. */
interface LevelSettings {
  /** Makes these solid, and nothing else. */
  solid?: Iterable<string>;
  oneWay?: Iterable<string>;
  sensor?: Iterable<string>;
  /** Leaves these out of the world. */
  empty?: Iterable<string>;
  /** Reads only these levels or worlds of an LDtk project. */
  only?: Iterable<string>;
  /** In pixels a second squared. The default is 10 m/s² down the screen. */
  gravity?: VectorLike;
  /** The default is the height of a cell. */
  unitsPerMeter?: number;
}

export interface LevelOptions extends LevelSettings, FileOptions {}

type Properties = Record<string, unknown>;

/** A Tiled map or an LDtk project. It is in the editor's pixels, with y down. */
export interface Level extends Scene {
  properties: Properties;
  rooms: Room[];
  layers: Layer[];
  objects: LevelObject[];
  warnings: string[];
}

/** A level of an LDtk project, or the whole of a Tiled map. */
export interface Room {
  id: string;
  name: string;
  world: string;
  depth: number;
  min: Vector;
  max: Vector;
  properties: Properties;
}

export interface Layer {
  name: string;
  class: string;
  properties: Properties;
  /** That of its solid and one-way cells. Its first collider is a tile map. */
  body: Body | null;
}

export interface LevelObject {
  id: number | string;
  name: string;
  class: string;
  layer: string;
  outline: "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "tile" | "text";
  position: Vector;
  rotation: number;
  size: Vector;
  min: Vector;
  max: Vector;
  points: Vector[];
  tile?: number;
  text?: string;
  visible: boolean;
  tags: string[];
  properties: Properties;
  role: "empty" | "sensor" | "oneWay" | "solid";
  /** Its body, if it collides. The `userData` of that is this object. */
  body: Body | null;
}

type Pair = [number, number];

/** As JSON has it. */
type Written<T> = {
  [Key in keyof T]: T[Key] extends Vector ? Pair : T[Key] extends Vector[] ? Pair[] : T[Key];
};

interface ToldLevel extends Told {
  level: Pick<Level, "properties" | "layers" | "warnings"> & {
    rooms: Written<Room>[];
    objects: (Written<Omit<LevelObject, "role">> & { role: string })[];
  };
  layerBodies: (number | null)[];
  objectBodies: (number | null)[];
}

/** @internal */
export const point = ([x, y]: Pair): Vector => ({ x, y });

const names = put.list(put.text);
const fields: put.Fields<LevelSettings> = {
  solid: names,
  oneWay: names,
  sensor: names,
  empty: names,
  only: names,
  gravity: vector,
  unitsPerMeter: put.number,
};

/** Reads a Tiled map or an LDtk project. Its contents tell its format, and no image is opened. */
export async function loadLevel(source: Source, options: LevelOptions = {}): Promise<Level> {
  const reading = await Reading.open("loadLevel", source, options, () => "level");
  const [snapshot, told] = split<ToldLevel>(await reading.read("level", own(fields, options)));
  const scene = sceneOf(reading, snapshot, told);
  const byIndex = new Map(scene.world.bodies.map((body) => [body.index, body]));
  const bodyAt = (index: number | null | undefined) => byIndex.get(index ?? -1) ?? null;
  const { properties, rooms, layers, warnings } = told.level;
  const objects = told.level.objects.map((written, index) => {
    const object: LevelObject = {
      ...written,
      position: point(written.position),
      size: point(written.size),
      min: point(written.min),
      max: point(written.max),
      points: written.points.map(point),
      tags: written.tags ?? [],
      role: written.role === "one_way" ? "oneWay" : (written.role as LevelObject["role"]),
      body: bodyAt(told.objectBodies[index]),
    };
    if (object.body) object.body.userData = object;
    return object;
  });
  return {
    ...scene,
    properties,
    rooms: rooms.map((room) => ({ ...room, min: point(room.min), max: point(room.max) })),
    layers: layers.map((layer, index) => ({
      name: layer.name,
      class: layer.class,
      properties: layer.properties,
      body: bodyAt(told.layerBodies[index]),
    })),
    objects,
    warnings,
  };
}
