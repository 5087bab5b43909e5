import type { Reply } from "../base/module.js";
import * as put from "../base/put.js";
import { axes } from "./body-options.js";
import type { Collider } from "./collider.js";
import { type ColliderOptions, colliderOptions, type Detail, detail } from "./common-collider.js";
import * as dim from "./dim.js";
import type { Inertia, Rotation, RotationLike, Spin, SpinLike, Vector, VectorLike } from "./dim.js";
import type { Joint } from "./joint.js";
import { Member } from "./member.js";
import type { Members, Part } from "./members.js";
import * as values from "./values.js";
import type { Axis, BodyKind, Bounds, Gait, Gravity } from "./values.js";

/** A point at which a body was pressed or struck in the last step. */
export interface Contact {
  own: Part;
  other: Part;
  point: Vector;
  /** From this body toward the other. */
  normal: Vector;
  distance: number;
  /** On this body, friction included. Over the timestep it is a force. */
  impulse: Vector;
}

/** A surface that a character touches. */
export interface Touched extends Part {
  point: Vector;
  normal: Vector;
}

export interface Footing {
  ground: Touched | null;
  wall: Touched | null;
  ceiling: Touched | null;
  /** Seconds since it last stood on something. */
  airTime: number;
}

/** @internal */
export function readFooting(reply: Reply, members: Members): Footing {
  const touched = () =>
    reply.maybe(() => ({
      ...members.readPart(reply),
      point: readVector(reply),
      normal: readVector(reply),
    }));
  return { ground: touched(), wall: touched(), ceiling: touched(), airTime: reply.number() };
}

const { boolean, number } = put;
const { readVector, vector } = dim;
const { maybeRotation, maybeVector } = values;

/**
 * A body in a world, from `world.add`. Its vectors are copies: to change one, assign a whole new
 * one, as in `body.velocity = { ...body.velocity, y: 5 }`.
 */
export class Body extends Member {
  /** Where its origin is after the last step. Setting it is a teleport, with no sweep. */
  get position(): Readonly<Vector> {
    return readVector(this.get("position"));
  }

  set position(position: VectorLike) {
    this.#set("position", vector, position);
  }

  get rotation(): Readonly<Rotation> {
    return dim.readRotation(this.get("rotation"));
  }

  set rotation(rotation: RotationLike) {
    this.#set("rotation", dim.rotation, rotation);
  }

  /** Where to draw it: between the last two steps, as far as `advance` has come. */
  get smoothPosition(): Readonly<Vector> {
    return readVector(this.get("smoothPosition"));
  }

  get smoothRotation(): Readonly<Rotation> {
    return dim.readRotation(this.get("smoothRotation"));
  }

  /** That of its centre of mass. */
  get velocity(): Readonly<Vector> {
    return readVector(this.get("velocity"));
  }

  set velocity(velocity: VectorLike) {
    this.#set("velocity", vector, velocity);
  }

  /** In radians a second. */
  get angularVelocity(): Readonly<Spin> {
    return dim.readSpin(this.get("angularVelocity"));
  }

  set angularVelocity(spin: SpinLike) {
    this.#set("angularVelocity", dim.spin, spin);
  }

  get kind(): BodyKind {
    return this.get("kind").choice(values.KINDS);
  }

  set kind(kind: BodyKind) {
    this.#set("kind", values.kind, kind);
  }

  get mass(): number {
    return this.get("mass").number();
  }

  set mass(mass: number) {
    this.#set("mass", number, mass);
  }

  /** While this is false, it takes no part in steps or queries. */
  get enabled(): boolean {
    return this.get("enabled").boolean();
  }

  set enabled(enabled: boolean) {
    this.#set("enabled", boolean, enabled);
  }

  get gravityScale(): number {
    return this.get("gravityScale").number();
  }

  set gravityScale(scale: number) {
    this.#set("gravityScale", number, scale);
  }

  get damping(): number {
    return this.get("damping").number();
  }

  set damping(rate: number) {
    this.#set("damping", number, rate);
  }

  get angularDamping(): number {
    return this.get("angularDamping").number();
  }

  set angularDamping(rate: number) {
    this.#set("angularDamping", number, rate);
  }

  get lockRotation(): boolean {
    return this.get("lockRotation").boolean();
  }

  set lockRotation(locked: boolean) {
    this.#set("lockRotation", boolean, locked);
  }

  get lockAxes(): readonly Axis[] {
    return this.get("lockAxes").list((reply) => reply.choice(dim.AXES));
  }

  set lockAxes(locked: Iterable<Axis>) {
    this.#set("lockAxes", axes, locked);
  }

  get unstoppable(): boolean {
    return this.get("unstoppable").boolean();
  }

  set unstoppable(unstoppable: boolean) {
    this.#set("unstoppable", boolean, unstoppable);
  }

  get zOrder(): number {
    return this.get("zOrder").number();
  }

  set zOrder(order: number) {
    this.#set("zOrder", number, order);
  }

  /** In the world. */
  get centerOfMass(): Readonly<Vector> {
    return readVector(this.get("centerOfMass"));
  }

  /** In its own axes, if it can be turned. */
  get inertia(): Inertia | null {
    return this.get("inertia").maybe(dim.readInertia);
  }

  get isAsleep(): boolean {
    return this.get("isAsleep").boolean();
  }

  get bounds(): Bounds {
    return values.readBounds(this.get("bounds"));
  }

  /** The gravity that acts on it where it is. */
  get gravity(): Readonly<Vector> {
    return readVector(this.get("gravity"));
  }

  /** The share of it that is under water. */
  get immersion(): number {
    return this.get("immersion").number();
  }

