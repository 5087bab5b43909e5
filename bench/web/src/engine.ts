import type { Scene } from "./scene.js";

/** One library's copy of a scene. */
export interface Simulation {
  step(): void;
  /**
   * Reads the pose of every dynamic body into one array, by the library's quickest way. Each has
   * `stride` numbers, and those of its position start at `offset`.
   */
  poses(): Float32Array;
  stride: number;
  offset: number;
  /** The array has the static bodies too. */
  hasStatics?: boolean;
  free(): void;
}

/** Loads a library under one of its set-ups, and gives what copies a scene into it. */
export type Engine = (setup: string) => Promise<(scene: Scene) => Simulation | Promise<Simulation>>;

/** Where the page finds a file of a peer's package. */
export const packaged = (path: string): string => `/bench/web/node_modules/${path}`;
