import * as put from "../base/put.js";
import type { Camera } from "./camera.js";
import { camera as putCamera } from "./common-camera.js";
import { vector, type VectorLike } from "./dim.js";
import { Held, make } from "./held.js";
import { type Bounds, bounds } from "./values.js";

export interface FollowOptions {
  /** Seconds in which it closes half of its lag. */
  halfLife?: number;
  /** Half the size of a box in which the target moves freely. */
  deadZone?: VectorLike;
  /** It looks to where the target will be in this many seconds. */
  lookAhead?: number;
  /** It shows nothing outside these. */
  bounds?: Bounds<VectorLike>;
}

const { number } = put;
const options = put.options<FollowOptions>({
  halfLife: number,
  deadZone: vector,
  lookAhead: number,
  bounds,
});

/** Moves a camera after a target, with the same lag at any frame rate. */
export class Follow extends Held {
  constructor(given: FollowOptions = {}) {
    super("Follow", make("Follow").put("", options, given).send().number());
  }

  /** Changes the options that are given, such as the bounds of a new room. */
  set(given: FollowOptions): void {
    this.call("set").put("", options, given).send();
  }

  /** Forgets the target's motion, as after a teleport. */
  reset(): void {
    this.call("reset").send();
  }

  /** Moves `camera`. Give it a body's `smoothPosition`. */
  update(camera: Camera, target: VectorLike, seconds: number): void {
    const call = this.call("update").put("camera", putCamera, camera).put("target", vector, target);
    call.put("seconds", number, seconds).send();
  }
}
