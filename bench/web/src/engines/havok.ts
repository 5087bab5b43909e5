import type { HavokPhysicsWithBindings, HP_ShapeId } from "@babylonjs/havok";
import { type Engine, packaged } from "../engine.js";
import { type Body, corners, type Shape, shared } from "../scene.js";

type Built = Pick<Body, "parts" | "density" | "friction" | "restitution">;

export const havok: Engine = async () => {
  const { default: load } = await import(packaged("@babylonjs/havok/lib/esm/HavokPhysics_es.js"));
  const library: HavokPhysicsWithBindings = await load();

  function stored(numbers: Float32Array | Int32Array): number {
    // oxlint-disable-next-line no-underscore-dangle
    const address = library._malloc(numbers.byteLength);
    library.HEAPU8.set(new Uint8Array(numbers.buffer), address);
    return address;
  }

  function convexOrMesh(shape: Shape): HP_ShapeId {
    switch (shape.type) {
      case "ball":
        return library.HP_Shape_CreateSphere([0, 0, 0], shape.radius)[1];
      case "box": {
        const [x, y, z] = shape.half_extents;
        return library.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], [2 * x, 2 * y, 2 * z])[1];
      }
      case "capsule":
        return library.HP_Shape_CreateCapsule(shape.a, shape.b, shape.radius)[1];
      case "cylinder":
        return library.HP_Shape_CreateCylinder(
          [0, -shape.half_height, 0],
          [0, shape.half_height, 0],
          shape.radius,
        )[1];
      case "mesh": {
        const vertices = stored(new Float32Array(shape.vertices.flat()));
        const triangles = stored(new Int32Array(shape.triangles.flat()));
        return library.HP_Shape_CreateMesh(
          vertices,
          shape.vertices.length,
          triangles,
          shape.triangles.length,
        )[1];
      }
      default: {
        const points = corners(shape);
        return library.HP_Shape_CreateConvexHull(
          stored(new Float32Array(points.flat())),
          points.length,
        )[1];
      }
    }
  }

  const shapeOf = shared(({ parts, density, friction, restitution }: Built) => {
    const { GEOMETRIC_MEAN, MAXIMUM } = library.MaterialCombine;
    const children = parts.map(({ shape }) => {
      const child = convexOrMesh(shape);
      library.HP_Shape_SetMaterial(child, [
        friction,
        friction,
        restitution,
        GEOMETRIC_MEAN,
        MAXIMUM,
      ]);
      library.HP_Shape_SetDensity(child, density);
      return child;
    });
    const isPlain =
      parts.length === 1 && `${parts[0]!.position},${parts[0]!.rotation}` === "0,0,0,0,0,0,1";
    if (isPlain) return children[0]!;
    const [, container] = library.HP_Shape_CreateContainer();
    parts.forEach(({ position, rotation }, index) =>
      library.HP_Shape_AddChild(container, children[index]!, [position, rotation, [1, 1, 1]]),
    );
    return container;
  });

  return (scene) => {
    const [, world] = library.HP_World_Create();
    library.HP_World_SetGravity(world, scene.gravity);
    library.HP_World_SetIdealStepTime(world, scene.timestep);
    // Its default of 200 m/s would slow the downpour. This is Jolt's.
    library.HP_World_SetSpeedLimit(world, 500, library.HP_World_GetSpeedLimit(world)[2]);
    const all = scene.bodies.map(({ parts, density, friction, restitution, ...body }) => {
      const [[, made], shape] = [
        library.HP_Body_Create(),
        shapeOf({ parts, density, friction, restitution }),
      ];
      library.HP_Body_SetShape(made, shape);
      library.HP_Body_SetMotionType(made, library.MotionType[body.isStatic ? "STATIC" : "DYNAMIC"]);
      library.HP_Body_SetQTransform(made, [body.position, body.rotation]);
      library.HP_World_AddBody(world, made, false);
      if (body.isStatic) return made;
      library.HP_Body_SetMassProperties(made, library.HP_Shape_BuildMassProperties(shape)[1]);
      library.HP_Body_SetLinearDamping(made, 0);
      library.HP_Body_SetAngularDamping(made, 0);
      library.HP_Body_SetLinearVelocity(made, body.velocity);
      library.HP_Body_SetAngularVelocity(made, body.spin);
      if (!scene.sleep)
        library.HP_Body_SetActivationControl(made, library.ActivationControl.ALWAYS_ACTIVE);
      return made;
    });
    const moving = all.filter((_, index) => !scene.bodies[index]!.isStatic);
    const offsets = moving.map((body) => library.HP_Body_GetWorldTransformOffset(body)[1]);
    // It keeps a matrix for each body in one buffer, which is how Babylon.js reads them.
    const array = new Float32Array(16 * moving.length);
    function poses(): Float32Array {
      const [buffer, heap] = [Number(library.HP_World_GetBodyBuffer(world)[1]), library.HEAPF32];
      let next = 0;
      for (const offset of offsets) {
        const at = (buffer + offset) >> 2;
        for (let index = 0; index < 16; index++) array[next++] = heap[at + index]!;
      }
      return array;
    }
    function free(): void {
      for (const body of all) {
        library.HP_World_RemoveBody(world, body);
        library.HP_Body_Release(body);
      }
      library.HP_World_Release(world);
    }
    return {
      step: () => library.HP_World_Step(world, scene.timestep),
      poses,
      stride: 16,
      offset: 12,
      free,
    };
  };
};