  get colliders(): Collider[] {
    return this.get("colliders").list(this.world.members.colliders.read);
  }

  get joints(): Joint[] {
    return this.get("joints").list(this.world.members.joints.read);
  }

  /** Where it was pressed or struck in the last step. */
  get contacts(): Contact[] {
    return this.get("contacts").list((reply) => ({
      own: this.world.members.readPart(reply),
      other: this.world.members.readPart(reply),
      point: readVector(reply),
      normal: readVector(reply),
      distance: reply.number(),
      impulse: readVector(reply),
    }));
  }

  addCollider(options: ColliderOptions): Collider {
    const reply = this.change("addCollider").put("", colliderOptions, options).send();
    return this.world.members.colliders.add(reply, options);
  }

  /** Teleports it. With no `rotation` it keeps its own. */
  setPose(position: VectorLike, rotation?: RotationLike): void {
    this.#place("setPose", position, rotation);
  }

  /** Takes it there by the end of the next step or frame, pushing and carrying what it meets. */
  steerTo(position: VectorLike, rotation?: RotationLike): void {
    this.#place("steerTo", position, rotation);
  }

  /** Pushes it throughout the next step or frame, at a point of the world or at its centre. */
  addForce(force: VectorLike, point?: VectorLike): void {
    this.change("addForce").put("force", vector, force).put("point", maybeVector, point).send();
  }

  addTorque(torque: SpinLike): void {
    this.#set("addTorque", dim.spin, torque, "torque");
  }

  /** Changes its momentum at once, at a point of the world or at its centre. */
  applyImpulse(impulse: VectorLike, point?: VectorLike): void {
    const call = this.change("applyImpulse").put("impulse", vector, impulse);
    call.put("point", maybeVector, point).send();
  }

  applyAngularImpulse(impulse: SpinLike): void {
    this.#set("applyAngularImpulse", dim.spin, impulse, "impulse");
  }

  /** The velocity of its matter at a point of the world. */
  velocityAt(point: VectorLike): Vector {
    return this.#atPoint("velocityAt", point);
  }

  /** A point in its own axes, as one of the world. */
  toWorld(point: VectorLike): Vector {
    return this.#atPoint("toWorld", point);
  }

  /** A point of the world, in its own axes. */
  toLocal(point: VectorLike): Vector {
    return this.#atPoint("toLocal", point);
  }

  /** In its own axes. */
  setCenterOfMass(center: VectorLike): void {
    this.#set("setCenterOfMass", vector, center, "center");
  }

  /** In its own axes. */
  setInertia(inertia: Inertia): void {
    this.#set("setInertia", dim.inertia, inertia, "inertia");
  }

  /** Takes its mass, centre and inertia from its colliders again. */
  resetMass(): void {
    this.change("resetMass").send();
  }

  /** Gives it a gravity of its own, or with `null` takes that away. */
  setGravity(gravity: Gravity | null): void {
    this.#set("setGravity", put.maybe(values.gravity), gravity, "gravity");
  }

  /** Sets the detail of all its colliders. */
  setDetail(level: Detail): void {
    this.#set("setDetail", detail, level, "detail");
  }

  wake(): void {
    this.change("wake").send();
  }

  /** What a character touches. */
  get footing(): Footing {
    return readFooting(this.get("footing"), this.world.members);
  }

  get isGrounded(): boolean {
    return this.get("isGrounded").boolean();
  }

  get isClimbing(): boolean {
    return this.get("isClimbing").boolean();
  }

  /** Which way is up for a character, as on a planet. */
  get up(): Readonly<Vector> {
    return readVector(this.get("up"));
  }

  /** Sets the velocity that a character wants along the ground, until it is set again. */
  walk(velocity: VectorLike): void {
    this.#set("walk", vector, velocity, "velocity");
  }

  /** Sends a character up at this speed, even from the air. */
  jump(speed: number): void {
    this.#set("jump", number, speed, "speed");
  }

  /** Jumps only from the ground, a ladder or water, or within the coyote time. Tells if it did. */
  tryJump(speed: number): boolean {
    return this.#set("tryJump", number, speed, "speed").boolean();
  }

  /** Leaves a jump that is still rising this share of its speed. Tells if there was one. */
  cutJump(share: number): boolean {
    return this.#set("cutJump", number, share, "share").boolean();
  }

  /** Jumps up and away from the wall that it touches in the air. Tells if there was one. */
  wallJump(speed: number, away: number): boolean {
    const call = this.change("wallJump").put("speed", number, speed);
    return call.put("away", number, away).send().boolean();
  }

  /** Moves a character at this velocity with no gravity, until it jumps, lands or lets go. */
  climb(velocity: VectorLike): void {
    this.#set("climb", vector, velocity, "velocity");
  }

  letGo(): void {
    this.change("letGo").send();
  }

  /** Drops a character through the one-way platform that it stands on. */
  dropThrough(): void {
    this.change("dropThrough").send();
  }

  /** Options that are left out take their defaults. */
  setGait(gait: Gait): void {
    this.#set("setGait", values.gait, gait, "gait");
  }

  #set<T>(verb: string, write: put.Put<T>, value: T, name = verb): Reply {
    return this.change(verb).put(name, write, value).send();
  }

  #place(verb: string, position: VectorLike, rotation: RotationLike | undefined): void {
    const call = this.change(verb).put("position", vector, position);
    call.put("rotation", maybeRotation, rotation).send();
  }

  #atPoint(verb: string, point: VectorLike): Vector {
    return readVector(this.ask(verb).put("point", vector, point).send());
  }
}
