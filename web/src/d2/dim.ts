// What is particular to the plane. The files of `../both` find this one as their own `./dim.js`.

import type { Reply } from "../base/module.js";
import * as put from "../base/put.js";
import type { Put } from "../base/put.js";

export const DIM = 2;

/** The numbers for each body in `world.poses()`: x, y and the angle. */
export const POSE_STRIDE = 3;

export interface Vector {
  x: number;
  y: number;
}

/** `[x, y]`, or anything with an `x` and a `y`. */
export type VectorLike = Readonly<Vector> | ArrayLike<number>;

/** An angle in radians, which turns +x toward +y. */
export type Rotation = number;
export type RotationLike = number;

/** An angular velocity or a torque. */
export type Spin = number;
export type SpinLike = number;

export type Inertia = number;

/** The whole coordinates of a voxel, or of a cell of a heat map. */
export type Cell = [x: number, y: number];

/** A sample of a height field, or the cell that starts at it. */
export type FieldIndex = number;

export const AXES = ["x", "y", "aboutZ"] as const;

/** Only space has ball joints. */
export const BALL = undefined;

/** The options of a joint that only one dimension has. */
export type OwnJointOptions = Record<never, never>;

export const vector: Put<VectorLike> = put.pair;
export const cell: Put<VectorLike> = put.row(["x", "y"], put.integer);
export const rotation: Put<RotationLike> = put.number;
export const spin: Put<SpinLike> = put.number;
export const inertia: Put<Inertia> = put.number;
export const fieldIndex: Put<FieldIndex> = put.natural;
export const ownJointOptions: put.Fields<OwnJointOptions> = {};

export const readVector = (reply: Reply): Vector => ({ x: reply.number(), y: reply.number() });
export const readRotation = (reply: Reply): Rotation => reply.number();
export const readSpin = (reply: Reply): Spin => reply.number();
export const readInertia = (reply: Reply): Inertia => reply.number();
export const readFieldIndex = (reply: Reply): FieldIndex => reply.number();
