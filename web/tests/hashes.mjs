// Runs wherever JavaScript does. It is given the package, so that each host can import that its own way.

export const STEPS = 120;

/** One heap, in the words of a scene file. Those are also the package's, in another case. */
export function heap(dimensions) {
  const at = (...all) => all.slice(0, dimensions);
  const shapes = [
    { type: "ball", radius: 0.3 },
    { type: "box", half_extents: at(0.4, 0.2, 0.3) },
  ];
  const bodies = Array.from({ length: 40 }, (_, index) => ({
    shape: shapes[index % 2],
    position: at(0.1 * (index % 7), 1 + 0.7 * index, 0.1 * (index % 3)),
    velocity: at(0, -5 * index, 0),
    restitution: 0.3,
  }));
  const floor = {
    kind: "static",
    shape: { type: "box", half_extents: at(40, 0.01, 40) },
    position: at(0, 0, 0),
  };
  const joints = [
    {
      type: "distance",
      a: "1",
      b: "2",
      anchor_a: bodies[0].position,
      anchor_b: bodies[1].position,
    },
  ];
  return { gravity: at(0, -10, 0), bodies: [floor, ...bodies], joints };
}

function build({ Shape, World }, { gravity, bodies, joints }) {
  const world = new World({ gravity });
  const shapeOf = (own) => (own.radius ? Shape.ball(own.radius) : Shape.cuboid(own.half_extents));
  const added = bodies.map((body) => world.add({ ...body, shape: shapeOf(body.shape) }));
  for (const { type, a, b, anchor_a: anchorA, anchor_b: anchorB } of joints) {
    world.addJoint({ type, a: added[a], b: added[b], anchorA, anchorB });
  }
  return world;
}

/** The hash of each heap as calls build it, and then of each scene file. */
export async function hashes(d2, d3, files) {
  const worlds = [build(d2, heap(2)), build(d3, heap(3))];
  for (const [dimensions, text] of files)
    worlds.push((await (dimensions === 2 ? d2 : d3).loadScene(text)).world);
  return worlds.map((world) => {
    for (let step = 0; step < STEPS; step++) world.step();
    return world.stateHash();
  });
}
