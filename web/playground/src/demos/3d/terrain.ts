import { Shape, World } from "carom/3d";
import { type Demo3d, grid, seeded, times } from "../../demo.js";
import { addCar } from "../car.js";

export default function terrain(): Demo3d {
  const [world, random] = [new World({ gravity: [0, -10, 0] }), seeded()];

  // Hills that rise toward the rim, and are level where the lake is.
  const height = (column: number, row: number) => {
    const waves = 2.2 * Math.sin(column / 4.5) * Math.cos(row / 5.5);
    return Math.max(
      waves + (Math.hypot(column - 40, row - 40) / 15) ** 2.5,
      -0.6,
    );
  };
  const heights = times(81).map((row) =>
    times(81).map((column) => height(column, row)),
  );
  const cells = grid(80, 80).map(([column, row]) => {
    const y = height(column + 0.5, row + 0.5);
    return [
      [column, row],
      y < -0.59 ? 1 : y > 5 ? 3 : 2 * ((column + row) % 2),
    ] as const;
  });
  const shape = Shape.heightField(heights, 2)
    .withFieldCells(cells)
    .withPalette({ 1: { friction: 0.08, frictionRule: "min" } });
  const palette = ["#4f9d6c", "#bfe6ff", "#4a9566", "#8b8fa3"];
  const look = { color: "white", palette };
  world.add({
    kind: "static",
    shape,
    position: [-80, 0, -80],
    friction: 1,
    userData: look,
  });
  const above = (x: number, z: number) => [
    x,
    shape.heightAt([x + 80, 0, z + 80])! + 1.2,
    z,
  ];

  for (const _ of times(40)) {
    const rock = Shape.convex(times(36).map(() => random(-0.9, 0.9)));
    world.add({
      shape: rock,
      position: above(random(-40, 40), random(-40, 40)),
      mass: 40,
    });
  }

  const { vehicle, drive } = addCar(world, above(0, 14));
  return {
    world,
    view: { position: [-22, 8, 30], target: vehicle.chassis.position },
    follow: vehicle.chassis,
    step: (input) =>
      drive(
        input.idle ? { ...input, x: -0.4, y: +(vehicle.speed < 8) } : input,
      ),
    status: () => `${(3.6 * vehicle.speed).toFixed(0)} km/h`,
  };
}
