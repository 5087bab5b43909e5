// Loads `carom sprite --format phaser` with Phaser's own code. CAROM names the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const folder = mkdtempSync(join(tmpdir(), "carom-phaser-"));
after(() => rmSync(folder, { recursive: true }));

/** Frames of 128 by 96 pixels, by which of their pixels are solid. */
const FRAMES = {
  empty: () => false,
  full: () => true,
  corner: (x, y) => x < 10 && y >= 90,
  diamond: (x, y) => Math.abs(x - 100) + Math.abs(y - 20) < 15,
  ell: (x, y) => x < 40 && y < 50 && (x < 9 || y > 40),
  twins: (x, y) => y < 8 && (x < 8 || (x >= 40 && x < 48)),
  wedge: (x, y) => x > 60 && y < 60 && x - 60 < y,
};

/** An atlas of those frames, and of each again with a slice in its far corner. */
function atlas() {
  const [w, h, shapes] = [128, 96, Object.values(FRAMES)];
  const header = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, w, 0, 0, 0, 32, 0x28]);
  header.writeUInt16LE(h * shapes.length, 14);
  const pixels = Uint32Array.from({ length: w * h * shapes.length }, (_, at) => {
    const [x, y] = [at % w, Math.floor(at / w)];
    return shapes[Math.floor(y / h)](x, y % h) ? 0xff000000 : 0;
  });
  writeFileSync(join(folder, "page.tga"), Buffer.concat([header, Buffer.from(pixels.buffer)]));
  const frames = ["", " with a slice"].flatMap((suffix) =>
    Object.keys(FRAMES).map((name, at) => ({ filename: name + suffix, frame: { x: 0, y: at * h, w, h } })),
  );
  const slices = [{ name: "hit", keys: [{ frame: shapes.length, bounds: { x: 120, y: 0, w: 8, h: 8 } }] }];
  const file = join(folder, "atlas.json");
  writeFileSync(file, JSON.stringify({ frames, meta: { image: "page.tga", slices } }));
  return [file];
}

const sheets = [atlas()];
const shared = fileURLToPath(new URL("../../../shared/data/awkward/phaser_sheet.png", import.meta.url));
if (existsSync(shared)) sheets.push([shared, "--grid", "32x32"]);

const sprite = (...words) => JSON.parse(execFileSync(process.env.CAROM, ["sprite", ...words]));

/** The least and greatest x and y. */
function bounds(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

for (const version of ["phaser3", "phaser4"]) {
  const matter = join(dirname(require.resolve(`${version}/package.json`)), "src/physics/matter-js");
  const SetBody = require(join(matter, "components/SetBody"));
  const [Bodies, Composite, Engine] = ["factory/Bodies", "body/Composite", "core/Engine"].map((name) =>
    require(join(matter, "lib", name)),
  );

  /** What `matter.add.sprite(300, 200, sheet, frame, {shape})` does, without the browser. */
  const add = (shape, [width, height]) => {
    const object = { ...SetBody, width, height, displayWidth: width, displayHeight: height };
    object._originComponent = true;
    object._tempVec2 = { x: 300, y: 200 };
    object.world = { has: () => false, add: () => {} };
    object.setOrigin = (x, y) => (object.topLeft = [300 - x * width, 200 - y * height]);
    return object.setBody(shape, { shape });
  };

  /** Whether a body stops a slab that falls on it. */
  const isSolid = (shape, size) => {
    const { body } = add({ ...shape, isStatic: true }, size);
    const [engine, slab] = [Engine.create(), Bodies.rectangle(300, 0, 600, 40, { inertia: Infinity })];
    Composite.add(engine.world, [body, slab]);
    for (let step = 0; step < 120; step++) Engine.update(engine, 1000 / 60);
    return slab.position.y < 400;
  };

  for (const [number, sheet] of sheets.entries()) {
    for (const form of ["pieces", "hull", "box", "circle"]) {
      const art = sprite(...sheet, "--shape", form, "--origin", "top-left", "--y", "down").frames;
      const exported = (...words) => sprite(...sheet, "--shape", form, "--format", "phaser", ...words);

      test(`${version}, sheet ${number}, ${form}: each part lies over its art`, () => {
        for (const shapes of [exported(), exported("--origin", "center")]) {
          for (const { name, size, polygons, circle, boxes = [] } of art) {
            const { body, topLeft } = add(shapes[name], size);
            const found = body.parts.slice(1).map(({ circleRadius, position, vertices }) => {
              const points = circleRadius ? [position] : vertices;
              return bounds(points.map(({ x, y }) => [x - topLeft[0], y - topLeft[1]]));
            });
            const parts = [...polygons, ...(circle ? [[circle.center]] : [])];
            const wanted = [...parts, ...boxes.map(({ min, max }) => [min, max])].map(bounds).flat();
            assert.equal(found.flat().length, wanted.length, name);
            const error = Math.max(0, ...found.flat().map((side, at) => Math.abs(side - wanted[at])));
            assert.ok(error < 0.01, `${name} is off by ${error} pixels`);
          }
        }
      });

      test(`${version}, sheet ${number}, ${form}: only a frame with art is solid`, () => {
        const shapes = exported();
        for (const { name, size, polygons, circle } of art) {
          assert.equal(isSolid(shapes[name], size), polygons.length > 0 || Boolean(circle), name);
        }
      });
    }
  }
}
