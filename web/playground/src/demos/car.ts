import { Shape, type VectorLike, type World } from "carom/3d";
import { type Input, tint } from "../demo.js";

/** The car of two demos. */
export function addCar(world: World, position: VectorLike) {
  const cabin = {
    shape: Shape.cuboid([0.8, 0.2, 0.6]).rounded(0.1),
    userData: { color: "#dbe7ff" },
  };
  const chassis = world.add({
    position,
    mass: 1200,
    centerOfMass: [0, -0.2, 0],
    colliders: [
      { shape: Shape.cuboid([1.85, 0.12, 0.68]).rounded(0.12) },
      { ...cabin, position: [-0.3, 0.45, 0] },
    ],
    userData: tint(0.67),
  });
  const wheels = [1.3, -1.3].flatMap((x) =>
    [0.95, -0.95].map((z) => ({
      hub: [x, -0.3, z],
      radius: 0.45,
      width: 0.3,
      driven: true,
      steered: x > 0,
    })),
  );
  const vehicle = world.addVehicle({
    chassis,
    wheels,
    engine: { acceleration: 6, topSpeed: 30 },
  });
  for (const wheel of vehicle.wheels) wheel.userData = { color: "#20242e" };

  // To move what is jointed, teleport all of its bodies.
  function setUpright() {
    const { x, y, z } = chassis.position;
    chassis.setPose([x, y + 1.5, z], [0, 0, 0, 1]);
    vehicle.wheels.forEach((wheel, index) =>
      wheel.setPose(chassis.toWorld(wheels[index]!.hub), [0, 0, 0, 1]),
    );
    for (const body of [chassis, ...vehicle.wheels])
      body.velocity = body.angularVelocity = [0, 0, 0];
  }

  function drive({ x, y, pressed }: Input) {
    if (pressed) setUpright();
    const isBraking = y * vehicle.speed < -1;
    const steer = -x / (1 + Math.abs(vehicle.speed) / 12);
    vehicle.drive({
      throttle: isBraking ? 0 : y,
      brake: isBraking ? 1 : y ? 0 : 0.15,
      steer,
    });
  }
  return { vehicle, drive };
}
