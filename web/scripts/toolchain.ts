// Finds or installs the tools for WebAssembly. As a program, it runs a command with them.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const TARGET = "wasm32-unknown-unknown";
export const web = fileURLToPath(new URL("..", import.meta.url));

const CONDA_RUST = "1.96.0";
const BINARYEN = "121";
const prefix = join(web, "wasm/target/toolchain");

/** Runs a command, and ends this program if it fails. */
export function run(command: string, args: string[], cwd = web): void {
  const { status, error } = spawnSync(command, args, { cwd, stdio: "inherit" });
  if (error) console.error(`${command} could not be run: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function hasSource(): boolean {
  const asked = spawnSync("rustc", ["--print", "sysroot"], { encoding: "utf8" });
  return asked.status === 0 && existsSync(join(asked.stdout.trim(), "lib/rustlib/src/rust"));
}

const succeeds = (command: string, ...args: string[]) => spawnSync(command, args).status === 0;

export function useToolchain(): void {
  process.env.PATH = join(prefix, "bin") + delimiter + process.env.PATH;
  const hasRust =
    hasSource() || (succeeds("rustup", "component", "add", "rust-src") && hasSource());
  const missing = [
    ...(hasRust ? [] : [`rust=${CONDA_RUST}`, `rust-src=${CONDA_RUST}`]),
    ...(succeeds("wasm-opt", "--version") ? [] : [`binaryen=${BINARYEN}`]),
  ];
  if (missing.length === 0) return;
  if (!succeeds("micromamba", "--version")) {
    const wanted = hasRust ? "Binaryen's wasm-opt" : "Rust with its component rust-src";
    console.error(`Building needs ${wanted}. Install it, or micromamba to have that done for you.`);
    process.exit(1);
  }
  const verb = existsSync(prefix) ? "install" : "create";
  run("micromamba", [
    verb,
    "--yes",
    "--quiet",
    "--prefix",
    prefix,
    "--channel",
    "conda-forge",
    ...missing,
  ]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [command, ...args] = process.argv.slice(2);
  useToolchain();
  if (command) run(command, args, join(web, "wasm"));
}
