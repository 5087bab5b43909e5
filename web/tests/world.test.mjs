import assert from "node:assert/strict";
import { test } from "node:test";
import { BOTH, near, run, withFloor } from "./common.mjs";

for (const [name, carom, at] of BOTH) {
  const { POSE_STRIDE, Shape, World } = carom;

  test(`${name}: a shot stops at a thin wall, at the time that its speed gives`, () => {
    const world = new World();
    const wall = world.add({
      kind: "static",
      shape: Shape.cuboid(1).scaled(at(0.01, 1).map((it) => it || 1)),
    });
    const shot = world.add({
      shape: Shape.ball(0.05),
      position: at(-5, 0),
      velocity: at(900, 0),
      mass: 2,
    });
    const [hit] = run(world, 1);
    assert.deepEqual([hit.type, new Set([hit.a, hit.b])], ["begin", new Set([wall, shot])]);
    near(hit.time, 4.94 / 900, 1e-5);
    near([hit.speed, hit.impulse], [900, 1800], 1);
    assert.ok(shot.position.x < 0);
  });

  test(`${name}: all poses are in one array, also after the memory has grown`, () => {
    const [world, shape] = [new World({ gravity: at(0, -10) }), Shape.ball(0.4)];
    const first = world.add({ shape });
    const early = world.poses();
    const bodies = Array.from({ length: 20_000 }, (_, x) =>
      world.add({ shape, position: at(x + 1, 0) }),
    );
    assert.equal(early.length, POSE_STRIDE);
    first.remove();
    run(world, 6);
    const poses = world.poses();
    assert.equal(world.poses(), poses);
    bodies.forEach(({ index }, x) =>
      near(poses.subarray(index * POSE_STRIDE, index * POSE_STRIDE + 2), [x + 1, -0.05]),
    );
    world.free();
  });

  test(`${name}: code before each step gives the same bits at any frame rate`, () => {
    const play = (rate) => {
      const world = new World();
      const bob = world.add({ shape: Shape.ball(0.1), mass: 1, position: at(1, 0) });
      const spring = () => bob.addForce(at(-(Math.PI ** 2) * bob.position.x, 0));
      for (let frame = 0; frame < rate; frame++) world.advance(1 / rate, spring);
      // Half a swing. A force that is read at the start of each step adds a little energy.
      near(bob.position.x, -Math.exp(Math.PI ** 2 / 240), 0.002);
      return world.stateHash();
    };
    assert.equal(play(24), play(144));
  });

  test(`${name}: an exception in a callback comes out whole, and leaves the world usable`, () => {
    const { world, floor } = withFloor(carom, at);
    const thrown = new RangeError("mine");
    const fail = () => assert.fail(thrown);
    const ray = { origin: at(0, 1), direction: at(0, -1) };
    assert.throws(
      () => world.advance(0.1, fail),
      (error) => error === thrown,
    );
    assert.throws(
      () => world.castRay(ray, { only: fail }),
      (error) => error === thrown,
    );
    assert.throws(() => world.advance(0.1, () => world.step()), { code: "state" });
    assert.throws(() => world.castRay(ray, { only: (body) => body.remove() }), { code: "state" });
    assert.equal(world.castRay(ray, { only: (body) => body.kind === "static" }).body, floor);
    assert.equal(world.advance(0.05), 3);
  });

  test(`${name}: a removed body is the same object in its last event, though its index is reused`, () => {
    const { world } = withFloor(carom, at);
    const options = { shape: Shape.ball(0.5), position: at(0, 0.5) };
    const old = world.add({ ...options, userData: "old" });
    run(world, 2);
    old.remove();
    world.add(options).remove();
    const next = world.add({ ...options, position: at(9, 9) });
    const [end] = run(world, 1);
    assert.deepEqual([end.type, next.index, old.exists], ["end", old.index, false]);
    assert.ok([end.a, end.b].includes(old) && world.bodies.includes(next));
  });

  test(`${name}: snapshots and clones go on bit for bit, and bring removed bodies back`, () => {
    const { world } = withFloor(carom, at);
    const add = (y) =>
      world.add({ shape: Shape.cuboid(0.5), position: at(0.3 * y, 1 + 1.1 * y), userData: y });
    const boxes = [0, 1, 2, 3].map(add);
    run(world, 30);
    const [bytes, clone] = [world.toBytes(), world.clone()];
    const later = (own) => (run(own, 60), own.stateHash());
    const wanted = later(world);
    for (const snapshot of [bytes, clone]) {
      boxes[1].remove();
      const usurper = add(9);
      world.restore(snapshot);
      assert.ok(!usurper.exists && boxes.every((box, index) => world.bodies[index + 1] === box));
      assert.equal(later(world), wanted);
    }
    assert.equal(later(World.fromBytes(bytes.slice().buffer)), wanted);
    assert.deepEqual([later(clone), clone.bodies[3].userData], [wanted, 2]);
    assert.throws(() => world.restore(bytes.subarray(0, 40)), { name: "CaromError" });
    assert.equal(world.stateHash(), wanted);
  });

  test(`${name}: what a rollback undoes stays gone, though its id is given out again`, () => {
    const world = new World();
    const before = world.toBytes();
    const shot = world.add({ shape: Shape.ball(0.1) });
    const after = world.toBytes();
    world.restore(before);
    const crate = world.add({ shape: Shape.cuboid(2) });
    assert.throws(() => shot.remove(), { code: "stale" });
    assert.deepEqual([shot.exists, crate.exists], [false, true]);
    world.restore(after);
    assert.deepEqual([shot.exists, crate.exists], [true, false]);
  });

  test(`${name}: options and properties reach the body that they are for`, () => {
    const world = new World({ gravity: at(0, -10), timestep: 0.01 });
    const colliders = [
      { shape: Shape.cuboid(0.5), name: "hull" },
      {
        shape: Shape.cuboid(0.5),
        position: at(2, 0),
        density: 6,
        friction: 0.25,
        layers: 1n << 63n,
      },
    ];
    const body = world.add({
      colliders,
      density: 2,
      friction: 1,
      position: at(0.1, 0),
      gravityScale: 0,
      name: "ship",
    });
    near([body.mass, body.centerOfMass.x, body.position.x], [8, 1.6, 0.1], 1e-6);
    const [hull, keel] = world.find("ship").colliders;
    assert.deepEqual(
      [hull.name, hull.friction, keel.friction, keel.layers],
      ["hull", 1, 0.25, 1n << 63n],
    );
    assert.ok(hull.shape === colliders[0].shape && keel.body === body);
    keel.set({ restitution: 0.5 });
    assert.deepEqual([keel.friction, keel.restitution], [0.25, 0.5]);
    body.applyImpulse({ x: 16, y: 0, z: 0 });
    body.damping = 1;
    run(world, 100);
    near(body.velocity.x, 2 / Math.E);
    body.lockAxes = ["x"];
    body.enabled = false;
    assert.deepEqual([body.lockAxes, world.containing(body.position)], [["x"], []]);
  });

  test(`${name}: a far world keeps its digits once its origin is near`, () => {
    const world = new World({ gravity: at(0, -10) });
    const ball = world.add({ shape: Shape.ball(1), position: at(1e9 + 0.25, 0) });
    world.origin = at(1e9, 0);
    near([ball.position.x, world.poses()[0]], [0.25, 0.25], 1e-6);
  });

  test(`${name}: a sensor tells of a crossing, and water bears what is lighter`, () => {
    const world = new World({ gravity: at(0, -10) });
    world.add({
      kind: "static",
      shape: Shape.cuboid(10),
      position: at(0, -10),
      water: { density: 4 },
    });
    const cork = world.add({ shape: Shape.cuboid(0.5), position: at(0, 1), lockRotation: true });
    assert.equal(run(world, 900)[0].type, "enter");
    near([cork.immersion, cork.position.y], [0.25, 0.25], 0.01);
  });

  test(`${name}: a character walks at its speed and jumps as high as v² / 2g`, () => {
    const { world, floor } = withFloor(carom, at);
    const hero = world.add({
      kind: "character",
      shape: Shape.cuboid(0.5),
      position: at(0, 0.5),
      gait: { coyoteTime: 0.1 },
    });
    hero.walk(at(3, 0));
    run(world, 60);
    assert.ok(hero.footing.ground.body === floor && hero.tryJump(5));
    run(world, 30);
    near(hero.position, at(4.5, 1.75), 0.02);
    assert.ok(!hero.isGrounded && !hero.tryJump(5));
  });
}
