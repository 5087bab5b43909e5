// Runs in the browser: one library under one set-up, a round at a time.

import type { Simulation } from "./engine.js";
import { carom } from "./engines/carom.js";
import { havok } from "./engines/havok.js";
import { jolt } from "./engines/jolt.js";
import { physx } from "./engines/physx.js";
import { rapier } from "./engines/rapier.js";
import { parse, type Scene } from "./scene.js";

const ENGINES = { carom, rapier, Jolt: jolt, Havok: havok, PhysX: physx };

export type Library = keyof typeof ENGINES;

export interface Round {
  /** The milliseconds of each step by the clock, with the reading of the poses. */
  times: number[];
  /** The dynamic bodies that went through the static ones. */
  leaks: number;
  /** The mean height of the dynamic bodies at the end, to check that all ran the same scene. */
  height: number;
}

let copy: (scene: Scene) => Simulation | Promise<Simulation>;
let scene: Scene;
let box: ReturnType<typeof ground>;
let simulation: Simulation;

export async function enter(library: Library, setup: string): Promise<void> {
  if (!crossOriginIsolated) throw new Error("the page's clock is coarse, since it is not isolated");
  copy = await ENGINES[library](setup);
}

export function load(text: string): void {
  scene = parse(text);
  box = ground(scene);
}

/** The box around the static bodies, which here are boxes and meshes that are not turned. */
function ground({ bodies }: Scene): [min: number[], max: number[]] {
  const corners = bodies.flatMap(({ isStatic, position, parts: [part] }) => {
    const shape = isStatic ? part?.shape : undefined;
    const ends =
      shape?.type === "box" ? [shape.half_extents, shape.half_extents.map((own) => -own)] : [];
    const points = shape?.type === "mesh" ? shape.vertices : ends;
    return points.map((point) => point.map((own, axis) => own + position[axis]!));
  });
  const extreme = (pick: typeof Math.min) =>
    [0, 1, 2].map((axis) =>
      corners.reduce((own, corner) => pick(own, corner[axis]!), corners[0]![axis]!),
    );
  return [extreme(Math.min), extreme(Math.max)];
}

/** Makes a fresh copy of the scene, and takes the steps that are not timed. */
export async function start(untimed: number): Promise<void> {
  simulation = await copy(scene);
  for (let step = 0; step < untimed; step++) simulation.step();
}

export function finish(): void {
  simulation.free();
}

/** Only a round that `judges` gives leaks and a height. */
export function run(steps: number, judges: boolean): Round {
  const [min, max] = box;
  const listed = scene.bodies.filter(({ isStatic }) => simulation.hasStatics || !isStatic);
  const starts = listed.flatMap(({ isStatic }, index) =>
    isStatic ? [] : [index * simulation.stride + simulation.offset],
  );
  const [gone, isClosed] = [new Set<number>(), scene.gravity[1] === 0];
  const times: number[] = [];
  let [leaks, height] = [0, 0];
  for (let step = 0; step < steps; step++) {
    const before = performance.now();
    simulation.step();
    const poses = simulation.poses();
    times.push(performance.now() - before);
    height = 0;
    for (const at of judges ? starts : []) {
      const isWithin = (axis: number) =>
        poses[at + axis]! > min[axis]! && poses[at + axis]! < max[axis]!;
      const isBeside = !isWithin(0) || !isWithin(2);
      const isThrough = isClosed ? !isWithin(1) : !(poses[at + 1]! > min[1]!);
      height += poses[at + 1]! / starts.length;
      if (gone.has(at) || !(isBeside || isThrough)) continue;
      // A body that goes over the edge of open ground has not leaked.
      gone.add(at);
      leaks += Number(isClosed || !isBeside);
    }
  }
  return { times, leaks, height };
}
