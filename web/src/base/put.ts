// Checks the types of arguments as they are written. Their values are for the library to check.

import { camelCase, Mismatch } from "./error.js";
import type { Call } from "./module.js";

/** Writes a value of type `T`, or throws a {@link Mismatch}: plain JavaScript can pass anything. */
export type Put<T> = (call: Call, value: T) => void;

/** How to write each key of an option object. */
export type Fields<T> = { [Key in keyof T]-?: Put<Exclude<T[Key], undefined>> };

/** A pixel, or any other pair of numbers. */
export type PairLike = readonly number[] | ArrayLike<number> | { x: number; y: number };

/** A set of up to 64 layers, as bits. A number holds the first 53, and `~bits` all but those. */
export type Layers = number | bigint;

export const number: Put<number> = (call, value) => {
  if (typeof value !== "number" || Number.isNaN(value)) throw Mismatch.of("a number", value);
  call.push(value);
};

export function whole(least: number, most: number): Put<number> {
  return (call, value) => {
    if (Number.isInteger(value) && value >= least && value <= most) call.push(value);
    else throw Mismatch.of(`a whole number from ${least} to ${most}`, value);
  };
}

export const natural = whole(0, 2 ** 32 - 1);
export const integer = whole(-(2 ** 31), 2 ** 31 - 1);
export const byte = whole(0, 255);

export const boolean: Put<boolean> = (call, value) => {
  if (typeof value !== "boolean") throw Mismatch.of("true or false", value);
  call.push(+value);
};

export const text: Put<string> = (call, value) => {
  if (typeof value !== "string") throw Mismatch.of("a string", value);
  call.blob(value);
};

export const layers: Put<Layers> = (call, value) => {
  if (typeof value !== "bigint" && !Number.isInteger(value)) {
    throw Mismatch.of("a whole number or a bigint, with a bit for each layer", value);
  }
  const bits = BigInt.asUintN(64, BigInt(value));
  call.push(Number(bits & 0xffffffffn)).push(Number(bits >> 32n));
};

export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  return value instanceof ArrayBuffer ? new Uint8Array(value) : undefined;
}

export const bytes: Put<ArrayBufferView | ArrayBuffer> = (call, value) => {
  const view = asBytes(value);
  if (!view) throw Mismatch.of("a Uint8Array or an ArrayBuffer", value);
  call.blob(view);
};

export function choice<T extends string>(choices: readonly (T | undefined)[]): Put<T> {
  return (call, value) => {
    if (value !== undefined && choices.includes(value))
      return void call.push(choices.indexOf(value));
    const quoted = choices.filter(Boolean).map((own) => `"${own}"`);
    throw Mismatch.of(`one of ${quoted.join(", ")}`, value);
  };
}

/** A value, or null or nothing. */
export function maybe<T>(put: Put<T>): Put<T | null | undefined> {
  return (call, value) => {
    if (value === undefined || value === null) call.push(0);
    else put(call.push(1), value);
  };
}

