import type Jolt from "jolt-physics";
import { type Engine, packaged } from "../engine.js";
import { type Body, corners, type Part, type Shape, shared } from "../scene.js";

const [STATIC, MOVING] = [0, 1];

/** Only the package's threaded build has SIMD. It is run with no workers. */
export const jolt: Engine = async () => {
  const library: typeof Jolt = await (
    await import(packaged("jolt-physics/dist/jolt-physics.multithread.wasm.js"))
  ).default();
  const { Quat, Vec3 } = library;

  function settingsOf(shape: Shape): Jolt.ShapeSettings {
    // Corners are rounded by its usual 5 cm, but by less on thin shapes.
    const rounding = (...sizes: number[]) => Math.min(0.05, Math.min(...sizes) / 2);
    switch (shape.type) {
      case "ball":
        return new library.SphereShapeSettings(shape.radius);
      case "box":
        return new library.BoxShapeSettings(
          new Vec3(...shape.half_extents),
          rounding(...shape.half_extents),
        );
      case "capsule":
        return new library.CapsuleShapeSettings(Math.abs(shape.a[1]), shape.radius);
      case "cylinder":
        return new library.CylinderShapeSettings(
          shape.half_height,
          shape.radius,
          rounding(shape.half_height, shape.radius),
        );
      case "mesh": {
        const [vertices, triangles] = [new library.VertexList(), new library.IndexedTriangleList()];
        for (const vertex of shape.vertices) vertices.push_back(new library.Float3(...vertex));
        for (const triangle of shape.triangles)
          triangles.push_back(new library.IndexedTriangle(...triangle, 0));
        return new library.MeshShapeSettings(
          vertices,
          triangles,
          new library.PhysicsMaterialList(),
        );
      }
      default: {
        const hull = new library.ConvexHullShapeSettings();
        for (const corner of corners(shape)) hull.mPoints.push_back(new Vec3(...corner));
        return hull;
      }
    }
  }

  // A compound of one part that is not moved is that part.
  const shapeOf = shared(([parts, density]: [Part[], number]) => {
    const compound = new library.StaticCompoundShapeSettings();
    for (const { shape, position, rotation } of parts) {
      const settings = settingsOf(shape);
      if (settings instanceof library.ConvexShapeSettings) settings.mDensity = density;
      compound.AddShapeShapeSettings(new Vec3(...position), new Quat(...rotation), settings, 0);
    }
    const result = compound.Create();
    if (result.HasError()) throw new Error(result.GetError().c_str());
    const shape = result.Get();
    shape.AddRef();
    return shape;
  });

  function start(): Jolt.JoltInterface {
    const [settings, pairs] = [
      new library.JoltSettings(),
      new library.ObjectLayerPairFilterTable(2),
    ];
    const layers = new library.BroadPhaseLayerInterfaceTable(2, 2);
    for (const layer of [STATIC, MOVING]) {
      pairs.EnableCollision(layer, MOVING);
      layers.MapObjectToBroadPhaseLayer(layer, new library.BroadPhaseLayer(layer));
    }
    settings.mObjectLayerPairFilter = pairs;
    settings.mBroadPhaseLayerInterface = layers;
    settings.mObjectVsBroadPhaseLayerFilter = new library.ObjectVsBroadPhaseLayerFilterTable(
      layers,
      2,
      pairs,
      2,
    );
    settings.mMaxWorkerThreads = 0;
    // With its default of 10,240, the falling pyramid would lose contacts.
    settings.mMaxContactConstraints = 20_000;
    return new library.JoltInterface(settings);
  }

  function describe(body: Body, sleep: boolean): Jolt.BodyCreationSettings {
    const settings = new library.BodyCreationSettings(
      shapeOf([body.parts, body.density]),
      new library.RVec3(...body.position),
      new Quat(...body.rotation),
      body.isStatic ? library.EMotionType_Static : library.EMotionType_Dynamic,
      body.isStatic ? STATIC : MOVING,
    );
    settings.mLinearVelocity = new Vec3(...body.velocity);
    settings.mAngularVelocity = new Vec3(...body.spin);
    settings.mFriction = body.friction;
    settings.mRestitution = body.restitution;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mAllowSleeping = sleep;
    if (body.isFast) settings.mMotionQuality = library.EMotionQuality_LinearCast;
    return settings;
  }

  return (scene) => {
    const world = start();
    const system = world.GetPhysicsSystem();
    system.SetGravity(new Vec3(...scene.gravity));
    // This only helps threads.
    const physics = system.GetPhysicsSettings();
    physics.mUseLargeIslandSplitter = false;
    system.SetPhysicsSettings(physics);
    const bodies = scene.bodies.flatMap((body) => {
      const settings = describe(body, scene.sleep);
      const made = system.GetBodyInterface().CreateBody(settings);
      system.GetBodyInterface().AddBody(made.GetID(), library.EActivation_Activate);
      library.destroy(settings);
      return body.isStatic ? [] : [made];
    });
    system.OptimizeBroadPhase();
    const array = new Float32Array(7 * bodies.length);
    function poses(): Float32Array {
      const heap = library.HEAPF32;
      let next = 0;
      for (const body of bodies) {
        const at = library.getPointer(body.GetPosition()) >> 2;
        for (let axis = 0; axis < 3; axis++) array[next++] = heap[at + axis]!;
        const turn = library.getPointer(body.GetRotation()) >> 2;
        for (let axis = 0; axis < 4; axis++) array[next++] = heap[turn + axis]!;
      }
      return array;
    }
    return {
      step: () => world.Step(scene.timestep, 1),
      poses,
      stride: 7,
      offset: 0,
      free: () => library.destroy(world),
    };
  };
};
