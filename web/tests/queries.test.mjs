import assert from "node:assert/strict";
import { test } from "node:test";
import * as d2 from "carom/2d";
import * as d3 from "carom/3d";
import { BOTH, near, run } from "./common.mjs";

for (const [name, { Camera, Shake, Shape, Transition, World }, at] of BOTH) {
  const ball = Shape.ball(1);

  function row() {
    const world = new World();
    const add = (x) => world.add({ kind: "static", shape: ball, position: at(x, 0), layers: x });
    return [world, ...[4, 8, 16].map(add)];
  }

  test(`${name}: rays, sweeps and overlaps find what geometry says, and heed their filters`, () => {
    const [world, first, second, third] = row();
    const ray = { origin: at(0, 0), direction: at(3, 0) };
    const hit = world.castRay(ray);
    near([hit.distance, hit.point.x, hit.normal.x], [3, 3, -1]);
    const found = (filter) =>
      world.castRayAll(ray, filter).map(({ body }) => [first, second, third].indexOf(body));
    assert.deepEqual(found({ mask: ~8 }), [0, 2]);
    assert.deepEqual(found({ ignore: [first, third] }), [1]);
    assert.deepEqual(found({ maxDistance: 10, only: (body) => body.position.x > 5 }), [1]);
    assert.deepEqual(found({ without: "static" }), []);
    near(world.sweep({ shape: ball, velocity: at(4, 0) }).time, 0.5, 1e-3);
    near(world.nearest({ shape: ball, position: at(8, 5) }).distance, 3);
    near(world.projectPoint(at(16, -3)).point, at(16, -1));
    assert.equal(world.overlapping({ shape: Shape.ball(1.5), position: at(6, 0) }).length, 2);
    near(world.moveAndSlide({ shape: ball }, at(9, 0)).position.x, 2, 0.01);
    const ghost = world.add({ kind: "kinematic", shape: ball });
    assert.equal(world.moveTo(ghost, { position: at(7, 0) }).length, 2);
    assert.equal(world.touchingPairs().length, 1);
  });

  test(`${name}: two shapes answer with no world`, () => {
    const other = { shape: Shape.cuboid(1), position: at(5, 0) };
    near(ball.distance(other).distance, 3);
    assert.ok(!ball.overlaps(other) && ball.overlaps(other, { position: at(3.5, 0) }));
    near(ball.sweep({ ...other, velocity: at(-1, 0) }, { velocity: at(2, 0) }, 5).time, 1, 1e-3);
    near(
      ball
        .rounded(1)
        .scaled(2)
        .castRay({ origin: at(9, 0), direction: at(-1, 0) }).distance,
      5,
    );
    near(Shape.compound([other, { shape: Shape.cuboid(1) }]).massProperties().center.x, 2.5);
  });

  test(`${name}: a hole that is dug in voxels lets a ray and a sleeper down`, () => {
    const world = new World({ gravity: at(0, -10) });
    const [ground] = world.add({
      kind: "static",
      shape: Shape.voxels([at(0, 0), [at(0, 1), 7]]),
    }).colliders;
    const position = [0.5, 2.3, 0.5].slice(0, at().length);
    const crate = world.add({ shape: Shape.cuboid(0.3), position });
    run(world, 90);
    const { piece } = world.castRay({ origin: position, direction: at(0, -1) }, { ignore: crate });
    assert.deepEqual(
      [crate.isAsleep, ground.shape.voxelOf(piece), ground.shape.paletteIndex(piece)],
      [true, at(0, 1), 7],
    );
    ground.setVoxels([[at(0, 1), null]]);
    run(world, 90);
    near(crate.position.y, 1.3, 0.01);
  });

  test(`${name}: a blast pushes outward, and lines and heat count what is there`, () => {
    const world = new World();
    const crate = world.add({
      shape: Shape.cuboid(0.4),
      position: [2.5, 0.5, 0.5].slice(0, at().length),
    });
    const [{ body, impulse }] = world.explode({ center: at(0, 0.5), radius: 9, impulse: 5 });
    assert.ok(body === crate && impulse.x > 0);
    near(crate.velocity.x * crate.mass, impulse.x);
    assert.equal(world.lines(["bounds"]).length, name === "2D" ? 4 * 4 : 12 * 6);
    assert.deepEqual(world.heatMap({ cellSize: 1 }).cells, [
      { cell: at(2, 0), colliders: 1, pairs: 0 },
    ]);
  });

  test(`${name}: a camera picks what it shows, and effects leave it as it is`, () => {
    const [world, , second] = row();
    const aim =
      name === "2D"
        ? { position: [8, 0], zoom: 200 }
        : { position: [8, 0, 9], target: [8, 0, 0], fovY: 0.35 };
    const camera = new Camera({ viewport: [800, 600], ...aim });
    near(camera.worldToScreen(at(8, 0)), [400, 300], 1e-2);
    assert.ok(
      world.pick(camera, [400, 300]).body === second && world.pick(camera, [5, 5]) === null,
    );
    const isSecond = (bodies) => bodies.length === 1 && bodies[0] === second;
    assert.ok(
      isSecond(world.visible(camera)) && isSecond(world.select(camera, [390, 0], [410, 600])),
    );
    const shake = new Shake({ distance: 1 });
    shake.kick();
    assert.notEqual(shake.update(camera, 0.15).position.x, 8);
    near([shake.strength, camera.position.x], [0.5, 8]);
    const transition = new Transition(camera, 1);
    camera.position = { ...camera.position, x: 10 };
    near(transition.update(camera, 0.5).position.x, 9, 1e-3);
  });
}

