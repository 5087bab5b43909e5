// Bundles one dimension's TypeScript with its WebAssembly module.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Plugin, rolldown } from "rolldown";
import { web } from "./toolchain.js";

// The cast keeps the compiler from checking the package's own source, which stands for its types.
const { compress }: typeof import("../src/base/lzma1.js") = await import("lzma1" as string);

/** A module whose default export is what `unpack` in `src/base/module.ts` takes. */
export function embed(wasm: string): string {
  const packed = Buffer.from(compress(readFileSync(wasm), 7));
  return `export default "${packed.toString("base64")}";\n`;
}

/** `src/both` and a dimension's own folder count as one, as `rootDirs` has it for the compiler. */
function mount(dimensions: number, wasm: string): Plugin {
  const folders = [`d${dimensions}`, "both"].map((folder) => join(web, "src", folder));
  return {
    name: "mount",
    resolveId(id) {
      if (id === "embedded:engine") return id;
      if (id === "embedded:readers") return { id: "./readers.js", external: true };
      const own = folders.map((folder) => join(folder, id.replace(/\.js$/, ".ts")));
      return id.startsWith("./") ? own.find(existsSync) : undefined;
    },
    load: (id) => (id === "embedded:engine" ? embed(wasm) : undefined),
  };
}

/** Writes `2d.js` or `3d.js`, and the same as a classic script. */
export async function bundle(dimensions: number, wasm: string, folder: string): Promise<void> {
  const input = join(web, `src/d${dimensions}/index.ts`);
  const made = await rolldown({ input, plugins: [mount(dimensions, wasm)] });
  const file = join(folder, `${dimensions}d`);
  // Classes keep their names, which a console shows.
  const output = { comments: false, minify: true, keepNames: true };
  await made.write({ ...output, file: `${file}.js` });
  await made.write({
    ...output,
    file: `${file}.global.js`,
    format: "iife",
    name: `carom${dimensions}d`,
  });
  await made.close();
}
