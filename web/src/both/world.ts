import { CaromError, Mismatch } from "../base/error.js";
import type { Call, Reply } from "../base/module.js";
import * as put from "../base/put.js";
import type { Body } from "./body.js";
import { body as putBody, type BodyOptions, bodyOptions } from "./body-options.js";
import { readVector, type Vector, vector, type VectorLike } from "./dim.js";
import { engine } from "./engine.js";
import { readEvents, type WorldEvent } from "./events.js";
import { type Filter, filter as putFilter } from "./filter.js";
import { make } from "./held.js";
import { readSweepHit, type SweepHit } from "./hits.js";
import type { Joint } from "./joint.js";
import { type JointOptions, jointOptions } from "./joint-options.js";
import { Members, type Rolls } from "./members.js";
import { type Found, Queries } from "./queries.js";
import { Ragdoll, type RagdollOptions, ragdollOptions } from "./ragdoll.js";
import { maybeRotation, type Placement } from "./values.js";
import { Vehicle, type VehicleOptions, vehicleOptions } from "./vehicle.js";

export interface WorldOptions {
  /** In units a second squared. The default is none. */
  gravity?: VectorLike;
  /** Such as 16 in a pixel game. Tolerances follow it. The default is 1. */
  unitsPerMeter?: number;
  /** Seconds in a step. The default is 1/60. */
  timestep?: number;
  /** The fewest times that resting contacts are solved in a step. The default is 4. */
  substeps?: number;
  /** Whether resting bodies sleep. The default is true. */
  sleep?: boolean;
  /** The most steps that `advance` takes at once. The default is 8. */
  maxStepsPerFrame?: number;
}

export interface Explosion {
  center: VectorLike;
  /** The impulse falls evenly to nothing here. */
  radius: number;
  /** For each unit of area that a body exposes, or in 2D of length, at the centre. */
  impulse: number;
}

const { number } = put;

const worldOptions = put.options<WorldOptions>({
  gravity: vector,
  unitsPerMeter: number,
  timestep: number,
  substeps: put.natural,
  sleep: put.boolean,
  maxStepsPerFrame: put.natural,
});
const explosion = put.record<Explosion>({ center: vector, radius: number, impulse: number });
const goal = put.record<Placement & { position: VectorLike }>({
  position: vector,
  rotation: maybeRotation,
});

/** What a copy of a world is made from. */
class Copy {
  readonly handle: number;
  readonly rolls: Rolls | undefined;

  constructor(call: Call, rolls: Rolls | undefined) {
    this.handle = call.send().number();
    this.rolls = rolls;
  }
}

/** The objects that stood for a world's members when each snapshot or clone of it was made. */
const rollsOf = new WeakMap<object, Rolls>();

/** Bodies that move and collide, with nothing tunnelling. Call `free` when it is done with. */
export class World extends Queries {
  /** @internal */
  readonly members: Members;
  /** The calls of a scene file, which are made before each step. @internal */
  script: ((world: World) => void) | undefined;
  #handle: number | undefined;
  #events: readonly WorldEvent[] | undefined;
  #poses = new Float32Array(0);
  #isAdvancing = false;

  constructor(options: WorldOptions = {}) {
    super();
    const { handle, rolls } =
      options instanceof Copy
        ? options
        : new Copy(make("World").word("build").put("", worldOptions, options), undefined);
    this.#handle = engine.hold(this, handle);
    this.members = new Members(this, rolls);
  }

  /** The world in a snapshot from `toBytes`, here or in Rust. It goes on bit for bit. */
  static fromBytes(bytes: ArrayBufferView | ArrayBuffer): World {
    const call = make("World", "fromBytes").word("fromBytes").put("bytes", put.bytes, bytes);
    return new World(new Copy(call, rollsOf.get(bytes)) as WorldOptions);
  }

  add(options: BodyOptions): Body {
    const reply = this.#change("add").put("", bodyOptions, options).send();
    const body = this.members.bodies.add(reply, options);
    const count = reply.number();
    for (let index = 0; index < count; index++) {
      this.members.colliders.add(reply, options.colliders?.[index]);
    }
    return body;
  }

  addJoint(options: JointOptions): Joint {
    const reply = this.#change("addJoint").put("", jointOptions, options).send();
    return this.members.joints.add(reply, options);
  }

