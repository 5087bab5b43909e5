// Where to put the camera for a file.

import type * as d2 from "carom/2d";
import type * as d3 from "carom/3d";
import { times } from "../demo.js";

type Box = d3.Bounds<number[]>;

/** A box with room to spare around bodies. Ground that is far larger than what moves is cut. */
export function around(
  bodies: (d2.Body | d3.Body)[],
  dimensions: number,
): Box {
  const boxOf = (some: typeof bodies) => {
    const colliders = some
      .flatMap((body) => [...body.colliders])
      .filter(({ shape }) => shape.isBounded);
    const corners = colliders
      .flatMap(({ bounds }) => [bounds.min, bounds.max])
      .map(Object.values);
    if (corners.length === 0) return undefined;
    const extreme = (pick: typeof Math.min) =>
      times(dimensions).map((axis) =>
        corners.reduce(
          (own, corner) => pick(own, corner[axis]),
          corners[0]![axis],
        ),
      );
    return { min: extreme(Math.min), max: extreme(Math.max) };
  };
  const all = boxOf(bodies) ?? {
    min: Array(dimensions).fill(-5),
    max: Array(dimensions).fill(5),
  };
  const moving =
    boxOf(bodies.filter(({ kind }) => kind !== "static")) ?? all;
  const reach =
    Math.max(...sides(moving), 0.001) * (bodies.length > 8 ? 0.5 : 8);
  const margin =
    Math.min(reach, Math.max(...sides(all), 0.001)) *
    (bodies.length > 8 ? 0.25 : 0.6);
  return {
    min: all.min.map(
      (own, axis) => Math.max(own, moving.min[axis] - reach) - margin,
    ),
    max: all.max.map(
      (own, axis) => Math.min(own, moving.max[axis] + reach) + margin,
    ),
  };
}

function sides({ min, max }: Box): number[] {
  return max.map((own, axis) => own - min[axis]!);
}

export function viewOf(box: Box): { position: number[]; target: number[] } {
  const target = box.max.map((own, axis) => (own + box.min[axis]!) / 2);
  const distance = Math.hypot(...sides(box));
  return {
    position: [0.5, 0.4, 0.8].map(
      (own, axis) => target[axis]! + own * distance,
    ),
    target,
  };
}
