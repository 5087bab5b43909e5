// The camera rigs of both dimensions. Each leaves its input as it is, and fills a camera of its own.

import type { Call } from "../base/module.js";
import * as put from "../base/put.js";
import { Camera } from "./camera.js";
import { camera as putCamera } from "./common-camera.js";
import { Held, make } from "./held.js";

export interface ShakeOptions {
  /** How far it moves the camera along each axis, at full strength. */
  distance: number;
  /** How far it turns it, in radians. The default is 0. */
  angle?: number;
  /** Swings in a second. The default is 25. */
  frequency?: number;
  /** Seconds in which its strength halves. The default is 0.15. */
  halfLife?: number;
  /** Chooses the pattern, so that two cameras do not shake in step. */
  seed?: number;
}

const { number } = put;

type Size = "distance" | "angle";
const shakeOptions = put.options<Omit<ShakeOptions, Size>, Pick<ShakeOptions, Size>>(
  { frequency: number, halfLife: number, seed: put.natural },
  { distance: number, angle: put.withDefault(number, 0) },
);

abstract class Effect extends Held {
  readonly #drawn = new Camera({ viewport: [1, 1] });

  /** The camera to draw with, `seconds` after the last call. It is the same object each time. */
  update(camera: Camera, seconds: number): Camera {
    const call: Call = this.call("update").put("", putCamera, this.#drawn);
    call.put("camera", putCamera, camera).put("seconds", number, seconds).send();
    return this.#drawn;
  }
}

/** Shakes a camera after a blow, and dies away. It looks the same at any frame rate. */
export class Shake extends Effect {
  constructor(options: ShakeOptions) {
    super("Shake", make("Shake").put("", shakeOptions, options).send().number());
  }

  /** From 0 to 1. */
  get strength(): number {
    return this.call("strength").send().number();
  }

  /** Adds to its strength. */
  kick(strength = 1): void {
    this.call("kick").put("strength", number, strength).send();
  }
}

/** Eases from a camera as it is now to the one given to `update`, which may keep moving. */
export class Transition extends Effect {
  constructor(from: Camera, duration: number) {
    const call = make("Transition").put("from", putCamera, from).put("duration", number, duration);
    super("Transition", call.send().number());
  }

  get isDone(): boolean {
    return this.call("isDone").send().boolean();
  }
}
