// Clones of a world as it was, to go back to.

interface Restorable {
  time: number;
  bodyCount: number;
  clone(): Restorable;
  restore(snapshot: never): void;
  free(): void;
}

const STEPS_APART = 4;
/** The clones may hold this many bodies between them. */
const MOST_BODIES = 120_000;
const MOST_CLONES = 300;

export class History {
  readonly #world: Restorable;
  readonly #clones: Restorable[];
  #steps = 0;
  /** The clone that the world is at, or has gone on from. */
  place = 0;

  constructor(world: Restorable) {
    this.#world = world;
    this.#clones = [world.clone()];
  }

  get last(): number {
    return this.#clones.length - 1;
  }

  /** After the world has stepped. Any future that it had before is dropped. */
  record(steps: number): void {
    if (steps === 0) return;
    this.#drop(this.place + 1, Infinity);
    if ((this.#steps += steps) < STEPS_APART) return;
    this.#steps = 0;
    this.#clones.push(this.#world.clone());
    const most = Math.min(MOST_CLONES, Math.max(2, MOST_BODIES / this.#world.bodyCount));
    this.#drop(0, Math.floor(this.#clones.length - most));
    this.place = this.last;
  }

  seek(place: number): void {
    this.place = Math.min(Math.max(place, 0), this.last);
    this.#steps = 0;
    this.#world.restore(this.#clones[this.place] as never);
  }

  back(): void {
    this.seek(this.#steps > 0 ? this.place : this.place - 1);
  }

  free(): void {
    this.#drop(0, Infinity);
  }

  #drop(start: number, count: number): void {
    for (const clone of this.#clones.splice(start, count)) clone.free();
  }
}
