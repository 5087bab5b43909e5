import type PhysX from "physx-js-webidl";
import { type Engine, packaged } from "../engine.js";
import { type Body, corners, type Part, type Shape, shared, type Vector } from "../scene.js";

/** Its capsules lie along x. */
const ALONG_Y = [0, 0, Math.SQRT1_2, Math.SQRT1_2] as const;

/** Under `tuned`, a body of several parts is an aggregate, and so one box in the broad phase. */
export const physx: Engine = async (setup) => {
  const { default: load } = await import(packaged("physx-js-webidl/physx-js-webidl.mjs"));
  // The package keeps its memory to itself, and reading that is quicker than its getters.
  let memory: WebAssembly.Memory;
  async function instantiateWasm(
    imports: WebAssembly.Imports,
    give: (it: WebAssembly.Instance) => void,
  ) {
    const file = fetch(packaged("physx-js-webidl/physx-js-webidl.wasm"));
    const { instance } = await WebAssembly.instantiateStreaming(file, imports);
    memory = instance.exports.memory as WebAssembly.Memory;
    give(instance);
  }
  const library: Awaited<ReturnType<typeof PhysX>> = await load({ instantiateWasm });
  const { PxQuat, PxTransform, PxVec3, PHYSICS_VERSION } = library;
  const [allocator, errors] = [
    new library.PxDefaultAllocator(),
    new library.PxDefaultErrorCallback(),
  ];
  const [foundation, scale] = [
    library.CreateFoundation(PHYSICS_VERSION, allocator, errors),
    new library.PxTolerancesScale(),
  ];
  const physics = library.CreatePhysics(PHYSICS_VERSION, foundation, scale);
  const cooking = new library.PxCookingParams(scale);
  // Its types have the statics of this class, but its code has them on the prototype.
  const extensions = library.PxRigidBodyExt.prototype as typeof PhysX.PxRigidBodyExt;
  const addressOf = (object: object) => (object as { ptr: number }).ptr;

  function fill(
    data: PhysX.PxBoundedData,
    triples: Vector[],
    View: typeof Float32Array | typeof Uint32Array,
  ): void {
    // oxlint-disable-next-line no-underscore-dangle
    const address = library._malloc(12 * triples.length);
    new View(memory.buffer).set(triples.flat(), address >> 2);
    Object.assign(data, { count: triples.length, stride: 12, data: address });
  }

  const geometryOf = shared((shape: Shape): PhysX.PxGeometry => {
    switch (shape.type) {
      case "ball":
        return new library.PxSphereGeometry(shape.radius);
      case "box":
        return new library.PxBoxGeometry(...shape.half_extents);
      case "capsule":
        return new library.PxCapsuleGeometry(shape.radius, Math.abs(shape.a[1]));
      case "mesh": {
        const mesh = new library.PxTriangleMeshDesc();
        fill(mesh.points, shape.vertices, Float32Array);
        fill(mesh.triangles, shape.triangles, Uint32Array);
        return new library.PxTriangleMeshGeometry(library.CreateTriangleMesh(cooking, mesh));
      }
      default: {
        const hull = new library.PxConvexMeshDesc();
        fill(hull.points, corners(shape), Float32Array);
        hull.flags = new library.PxConvexFlags(library.PxConvexFlagEnum.eCOMPUTE_CONVEX);
        return new library.PxConvexMeshGeometry(library.CreateConvexMesh(cooking, hull));
      }
    }
  });
  const materialOf = shared(([friction, restitution]: [number, number]) =>
    physics.createMaterial(friction, friction, restitution),
  );

  function shapeOf({ shape, position, rotation }: Part, body: Body): PhysX.PxShape {
    // No shape is kept for queries.
    const flags = new library.PxShapeFlags(library.PxShapeFlagEnum.eSIMULATION_SHAPE);
    const made = physics.createShape(
      geometryOf(shape),
      materialOf([body.friction, body.restitution]),
      true,
      flags,
    );
    if (shape.type === "capsule" && rotation[3] !== 1)
      throw new Error("PhysX is given no turned capsule");
    const [x, y, z, w] = shape.type === "capsule" ? ALONG_Y : rotation;
    made.setLocalPose(new PxTransform(new PxVec3(...position), new PxQuat(x, y, z, w)));
    // The package's filter takes a group, a mask, and flags for the pair.
    const sweeps = body.isFast ? library.PxPairFlagEnum.eDETECT_CCD_CONTACT : 0;
    made.setSimulationFilterData(new library.PxFilterData(1, 1, sweeps, 0));
    return made;
  }

  return (scene) => {
    const description = new library.PxSceneDesc(scale);
    description.gravity = new PxVec3(...scene.gravity);
    description.cpuDispatcher = library.DefaultCpuDispatcherCreate(0);
    description.filterShader = library.DefaultFilterShader();
    description.broadPhaseType = library.PxBroadPhaseTypeEnum.eABP;
    if (scene.bodies.some(({ isFast }) => isFast))
      description.flags.raise(library.PxSceneFlagEnum.eENABLE_CCD);
    const world = physics.createScene(description);
    const actors = scene.bodies.map((body) => {
      const pose = new PxTransform(new PxVec3(...body.position), new PxQuat(...body.rotation));
      const dynamic = body.isStatic ? undefined : physics.createRigidDynamic(pose);
      const actor = dynamic ?? physics.createRigidStatic(pose);
      for (const part of body.parts) actor.attachShape(shapeOf(part, body));
      if (dynamic) {
        extensions.updateMassAndInertia(dynamic, body.density);
        dynamic.setAngularDamping(0);
        dynamic.setLinearVelocity(new PxVec3(...body.velocity));
        dynamic.setAngularVelocity(new PxVec3(...body.spin));
        dynamic.setSolverIterationCounts(scene.substeps, 1);
        dynamic.setRigidBodyFlag(library.PxRigidBodyFlagEnum.eENABLE_CCD, body.isFast);
        if (!scene.sleep) dynamic.setSleepThreshold(0);
      }
      if (setup === "tuned" && dynamic && body.parts.length > 1) {
        const aggregate = physics.createAggregate(1, body.parts.length, false);
        aggregate.addActor(actor);
        world.addAggregate(aggregate);
      } else {
        world.addActor(actor);
      }
      return actor;
    });
    const moving = actors.filter((_, index) => !scene.bodies[index]!.isStatic);
    const array = new Float32Array(7 * moving.length);
    function poses(): Float32Array {
      const heap = new Float32Array(memory.buffer);
      let next = 0;
      for (const actor of moving) {
        const at = addressOf(actor.getGlobalPose()) >> 2;
        for (let index = 0; index < 7; index++) array[next++] = heap[at + index]!;
      }
      return array;
    }
    function step(): void {
      world.simulate(scene.timestep);
      world.fetchResults(true);
    }
    const free = () => [...actors, world].forEach((own) => own.release());
    return { step, poses, stride: 7, offset: 4, free };
  };
};
