// The ways that bodies came in the last steps.

import type * as d2 from "carom/2d";
import type * as d3 from "carom/3d";

type Body = d2.Body | d3.Body;

const STEPS = 30;
/** Older steps are dropped once the paths hold this many numbers. */
const MOST_NUMBERS = 60_000;

const numbers = (vector: d2.Vector) => Object.values(vector) as number[];

function width({ bounds }: Body): number {
  const least = numbers(bounds.min);
  return Math.max(...numbers(bounds.max).map((own, axis) => own - least[axis]!));
}

export class Paths {
  steps: number[][] = [];
  #places = new Map<Body, number[]>();
  #time = NaN;

  clear(): void {
    this.steps = [];
    this.#places.clear();
    this.#time = NaN;
  }

  /** Between steps. A body that outran its own size is drawn through each point that it hit. */
  record(world: d2.World | d3.World): void {
    if (this.#time === world.time) return;
    const [lines, places, timestep] = [[] as number[], new Map<Body, number[]>(), world.timestep];
    const extend = (body: Body, to: number[]) => {
      const from = this.#places.get(body);
      if (from) lines.push(...from, ...to);
      if (from) this.#places.set(body, to);
    };
    for (const event of world.events) {
      if (event.type !== "begin" || event.time < this.#time) continue;
      const isFast = (body: Body) => body.exists && event.speed * timestep > 2 * width(body);
      for (const body of [event.a, event.b].filter(isFast)) extend(body, numbers(event.point));
    }
    for (const body of world.bodies) {
      if (body.kind === "static" || body.isAsleep) continue;
      places.set(body, numbers(body.centerOfMass));
      extend(body, places.get(body)!);
    }
    [this.#places, this.#time] = [places, world.time];
    this.steps.push(lines);
    const most = Math.min(STEPS, Math.max(2, MOST_NUMBERS / lines.length));
    this.steps.splice(0, this.steps.length - Math.floor(most));
  }
}