test("2D: tile maps are read, edited and drawn", () => {
  const half = { symbol: "h", shape: d2.Shape.convex([0, 0, 2, 0, 2, 1, 0, 1]), userData: 9 };
  const world = new d2.World();
  const [map] = world.add({
    kind: "static",
    shape: d2.Shape.tiles(["h /", "###"], 2, [half]),
  }).colliders;
  const top = (x) => world.castRay({ origin: [x, 9], direction: [0, -1] });
  near([top(1).point.y, top(3).point.y, top(5.5).point.y], [3, 2, 3.5]);
  assert.deepEqual(
    [map.shape.cellOf(top(1).piece), map.shape.tileData([0, 0]), map.shape.tile([2, 0])],
    [[0, 0], 9, "rising"],
  );
  const flipped = { kind: 0, flipX: false, flipY: true, flipDiagonal: false };
  map.setTile([1, 0], flipped);
  assert.deepEqual([map.shape.tile([1, 0]), top(3).point.y], [flipped, 4]);
  assert.equal(d2.Shape.cuboid(1).facets()[0].corners.length, 4);
});

test("2D: a camera follows, and its transform is a canvas's", () => {
  const camera = new d2.Camera({ viewport: { width: 200, height: 100 }, zoom: 10 });
  const follow = new d2.Follow({ halfLife: 0.1, bounds: { min: [-50, -50], max: [30, 50] } });
  for (let frame = 0; frame < 200; frame++) follow.update(camera, [99, 0], 1 / 60);
  near(camera.transform(), [10, 0, 0, -10, 100 - 200, 50], 0.01);
});

test("3D: height fields and meshes take rows or flat arrays", () => {
  const hill = d3.Shape.heightField([[0, 2], new Float32Array([0, 2])], [4, 1]);
  near([hill.heightAt([1, 0, 0.5]), hill.withHeights([[[1, 0], 6]]).height([1, 0])], [0.5, 6]);
  const mesh = d3.Shape.mesh(
    new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]),
    new Uint16Array([0, 1, 2]),
  );
  near(mesh.castRay({ origin: [0.2, 0.2, 3], direction: [0, 0, -1] }).distance, 3);
  assert.equal(d3.Shape.cuboid(1).facets().positions.length, 12 * 9);
});

test("3D: an orbit keeps its distance, and a boom stays on the near side of a wall", () => {
  const camera = new d3.Camera({ viewport: [800, 600], position: [0, 0, 10], target: [0, 0, 0] });
  const orbit = new d3.Orbit(camera);
  orbit.look([150, 40]);
  orbit.dolly(0.5);
  orbit.apply(camera);
  near([Math.hypot(...Object.values(camera.position)), orbit.distance, orbit.focus.x], [5, 5, 0]);
  near(new d3.FirstPerson(camera).heading([0, 1]).y, 0);
  const world = new d3.World();
  world.add({ kind: "static", shape: d3.Shape.halfSpace([0, 0, -1]), position: [0, 0, 2] });
  assert.ok(
    camera.position.z > 2 && new d3.Boom().update(world, camera, [0, 0, 0], 0.1).position.z < 2,
  );
});
