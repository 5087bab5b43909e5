// How a collider is drawn where its demo does not say.

import type * as d2 from "carom/2d";
import type * as d3 from "carom/3d";
import { type Look, tint } from "./demo.js";
import { COLORS } from "./stage.js";

export function lookOf(
  collider: d2.Collider | d3.Collider,
): Look & { color: string; opacity: number } {
  const { body, sensor } = collider;
  // Steps of the golden ratio keep neighbours apart.
  const { color: own } = tint((body.index * 0.618) % 1);
  const { fixed, kinematic, character } = COLORS;
  const color = sensor
    ? COLORS.sensor
    : { static: fixed, kinematic, character, dynamic: own! }[body.kind];
  // A sensor on a solid body does not take its look.
  const shared: Look = sensor && body.colliders.length > 1 ? {} : body.userData;
  return { color, opacity: sensor ? 0.3 : 1, ...shared, ...collider.userData };
}

/** From blue for a cell with one collider, to red for the most crowded. */
export function heat(colliders: number, most: number): { hue: number; share: number } {
  const share = Math.log(colliders) / Math.log(Math.max(most, 4));
  return { hue: 215 * (1 - share), share };
}

/** The world's heat map, on a coarser grid if the one that is asked for has too many cells. */
export function heatMap<World extends d2.World | d3.World>(
  world: World,
  within: d3.Bounds<number[]>,
  cellSize: number,
): ReturnType<World["heatMap"]> {
  const sides = within.max.map((own, axis) => own - within.min[axis]!);
  const finest = Math.max(...sides) / (sides.length === 2 ? 96 : 28);
  const doublings = Math.max(0, Math.ceil(Math.log2(finest / cellSize)));
  return world.heatMap({ within, cellSize: cellSize * 2 ** doublings }) as ReturnType<
    World["heatMap"]
  >;
}
