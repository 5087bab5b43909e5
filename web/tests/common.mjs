// These tests run in a fresh folder, against the installed tarball. `.ci/web` sets that up.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as d2 from "carom/2d";
import * as d3 from "carom/3d";

export const inCheckout = (path) => join(process.env.CAROM_CHECKOUT, path);
export const seed = (path) => readFileSync(inCheckout(`fuzz/seeds/${path}`));

/** Each dimension, with what turns `x` and `y` into one of its vectors. */
export const BOTH = [
  ["2D", d2, (x, y) => [x, y]],
  ["3D", d3, (x, y) => [x, y, 0]],
];

export function near(found, wanted, tolerance = 1e-4) {
  const [own, other] = [found, wanted].map((it) =>
    typeof it === "number" ? [it] : Object.values(it),
  );
  const isNear =
    own.length === other.length && own.every((it, at) => Math.abs(it - other[at]) <= tolerance);
  assert.ok(isNear, `${own} is not within ${tolerance} of ${other}`);
}

export function run(world, steps) {
  const events = [];
  for (let step = 0; step < steps; step++) {
    world.step();
    events.push(...world.events);
  }
  return events;
}

/** A world with gravity 10 and a floor at y = 0. */
export function withFloor({ Shape, World }, at) {
  const world = new World({ gravity: at(0, -10) });
  const floor = world.add({ kind: "static", shape: Shape.halfSpace(at(0, 1)), friction: 1 });
  return { world, floor };
}
