// What queries find. Normals have length 1, and point from the first shape toward the second.

import type { Reply } from "../base/module.js";
import { readVector, type Vector } from "./dim.js";

/** Where a ray meets a shape, or the point of a shape that is nearest to another point. */
export interface Hit {
  distance: number;
  point: Vector;
  normal: Vector;
  /** The triangle, segment, tile, cell or part. */
  piece: number;
}

/** Where two moving shapes first touch. */
export interface SweepHit {
  time: number;
  point: Vector;
  normal: Vector;
  startedOverlapping: boolean;
  pieceA: number;
  pieceB: number;
}

/** How far apart two shapes are. */
export interface Separation {
  /** Below zero where they overlap. */
  distance: number;
  normal: Vector;
  pointA: Vector;
  pointB: Vector;
  pieceA: number;
  pieceB: number;
}

export function readHit(reply: Reply): Hit {
  return {
    distance: reply.number(),
    point: readVector(reply),
    normal: readVector(reply),
    piece: reply.number(),
  };
}

export function readSweepHit(reply: Reply): SweepHit {
  return {
    time: reply.number(),
    point: readVector(reply),
    normal: readVector(reply),
    startedOverlapping: reply.boolean(),
    pieceA: reply.number(),
    pieceB: reply.number(),
  };
}

export function readSeparation(reply: Reply): Separation {
  return {
    distance: reply.number(),
    normal: readVector(reply),
    pointA: readVector(reply),
    pointB: readVector(reply),
    pieceA: reply.number(),
    pieceB: reply.number(),
  };
}
