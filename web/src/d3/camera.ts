import { Mismatch } from "../base/error.js";
import * as put from "../base/put.js";
import * as common from "./common-camera.js";
import { readVector, type Vector, vector, type VectorLike } from "./dim.js";
import type { Ray } from "./values.js";

export interface CameraOptions extends common.CommonCameraOptions {
  /** What it looks at, in place of a `rotation`. */
  target?: VectorLike;
  /** With a `target`, the top of the picture. The default is +y. */
  up?: VectorLike;
  /** A perspective lens this many radians high. The default is π/3. */
  fovY?: number;
  /** In its place, an orthographic lens this many units high. */
  orthoHeight?: number;
  /** The defaults are 0.1 and 1000. With a perspective lens, `far` may be infinite. */
  near?: number;
  far?: number;
}

export type Lens = ({ fovY: number } | { orthoHeight: number }) & { near: number; far: number };

const { number } = put;

const fields = put.options<CameraOptions>({
  ...common.commonFields,
  up: vector,
  target: vector,
  fovY: number,
  orthoHeight: number,
  near: number,
  far: number,
});

const options: put.Put<CameraOptions> = (call, value) => {
  fields(call, value);
  if (value.up && !value.target) throw new Mismatch("needs a `target` beside it", "up");
};

/** A view of space. It looks along its own -z, with +y up, as a camera of three.js does. */
export class Camera extends common.CommonCamera {
  constructor(given: CameraOptions & { viewport: common.Viewport }) {
    super(options, given);
  }

  get target(): Readonly<Vector> {
    return readVector(this.call("target").send());
  }

  set target(target: VectorLike) {
    this.set({ target });
  }

  get forward(): Readonly<Vector> {
    return readVector(this.call("forward").send());
  }

  get right(): Readonly<Vector> {
    return readVector(this.call("right").send());
  }

  get up(): Readonly<Vector> {
    return readVector(this.call("up").send());
  }

  get lens(): Readonly<Lens> {
    const reply = this.call("lens").send();
    const lens = reply.boolean() ? { fovY: reply.number() } : { orthoHeight: reply.number() };
    return { ...lens, near: reply.number(), far: reply.number() };
  }

  /** The pixel that shows a point, unless that is behind the eye. */
  worldToScreen(point: VectorLike): common.Pixel | null {
    return this.call("worldToScreen").put("point", vector, point).send().maybe(common.readPixel);
  }

  /** The point that a pixel shows at a `depth`. */
  screenToWorld(pixel: put.PairLike, depth: number): Vector {
    const call = this.call("screenToWorld").put("pixel", put.pair, pixel);
    return readVector(call.put("depth", number, depth).send());
  }

  /** How far ahead of the eye a point is. */
  depth(point: VectorLike): number {
    return this.call("depth").put("point", vector, point).send().number();
  }

  /** The ray through a pixel, from the near plane. */
  ray(pixel: put.PairLike): Ray<Vector> {
    const reply = this.call("ray").put("pixel", put.pair, pixel).send();
    return { origin: readVector(reply), direction: readVector(reply) };
  }

  /** 16 numbers by columns. */
  viewMatrix(): number[] {
    return this.call("viewMatrix").send().numbers(16);
  }

  projectionMatrix(api: common.Clip = "webgl"): number[] {
    return this.call("projectionMatrix").put("clip", common.clip, api).send().numbers(16);
  }
}
