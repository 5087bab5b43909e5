import { Body, type BodyOptions, CaromError, POSE_STRIDE, World } from "carom/3d";
import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { shapeFromMesh } from "./shapes.js";

const [matrix, inverse] = [new Matrix4(), new Matrix4()];
const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];

/** Keeps objects of three.js in step with the bodies of one world. */
export class Sync {
  readonly #world: World;
  readonly #bodies = new Map<Object3D, Body>();

  constructor(world: World) {
    if (!(world instanceof World)) {
      throw new CaromError("type", "new Sync", "world", "must be a World from carom/3d");
    }
    this.#world = world;
  }

  /**
   * Adds a body where an object is, and has the object follow it. Unless the options give a shape
   * or colliders, its shape is that of the object's meshes.
   */
  add(object: Object3D, options: BodyOptions = {}): Body {
    checkObject("add", object);
    const shape = options.shape ?? (options.colliders ? undefined : shapeFromMesh(object));
    object.updateWorldMatrix(true, false);
    object.matrixWorld.decompose(position, rotation, scale);
    const body = this.#world.add({ position, rotation, ...options, shape });
    this.#bodies.set(object, body);
    return body;
  }

  /** Has an object follow a body that is already there. */
  attach(object: Object3D, body: Body): void {
    checkObject("attach", object);
    if (!(body instanceof Body) || body.world !== this.#world) {
      throw new CaromError("type", "Sync.attach", "body", "must be a Body of the same world");
    }
    this.#bodies.set(object, body);
  }

  /** Lets go of an object. It and its body stay where they are. */
  detach(object: Object3D): void {
    this.#bodies.delete(object);
  }

  bodyOf(object: Object3D): Body | undefined {
    return this.#bodies.get(object);
  }

  /**
   * Puts each object where its body is to be drawn, whatever its parents. Call it once a frame,
   * after `advance`. An object whose body has been removed is let go of.
   */
  update(): void {
    const poses = this.#world.poses();
    const placed = new Set<Object3D>();
    const place = (object: Object3D, body: Body | undefined) => {
      const { parent } = object;
      // Any ancestor that follows a body must be in its place first.
      if (parent && !placed.has(parent)) {
        placed.add(parent);
        place(parent, this.#bodies.get(parent));
        parent.updateWorldMatrix(false, false);
      }
      if (!body) return;
      if (!body.exists) return this.detach(object);
      object.position.fromArray(poses, POSE_STRIDE * body.index);
      object.quaternion.fromArray(poses, POSE_STRIDE * body.index + 3);
      if (parent && !parent.matrixWorld.equals(matrix.identity())) intoParent(object, parent);
      if (!object.matrixAutoUpdate) object.updateMatrix();
    };
    for (const [object, body] of this.#bodies) place(object, body);
  }
}

/** Turns a pose in the world into one in a parent's axes. */
function intoParent(object: Object3D, parent: Object3D): void {
  object.position.applyMatrix4(inverse.copy(parent.matrixWorld).invert());
  parent.matrixWorld.decompose(position, rotation, scale);
  object.quaternion.premultiply(rotation.invert());
}

function checkObject(name: string, object: Object3D): void {
  if (!object?.isObject3D)
    throw new CaromError("type", `Sync.${name}`, "object", "must be an Object3D");
}
