// What is particular to space. The files of `../both` find this one as their own `./dim.js`.

import { Mismatch } from "../base/error.js";
import type { Reply } from "../base/module.js";
import * as put from "../base/put.js";
import type { Put } from "../base/put.js";

export const DIM = 3;

/** The numbers for each body in `world.poses()`: x, y and z, and a quaternion's x, y, z and w. */
export const POSE_STRIDE = 7;

export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** `[x, y, z]`, or anything with an `x`, a `y` and a `z`. */
export type VectorLike = Readonly<Vector> | ArrayLike<number>;

/** A unit quaternion. */
export interface Rotation extends Vector {
  w: number;
}

/** A quaternion of any length, as `[x, y, z, w]` or `{x, y, z, w}`; or an axis and radians. */
export type RotationLike = Readonly<Rotation> | ArrayLike<number> | AxisAngle;

interface AxisAngle {
  axis: VectorLike;
  angle: number;
}

/** An angular velocity or a torque, in the world's axes. */
export type Spin = Vector;
export type SpinLike = VectorLike;

/** A symmetric matrix of three by three, as nine numbers. */
export type Inertia = number[];

/** The whole coordinates of a voxel, or of a cell of a heat map. */
export type Cell = [x: number, y: number, z: number];

/** A sample of a height field, or the cell that starts at it. */
export type FieldIndex = readonly [column: number, row: number];

export const AXES = ["x", "y", "z", "aboutX", "aboutY", "aboutZ"] as const;

export const BALL = "ball";

/** The options of a joint that only one dimension has. */
export interface OwnJointOptions {
  /** The direction that a wheel turns about. The default is +z. */
  axle?: VectorLike;
  /** The angle that a wheel is turned to, about its suspension. */
  steer?: number;
  /** The half angle of a ball joint's cone. */
  swing?: number;
  /** The low and the high of a ball joint's turn about its axis. */
  twist?: readonly [low: number, high: number];
  /** The rotation of `b`, in the axes of `a`, that a ball joint's motor or spring drives to. */
  aim?: RotationLike;
}

export const vector: Put<VectorLike> = put.row(["x", "y", "z"]);
export const cell: Put<VectorLike> = put.row(["x", "y", "z"], put.integer);
export const spin: Put<SpinLike> = vector;
export const fieldIndex: Put<FieldIndex> = put.row(["column", "row"], put.natural);
export const inertia: Put<Inertia> = put.row(
  [..."xyz"].flatMap((a) => [`${a}x`, `${a}y`, `${a}z`]),
);

const quaternion = put.row(["x", "y", "z", "w"]);

export const rotation: Put<RotationLike> = (call, value) => {
  if (!put.isObject(value) || !("angle" in value)) return quaternion(call, value);
  const { axis, angle } = value as unknown as AxisAngle;
  const [x, y, z] =
    put.isObject(axis) && "x" in axis ? [axis.x, axis.y, axis.z] : Array.from(axis ?? []);
  const length = Math.hypot(x as number, y as number, z as number);
  if (!(length > 0)) throw Mismatch.within("axis", Mismatch.of("a direction", axis));
  if (!Number.isFinite(angle)) throw Mismatch.within("angle", Mismatch.of("a number", angle));
  const scaled = [x, y, z].map((own) => ((own as number) * Math.sin(angle / 2)) / length);
  quaternion(call, [...scaled, Math.cos(angle / 2)]);
};

export const ownJointOptions: put.Fields<OwnJointOptions> = {
  axle: vector,
  steer: put.number,
  swing: put.number,
  twist: put.range,
  aim: rotation,
};

export function readVector(reply: Reply): Vector {
  return { x: reply.number(), y: reply.number(), z: reply.number() };
}

export function readRotation(reply: Reply): Rotation {
  return { x: reply.number(), y: reply.number(), z: reply.number(), w: reply.number() };
}

export const readSpin = readVector;
export const readInertia = (reply: Reply): Inertia => reply.numbers(9);
export const readFieldIndex = (reply: Reply): FieldIndex => [reply.number(), reply.number()];
