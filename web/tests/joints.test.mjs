import assert from "node:assert/strict";
import { test } from "node:test";
import { BOTH, near, run, withFloor } from "./common.mjs";

for (const [name, carom, at] of BOTH) {
  const { Shape, World } = carom;
  const ball = (world, x, y, mass = 1) =>
    world.add({ shape: Shape.ball(0.1), position: at(x, y), mass });
  const aboutZ = name === "3D" ? { axis: [0, 0, 1] } : {};

  test(`${name}: a rope bears a weight, a spring stretches by mg / k, and too much breaks one`, () => {
    const world = new World({ gravity: at(0, -10) });
    const hang = (x, options) =>
      world.addJoint({
        type: "distance",
        b: ball(world, x, -1, 3),
        anchorA: at(x, 0),
        anchorB: at(x, -1),
        ...options,
      });
    const [rope, spring] = [
      hang(0, { limits: [0, 2] }),
      hang(1, { spring: { stiffness: 60, damping: 20 } }),
    ];
    const weak = hang(2, { breakForce: 20, userData: "weak" });
    const broken = run(world, 300).filter(({ type }) => type === "broken");
    near([rope.coordinate, rope.force.y, spring.coordinate], [2, 30, 1.5], 0.02);
    assert.ok(broken.length === 1 && broken[0].joint === weak && !weak.exists);
    assert.deepEqual([rope.type, rope.a, rope.b.joints[0] === rope], ["distance", null, true]);
  });

  test(`${name}: a servo reaches its angle, a gear follows, and an axis can be freed`, () => {
    const world = new World();
    const hinge = (x) =>
      world.addJoint({ type: "hinge", b: ball(world, x, 0), anchor: at(x, 0), ...aboutZ });
    const joints = [hinge(0), hinge(1)];
    world.addJoint({ type: "gear", joints, ratio: -2 });
    joints[0].set({ motor: { position: 1.5, maxForce: 10, maxSpeed: 3 } });
    const axes = { y: { limits: [0, 0.4], motor: { speed: 1, maxForce: 50 } } };
    const lift = world.addJoint({ type: "general", b: ball(world, 5, 0), anchor: at(5, 0), axes });
    run(world, 120);
    near(
      [joints[0].coordinate, joints[1].coordinate, lift.coordinateOf("y")],
      [1.5, -3, 0.4],
      0.01,
    );
  });

  test(`${name}: a vehicle speeds up at its engine's rate`, () => {
    const { world } = withFloor(carom, at);
    const chassis = world.add({ shape: Shape.cuboid(0.3), position: at(0, 0.65), mass: 1000 });
    const sides = name === "3D" ? [[0.9], [-0.9]] : [[]];
    const wheels = [1.4, -1.4].flatMap((x) =>
      sides.map((z) => ({ hub: [x, -0.3, ...z], radius: 0.35, driven: true })),
    );
    const car = world.addVehicle({ chassis, wheels, engine: { acceleration: 2, topSpeed: 30 } });
    car.drive({ throttle: 1 });
    run(world, 120);
    near(car.speed, 4, 0.2);
    car.remove();
    assert.deepEqual([car.wheels.some((wheel) => wheel.exists), chassis.exists], [false, true]);
  });

  test(`${name}: a ragdoll has its mass and its bones, and is driven to a pose`, () => {
    const world = new World();
    const figure = world.addRagdoll({ mass: 75 });
    near(
      figure.bodies.reduce((sum, body) => sum + body.mass, 0),
      75,
      1e-3,
    );
    assert.throws(() => figure.body("tail"), { argument: "name", message: /"hips"/ });
    const bone = { joint: at(5, 0), tip: at(6, 0), radius: 0.1 };
    const bones = [
      { ...bone, name: "arm" },
      { name: "hand", joint: at(6, 0), tip: at(7, 0), radius: 0.1, parent: "arm", hinge: [0, 2] },
    ];
    const arm = world.addRagdoll({ bones });
    arm.body("arm").kind = "kinematic";
    arm.drive([arm.pose()[0], name === "3D" ? { axis: [0, 0, 2], angle: 1 } : 1]);
    run(world, 180);
    near(arm.joints[arm.index("hand")].coordinate, 1, 0.02);
  });
}