  addRagdoll(options: RagdollOptions = {}): Ragdoll {
    return new Ragdoll(
      this,
      this.#change("addRagdoll").put("", ragdollOptions, options).send(),
      "add",
    );
  }

  addVehicle(options: VehicleOptions): Vehicle {
    const reply = this.#change("addVehicle").put("", vehicleOptions, options).send();
    return new Vehicle(this, reply, "add");
  }

  /** Lets two bodies pass through each other, or with false no longer. */
  ignorePair(a: Body, b: Body, ignored = true): void {
    const call = this.#change("ignorePair").put("a", putBody, a).put("b", putBody, b);
    call.put("ignored", put.boolean, ignored).send();
  }

  /** Sets off a blast, and gives the impulse that each body took. */
  explode(blast: Explosion, filter: Filter = {}): { body: Body; impulse: Vector }[] {
    const call = this.start("World", "explode").word("explode").put("", explosion, blast);
    const read = (reply: Reply) => ({
      body: this.members.bodies.read(reply),
      impulse: readVector(reply),
    });
    return call.put("filter", putFilter, filter).send().list(read);
  }

  /** Puts a body at a pose with no step, and gives all that it met on the way. */
  moveTo(
    body: Body,
    pose: Placement & { position: VectorLike },
    filter: Filter = {},
  ): Found<SweepHit>[] {
    const call = this.start("World", "moveTo").word("moveTo").put("body", putBody, body);
    const reply = call.put("pose", goal, pose).put("filter", putFilter, filter).send();
    return reply.list(this.members.found(readSweepHit));
  }

  /** Takes one step. */
  step(): void {
    this.#refuseWhileAdvancing("step");
    this.script?.(this);
    this.#change("step").send();
    this.#events = undefined;
    this.members.stepped(true);
  }

  /**
   * Takes as many steps as a frame of `seconds` has earned, which may be none, and gives their
   * number. What `beforeStep` does has the same result at any frame rate.
   */
  advance(seconds: number, beforeStep?: (world: World) => void): number {
    this.#refuseWhileAdvancing("advance");
    const call = this.start("World", "advance").word("advance").put("seconds", number, seconds);
    call.put("beforeStep", this.#beforeStep, beforeStep);
    let steps = 0;
    this.#isAdvancing = true;
    try {
      return (steps = call.send().number());
    } finally {
      this.#isAdvancing = false;
      this.#events = undefined;
      if (steps > 0) this.members.stepped(true);
    }
  }

  readonly #beforeStep: put.Put<((world: World) => void) | undefined> = (call, code) => {
    if (code !== undefined && typeof code !== "function") throw Mismatch.of("a function", code);
    if (!code && !this.script) return void call.push(0);
    call.push(1).callback(() => {
      this.#events = undefined;
      this.members.stepped(false);
      this.script?.(this);
      code?.(this);
      return true;
    });
  };

