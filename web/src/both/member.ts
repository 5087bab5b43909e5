import { Mismatch } from "../base/error.js";
import type { Call, Reply } from "../base/module.js";
import type { Put } from "../base/put.js";
import type { World } from "./world.js";

/** The high half of an id that no world has. */
const NEVER_ISSUED = 0xffff_ffff;

/** A body, a collider or a joint. Each is one object, so it can be compared and be a map's key. */
export abstract class Member {
  /** A small number that no other of its kind has while it exists. It is reused afterwards. */
  readonly index: number;
  /** For the game's own use, as is `userData`. Neither is in a snapshot's bytes. */
  name: string | undefined;
  // oxlint-disable-next-line no-explicit-any -- It is the game's, and casts would only be in the way.
  userData: any;
  /** Whether its index is still its own. After a rollback even its id goes to another. @internal */
  isSeated = false;
  readonly #world: World;
  readonly #kind: string;
  readonly #low: number;
  readonly #high: number;

  /** The id is the two halves of 64 bits. @internal */
  constructor(kind: string, world: World, index: number, low: number, high: number) {
    this.#kind = kind;
    this.#world = world;
    this.index = index;
    this.#low = low;
    this.#high = high;
  }

  /** @internal */
  static put<T extends Member>(kind: string): Put<T> {
    return (call, value) => {
      if (!(value instanceof Member) || value.#kind !== kind) throw Mismatch.of(`a ${kind}`, value);
      if (value.#world !== call.world) throw new Mismatch("belongs to another world");
      value.#name(call);
    };
  }

  get world(): World {
    return this.#world;
  }

  /** False once it has been removed, or its world freed. Any other call on it then throws. */
  get exists(): boolean {
    return !this.#world.isFreed && this.#call("exists", "exists").send().boolean();
  }

  /** Takes it out of its world. A body's colliders and joints go with it. */
  remove(): void {
    this.change("remove").send();
  }

  /** @internal */
  get id(): [index: number, low: number, high: number] {
    return [this.index, this.#low, this.#high];
  }

  /** Above zero if an id of the same index is a later one than its own. @internal */
  lag(low: number, high: number): number {
    return high - this.#high || low - this.#low;
  }

  /** @internal */
  protected ask(verb: string): Call {
    return this.#call("get", verb).word(verb);
  }

  /** @internal */
  protected get(verb: string): Reply {
    return this.ask(verb).send();
  }

  /** @internal */
  protected change(verb: string): Call {
    return this.#call("change", verb).word(verb);
  }

  #call(access: string, name: string): Call {
    return this.#name(this.#world.start(this.#kind, name)).word(access);
  }

  #name(call: Call): Call {
    return call.push(this.#low).push(this.isSeated ? this.#high : NEVER_ISSUED);
  }
}
