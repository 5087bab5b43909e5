import { Shape, World } from "carom/2d";
import { type Demo2d, steel, teal, times, tint } from "../../demo.js";

export default function scooter(): Demo2d {
  const world = new World({ gravity: [0, -10] });
  const hills = times(1200).map((at) => {
    const size = Math.min(Math.max(at / 120 - 0.35, 0), 1.4);
    const rim = Math.max(10 - at, at - 1190, 0) ** 2;
    return size * (Math.sin(at / 9) + 0.6 * Math.sin(at / 23)) + rim;
  });
  const shape = Shape.heightField(hills, 0.5);
  world.add({ kind: "static", shape, position: [-15, 0], friction: 1 });
  for (const x of times(60).map((index) => 8 + 9 * index)) {
    const y = shape.heightAt([x + 15, 0])! + 0.3;
    world.add({
      shape: Shape.ball(0.2),
      position: [x, y],
      rollingResistance: 0.3,
    });
  }

  const deck = Shape.capsule([-0.7, 0], [0.7, 0], 0.06);
  const stem = Shape.capsule([0.7, 0], [0.4, 1.1], 0.04);
  const colliders = [{ shape: deck }, { shape: stem }];
  const chassis = world.add({
    colliders,
    position: [0, 0.5],
    mass: 90,
    userData: teal,
  });
  const wheels = [-0.75, 0.75].map((x) => ({
    hub: [x, -0.18],
    radius: 0.32,
    driven: true,
  }));
  const engine = { acceleration: 4, topSpeed: 14 };
  const vehicle = world.addVehicle({ chassis, wheels, engine });
  for (const wheel of vehicle.wheels) wheel.userData = steel;

  // The rider is a ragdoll that holds its pose, pinned on by the hips.
  const rider = world.addRagdoll({
    height: 1.6,
    mass: 20,
    position: [0, 0.6],
    layers: 2,
    mask: 1,
  });
  const pose = rider.bodies.map(({ name }) =>
    name?.endsWith("upper_arm") ? 0.8 : 0,
  );
  rider.drive(pose, 1.5);
  const hips = rider.body("hips");
  world.addJoint({
    type: "fixed",
    a: chassis,
    b: hips,
    anchor: hips.position,
  });
  for (const body of rider.bodies) {
    body.userData = tint(body.name?.startsWith("left") ? 0.6 : 0.9);
    world.ignorePair(body, chassis);
  }

  return {
    world,
    view: { min: [-6, -3], max: [6, 5] },
    follow: chassis,
    step({ x, y, held, idle }) {
      const throttle = idle ? +(vehicle.speed < 7) : y;
      vehicle.drive({ throttle, brake: throttle ? 0 : 0.1 });
      const level = -4 * chassis.rotation - 0.6 * chassis.angularVelocity;
      chassis.addTorque(250 * (idle || held ? level : -x));
    },
    status: () => `${(3.6 * vehicle.speed).toFixed(0)} km/h`,
  };
}
