import { Mismatch } from "../base/error.js";
import type { Call, Reply } from "../base/module.js";
import { bytes, type Put } from "../base/put.js";
import { DIM } from "./dim.js";
import { engine } from "./engine.js";
import type { World } from "./world.js";

/** A value that lives in WebAssembly, and is freed there once this object has been collected. */
export abstract class Held {
  readonly #kind: string;
  readonly #handle: number;

  /** @internal */
  constructor(kind: string, handle: number) {
    this.#kind = kind;
    this.#handle = engine.hold(this, handle);
  }

  /** @internal */
  static put<T extends Held>(kind: string): Put<T> {
    return (call, value) => {
      if (value instanceof Held && value.#kind === kind) call.push(value.#handle);
      else throw Mismatch.of(`a ${kind} from carom/${DIM}d`, value);
    };
  }

  /** Starts a call on it. @internal */
  protected call(verb: string, name = verb): Call {
    return this.about(name).word(verb);
  }

  /** The same, with the verb still to come. @internal */
  protected about(name: string): Call {
    return engine.call(this.#kind, name).word(this.#kind).push(this.#handle);
  }
}

/** Starts a call that makes a `kind` of value. */
export function make(kind: string, name?: string): Call {
  return engine
    .call(name ? kind : `new ${kind}`, name ?? "")
    .word("new")
    .word(kind);
}

/** Makes a ragdoll or a vehicle of its bytes, and gives its members. */
export function rigOf(kind: string, world: World, given: ArrayBufferView | ArrayBuffer): Reply {
  const call = make(kind, "fromBytes").put("world", putWorld, world);
  return call.put("bytes", bytes, given).send();
}

/** `World` cannot be imported here, since it imports this. */
const putWorld: Put<World> = (_, world) => {
  if (!world?.members) throw Mismatch.of(`a World from carom/${DIM}d`, world);
};
