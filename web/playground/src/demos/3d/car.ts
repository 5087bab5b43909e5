import { Shape, World } from "carom/3d";
import { type Demo3d, grid, teal, times, tint } from "../../demo.js";
import { addCar } from "../car.js";

export default function car(): Demo3d {
  const world = new World({ gravity: [0, -10, 0] });
  world.add({
    kind: "static",
    shape: Shape.halfSpace([0, 1, 0]),
    friction: 1,
  });

  // A ramp, and a wall of crates to land in.
  const wedge = [
    [0, 0],
    [8, 0],
    [8, 1.6],
  ].flatMap((side) => [
    [...side, -3],
    [...side, 3],
  ]);
  const ramp = { shape: Shape.convex(wedge), position: [14, 0, 0] };
  world.add({ kind: "static", ...ramp, userData: teal });
  const crate = { shape: Shape.cuboid(0.5), mass: 12 };
  for (const [z, y] of grid(7, 4)) {
    const position = [31, y + 0.5, 1.05 * (z - 3)];
    world.add({ ...crate, position, userData: tint(y / 3) });
  }

  // A seesaw, and a row of flaps that hang from nothing.
  const plank = Shape.cuboid([5, 0.08, 2.5]);
  const rotation = { axis: [0, 0, 1], angle: 0.14 };
  const seesaw = world.add({
    shape: plank,
    position: [54, 0.8, 0],
    rotation,
    mass: 300,
  });
  world.addJoint({
    type: "hinge",
    b: seesaw,
    anchor: [54.2, 0.8, 0],
    axis: [0, 0, 1],
  });
  for (const z of times(6).map((index) => index - 2.5)) {
    const shape = Shape.cuboid([0.03, 1.3, 0.45]);
    const b = world.add({
      shape,
      position: [6, 1.7, z],
      mass: 8,
      angularDamping: 0.5,
    });
    world.addJoint({
      type: "hinge",
      b,
      anchor: [6, 3, z],
      axis: [0, 0, 1],
    });
  }

  const { vehicle, drive } = addCar(world, [-4, 0.8, 0]);
  return {
    world,
    view: { position: [-15, 6, 9], target: [-4, 0.8, 0] },
    follow: vehicle.chassis,
    step: (input) =>
      drive(
        input.idle
          ? { ...input, y: +(world.time < 9 && vehicle.speed < 13) }
          : input,
      ),
    status: () => `${(3.6 * vehicle.speed).toFixed(0)} km/h`,
  };
}
