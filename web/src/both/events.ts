import type { Reply } from "../base/module.js";
import type { Body } from "./body.js";
import type { Collider } from "./collider.js";
import { readVector, type Vector } from "./dim.js";
import type { Joint } from "./joint.js";
import type { Members } from "./members.js";

interface Timed {
  /** The exact instant, in seconds since the world was made. */
  time: number;
}

/** Two bodies, in either order. One that has been removed no longer `exists`, but keeps its data. */
export interface Pair extends Timed {
  a: Body;
  b: Body;
  colliderA: Collider;
  colliderB: Collider;
  /** The triangle, segment, tile, cell or part of each. */
  pieceA: number;
  pieceB: number;
}

/** Two solid colliders touch. */
export interface BeginEvent extends Pair {
  type: "begin";
  point: Vector;
  /** From `a` toward `b`. */
  normal: Vector;
  /** How fast they were closing. */
  speed: number;
  /** The size of the whole impulse along the normal, bounce included. */
  impulse: number;
}

/**
 * - `end`: two solid colliders part.
 * - `enter`, `exit`: a collider crosses a sensor.
 * - `blocked`: the kinematic body `a` stopped so as not to crush `b`.
 */
export interface PairEvent extends Pair {
  type: "end" | "enter" | "exit" | "blocked";
}

/** A body's numbers ran out of range. */
export interface QuarantinedEvent extends Timed {
  type: "quarantined";
  body: Body;
}

/** A joint bore more than it can, and is gone. */
export interface BrokenEvent extends Timed {
  type: "broken";
  joint: Joint;
}

export type WorldEvent = BeginEvent | PairEvent | QuarantinedEvent | BrokenEvent;

const TYPES = ["begin", "end", "enter", "exit", "blocked", "quarantined", "broken", null] as const;

/** @internal */
export function readEvents(reply: Reply, members: Members): WorldEvent[] {
  return reply.list(() => readEvent(reply, members)).filter((event) => event !== null);
}

function readEvent(reply: Reply, { bodies, colliders, joints }: Members): WorldEvent | null {
  const [time, type] = [reply.number(), reply.choice(TYPES)];
  if (type === null) return null;
  if (type === "quarantined") return { type, time, body: bodies.read(reply) };
  if (type === "broken") return { type, time, joint: joints.read(reply) };
  const pair = {
    type,
    time,
    a: bodies.read(reply),
    colliderA: colliders.read(reply),
    pieceA: reply.number(),
    b: bodies.read(reply),
    colliderB: colliders.read(reply),
    pieceB: reply.number(),
  };
  if (type !== "begin") return pair as PairEvent;
  const [point, normal] = [readVector(reply), readVector(reply)];
  const hit = { point, normal, speed: reply.number(), impulse: reply.number() };
  return Object.assign(pair, hit) as BeginEvent;
}
