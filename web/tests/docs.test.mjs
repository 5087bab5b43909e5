import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { inCheckout } from "./common.mjs";
import { MAP, TILE_SET } from "./samples.mjs";

const pages = ["docs/web.md", "web/README.md", "README.md"].map((path) =>
  readFileSync(inCheckout(path), "utf8"),
);
const examples = [...pages.join("").matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);

mkdirSync("examples", { recursive: true });
writeFileSync("examples/cave.tmx", MAP);
writeFileSync("examples/rock.tsx", TILE_SET);
const paths = examples.map((code, index) => {
  for (const extension of ["mjs", "mts"]) writeFileSync(`examples/${index}.${extension}`, code);
  return `examples/${index}.mts`;
});

const node = (args, cwd) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });

test("the first example is under 20 lines", () => {
  assert.ok(examples[0].trimEnd().split("\n").length < 20);
});

test("each example prints what its comments say", () => {
  examples.forEach((code, index) => {
    const { stdout, stderr } = node([`${index}.mjs`], "examples");
    const said = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(
      ([, line]) => `${line}\n`,
    );
    assert.ok(said.length > 0, code);
    assert.equal(stdout + stderr, said.join(""));
  });
});

test("the examples and the package's declarations are sound TypeScript", () => {
  // The examples are JavaScript, so they assert nothing about null.
  const options = "--noEmit --strict --strictNullChecks false --strictPropertyInitialization false";
  const target = "--module nodenext --target es2022 --types node";
  const { stdout, status } = node([
    "node_modules/typescript/bin/tsc",
    ...`${options} ${target}`.split(" "),
    ...paths,
  ]);
  assert.deepEqual([stdout, status], ["", 0]);
});
