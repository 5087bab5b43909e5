// Draws the bodies of a 3D world, with one instanced mesh for each shape and opacity.

import { type Body, type Collider, POSE_STRIDE, type Shape, type World } from "carom/3d";
import { Color, Group, Matrix4, Quaternion, Vector3 } from "three";
import { lookOf } from "../looks.js";
import { Batch } from "./batch.js";

interface Part {
  collider: Collider;
  shape: Shape;
  look: ReturnType<typeof lookOf>;
  color: Color;
  local: Matrix4;
  isStatic: boolean;
}

const [pose, placed] = [new Matrix4(), new Matrix4()];
const [position, rotation, unit] = [new Vector3(), new Quaternion(), new Vector3(1, 1, 1)];

function partOf(collider: Collider): Part {
  const [{ x, y, z, w }, look] = [collider.rotation, lookOf(collider)];
  const local = new Matrix4().compose(
    new Vector3().copy(collider.position),
    new Quaternion(x, y, z, w),
    unit,
  );
  const isStatic = collider.body.kind === "static";
  return { collider, shape: collider.shape, look, color: new Color(look.color), local, isStatic };
}

export class Bodies extends Group {
  readonly #size: number;
  readonly #batches = new Map<Shape, Batch[]>();
  readonly #parts = new WeakMap<Body, { userData: unknown; parts: Part[] }>();

  /** The `size` of the demo gives that of the squares on its floor. */
  constructor(size: number) {
    super();
    this.#size = size;
  }

  update(world: World): void {
    const poses = world.poses();
    for (const body of world.bodies) {
      position.fromArray(poses, POSE_STRIDE * body.index);
      pose.compose(position, rotation.fromArray(poses, POSE_STRIDE * body.index + 3), unit);
      for (const part of this.#partsOf(body)) {
        if (part.look.opacity > 0)
          this.#batchOf(part).place(placed.multiplyMatrices(pose, part.local), part.color);
      }
    }
    for (const [shape, batches] of this.#batches) {
      if (batches.filter((batch) => batch.finish() > 0).length > 0) continue;
      batches.forEach((batch) => batch.dispose());
      this.#batches.delete(shape);
    }
  }

  override dispose(): void {
    for (const batch of [...this.#batches.values()].flat()) batch.dispose();
  }

  /** They are made again when a demo changes a body's look, or edits the ground. */
  #partsOf(body: Body): Part[] {
    const known = this.#parts.get(body);
    const isCurrent = ({ isStatic, collider, shape }: Part) =>
      !isStatic || collider.shape === shape;
    if (known && known.userData === body.userData && known.parts.every(isCurrent))
      return known.parts;
    const parts = body.colliders.map(partOf);
    this.#parts.set(body, { userData: body.userData, parts });
    return parts;
  }

  #batchOf({ shape, look }: Part): Batch {
    if (!this.#batches.has(shape)) this.#batches.set(shape, []);
    const batches = this.#batches.get(shape)!;
    const known = batches.find(({ opacity }) => opacity === look.opacity);
    if (!known) batches.push(new Batch(this, shape, look, this.#size));
    return known ?? batches.at(-1)!;
  }
}