/** Writes the value at a key or an index, which a mismatch will name. */
export function at<T>(call: Call, place: string | number, put: Put<T>, value: T): void {
  try {
    put(call, value);
  } catch (error) {
    throw Mismatch.within(place, error);
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** A fixed count of values, in an array or under these keys. */
export function row(keys: readonly string[], item: Put<number> = number): Put<object> {
  const wanted = `[${keys.join(", ")}] or {${keys.join(", ")}}`;
  return (call, value) => {
    const isList = isObject(value) && "length" in value && typeof value.length === "number";
    if (
      !isObject(value) ||
      (isList ? value.length !== keys.length : value[keys.at(-1)!] === undefined)
    ) {
      throw Mismatch.of(wanted, value);
    }
    for (let index = 0; index < keys.length; index++) {
      const place = isList ? index : keys[index]!;
      at(call, place, item, value[place] as number);
    }
  };
}

export const pair: Put<PairLike> = row(["x", "y"]);
export const range: Put<readonly [low: number, high: number]> = row(["low", "high"]);

export function asList<T>(value: Iterable<T> | ArrayLike<T>): ArrayLike<T> {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value as ArrayLike<T>;
  if (isObject(value) && Symbol.iterator in value) return [...(value as Iterable<T>)];
  throw Mismatch.of("an array", value);
}

export function list<T>(put: Put<T>): Put<Iterable<T> | ArrayLike<T>> {
  return (call, value) => {
    const items = asList(value);
    call.push(items.length);
    for (let index = 0; index < items.length; index++) at(call, index, put, items[index]!);
  };
}

/** A list of rows of `width` numbers, which may also be given flat, as in a vertex buffer. */
export function rows<T>(
  put: Put<T>,
  width: number,
  item: Put<number> = number,
): Put<Iterable<T> | ArrayLike<number>> {
  return (call, value) => {
    const items = asList<T | number>(value);
    if (typeof items[0] !== "number") return list(put)(call, items as ArrayLike<T>);
    if (items.length % width !== 0) {
      throw new Mismatch(`must hold ${width} numbers for each item, but has ${items.length}`);
    }
    call.push(items.length / width);
    for (let index = 0; index < items.length; index++)
      at(call, index, item, items[index] as number);
  };
}

export function tuple<A, B>(wanted: string, first: Put<A>, second: Put<B>): Put<readonly [A, B]> {
  return (call, value) => {
    if (!Array.isArray(value) || value.length !== 2) throw Mismatch.of(wanted, value);
    at(call, 0, first, value[0]);
    at(call, 1, second, value[1]);
  };
}

/** Refuses what is not an object, and any key that is not `known`: a misspelling must not pass. */
export function checkKeys(value: unknown, known: readonly string[]): void {
  if (!isObject(value) || Array.isArray(value)) throw Mismatch.of("an object", value);
  for (const key of Object.keys(value)) {
    if (known.includes(key) || value[key] === undefined) continue;
    const start = camelCase(key).toLowerCase().slice(0, 4);
    const near = known.filter((own) => own.toLowerCase().startsWith(start));
    const advice = near.length
      ? `did you mean \`${near.join("` or `")}\`?`
      : `those are ${known.join(", ")}`;
    throw new Mismatch(`is not an option; ${advice}`, key);
  }
}

/** Writes those of the `fields` that are present, each after its key. It ignores other keys. */
export function some<T extends object>(fields: Fields<T>): Put<T> {
  const entries = Object.entries<Put<never>>(fields);
  return (call, value) => {
    for (const [key, put] of entries) {
      const own = value[key as keyof T];
      if (own !== undefined) at(call.push(1).word(key), key, put, own as never);
    }
    call.push(0);
  };
}

/** Writes all of the `fields` in order, with no keys. It ignores other keys. */
export function every<T extends object>(fields: { [Key in keyof T]-?: Put<T[Key]> }): Put<T> {
  const entries = Object.entries<Put<never>>(fields);
  return (call, value) => {
    for (const [key, put] of entries) at(call, key, put, value[key as keyof T] as never);
  };
}

/** An object with the `needed` keys, if any, and then some of the `optional` ones. */
export function options<Optional extends object, Needed extends object = object>(
  optional: Fields<Optional>,
  needed = {} as { [Key in keyof Needed]-?: Put<Needed[Key]> },
): Put<Needed & Optional> {
  const known = [...Object.keys(needed), ...Object.keys(optional)];
  const [putNeeded, putOptional] = [every<Needed>(needed), some<Optional>(optional)];
  return (call, value) => {
    checkKeys(value, known);
    putNeeded(call, value);
    putOptional(call, value);
  };
}

/** An object whose keys are all written, in order. */
export function record<T extends object>(fields: { [Key in keyof T]-?: Put<T[Key]> }): Put<T> {
  const [known, put] = [Object.keys(fields), every<T>(fields)];
  return (call, value) => {
    checkKeys(value, known);
    put(call, value);
  };
}

export function withDefault<T>(put: Put<T>, fallback: NoInfer<T>): Put<T | undefined> {
  return (call, value) => put(call, value ?? fallback);
}

/** For a key that JavaScript keeps to itself. */
export const kept: Put<unknown> = () => {};

export const name: Put<string | undefined> = (_, value) => {
  if (value !== undefined && typeof value !== "string") throw Mismatch.of("a string", value);
};
