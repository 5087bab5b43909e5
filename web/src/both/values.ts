// The small values that many calls take or give.

import type { Reply } from "../base/module.js";
import * as put from "../base/put.js";
import type { Put } from "../base/put.js";
import * as dim from "./dim.js";
import type { Cell, RotationLike, Vector, VectorLike } from "./dim.js";

export const KINDS = ["dynamic", "static", "kinematic", "character"] as const;

/** What moves a body: forces and contacts; nothing; its own velocity; or its walk. */
export type BodyKind = (typeof KINDS)[number];

export type Axis = (typeof dim.AXES)[number];

/** A list of vectors, or their numbers in one flat array. */
export type Points = Iterable<VectorLike> | ArrayLike<number>;

/** Where something lies. By default that is at the origin, not turned. */
export interface Placement {
  position?: VectorLike;
  rotation?: RotationLike;
}

/** A box along the axes. */
export interface Bounds<Corner = Vector> {
  min: Corner;
  max: Corner;
}

export interface Ray<Part = VectorLike> {
  origin: Part;
  /** It may have any length. */
  direction: Part;
}

/** Gravity that is the same all over, or that pulls toward a point in its owner's axes. */
export type Gravity = ({ acceleration: VectorLike } | { toward: VectorLike; strength: number }) &
  GravityOptions;

interface GravityOptions {
  /** The radius beyond which the pull falls with the square of the distance. */
  inverseSquare?: number;
  /** Where fields overlap, the highest counts. */
  priority?: number;
  /** It adds to the gravity that is there, and does not replace it. */
  additive?: boolean;
}

/** How a character walks. Lengths are in units, angles in radians and times in seconds. */
export interface Gait {
  /** By default, against gravity. With a zero vector it walks any way, as seen from above. */
  up?: VectorLike;
  /** Steeper ground is a wall. The default is 50°. */
  maxSlope?: number;
  /** The highest step. The default is 0.3 m. */
  stepHeight?: number;
  /** The acceleration that it pushes with. The default is three times gravity. */
  strength?: number;
  /** How fast a knockback slows on the ground. */
  braking?: number;
  /** Nothing pushes it. */
  immovable?: boolean;
  /** It turns with the gravity of a field. The default is true. */
  upright?: boolean;
  /** The lift of water that covers it, over its weight. */
  buoyancy?: number;
  /** How fast it starts, stops and turns on the ground. By default, at once. */
  acceleration?: number;
  /** The same in the air and in water. */
  airAcceleration?: number;
  /** Its feet give it at most this times friction times gravity, so that ice is slippery. */
  traction?: number;
  /** The fastest that it falls. */
  fallSpeed?: number;
  /** The same while it walks against a wall. */
  wallSlideSpeed?: number;
  /** How long after a ledge `tryJump` still works. */
  coyoteTime?: number;
  /** How far it is moved aside where a jump would only clip a ceiling. */
  cornerCorrection?: number;
}

const { boolean, number } = put;
const { vector } = dim;

export const kind = put.choice(KINDS);
export const axis = put.choice(dim.AXES);
export const points: Put<Points> = put.rows(vector, dim.DIM);
export const maybeRotation = put.maybe(dim.rotation);
export const maybeVector = put.maybe(vector);

export const placementFields = {
  position: put.withDefault(vector, Array(dim.DIM).fill(0)),
  rotation: maybeRotation,
};

export const placement = put.record<Placement>(placementFields);
export const bounds = put.record<Bounds<VectorLike>>({ min: vector, max: vector });

/** A ray may have more keys, as that of three.js has. */
export const ray: Put<Ray> = (call, value) => {
  if (!put.isObject(value)) put.checkKeys(value, []);
  put.at(call, "origin", vector, value.origin);
  put.at(call, "direction", vector, value.direction);
};

const gravityOptions: put.Fields<GravityOptions> = {
  inverseSquare: number,
  priority: put.integer,
  additive: boolean,
};
const uniform = put.options(gravityOptions, { acceleration: vector });
const radial = put.options(gravityOptions, { toward: vector, strength: number });

export const gravity: Put<Gravity> = (call, value) => {
  if (put.isObject(value) && "toward" in value) radial(call.push(1), value as never);
  else uniform(call.push(0), value as never);
};

export const gait = put.options<Gait>({
  up: vector,
  maxSlope: number,
  stepHeight: number,
  strength: number,
  braking: number,
  immovable: boolean,
  upright: boolean,
  buoyancy: number,
  acceleration: number,
  airAcceleration: number,
  traction: number,
  fallSpeed: number,
  wallSlideSpeed: number,
  coyoteTime: number,
  cornerCorrection: number,
});

export function readBounds(reply: Reply): Bounds {
  return { min: dim.readVector(reply), max: dim.readVector(reply) };
}

export const readNumber = (reply: Reply): number => reply.number();
export const readCell = (reply: Reply): Cell => reply.numbers(dim.DIM) as Cell;
