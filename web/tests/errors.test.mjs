import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import * as d2 from "carom/2d";
import { Camera, CaromError, Shape, World } from "carom/3d";

const shape = Shape.ball(1);
const world = new World();
const [body, gone] = [world.add({ shape }), world.add({ shape })];
gone.remove();

// prettier-ignore
const REFUSALS = [
  [() => Shape.ball(-1), "invalid", "radius"],
  [() => Shape.ball("1"), "type", "radius"],
  [() => Shape.cuboid([1, -1, 1]), "invalid", "halfExtents"],
  [() => Shape.convex([[0, 0, 0], [1, NaN, 0]]), "type", "points[1][1]"],
  [() => Shape.mesh([0, 0, 0, 1], []), "type", "vertices"],
  [() => Shape.mesh([0, 0, 0], [0, 0, 7]), "invalid", "triangles"],
  [() => new World({ timestep: 0 }), "invalid", "timestep"],
  [() => new World({ gravity: [0, -10] }), "type", "gravity"],
  [() => new World(null), "type", "options"],
  [() => world.add(), "type", "options"],
  [() => world.add({}), "type", "shape"],
  [() => world.add({ shape: d2.Shape.ball(1) }), "type", "shape"],
  [() => world.add({ shape, kind: "fixed" }), "type", "kind"],
  [() => world.add({ shape, postion: [0, 0, 0] }), "type", "postion"],
  [() => world.add({ shape, velocity: [Infinity, 0, 0] }), "invalid", "velocity"],
  [() => world.add({ shape, rotation: { x: 0, y: 1, z: 0 } }), "type", "rotation"],
  [() => world.add({ shape, angularDamping: -1 }), "invalid", "angularDamping"],
  [() => world.add({ shape, inertia: Array(9).fill(-1) }), "invalid", "inertia"],
  [() => world.add({ colliders: [{ shape }, { shape, friction: "x" }] }), "type", "colliders[1].friction"],
  [() => world.addJoint({ type: "hinge", b: body }), "type", "anchor"],
  [() => world.addJoint({ type: "hinge", b: body, anchor: [0, 0, 0], motor: { speed: 1 } }), "type", "motor.maxForce"],
  [() => world.addJoint({ type: "fixed", b: body, anchor: [0, 0, 0], swing: 1 }), "invalid", "swing"],
  [() => world.ignorePair(body, new World().add({ shape })), "type", "b"],
  [() => world.advance(-1), "invalid", "seconds"],
  [() => world.castRay({ origin: [0, 0, 0], direction: [0, 0, 0] }), "invalid", "direction"],
  [() => world.castRay({ origin: [0, 0, 0] }), "type", "ray.direction"],
  [() => new Camera({}), "type", "viewport"],
  [() => new Camera({ viewport: [1, 1], fovY: 60 }), "invalid", "fovY"],
  [() => (body.velocity = { x: 1, y: null, z: 0 }), "type", "velocity.y"],
  [() => gone.position, "stale", "body"],
  [() => gone.remove(), "stale", "body"],
];

test("a refused call throws an Error that names the argument, and changes nothing", () => {
  const before = world.stateHash();
  for (const [call, code, argument] of REFUSALS) {
    const isRight = (error) => {
      assert.ok(error instanceof CaromError && error instanceof Error, `${call}: ${error}`);
      assert.deepEqual([error.code, error.argument], [code, argument], `${call}: ${error}`);
      return error.message.includes(`\`${argument}\``);
    };
    assert.throws(call, isRight, String(call));
  }
  assert.equal(world.stateHash(), before);
  assert.throws(() => world.add({ shape, postion: 0, angular_velocity: 0 }), /is not an option/);
  assert.throws(() => world.add({ shape, angular_velocity: 0 }), /did you mean `angularVelocity`/);
});

test("a freed world refuses every call, though another has taken its place", () => {
  const old = new World();
  const orphan = old.add({ shape });
  old.free();
  old.free();
  new World().add({ shape });
  for (const call of [() => old.step(), () => orphan.position, () => old.clone()]) {
    assert.throws(call, { code: "stale", message: /`world` has been freed/ });
  }
  assert.equal(orphan.exists, false);
});

test("the memory of freed worlds and of forgotten shapes is used again", () => {
  const program = `
    import { setTimeout } from "node:timers/promises";
    import { Shape, World } from "carom/3d";
    const rows = Array(200).fill(Array.from({ length: 200 }, (_, x) => x % 7));
    for (let round = 1; round <= 120; round++) {
      const world = new World();
      world.add({ kind: "static", shape: Shape.heightField(rows) });
      for (let x = 0; x < 200; x++) world.add({ shape: Shape.ball(0.4), position: [x, 9, 0] });
      world.step();
      world.free();
      if (round % 10) continue;
      for (const _ of [0, 1]) gc(), await setTimeout(20);
      if (round % 60 === 0) console.log(process.memoryUsage().external);
    }`;
  const options = ["--expose-gc", "--input-type=module", "--eval", program];
  const { stdout, stderr } = spawnSync(process.execPath, options, { encoding: "utf8" });
  const [half, whole] = stdout.split("\n").map(Number);
  // Sixty fields are 14 MB.
  assert.ok(whole - half < 3e6, stdout + stderr);
});
