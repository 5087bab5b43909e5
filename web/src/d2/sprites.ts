import { camelCase } from "../base/error.js";
import type { Reply } from "../base/module.js";
import * as put from "../base/put.js";
import { type FileOptions, Reading, type Source } from "../base/reading.js";
import type { Vector } from "./dim.js";
import { point } from "./level.js";
import { own, split, withBodies } from "./scene.js";
import type { Shape } from "./shape.js";

const FORMS = ["pieces", "hull", "outline", "box", "circle"] as const;
const ORIGINS = ["center", "topLeft", "pivot"] as const;

interface Tracing {
  /** Cuts a plain image into equal cells. */
  grid?: { width: number; height: number; margin?: number; spacing?: number };
  /** The default is `"pieces"`: convex polygons that follow the art. */
  form?: (typeof FORMS)[number];
  /** The least alpha that is solid, from 1 to 255. */
  alpha?: number;
  /** How far an edge may stray from the art, in pixels. */
  tolerance?: number;
  /** Specks and holes of fewer pixels are dropped. */
  minArea?: number;
  /** The most corners of one polygon. */
  maxVertices?: number;
  /** World units for each pixel. The default is 1. */
  scale?: number;
  /** What shapes are measured from. The default is `"center"`. */
  origin?: (typeof ORIGINS)[number];
  /** Whether y points down, as in the image. The default is false. */
  yDown?: boolean;
}

export interface SpriteOptions extends Tracing, FileOptions {
  /** Also gives the pixels of each frame. */
  images?: boolean;
}

export interface Sprites {
  frames: SpriteFrame[];
  animations: Map<string, SpriteAnimation>;
  /** What the artist should look at. */
  warnings: string[];
}

export interface SpriteFrame {
  name: string;
  /** None if nothing in it is solid. */
  shape: Shape | null;
  /** Its untrimmed size, and the point that its shape is measured from, in pixels. */
  size: Vector;
  origin: Vector;
  /** Aseprite's slices, such as hit boxes. */
  boxes: { name: string; min: Vector; max: Vector }[];
  durationMs?: number;
  image?: SpriteImage;
}

/** The art of a frame as it was trimmed, with the place of its top left corner in the frame. */
export interface SpriteImage {
  width: number;
  height: number;
  x: number;
  y: number;
  /** Red, green, blue and alpha, as `new ImageData(data, width)` takes them. */
  data: Uint8ClampedArray<ArrayBuffer>;
}

export interface SpriteAnimation {
  /** Indices into `frames`. */
  frames: number[];
  direction: "forward" | "reverse" | "pingpong" | "pingpongReverse";
  repeat?: number;
}

type Pair = [number, number];

interface ToldFrame {
  name: string;
  size: Pair;
  origin: Pair;
  boxes?: { name: string; min: Pair; max: Pair }[];
  duration_ms?: number;
}

interface Told {
  frames: [frame: ToldFrame, body: number | null][];
  animations: [name: string, SpriteAnimation][];
  warnings: string[];
}

const { natural, number } = put;
const gap = put.withDefault(natural, 0);

const fields: put.Fields<Tracing> = {
  grid: put.record<NonNullable<Tracing["grid"]>>({
    width: natural,
    height: natural,
    margin: gap,
    spacing: gap,
  }),
  form: put.choice(FORMS),
  alpha: put.byte,
  tolerance: number,
  minArea: number,
  maxVertices: natural,
  scale: number,
  origin: put.choice(ORIGINS),
  yDown: put.boolean,
};

function readImage(reply: Reply): SpriteImage {
  const [width, height, x, y] = reply.numbers(4) as [number, number, number, number];
  return { width, height, x, y, data: new Uint8ClampedArray(reply.blob().buffer) };
}

/** Traces a shape for each frame of an image, an atlas or an Aseprite file, or reads a collider file. */
export async function loadSprites(source: Source, options: SpriteOptions = {}): Promise<Sprites> {
  const reading = await Reading.open("loadSprites", source, options, () => "sprite");
  const { images, ...rest } = options;
  const [snapshot, told] = split<Told>(await reading.read("sprites", own(fields, rest)));
  const art = images ? await reading.read("spriteImages", own(fields, rest)) : undefined;
  const pictures = art?.list((reply) => reply.maybe(readImage));
  const shapes = withBodies(snapshot, (bodies) => bodies.map((body) => body.colliders[0]!.shape));
  const frames = told.frames.map(([frame, body], index) => ({
    name: frame.name,
    shape: shapes[body ?? -1] ?? null,
    size: point(frame.size),
    origin: point(frame.origin),
    boxes: (frame.boxes ?? []).map(({ name, min, max }) => ({
      name,
      min: point(min),
      max: point(max),
    })),
    durationMs: frame.duration_ms,
    image: pictures?.[index] ?? undefined,
  }));
  const animations = told.animations.map(([name, it]) => {
    const direction = camelCase(it.direction ?? "forward") as SpriteAnimation["direction"];
    return [name, { ...it, direction }] as const;
  });
  return { frames, animations: new Map(animations), warnings: told.warnings };
}
