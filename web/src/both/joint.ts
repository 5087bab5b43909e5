import type { Body } from "./body.js";
import { readSpin, readVector, type Spin, type Vector } from "./dim.js";
import { type JointSettings, jointSettings, type JointType, TYPES } from "./joint-options.js";
import { Member } from "./member.js";
import * as values from "./values.js";

/** A joint in a world, from `world.addJoint`. */
export class Joint extends Member {
  get type(): JointType {
    return this.get("type").choice(TYPES)!;
  }

  /** Its first body, or `null` for the world. */
  get a(): Body | null {
    return this.get("a").maybe(this.world.members.bodies.read);
  }

  get b(): Body {
    return this.world.members.bodies.read(this.get("b"));
  }

  /** A hinge's angle with its whole turns, a slider's or a wheel's travel, or a length. */
  get coordinate(): number {
    return this.get("coordinate").number();
  }

  /** How fast that changes. */
  get speed(): number {
    return this.get("speed").number();
  }

  /** The mean force on `b` in the last step. */
  get force(): Readonly<Vector> {
    return readVector(this.get("force"));
  }

  get torque(): Readonly<Spin> {
    return readSpin(this.get("torque"));
  }

  /** Its point on each body, in the world. */
  get anchors(): [Vector, Vector] {
    const reply = this.get("anchors");
    return [readVector(reply), readVector(reply)];
  }

  /** How far its anchors are from what its locks and limits allow. */
  get gap(): number {
    return this.get("gap").number();
  }

  coordinateOf(axis: values.Axis): number {
    return this.ask("coordinateOf").put("axis", values.axis, axis).send().number();
  }

  speedOf(axis: values.Axis): number {
    return this.ask("speedOf").put("axis", values.axis, axis).send().number();
  }

  /** Changes the options that are given, and keeps the rest. `null` takes a motor or spring off. */
  set(options: JointSettings): void {
    this.change("set").put("", jointSettings, options).send();
  }
}
