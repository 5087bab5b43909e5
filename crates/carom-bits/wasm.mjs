// Runs the WebAssembly build of the test: node wasm.mjs carom-bits.wasm [SEED [values]]

import { readFileSync } from "node:fs";

const [file, seed = "0", values] = process.argv.slice(2);
const host = {
  seed: () => Number(seed),
  prints_values: () => values !== undefined,
  print_bytes: (first, count) =>
    process.stdout.write(new Uint8Array(instance.exports.memory.buffer, first, count).slice()),
};
const { instance } = await WebAssembly.instantiate(readFileSync(file), { host });
process.exitCode = instance.exports.main(0, 0);