  /**
   * What happened in the last `step` or `advance`, in time order. Inside `beforeStep` they are those
   * of the step before, so that each is seen once there too.
   */
  get events(): readonly WorldEvent[] {
    const verb = this.#isAdvancing ? "stepEvents" : "events";
    return (this.#events ??= readEvents(this.#get(verb), this.members));
  }

  /**
   * Where to draw every body, in one array. Its numbers start at `body.index * POSE_STRIDE`. The
   * array is filled again by the next call, or replaced if its length has to change.
   */
  poses(): Float32Array {
    const poses = this.#get("poses").floats();
    if (poses.length !== this.#poses.length) this.#poses = new Float32Array(poses.length);
    this.#poses.set(poses);
    return this.#poses;
  }

  /** The bodies that the last `step` or `advance` may have moved. Sleepers cost nothing. */
  get moved(): Body[] {
    return this.#get("moved").list(this.members.bodies.read);
  }

  get bodies(): Body[] {
    return this.#get("bodies").list(this.members.bodies.read);
  }

  get bodyCount(): number {
    return this.#get("bodyCount").number();
  }

  get joints(): Joint[] {
    return this.#get("joints").list(this.members.joints.read);
  }

  /** The first body of this name. It looks through them all. */
  find(name: string): Body | undefined {
    return this.bodies.find((body) => body.name === name);
  }

  /** The first joint of this name. It looks through them all. */
  findJoint(name: string): Joint | undefined {
    return this.joints.find((joint) => joint.name === name);
  }

  /** Seconds stepped since it was made. */
  get time(): number {
    return this.#get("time").number();
  }

  get timestep(): number {
    return this.#get("timestep").number();
  }

  set timestep(seconds: number) {
    this.#change("timestep").put("timestep", number, seconds).send();
  }

  get unitsPerMeter(): number {
    return this.#get("unitsPerMeter").number();
  }

  get gravity(): Readonly<Vector> {
    return readVector(this.#get("gravity"));
  }

  set gravity(gravity: VectorLike) {
    this.#change("gravity").put("gravity", vector, gravity).send();
  }

  /** The gravity at a point, with that of any field there. */
  gravityAt(point: VectorLike): Vector {
    const call = this.start("World", "gravityAt").word("get").word("gravityAt");
    return readVector(call.put("point", vector, point).send());
  }

  /**
   * What all positions count from. In a large world, keep it near the player, so that poses and
   * queries keep their digits. Moving it changes no result.
   */
  get origin(): Readonly<Vector> {
    return readVector(this.#get("origin"));
  }

  set origin(origin: VectorLike) {
    this.#change("origin").put("origin", vector, origin).send();
  }

  /** How far drawing is from before the last step, at 0, to after it, at 1. `advance` sets it. */
  get blend(): number {
    return this.#get("blend").number();
  }

  set blend(blend: number) {
    this.#change("blend").put("blend", number, blend).send();
  }

  /** The body-seconds of the last `step` or `advance` in which bodies were held, not to tunnel. */
  get heldTime(): number {
    return this.#get("heldTime").number();
  }

  /** A digest of its state in 16 hexadecimal digits. It is the same on every machine and in Rust. */
  stateHash(): string {
    return this.#get("stateHash").bits().toString(16).padStart(16, "0");
  }

  /** A snapshot, to store, to send, or to `restore`. */
  toBytes(): Uint8Array<ArrayBuffer> {
    const bytes = this.#get("toBytes").blob();
    rollsOf.set(bytes, this.members.rolls());
    return bytes;
  }

  /** Another world in the same state, which shares its shapes. It too is to be freed. */
  clone(): World {
    const copy = new Copy(this.join(make("World", "clone").word("clone")), this.members.rolls());
    const world = new World(copy as WorldOptions);
    rollsOf.set(world, copy.rolls!);
    world.script = this.script;
    return world;
  }

  /**
   * Goes back to a snapshot or a clone. Bodies, colliders and joints that were there keep their
   * objects, and those that have been removed since exist again.
   */
  restore(snapshot: ArrayBufferView | ArrayBuffer | World): void {
    this.#refuseWhileAdvancing("restore");
    if (snapshot === this) return;
    const call = this.#change("restore");
    if (snapshot instanceof World) call.push(0).push(snapshot.#live("restore", "snapshot"));
    else call.push(1).put("snapshot", put.bytes, snapshot);
    call.send();
    this.#events = undefined;
    this.members.restore(rollsOf.get(snapshot));
  }

  /** Gives its memory back now. It is otherwise kept until the garbage collector finds it. */
  free(): void {
    this.#refuseWhileAdvancing("free");
    if (this.#handle !== undefined) engine.release(this.#handle, this);
    this.#handle = this.#events = undefined;
  }

  get isFreed(): boolean {
    return this.#handle === undefined;
  }

  /** @internal */
  start(subject: string, name: string): Call {
    const call = engine.call(subject, name).word(subject);
    call.world = this;
    return call.push(this.#live(name, "world", subject));
  }

  /** Makes it the next argument of another thing's call. @internal */
  join(call: Call): Call {
    call.world = this;
    return call.push(this.#live("", "world", ""));
  }

  #live(name: string, argument: string, subject = "World"): number {
    if (this.#handle !== undefined) return this.#handle;
    throw new CaromError("stale", name && `${subject}.${name}`, argument, "has been freed");
  }

  #get(verb: string): Reply {
    return this.start("World", verb).word("get").word(verb).send();
  }

  #change(verb: string): Call {
    return this.start("World", verb).word("change").word(verb);
  }

  #refuseWhileAdvancing(name: string): void {
    if (!this.#isAdvancing) return;
    throw new CaromError("state", `World.${name}`, undefined, "cannot be called from `beforeStep`");
  }
}
