import { Mismatch } from "../base/error.js";
import type { Reply } from "../base/module.js";
import * as put from "../base/put.js";
import type { Camera, CameraOptions } from "./camera.js";
import * as dim from "./dim.js";
import type { Rotation, RotationLike, Vector, VectorLike } from "./dim.js";
import { Held, make } from "./held.js";
import * as values from "./values.js";

/** A place on the screen, from its top left. Any unit will do, such as CSS pixels. */
export interface Pixel {
  x: number;
  y: number;
}

/** `[width, height]`, `[x, y, width, height]`, or an object with those, such as a `DOMRect`. */
export type Viewport =
  readonly number[] | { x?: number; y?: number; width: number; height: number };

/** Whose depth range a matrix is for: from -1 or from 0, to 1. */
export type Clip = "webgl" | "webgpu";

export interface CommonCameraOptions {
  viewport?: Viewport;
  /** The layers that it sees and picks. The default is all. */
  mask?: put.Layers;
  position?: VectorLike;
  rotation?: RotationLike;
}

const rectangle = put.row(["x", "y", "width", "height"]);

const viewport: put.Put<Viewport> = (call, value) => {
  if (Array.isArray(value)) return rectangle(call, value.length === 2 ? [0, 0, ...value] : value);
  if (!put.isObject(value)) throw Mismatch.of("[width, height] or {width, height}", value);
  const { x = 0, y = 0, width, height } = value;
  rectangle(call, { x, y, width, height });
};

export const commonFields: put.Fields<CommonCameraOptions> = {
  viewport,
  mask: put.layers,
  position: dim.vector,
  rotation: dim.rotation,
};

export const camera = Held.put<Camera>("Camera");
export const clip = put.choice<Clip>(["webgl", "webgpu"]);
export const readPixel = (reply: Reply): Pixel => ({ x: reply.number(), y: reply.number() });

/** What the cameras of both dimensions have. */
export abstract class CommonCamera extends Held {
  readonly #options: put.Put<CameraOptions>;

  /** @internal */
  constructor(options: put.Put<CameraOptions>, given: CameraOptions) {
    const call = make("Camera").put("", options, given);
    if (!given.viewport) call.put("viewport", viewport, given.viewport!);
    super("Camera", call.send().number());
    this.#options = options;
  }

  /** Changes the options that are given, and keeps the rest. */
  set(options: CameraOptions): this {
    this.call("set").put("", this.#options, options).send();
    return this;
  }

  get position(): Readonly<Vector> {
    return dim.readVector(this.call("position").send());
  }

  set position(position: VectorLike) {
    this.set({ position });
  }

  get rotation(): Readonly<Rotation> {
    return dim.readRotation(this.call("rotation").send());
  }

  set rotation(rotation: RotationLike) {
    this.set({ rotation });
  }

  get viewport(): Readonly<{ x: number; y: number; width: number; height: number }> {
    const reply = this.call("viewport").send();
    return { ...readPixel(reply), width: reply.number(), height: reply.number() };
  }

  set viewport(rectangle: Viewport) {
    this.set({ viewport: rectangle });
  }

  /** Makes it the same as another. */
  copy(other: Camera): this {
    this.call("copy").put("other", camera, other).send();
    return this;
  }

  /** Moves it a share of the way to another, from 0 to 1. */
  blend(other: Camera, share: number): this {
    this.call("blend").put("other", camera, other).put("share", put.number, share).send();
    return this;
  }

  /** Moves and zooms it so that a box is in view. */
  fit(bounds: values.Bounds<VectorLike>): this {
    this.call("fit").put("bounds", values.bounds, bounds).send();
    return this;
  }

  /** From the world to clip space, as 16 numbers by columns. */
  matrix(api: Clip = "webgl"): number[] {
    return this.call("matrix").put("clip", clip, api).send().numbers(16);
  }
}
