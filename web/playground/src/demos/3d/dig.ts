import { type Ray, Shape, World } from "carom/3d";
import { type Demo3d, grid, seeded, times } from "../../demo.js";

export default function dig(): Demo3d {
  const [world, random] = [new World({ gravity: [0, -10, 0] }), seeded()];
  world.add({ kind: "static", shape: Shape.halfSpace([0, 1, 0]) });

  // Each voxel has a palette index: grass, soil or rock.
  const cells = grid(32, 32).flatMap(([column, row]) => {
    const [x, z] = [column - 16, row - 16];
    const top = Math.round(2 + 9 * Math.exp(-(x * x + z * z) / 120));
    return times(top).map(
      (y) => [[x, y, z], Math.min((top - y) >> 1, 2)] as const,
    );
  });
  const hill = world.add({
    kind: "static",
    shape: Shape.voxels(cells, 0.5),
    userData: {
      color: "white",
      palette: ["#58ab74", "#a9744f", "#79819a"],
    },
  });
  const ground = hill.colliders[0]!;

  const shapes = [Shape.cuboid(0.22), Shape.ball(0.22)];
  for (const index of times(70)) {
    const position = [random(-6, 6), random(6, 9), random(-6, 6)];
    world.add({
      shape: shapes[index % 2]!,
      position,
      rollingResistance: 0.1,
    });
  }

  function fire(ray: Ray) {
    const hit = world.castRay(ray, { only: (body) => body === hill });
    if (!hit) return;
    const [x, y, z] = ground.shape.voxelOf(hit.piece)!;
    const bite = grid(5, 5, 5).filter(
      (it) => Math.hypot(...it.map((own) => own - 2)) < 2.5,
    );
    ground.setVoxels(
      bite.map(([i, j, k]) => [[x + i - 2, y + j - 2, z + k - 2], null]),
    );
  }

  return {
    world,
    view: { position: [14, 13, 18], target: [0, 2, 0] },
    fire,
    status: () => `${world.moved.length} awake`,
  };
}
