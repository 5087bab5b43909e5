// Builds the package into `dist`. With `--fast`, the library is optimised for speed and not for size.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { build } from "rolldown";
import { bundle, embed } from "./bundle.js";
import { run, TARGET, useToolchain, web } from "./toolchain.js";

const { fast } = parseArgs({ options: { fast: { type: "boolean" } } }).values;
const [dist, scratch] = [join(web, "dist"), join(web, "build")];
const target = resolve(process.env.CARGO_TARGET_DIR ?? join(web, "wasm/target"));

function compile(): void {
  const speed = fast ? ["--config", "profile.release.package.carom.opt-level=3"] : [];
  const where = ["--target", TARGET, "--target-dir", target];
  run("cargo", ["build", "--release", "--locked", ...where, ...speed], join(web, "wasm"));
}

/** Gives the path of a module with no names in it. The linker's file keeps them, for profiles. */
function shrink(name: string, passes: string[]): string {
  const [linked, shrunk] = [
    join(target, TARGET, "release", `carom_${name}.wasm`),
    join(scratch, `${name}.wasm`),
  ];
  run("wasm-opt", [linked, "--strip-debug", ...passes, "--output", shrunk]);
  return shrunk;
}

function declare(project: string): void {
  run(process.execPath, [
    join(web, "node_modules/typescript/bin/tsc"),
    "--project",
    `src/${project}`,
  ]);
}

function copyTypes(from: string, to: string): void {
  cpSync(join(scratch, from), join(dist, "types", to), { recursive: true });
}

useToolchain();
compile();

for (const folder of [dist, scratch]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
}
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"])
  cpSync(join(web, "..", licence), join(dist, licence));
cpSync(join(web, "node_modules/lzma1/LICENSE"), join(dist, "LICENSE-lzma1"));
// The readers are large and seldom loaded, and would take minutes to optimise.
writeFileSync(join(dist, "readers.js"), embed(shrink("readers", [])));

for (const dimensions of [2, 3]) {
  const name = `${dimensions}d`;
  await bundle(dimensions, shrink(name, fast ? [] : ["-Oz"]), dist);
  declare(`d${dimensions}`);
  copyTypes(`${name}/base`, "base");
  for (const part of ["both", `d${dimensions}`]) copyTypes(`${name}/${part}`, name);
}

declare("three");
copyTypes("three", "three");
await build({
  input: join(web, "src/three/index.ts"),
  external: ["three", "carom/3d"],
  output: { file: join(dist, "three.js"), paths: { "carom/3d": "./3d.js" }, comments: false },
});

for (const name of ["2d", "3d", "three", "readers"]) {
  const bytes = gzipSync(readFileSync(join(dist, `${name}.js`))).length;
  console.log(`dist/${name}.js: ${Math.round(bytes / 1000)} kB gzipped`);
}
