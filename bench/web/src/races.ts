// The races, and the scene file of each.

import { existsSync, readFileSync } from "node:fs";
import type { Vector } from "./scene.js";

export interface Race {
  name: string;
  /** Steps that are taken first, and not timed. */
  untimed: number;
  steps: number;
  text(): string;
}

const STEPS = {
  "falling-pyramid": 200,
  "convex-on-mesh": 500,
  trees: 500,
  compounds: 400,
  downpour: 120,
  coins: 300,
  loot: 300,
};

function saved(name: string): string {
  const file = new URL(`../scenes/${name}.json`, import.meta.url);
  if (!existsSync(file)) throw new Error(`scenes/${name}.json is missing: call "npm run scenes"`);
  return readFileSync(file, "utf8");
}

/** The native benchmark does not save `step/balls`. This has its sizes, but other directions. */
function balls(count: number): string {
  const [radius, fill, side] = [0.5, 0.1, Math.ceil(Math.cbrt(count))];
  const half = 0.5 * radius * Math.cbrt((count * 4 * Math.PI) / 3 / fill);
  // Park and Miller's generator.
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 0x7fffffff) / 0x7fffffff;
  const elastic = { friction: 0, restitution: 1 };
  const moving = Array.from({ length: count }, (_, index) => {
    const along = (axis: number) =>
      ((Math.floor(index / side ** axis) % side) + 0.5) * ((2 * half) / side) - half;
    const [z, angle] = [2 * random() - 1, 2 * Math.PI * random()];
    const level = Math.sqrt(1 - z * z);
    const direction: Vector = [level * Math.cos(angle), level * Math.sin(angle), z];
    const velocity = direction.map((own) => 5 * own);
    return {
      shape: { type: "ball", radius },
      position: [0, 1, 2].map(along),
      velocity,
      ...elastic,
    };
  });
  const walls = [0, 1, 2].flatMap((axis) =>
    [1, -1].map((sign) => {
      const across = (own: number, rest: number) =>
        [0, 1, 2].map((it) => (it === axis ? own : rest));
      const shape = { type: "box", half_extents: across(0.5, half + 1) };
      return { kind: "static", shape, position: across(sign * (half + 0.5), 0), ...elastic };
    }),
  );
  return JSON.stringify({ bodies: [...moving, ...walls] });
}

export const RACES: Race[] = [
  ...Object.entries(STEPS).map(([name, steps]) => ({
    name: `race/${name}`,
    untimed: 0,
    steps,
    text: () => saved(name),
  })),
  { name: "step/balls", untimed: 30, steps: 60, text: () => balls(5000) },
];
