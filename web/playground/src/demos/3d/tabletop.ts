import { Shape, World } from "carom/3d";
import { type Demo3d, grid, seeded, times, tint } from "../../demo.js";

export default function tabletop(): Demo3d {
  const [world, random] = [new World({ gravity: [0, -9.81, 0] }), seeded()];
  const felt = { rollingResistance: 0.02, userData: { color: "#2f8f78" } };
  world.add({ kind: "static", shape: Shape.halfSpace([0, 1, 0]), ...felt });

  // A tower of 54 wooden blocks, 75 mm long.
  const blocks = [
    [0.0375, 0.0075, 0.012],
    [0.012, 0.0075, 0.0375],
  ].map(Shape.cuboid);
  for (const [place, row] of grid(3, 18)) {
    const [aside, y] = [0.0255 * (place - 1), 0.015 * (row + 0.5)];
    world.add({
      shape: blocks[row % 2]!,
      position: row % 2 ? [aside, y, 0] : [0, y, aside],
      density: 600,
      userData: tint(random(0.85, 1)),
    });
  }

  // Chips 3.3 mm thick, and dice of 16 mm.
  const chip = Shape.cylinder(0.00165, 0.0195);
  for (const [pile, level] of grid(3, 8)) {
    const position = [
      -0.2 + 0.05 * pile,
      0.0033 * (level + 0.5),
      0.08 + 0.02 * pile,
    ];
    world.add({
      shape: chip,
      position,
      density: 2500,
      userData: tint(pile / 3),
    });
  }
  const die = Shape.cuboid(0.006).rounded(0.002);
  const ivory = { density: 1700, userData: { color: "#f4efe6" } };
  for (const index of times(5)) {
    const position = [0.03 * index - 0.1, 0.15, 0.2];
    const angularVelocity = times(3).map(() => random(-20, 20));
    world.add({
      shape: die,
      position,
      angularVelocity,
      restitution: 0.4,
      ...ivory,
    });
  }

  // A rack of billiard balls, and the break.
  const ball = {
    shape: Shape.ball(0.0286),
    restitution: 0.95,
    friction: 0.1,
    ...ivory,
  };
  for (const [place, row] of grid(3, 3).filter(([a, b]) => a <= b)) {
    const position = [
      0.22 + 0.058 * (place - row / 2),
      0.0286,
      -0.05 * row,
    ];
    world.add({ ...ball, position, userData: tint(random(0, 1)) });
  }
  world.add({
    ...ball,
    position: [0.225, 0.0286, 0.6],
    velocity: [0, 0, -0.9],
  });

  return {
    world,
    view: { position: [0.2, 0.42, 0.8], target: [0.02, 0.1, 0] },
  };
}
