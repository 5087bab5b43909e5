import { Mismatch } from "../base/error.js";
import * as put from "../base/put.js";
import type { Put } from "../base/put.js";
import type { Body } from "./body.js";
import { body } from "./body-options.js";
import * as dim from "./dim.js";
import type { OwnJointOptions, SpinLike, VectorLike } from "./dim.js";
import type { Joint } from "./joint.js";
import { Member } from "./member.js";
import { type Axis, type Placement, placement } from "./values.js";

// prettier-ignore
export const TYPES = [
  "fixed", "hinge", "slider", "distance", dim.BALL, "wheel", "general", "drag", "gear", "pulley",
] as const;

export type JointType = NonNullable<(typeof TYPES)[number]>;

/** Drives to a speed, or as a servo to a position. The force is a torque where the joint turns. */
export type Motor = ({ speed: number } | { position: number; maxSpeed?: number }) & {
  maxForce: number;
  /** Softens it: the seconds in which it closes most of what is left. */
  response?: number;
};

/** By the hertz at which the two bodies alone would swing on it, or by force for each unit. */
export type Spring = (
  { frequency: number; dampingRatio?: number } | { stiffness: number; damping?: number }
) & {
  /** The coordinate at rest. The default is zero, or a length as it lies. */
  target?: number;
};

/** What limits and drives one coordinate. */
export interface Drive {
  /** Either may be infinite. On a distance joint, `[0, length]` makes a rope. */
  limits?: readonly [low: number, high: number];
  motor?: Motor | null;
  spring?: Spring | null;
  /** The force or torque that it takes to move. */
  friction?: number;
}

/** All that can be changed. Points and directions are in the world, with the bodies as they lie. */
export interface JointSettings extends Drive, OwnJointOptions {
  /** The point that both bodies share. */
  anchor?: VectorLike;
  /** In its place, a point of each body, as a distance joint or a pulley needs. */
  anchorA?: VectorLike;
  anchorB?: VectorLike;
  /** What a slider runs along, a wheel is sprung along, or in 3D a hinge turns about. */
  axis?: VectorLike;
  /** In place of anchors and axes, a frame in the axes of each body, or of the world. */
  frameA?: Placement;
  frameB?: Placement;
  /** With frames, the angles that it is near to, which tell its whole turns. */
  angles?: SpinLike;
  /** Where a drag joint pulls its anchor to. */
  target?: VectorLike;
  /** The two fixed points that a pulley's rope runs over. */
  wheels?: readonly [VectorLike, VectorLike];
  /** Of a gear or a pulley. */
  ratio?: number;
  /** What some axes of its frame may do. Those of a general joint are otherwise locked. */
  axes?: { [Key in Axis]?: "free" | "locked" | Drive };
  /** Past either, it is removed and raises `broken`. */
  breakForce?: number;
  breakTorque?: number;
  /** Whether its two bodies collide. By default only those of a gear or a pulley do. */
  collide?: boolean;
}

export type JointOptions = JointSettings & { name?: string; userData?: unknown } & (
    | {
        type: Exclude<JointType, "gear">;
        /** With none, `b` is joined to the world. */
        a?: Body | null;
        b: Body;
      }
    | {
        type: "gear";
        /** Two hinges, sliders or wheels. The second moves `ratio` times as far as the first. */
        joints: readonly [Joint, Joint];
      }
  );

const { number } = put;
const { vector } = dim;
const [maybeNumber, orZero] = [put.maybe(number), put.withDefault(number, 0)];

/** One of two forms, told apart by a key of the first. */
function either<T extends object>(key: string, first: Put<never>, second: Put<never>): Put<T> {
  return (call, value) => {
    const isFirst = put.isObject(value) && value[key] !== undefined;
    (isFirst ? first : second)(call.push(+isFirst), value as never);
  };
}

const strength = { maxForce: number, maxSpeed: maybeNumber, response: maybeNumber };
const motor = either<Motor>(
  "position",
  put.record({ position: number, ...strength }),
  put.record({ speed: number, ...strength }),
);
const spring = either<Spring>(
  "frequency",
  put.record({ frequency: number, dampingRatio: orZero, target: maybeNumber }),
  put.record({ stiffness: number, damping: orZero, target: maybeNumber }),
);

const driveFields: put.Fields<Drive> = {
  limits: put.range,
  motor: put.maybe(motor),
  spring: put.maybe(spring),
  friction: number,
};
const [drive, plain] = [put.options(driveFields), put.choice(["free", "locked"])];

const freedom: Put<"free" | "locked" | Drive> = (call, value) => {
  plain(call, typeof value === "string" ? value : "free");
  drive(call, typeof value === "string" ? {} : value);
};

const axes: Put<NonNullable<JointSettings["axes"]>> = (call, value) => {
  put.checkKeys(value, dim.AXES);
  const given = dim.AXES.filter((axis) => value[axis] !== undefined);
  call.push(given.length);
  for (const axis of given) put.at(call.push(dim.AXES.indexOf(axis)), axis, freedom, value[axis]!);
};

const fields: put.Fields<Omit<JointSettings, "frameA" | "frameB">> = {
  angles: dim.spin,
  anchor: vector,
  anchorA: vector,
  anchorB: vector,
  target: vector,
  axis: vector,
  wheels: put.tuple("two points", vector, vector),
  ratio: number,
  ...driveFields,
  ...dim.ownJointOptions,
  axes,
  breakForce: number,
  breakTorque: number,
  collide: put.boolean,
};
const [known, rest] = [[...Object.keys(fields), "frameA", "frameB"], put.some(fields)];

const settings: Put<JointSettings> = (call, value) => {
  if (value.frameA !== undefined || value.frameB !== undefined) {
    put.at(call.push(1).word("frames"), "frameA", placement, value.frameA!);
    put.at(call, "frameB", placement, value.frameB!);
  }
  rest(call, value);
};

export const jointSettings: Put<JointSettings> = (call, value) => {
  put.checkKeys(value, known);
  settings(call, value);
};

const [type, joint] = [put.choice(TYPES), Member.put<Joint>("Joint")];

/** The keys that a joint of this type cannot do without. */
function needs({ type, frameA, anchorA, anchorB }: JointOptions): (keyof JointSettings)[] {
  const isApart = type === "distance" || type === "pulley" || anchorA || anchorB;
  const keys: (keyof JointSettings)[] = isApart ? ["anchorA", "anchorB"] : ["anchor"];
  if (type === "slider") keys.push("axis");
  return [...(frameA ? [] : keys), ...(type === "pulley" ? ["wheels" as const] : [])];
}

export const jointOptions: Put<JointOptions> = (call, value) => {
  const ends = put.isObject(value) && value.type === "gear" ? ["joints"] : ["a", "b"];
  put.checkKeys(value, ["type", ...ends, ...known, "name", "userData"]);
  put.at(call, "name", put.name, value.name);
  put.at(call, "type", type, value.type);
  if (value.type === "gear") {
    put.at(call, "joints", put.tuple("two joints", joint, joint), value.joints);
  } else {
    put.at(call, "a", put.maybe(body), value.a);
    put.at(call, "b", body, value.b);
    const missing = needs(value).find((key) => value[key] === undefined);
    if (missing) throw new Mismatch(`is missing, and a ${value.type} joint needs it`, missing);
  }
  settings(call, value);
};
