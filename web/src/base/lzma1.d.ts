// The package's types are its source, which does not pass this project's stricter checks.

export function decompress(data: Uint8Array): Uint8Array<ArrayBuffer>;
export function compress(data: Uint8Array, effort: number): Uint8Array<ArrayBuffer>;
