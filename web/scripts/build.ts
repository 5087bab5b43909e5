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
const profile = fast ? "fast" : "release";

/**
 * The standard library is built too: for size, and with panics that only trap, since nothing reads
 * their messages. That saves 45 kB of the 600 that a dimension may have. Cargo calls both unstable.
 */
function compile(): void {
  process.env.RUSTC_BOOTSTRAP = "1";
  const flags = ["-Ctarget-feature=+simd128", "-Zunstable-options", "-Cpanic=immediate-abort"];
  // Loop strength reduction adds 7 kB of counters and pointers.
  if (!fast) flags.push("-Cllvm-args=-disable-lsr");
  process.env.RUSTFLAGS = flags.join(" ");
  const small = fast ? "" : "optimize_for_size";
  const std = ["-Zbuild-std=std,panic_abort", `-Zbuild-std-features=${small}`];
  const where = ["--target", TARGET, "--target-dir", target];
  run("cargo", ["build", "--profile", profile, "--locked", ...where, ...std], join(web, "wasm"));
}

/** Gives the path of a module with no names in it. The linker's file keeps them, for profiles. */
function shrink(name: string): string {
  const [linked, shrunk] = [
    join(target, TARGET, profile, `carom_${name}.wasm`),
    join(scratch, `${name}.wasm`),
  ];
  // These leave less after compression than `-Oz` does. Functions of like names have like code.
  const passes = [
    "--duplicate-function-elimination",
    "--reorder-functions-by-name",
    "--dae",
    "--vacuum",
    "--reorder-locals",
    "--remove-unused-module-elements",
  ];
  run("wasm-opt", [linked, "--strip-debug", "--strip-producers", ...passes, "--output", shrunk]);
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
writeFileSync(join(dist, "readers.js"), embed(shrink("readers")));

for (const dimensions of [2, 3]) {
  const name = `${dimensions}d`;
  await bundle(dimensions, shrink(name), dist);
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
