import assert from "node:assert/strict";
import { test } from "node:test";
import * as d2 from "carom/2d";
import * as d3 from "carom/3d";
import { near, seed } from "./common.mjs";
import { disc, FLOOR, MAP, SCENE, TILE_SET } from "./samples.mjs";

const down = (x, z) => ({ origin: [x, 50, z], direction: [0, -1, 0] });

test("a scene finds the files that it names, by path, by bare name, or by asking", async () => {
  const asked = [];
  const ask = async (path) => (
    asked.push(path),
    path === "levels/art/floor.obj" ? FLOOR : undefined
  );
  for (const files of [{ "levels/art/floor.obj": FLOOR }, [new File([FLOOR], "Floor.OBJ")], ask]) {
    const { world, cameras } = await d3.loadScene(SCENE, { name: "levels/one.json", files });
    assert.equal(world.castRay(down(3, 3)).body, world.find("<b>floor</b>"));
    assert.equal(cameras.get("main").lens.far, Infinity);
  }
  assert.deepEqual(asked, ["levels/art/floor.obj"]);
});

test("a bad file is refused with its name and the place", async () => {
  const misspelt = '{"bodies": [{"shape": {"type": "ball", "radious": 1}, "position": [0, 0, 0]}]}';
  const cases = [
    [
      () => d3.loadScene(misspelt, { name: "a.json" }),
      "file",
      /^a\.json: bodies\[0\]\.shape: .*"radius"/,
    ],
    [
      () => d3.loadScene(SCENE),
      "file",
      /art\/floor\.obj: cannot be read: it is not among the files/,
    ],
    [() => d2.loadScene(SCENE, { files: { "floor.obj": FLOOR } }), "dimensions", /carom\/3d/],
    [() => d3.loadModel(seed("mesh/posed.glb").subarray(0, 99)), "file", /^model\.glb: /],
    [() => d2.loadLevel(new Uint8Array()), "file", /^level: /],
    [() => d2.loadSprites(disc(8).subarray(0, 40), { name: "cut.png" }), "file", /^cut\.png: /],
    [() => d3.loadVoxels(7), "type", /`source`/],
    [() => d2.loadLevel(MAP, { solids: [] }), "type", /did you mean `solid`/],
  ];
  for (const [load, code, message] of cases)
    await assert.rejects(load, { name: "CaromError", code, message });
});

test("a level has its tiles, its objects and its tile set", async () => {
  const level = await d2.loadLevel(MAP, { files: { "rock.tsx": TILE_SET }, solid: ["Rock"] });
  const [start, coin] = level.objects;
  const hit = level.world.castRay({ origin: start.position, direction: [0, 1] });
  assert.deepEqual([hit.point, hit.body === level.layers[0].body], [{ x: 8, y: 48 }, true]);
  assert.deepEqual(
    [coin.role, coin.properties, coin.body.userData === coin],
    ["sensor", { value: 5 }, true],
  );
  // In this seed, a zero byte parts a project from its separate level.
  const [project, apart] = String(seed("level/game.ldtk")).split("\0");
  assert.ok((await d2.loadLevel(project, { files: () => apart })).rooms.length > 0);
});

test("models, voxels and height maps become shapes", async () => {
  near((await d3.loadModel(FLOOR)).bounds().max, [9, 0, 9]);
  const [whole, nodes] = [
    await d3.loadModel(seed("mesh/posed.glb")),
    await d3.loadModelNodes(seed("mesh/posed.gltf")),
  ];
  near(
    new d3.World().add({ kind: "static", colliders: nodes }).bounds.max,
    whole.bounds().max,
    1e-3,
  );
  const vox = seed("vox/graph.vox");
  const [small, large] = [await d3.loadVoxels(vox), await d3.loadVoxels(vox, { cellSize: 2 })];
  near(large.massProperties().mass, 8 * small.massProperties().mass);
  const raw = new Uint16Array([0, 65535, 0, 65535]);
  const slope = await d3.loadHeightMap(raw, { name: "slope.r16", heightScale: 8, cellSize: 4 });
  near(slope.heightAt([1, 0, 2]), 2);
});

test("a sprite's shape has the area of its art, and an atlas finds its image", async () => {
  const { frames } = await d2.loadSprites(disc(32), { scale: 0.5, tolerance: 0.5, images: true });
  near(frames[0].shape.massProperties().mass / (Math.PI * 8 ** 2), 1, 0.05);
  assert.deepEqual([frames[0].image.width, frames[0].image.data.length], [32, 4 * 32 * 32]);
  const atlas = await d2.loadSprites(seed("atlas/hash.json"), { files: { "page.png": disc(32) } });
  assert.deepEqual(
    [atlas.frames[0].durationMs, atlas.animations.get("run").direction],
    [100, "pingpong"],
  );
  assert.equal(
    (await d2.loadSprites(disc(32), { grid: { width: 16, height: 16 } })).frames.length,
    4,
  );
});
