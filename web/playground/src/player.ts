// Runs one demo: its clock, its history and its overlays.

import type { Demo, Demo2d, Demo3d, Overlay } from "./demo.js";
import { History } from "./history.js";
import type { Keys } from "./keys.js";
import { Paths } from "./paths.js";
import { HAND, type Stage } from "./stage.js";

/** A slow machine plays slowly, and does not fall ever further behind. */
const LONGEST_FRAME = 1 / 24;

export class Player {
  readonly demo: Demo;
  readonly stage: Stage;
  readonly history: History;
  readonly shown: Set<Overlay>;
  /** The milliseconds that each of the last steps took. */
  readonly timings: number[] = [];
  isPaused = false;
  speed: number;
  readonly #keys: Keys;
  readonly #paths = new Paths();

  private constructor(demo: Demo, stage: Stage, keys: Keys) {
    this.demo = demo;
    this.stage = stage;
    this.#keys = keys;
    this.history = new History(demo.world);
    this.shown = new Set(demo.overlays);
    this.speed = demo.speed ?? 1;
  }

  /** Loads only the dimension that the demo is in. */
  static async of(demo: Demo, keys: Keys): Promise<Player> {
    const stage =
      "target" in demo.view
        ? new (await import("./d3/stage.js")).Stage3d(demo as Demo3d)
        : new (await import("./d2/stage.js")).Stage2d(demo as Demo2d);
    return new Player(demo, stage, keys);
  }

  frame(seconds: number): void {
    const played = Math.min(seconds, LONGEST_FRAME) * this.speed;
    if (!this.isPaused) this.#timed((before) => this.demo.world.advance(played, before));
    this.stage.draw({ shown: this.shown, paths: this.#paths.steps }, seconds);
  }

  step(): void {
    this.isPaused = true;
    this.#timed((before) => (before(), this.demo.world.step(), 1));
  }

  /** Goes to a place in the history, or with none to the one before this. */
  rewind(place?: number): void {
    this.isPaused = true;
    if (place === undefined) this.history.back();
    else this.history.seek(place);
    this.#paths.clear();
    this.letGo();
  }

  letGo(): void {
    for (const joint of this.demo.world.joints) if (joint.name === HAND) joint.remove();
  }

  dispose(): void {
    this.stage.dispose();
    this.history.free();
    this.demo.world.free();
  }

  /** Times the steps that `take` takes, without the demo's own code and the paths. */
  #timed(take: (before: () => void) => number): void {
    let start = performance.now();
    const steps = take(() => {
      const paused = performance.now();
      this.#trace();
      this.stage.beforeStep(this.#keys.read());
      start += performance.now() - paused;
    });
    if (steps === 0) return;
    this.timings.push((performance.now() - start) / steps);
    this.timings.splice(0, this.timings.length - 120);
    this.#trace();
    this.history.record(steps);
  }

  #trace(): void {
    if (this.shown.has("paths")) this.#paths.record(this.demo.world);
    else this.#paths.clear();
  }
}
