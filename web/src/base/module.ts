// How calls cross into WebAssembly. `wasm/tape` is the other side, and describes the format.

import { decompress } from "lzma1";
import { camelCase, CaromError, CODES, Mismatch } from "./error.js";
import type { Put } from "./put.js";

interface Exports {
  memory: WebAssembly.Memory;
  row(length: number): number;
  blob(length: number): number;
  intern(): number;
  call(): number;
}

/** What WebAssembly may ask during a call: about a body, by its id, or before a step. */
export type Callback = (index: number, low: number, high: number) => boolean;

/**
 * Modules are embedded in base 64, so that no host or bundler has a file to find. LZMA makes them
 * over a quarter smaller than a server's gzip would.
 */
export function unpack(embedded: string): Uint8Array<ArrayBuffer> {
  const text = atob(embedded);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return decompress(bytes);
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One instance of a WebAssembly module. */
export class Module {
  readonly #exports: Exports;
  readonly #words = new Map<string, number>();
  readonly #forgotten = new FinalizationRegistry((handle: number) => this.release(handle));
  #heap: Float64Array = new Float64Array(0);
  #callback: Callback | undefined;

  constructor(compiled: WebAssembly.Module) {
    const callback: Callback = (index, low, high) => this.#callback?.(index, low, high) ?? false;
    const instance = new WebAssembly.Instance(compiled, { host: { callback } });
    this.#exports = instance.exports as unknown as Exports;
  }

  /** Starts a call, which errors will name as `subject.verb`. */
  call(subject: string, verb: string): Call {
    return new Call(this, subject, verb);
  }

  /** Releases a handle once its `holder` has been collected, unless it is released by hand. */
  hold(holder: object, handle: number): number {
    this.#forgotten.register(holder, handle, holder);
    return handle;
  }

  release(handle: number, holder?: object): void {
    if (holder) this.#forgotten.unregister(holder);
    this.call("", "release").word("release").push(handle).send();
  }

  word(text: string): number {
    let word = this.#words.get(text);
    if (word === undefined) {
      this.#blob(encoder.encode(text));
      this.#words.set(text, (word = this.#exports.intern()));
    }
    return word;
  }

  send(row: readonly number[], blobs?: readonly Uint8Array[], callback?: Callback): Reply {
    blobs?.forEach((blob) => this.#blob(blob));
    const start = this.#exports.row(row.length) >>> 3;
    const heap = this.#view();
    for (let index = 0; index < row.length; index++) heap[start + index] = row[index]!;
    const outer = this.#callback;
    this.#callback = callback;
    try {
      const reply = this.#exports.call() >>> 3;
      return new Reply(this.#view(), reply);
    } finally {
      this.#callback = outer;
    }
  }

  #blob(bytes: Uint8Array): void {
    const start = this.#exports.blob(bytes.length) >>> 0;
    new Uint8Array(this.#exports.memory.buffer, start, bytes.length).set(bytes);
  }

  /** A view is emptied when the memory grows. */
  #view(): Float64Array {
    if (this.#heap.length === 0) this.#heap = new Float64Array(this.#exports.memory.buffer);
    return this.#heap;
  }
}

/** A call that is being written. Nothing crosses until it is whole, so a bad one does no harm. */
export class Call {
  /** The world that its bodies, colliders and joints must belong to. */
  world: object | undefined;
  readonly #module: Module;
  readonly #subject: string;
  readonly #verb: string;
  readonly #row: number[] = [];
  #blobs: Uint8Array[] | undefined;
  #callback: Callback | undefined;
  #thrown: [unknown] | undefined;

  constructor(module: Module, subject: string, verb: string) {
    this.#module = module;
    this.#subject = subject;
    this.#verb = verb;
  }

  push(number: number): this {
    this.#row.push(number);
    return this;
  }

  word(text: string): this {
    return this.push(this.#module.word(text));
  }

  blob(blob: Uint8Array | string): this {
    (this.#blobs ??= []).push(typeof blob === "string" ? encoder.encode(blob) : blob);
    return this;
  }

  /** Checks and writes an argument. An option object has no name: its keys are enough. */
  put<T>(name: string, put: Put<T>, value: T): this {
    try {
      put(this, value);
      return this;
    } catch (error) {
      if (!(Mismatch.within(name, error) instanceof Mismatch)) throw error;
      const { path, message } = error as Mismatch;
      throw new CaromError("type", this.#name(), path || "options", message);
    }
  }

  /** An exception must not unwind through WebAssembly, so it is kept until the call is over. */
  callback(callback: Callback): this {
    this.#callback = (index, low, high) => {
      try {
        return !this.#thrown && callback(index, low, high);
      } catch (error) {
        this.#thrown = [error];
        return false;
      }
    };
    return this;
  }

  send(): Reply {
    let reply: Reply;
    try {
      reply = this.#module.send(this.#row, this.#blobs, this.#callback);
    } catch (cause) {
      const problem = "carom ran out of memory, or met a fault of its own";
      throw Object.assign(new CaromError("state", this.#name(), undefined, problem), { cause });
    }
    if (this.#thrown) throw this.#thrown[0];
    const status = reply.number();
    if (status === 0) return reply;
    const [code, argument, problem] = [CODES[status]!, camelCase(reply.text()), reply.text()];
    // The message about a file starts with the name of that, and quotes its own keys.
    if (code === "file") throw new CaromError(code, "", undefined, problem);
    const respelt = problem.replace(/`\w+`/g, camelCase);
    throw new CaromError(code, this.#name(), argument || undefined, respelt);
  }

  #name(): string {
    return this.#subject && `${this.#subject}.${this.#verb}`.replace(/\.$/, "");
  }
}

/** The reply to a call. It must be read before the next call. */
export class Reply {
  readonly #heap: Float64Array;
  #next: number;

  constructor(heap: Float64Array, start: number) {
    this.#heap = heap;
    this.#next = start;
  }

  number(): number {
    return this.#heap[this.#next++]!;
  }

  boolean(): boolean {
    return this.number() !== 0;
  }

  numbers(count: number): number[] {
    return Array.from(this.#heap.subarray(this.#next, (this.#next += count)));
  }

  bits(): bigint {
    return BigInt(this.number()) | (BigInt(this.number()) << 32n);
  }

  choice<T>(choices: readonly T[]): T {
    return choices[this.number()]!;
  }

  maybe<T>(read: (reply: Reply) => T): T | null {
    return this.boolean() ? read(this) : null;
  }

  list<T>(read: (reply: Reply) => T): T[] {
    const items: T[] = [];
    for (let left = this.number(); left > 0; left--) items.push(read(this));
    return items;
  }

  /** A copy. */
  blob(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#heap.buffer, this.number(), this.number()).slice();
  }

  text(): string {
    return decoder.decode(this.blob());
  }

  /** A view, which lasts only as long as the reply. */
  floats(): Float32Array {
    return new Float32Array(this.#heap.buffer, this.number(), this.number());
  }
}
