import type * as Rapier from "@dimforge/rapier3d-simd-compat";
import { type Engine, packaged } from "../engine.js";
import { type Part, type Quaternion, type Shape, shared, type Vector } from "../scene.js";

const vector = ([x, y, z]: Vector) => ({ x, y, z });
const quaternion = ([x, y, z, w]: Quaternion) => ({ x, y, z, w });

/** Under `tuned`, a body of several parts is one compound, and a mesh's inner edges are fixed. */
export const rapier: Engine = async (setup) => {
  const library: typeof Rapier = await import(
    packaged("@dimforge/rapier3d-simd-compat/dist/rapier.mjs")
  );
  await library.init();
  const { ColliderDesc, RigidBodyDesc } = library;

  const shapeOf = shared((shape: Shape): Rapier.Shape => {
    switch (shape.type) {
      case "ball":
        return new library.Ball(shape.radius);
      case "box":
        return new library.Cuboid(...shape.half_extents);
      case "capsule":
        return new library.Capsule(Math.abs(shape.a[1]), shape.radius);
      case "cylinder":
        return new library.Cylinder(shape.half_height, shape.radius);
      case "cone":
        return new library.Cone(shape.half_height, shape.radius);
      case "convex":
        return ColliderDesc.convexHull(new Float32Array(shape.points.flat()))!.shape;
      case "mesh": {
        const flags = setup === "tuned" ? library.TriMeshFlags.FIX_INTERNAL_EDGES : undefined;
        return new library.TriMesh(
          new Float32Array(shape.vertices.flat()),
          new Uint32Array(shape.triangles.flat()),
          flags,
        );
      }
    }
  });

  function colliders(parts: Part[]): Rapier.ColliderDesc[] {
    const shapes = parts.map(({ shape }) => shapeOf(shape));
    const rotations = parts.map(({ rotation }) => quaternion(rotation));
    if (setup === "tuned" && parts.length > 1) {
      return [
        ColliderDesc.compound(
          shapes,
          parts.map(({ position }) => vector(position)),
          rotations,
        ),
      ];
    }
    return parts.map(({ position }, index) =>
      new ColliderDesc(shapes[index]!).setTranslation(...position).setRotation(rotations[index]!),
    );
  }

  return (scene) => {
    const world = new library.World(vector(scene.gravity));
    world.timestep = scene.timestep;
    world.numSolverIterations = scene.substeps;
    const bodies = scene.bodies.flatMap((body) => {
      const description = (body.isStatic ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic())
        .setTranslation(...body.position)
        .setRotation(quaternion(body.rotation))
        .setLinvel(...body.velocity)
        .setAngvel(vector(body.spin))
        .setCanSleep(scene.sleep)
        .setCcdEnabled(body.isFast && setup === "bullets");
      const made = world.createRigidBody(description);
      for (const collider of colliders(body.parts)) {
        collider
          .setDensity(body.density)
          .setFriction(body.friction)
          .setRestitution(body.restitution);
        world.createCollider(collider, made);
      }
      return body.isStatic ? [] : [made];
    });
    const [array, at, turn] = [
      new Float32Array(7 * bodies.length),
      vector([0, 0, 0]),
      quaternion([0, 0, 0, 1]),
    ];
    function poses(): Float32Array {
      let next = 0;
      for (const body of bodies) {
        body.translation(at);
        body.rotation(turn);
        array[next++] = at.x;
        array[next++] = at.y;
        array[next++] = at.z;
        array[next++] = turn.x;
        array[next++] = turn.y;
        array[next++] = turn.z;
        array[next++] = turn.w;
      }
      return array;
    }
    return { step: () => world.step(), poses, stride: 7, offset: 0, free: () => world.free() };
  };
};
