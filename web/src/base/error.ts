/** In the order of `wasm/tape/src/refusal.rs`. */
export const CODES = [
  "type",
  "invalid",
  "stale",
  "no-room",
  "file",
  "state",
  "dimensions",
] as const;

/**
 * - `type`: an argument is missing, unknown or of the wrong type.
 * - `invalid`: its value cannot be used.
 * - `stale`: it has been removed or freed.
 * - `no-room`: a character has no room for its new shape.
 * - `file`: a file is missing or malformed.
 * - `state`: the call cannot be made now.
 * - `dimensions`: a scene is for the other one of `carom/2d` and `carom/3d`.
 */
export type ErrorCode = (typeof CODES)[number];

/** Why a call was refused. A refused call changes nothing. */
export class CaromError extends Error {
  override readonly name = "CaromError";
  readonly code: ErrorCode;
  /** The argument or option at fault, such as `"radius"` or `"colliders[2].friction"`. */
  readonly argument: string | undefined;

  constructor(code: ErrorCode, call: string, argument: string | undefined, problem: string) {
    super([call && `${call}:`, argument && `\`${argument}\``, problem].filter(Boolean).join(" "));
    this.code = code;
    this.argument = argument;
  }
}

/** A value that does not suit its place. The path to it grows as this is thrown outward. */
export class Mismatch extends Error {
  path: string;

  constructor(problem: string, path = "") {
    super(problem);
    this.path = path;
  }

  static of(wanted: string, found: unknown): Mismatch {
    return new Mismatch(`must be ${wanted}, but is ${describe(found)}`);
  }

  /** Adds a key or an index in front of the path of a mismatch. Other errors pass as they are. */
  static within(place: string | number, error: unknown): unknown {
    if (error instanceof Mismatch && place !== "") {
      const rest = /^\w/.test(error.path) ? `.${error.path}` : error.path;
      error.path = typeof place === "number" ? `[${place}]${rest}` : place + rest;
    }
    return error;
  }
}

function describe(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (value === undefined && depth === 0) return "missing";
  if (typeof value !== "object" || value === null) return String(value);
  const some = (items: string[], count: number) => items.join(", ") + (count > 5 ? ", …" : "");
  if (depth > 0) return Array.isArray(value) ? "[…]" : "{…}";
  if (Array.isArray(value)) {
    const items = value.slice(0, 5).map((item) => describe(item, 1));
    return `[${some(items, value.length)}]`;
  }
  if (value.constructor && value.constructor !== Object) return `a ${value.constructor.name}`;
  const entries = Object.entries(value);
  const shown = entries.slice(0, 5).map(([key, item]) => `${key}: ${describe(item, 1)}`);
  return `{${some(shown, entries.length)}}`;
}

/** The JavaScript spelling of a name from Rust or from a file. */
export function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}
