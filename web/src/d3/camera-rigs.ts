import * as put from "../base/put.js";
import type { PairLike } from "../base/put.js";
import { Camera } from "./camera.js";
import { camera as putCamera } from "./common-camera.js";
import { readVector, type Vector, vector, type VectorLike } from "./dim.js";
import { type Filter, filter as putFilter } from "./filter.js";
import { Held, make } from "./held.js";
import { World } from "./world.js";
import { Mismatch } from "../base/error.js";

export interface LookOptions {
  /** The lowest and the highest that it looks, in radians. */
  pitchRange?: readonly [low: number, high: number];
  /** Radians for each pixel, across and down. A negative one inverts that axis. */
  sensitivity?: PairLike;
}

export interface OrbitOptions extends LookOptions {
  distanceRange?: readonly [least: number, most: number];
  /** Seconds in which `follow` closes half of its lag. */
  halfLife?: number;
}

export interface BoomOptions {
  /** Seconds in which it eases half way back out. The default is 0.25. */
  halfLife?: number;
  /** It stays behind what is thinner than this. The default is a tenth of its length. */
  thin?: number;
  /** And behind what will have passed in this many seconds. The default is 0.75. */
  patience?: number;
}

const { number, pair, range } = put;
const lookFields: put.Fields<LookOptions> = { pitchRange: range, sensitivity: pair };
const orbitOptions = put.options<OrbitOptions>({
  ...lookFields,
  distanceRange: range,
  halfLife: number,
});
const boomOptions = put.options<BoomOptions>({ halfLife: number, thin: number, patience: number });

const putWorld: put.Put<World> = (call, value) => {
  if (!(value instanceof World)) throw Mismatch.of("a World", value);
  value.join(call);
};

/** A rig that keeps a yaw and a pitch, so that it never rolls. */
abstract class Looking extends Held {
  get yaw(): number {
    return this.call("state").send().numbers(2)[0]!;
  }

  get pitch(): number {
    return this.call("state").send().numbers(2)[1]!;
  }

  setAngles(yaw: number, pitch: number): void {
    this.call("setAngles").put("yaw", number, yaw).put("pitch", number, pitch).send();
  }

  /** Turns by the mouse's motion. That is a distance, so do not multiply it by the frame time. */
  look(pixels: PairLike): void {
    this.call("look").put("pixels", pair, pixels).send();
  }

  /** Moves and turns `camera` to match. */
  apply(camera: Camera): void {
    this.call("apply").put("camera", putCamera, camera).send();
  }
}

/** Turns about a focal point. It starts from a camera and that camera's target. */
export class Orbit extends Looking {
  constructor(camera: Camera, options: OrbitOptions = {}) {
    const call = make("Orbit").put("camera", putCamera, camera).put("", orbitOptions, options);
    super("Orbit", call.send().number());
  }

  get distance(): number {
    return this.call("state").send().numbers(3)[2]!;
  }

  get focus(): Readonly<Vector> {
    const reply = this.call("state").send();
    reply.numbers(3);
    return readVector(reply);
  }

  set focus(focus: VectorLike) {
    this.call("setFocus", "focus").put("focus", vector, focus).send();
  }

  /** Pans, so that the focus follows a cursor that has moved so far. */
  drag(camera: Camera, pixels: PairLike): void {
    this.call("drag").put("camera", putCamera, camera).put("pixels", pair, pixels).send();
  }

  /** Multiplies its distance. */
  dolly(factor: number): void {
    this.call("dolly").put("factor", number, factor).send();
  }

  /** The same, and keeps what is under a pixel there. */
  dollyToward(camera: Camera, pixel: PairLike, factor: number): void {
    const call = this.call("dollyToward").put("camera", putCamera, camera);
    call.put("pixel", pair, pixel).put("factor", number, factor).send();
  }

  /** Moves its focus after a target. Give it a body's `smoothPosition`. */
  follow(target: VectorLike, seconds: number): void {
    this.call("follow").put("target", vector, target).put("seconds", number, seconds).send();
  }
}

/** Looks out from a head. It starts where a camera is. */
export class FirstPerson extends Looking {
  constructor(camera: Camera, options: LookOptions = {}) {
    const call = make("FirstPerson").put("camera", putCamera, camera);
    super("FirstPerson", call.put("", put.options(lookFields), options).send().number());
  }

  get position(): Readonly<Vector> {
    const reply = this.call("state").send();
    reply.numbers(2);
    return readVector(reply);
  }

  set position(position: VectorLike) {
    this.call("setPosition", "position").put("position", vector, position).send();
  }

  /** The level direction for a stick's `[right, forward]`, to give to a character's `walk`. */
  heading(input: PairLike): Vector {
    return readVector(this.call("heading").put("input", pair, input).send());
  }

  /** Moves along that heading, through anything. */
  walk(input: PairLike, distance: number): void {
    this.call("walk").put("input", pair, input).put("distance", number, distance).send();
  }

  /** Moves by `[right, up, forward]`, through anything. */
  fly(input: VectorLike, distance: number): void {
    this.call("fly").put("input", vector, input).put("distance", number, distance).send();
  }
}

/** Pulls a camera in front of what hides an anchor, keeps it out of walls, and eases it back. */
export class Boom extends Held {
  readonly #clear = new Camera({ viewport: [1, 1] });

  constructor(options: BoomOptions = {}) {
    super("Boom", make("Boom").put("", boomOptions, options).send().number());
  }

  /** The camera to draw with, in place of the `wanted` one. It is the same object each time. */
  update(
    world: World,
    wanted: Camera,
    anchor: VectorLike,
    seconds: number,
    filter: Filter = {},
  ): Camera {
    const call = this.call("update").put("", putCamera, this.#clear).put("world", putWorld, world);
    call.put("wanted", putCamera, wanted).put("anchor", vector, anchor);
    call.put("seconds", number, seconds).put("filter", putFilter, filter).send();
    return this.#clear;
  }
}
