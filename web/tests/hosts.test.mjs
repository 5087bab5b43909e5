// The package gets the hashes of native Rust, by one import, in every kind of host.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";
import * as d2 from "carom/2d";
import * as d3 from "carom/3d";
import * as vite from "vite";
import { launch, watched } from "./browser.mjs";
import { inCheckout } from "./common.mjs";
import { hashes, heap, STEPS } from "./hashes.mjs";
import { FLOOR, SCENE } from "./samples.mjs";

const SCENES = [
  [2, "fuzz/seeds/scene/scripted.json"],
  [2, "fuzz/seeds/scene/joints_2d.json"],
  [3, "fuzz/seeds/scene/joints_3d.json"],
  [2, "crates/carom-scene/tests/saving/version_1_2d.json"],
  [3, "crates/carom-scene/tests/saving/version_1_3d.json"],
];

function write(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(`${folder}/${name}`, text);
}

write("heaps", { "2.json": JSON.stringify(heap(2)), "3.json": JSON.stringify(heap(3)) });
const paths = ["heaps/2.json", "heaps/3.json", ...SCENES.map(([, path]) => inCheckout(path))];
const wanted = execFileSync(process.env.CAROM_HASHES, [STEPS, ...paths], { encoding: "utf8" })
  .trim()
  .split("\n");
const files = SCENES.map(([dimensions, path]) => [
  dimensions,
  readFileSync(inCheckout(path), "utf8"),
]);

const call = `hashes(d2, d3, ${JSON.stringify(files)})`;
const imports = (prefix, suffix = "") => `
  import * as d2 from "${prefix}/2d${suffix}";
  import * as d3 from "${prefix}/3d${suffix}";
  import { hashes } from "./hashes.mjs";`;
const html = (body) => `<!doctype html><link rel="icon" href="data:,">${body}`;

/** A page that works the hashes out, and has a worker do so too. Its first message must not be lost. */
function site(folder, header) {
  write(folder, {
    "index.html": html('<script type="module" src="./main.js"></script>'),
    "worker.js": `${header} onmessage = () => ${call}.then(postMessage);`,
    "main.js": `${header}
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.postMessage("go");
      const answer = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
      Promise.all([${call}, answer]).then((both) => (globalThis.found = both));`,
  });
  cpSync(new URL("hashes.mjs", import.meta.url), `${folder}/hashes.mjs`);
}

const browser = await launch();
after(() => browser.close());

async function visit(server, path = "") {
  try {
    const { page, check } = await watched(browser, server.resolvedUrls.local[0] + path);
    const found = page.waitForFunction("globalThis.found", null, { timeout: 90_000 });
    return await (await found.finally(check)).jsonValue().finally(() => page.close());
  } finally {
    await server.close();
  }
}

const quiet = { configFile: false, logLevel: "error", server: { port: 0 }, preview: { port: 0 } };
/** It only serves files, as they are. */
const plain = (outDir) => vite.preview({ ...quiet, appType: "mpa", build: { outDir } });

test("each dimension is at most 600 kB gzipped", () => {
  for (const name of ["2d", "3d"]) {
    const bytes = readFileSync(createRequire(import.meta.url).resolve(`carom/${name}`));
    assert.ok(gzipSync(bytes).length <= 600_000);
  }
});

test("in Node", async () => {
  assert.equal(new Set(wanted).size, paths.length);
  assert.deepEqual(await hashes(d2, d3, files), wanted);
  assert.equal(createRequire(import.meta.url)("carom/3d").World, d3.World);
});

test("in a worker of Node", async () => {
  site("node", imports("carom"));
  const program = `${imports("carom")} import { parentPort } from "node:worker_threads";`;
  write("node", { "thread.mjs": `${program} parentPort.postMessage(await ${call});` });
  assert.deepEqual(await once(new Worker("./node/thread.mjs"), "message"), [wanted]);
});

test("in Chromium with no bundler: a module, a worker and a classic script", async () => {
  site("bare", imports("./carom", ".js"));
  cpSync("node_modules/carom/dist", "bare/carom", { recursive: true });
  assert.deepEqual(await visit(await plain("bare")), [wanted, wanted]);
  const tags = [2, 3].map((own) => `<script src="carom/${own}d.global.js"></script>`).join("");
  const program = `const [d2, d3] = [carom2d, carom3d];
    import("./hashes.mjs").then(({ hashes }) => ${call}).then((own) => (globalThis.found = own));`;
  write("bare", {
    "classic.js": program,
    "classic.html": html(`${tags}<script src="classic.js"></script>`),
  });
  assert.deepEqual(await visit(await plain("bare"), "classic.html"), wanted);
});

test("under Vite with no configuration, served and built", async () => {
  site("app", imports("carom"));
  const server = await vite.createServer({ ...quiet, root: "app" });
  assert.deepEqual(await visit(await server.listen()), [wanted, wanted]);
  await vite.build({ ...quiet, root: "app" });
  assert.deepEqual(await visit(await plain("app/dist")), [wanted, wanted]);
});

test("a scene at a URL fetches the files that it names", async () => {
  write("served/my levels/art", { "floor.obj": FLOOR, "../one.json": SCENE });
  const server = await plain("served");
  const address = (name) => new URL(`my levels/${name}`, server.resolvedUrls.local[0]);
  try {
    assert.equal((await d3.loadScene(address("one.json"))).world.bodyCount, 2);
    await assert.rejects(d3.loadScene(address("two.json")), {
      code: "file",
      message: /two\.json.*404/,
    });
  } finally {
    await server.close();
  }
});
