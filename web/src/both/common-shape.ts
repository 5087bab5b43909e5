import type { Call, Reply } from "../base/module.js";
import * as put from "../base/put.js";
import type { Put } from "../base/put.js";
import * as dim from "./dim.js";
import type { Cell, FieldIndex, Inertia, SpinLike, Vector, VectorLike } from "./dim.js";
import { engine } from "./engine.js";
import { Held, make } from "./held.js";
import * as hits from "./hits.js";
import { type Material, material } from "./material.js";
import type { Shape } from "./shape.js";
import * as values from "./values.js";
import type { Bounds, Placement, Points, Ray } from "./values.js";

/** A shape at a place. */
export interface Placed extends Placement {
  shape: Shape;
}

/** A place, and how something moves on from it. */
export interface Motion extends Placement {
  velocity?: VectorLike;
  angularVelocity?: SpinLike;
}

/** Voxels, each with the palette index to give it, or `null` to empty it. */
export type VoxelEdits = Iterable<readonly [cell: VectorLike, index: number | null]>;
/** Samples of a height field, each with its new height. */
export type HeightEdits = Iterable<readonly [sample: FieldIndex, height: number]>;
/** Cells of a height field, each with its palette index, or `null` for a hole. */
export type CellEdits = Iterable<readonly [cell: FieldIndex, index: number | null]>;

const { number } = put;
const { vector } = dim;
const { placement, placementFields } = values;

export const shape = Held.put<Shape>("Shape");
const motionFields = {
  ...placementFields,
  velocity: values.maybeVector,
  angularVelocity: put.maybe(dim.spin),
};
const motion = put.record<Motion>(motionFields);
export const moving = put.record<Placed & Motion>({ shape, ...motionFields });
const parts = put.list(put.record<Placed>({ shape, ...placementFields }));

const index = put.maybe(put.byte);
export const voxelEdits: Put<VoxelEdits> = put.list(put.tuple("[cell, index]", dim.cell, index));
export const cellEdits: Put<CellEdits> = put.list(
  put.tuple("[cell, index]", dim.fieldIndex, index),
);
export const heightEdits: Put<HeightEdits> = put.list(
  put.tuple("[sample, height]", dim.fieldIndex, number),
);

const filled = put.tuple("[cell, index]", dim.cell, put.byte);
const voxels = put.list<VectorLike | readonly [VectorLike, number]>((call, value) => {
  if (Array.isArray(value) && typeof value[0] === "object") return filled(call, value as never);
  dim.cell(call, value as VectorLike);
  call.push(0);
});

const palette: Put<Record<number, Material>> = (call, value) => {
  if (!put.isObject(value)) put.checkKeys(value, []);
  const entries = Object.entries(value);
  call.push(entries.length);
  for (const [key, own] of entries) {
    put.at(call, key, put.byte, Number(key));
    put.at(call, Number(key), material, own);
  }
};

/** A number stands for the same along every axis. */
export const size: Put<VectorLike | number> = (call, value) =>
  vector(call, typeof value === "number" ? Array(dim.DIM).fill(value) : value);

/** By the address of each in WebAssembly, so that one shape is one object. */
const known = new Map<number, WeakRef<Shape>>();
const forgotten = new FinalizationRegistry((identity: number) => {
  if (!known.get(identity)?.deref()) known.delete(identity);
});

/** What the shapes of both dimensions have. */
export abstract class CommonShape extends Held {
  /** Set by `Shape`, which cannot be imported here since it extends this. @internal */
  protected static wrap: (handle: number) => Shape;

  /** @internal */
  static known(identity: number): Shape | undefined {
    return known.get(identity)?.deref();
  }

  /** @internal */
  static read(reply: Reply): Shape {
    const [identity, handle] = [reply.number(), reply.number()];
    let own = CommonShape.known(identity);
    if (own) {
      engine.release(handle);
    } else {
      known.set(identity, new WeakRef((own = CommonShape.wrap(handle))));
      forgotten.register(own, identity);
    }
    return own;
  }

  /** A disc or a sphere. */
  static ball(radius: number): Shape {
    return finish(start("ball").put("radius", number, radius));
  }

  /** A box, by half of each side. */
  static cuboid(halfExtents: VectorLike | number): Shape {
    return finish(start("cuboid").put("halfExtents", size, halfExtents));
  }

  /** All that is within `radius` of the segment from `a` to `b`. */
  static capsule(a: VectorLike, b: VectorLike, radius: number): Shape {
    const call = start("capsule").put("a", vector, a).put("b", vector, b);
    return finish(call.put("radius", number, radius));
  }

  static segment(a: VectorLike, b: VectorLike): Shape {
    return finish(start("segment").put("a", vector, a).put("b", vector, b));
  }

  /** The convex hull of points in any order. */
  static convex(points: Points): Shape {
    return finish(start("convex").put("points", values.points, points));
  }

  /** All that lies behind a plane through the origin. */
  static halfSpace(normal: VectorLike): Shape {
    return finish(start("halfSpace").put("normal", vector, normal));
  }

  /** Several shapes as one. */
  static compound(placed: Iterable<Placed>): Shape {
    return finish(start("compound").put("parts", parts, placed));
  }

  /**
   * Solid boxes in a grid. The cell `c` spans from `c` to `c + 1` times `cellSize`. Each is given
   * alone, or as `[cell, index]` with a palette index from 0 to 255.
   */
  static voxels(
    cells: Iterable<VectorLike | readonly [cell: VectorLike, index: number]>,
    cellSize: VectorLike | number = 1,
  ): Shape {
    return finish(start("voxels").put("cells", voxels, cells).put("cellSize", size, cellSize));
  }

  /** The same, grown outward by `radius`. */
  rounded(radius: number): Shape {
    return finish(this.call("rounded").put("radius", number, radius));
  }

  /** The same, stretched along its axes. A negative factor mirrors it. */
  scaled(scale: VectorLike | number): Shape {
    return finish(this.call("scaled").put("scale", size, scale));
  }

  /** Its convex hull, with at most this many corners. */
  convexHull(maxVertices = 64): Shape {
    return finish(this.call("convexHull").put("maxVertices", put.natural, maxVertices));
  }

  /** The convex pieces that it collides as on a dynamic body. */
  solid(): Shape {
    return finish(this.call("solid"));
  }

  /** False for a half-space. */
  get isBounded(): boolean {
    return this.call("isBounded").send().boolean();
  }

  /** The box around it. That of a height field is around its surface. */
  bounds(at: Placement = {}): Bounds {
    return values.readBounds(this.call("bounds").put("at", placement, at).send());
  }

  massProperties(density = 1): { mass: number; center: Vector; inertia: Inertia } {
    const reply = this.call("massProperties").put("density", number, density).send();
    return { mass: reply.number(), center: dim.readVector(reply), inertia: dim.readInertia(reply) };
  }

  /** Where a ray first meets it, when it lies `at` a place. */
  castRay(ray: Ray, at: Placement = {}, maxDistance?: number): hits.Hit | null {
    const call = this.call("castRay").put("at", placement, at).put("ray", values.ray, ray);
    return call.put("maxDistance", put.maybe(number), maxDistance).send().maybe(hits.readHit);
  }

  /** The point of its surface that is nearest to another. */
  projectPoint(point: VectorLike, at: Placement = {}): hits.Hit | null {
    const call = this.call("projectPoint").put("at", placement, at);
    return call.put("point", vector, point).send().maybe(hits.readHit);
  }

  /** How far it is from another shape. Two half-spaces have no distance. */
  distance(other: Placed, at: Placement = {}): hits.Separation | null {
    const call = this.call("distance").put("at", placement, at);
    return call.put("other", moving, other).send().maybe(hits.readSeparation);
  }

  overlaps(other: Placed, at: Placement = {}): boolean {
    const call = this.call("overlaps").put("at", placement, at);
    return call.put("other", moving, other).send().boolean();
  }

  /** Where it first touches another shape, as both move and turn for up to `maxTime` seconds. */
  sweep(other: Placed & Motion, at: Motion, maxTime = 1): hits.SweepHit | null {
    const call = this.call("sweep").put("at", motion, at).put("other", moving, other);
    return call.put("maxTime", number, maxTime).send().maybe(hits.readSweepHit);
  }

  /** The y of a height field's surface over or under a point, in its own axes. */
  heightAt(point: VectorLike): number | null {
    return this.call("heightAt").put("point", vector, point).send().maybe(values.readNumber);
  }

  /** A sample of a height field. */
  height(sample: FieldIndex): number | null {
    return this.call("height")
      .put("sample", dim.fieldIndex, sample)
      .send()
      .maybe(values.readNumber);
  }

  /** The cell of a height field that the `piece` of a hit or an event names. */
  fieldCellOf(piece: number): FieldIndex | null {
    return this.#ofPiece("fieldCellOf", piece).maybe(dim.readFieldIndex);
  }

  /** The palette index of a voxel, if it is filled. */
  voxel(cell: VectorLike): number | null {
    return this.call("voxel").put("cell", dim.cell, cell).send().maybe(values.readNumber);
  }

  /** The voxel that the `piece` of a hit or an event names. */
  voxelOf(piece: number): Cell | null {
    return this.#ofPiece("voxelOf", piece).maybe(values.readCell);
  }

  /** The voxel at a point in its own axes. */
  voxelAt(point: VectorLike): Cell | null {
    return this.call("voxelAt").put("point", vector, point).send().maybe(values.readCell);
  }

  /** The palette index of a piece of a height field or of voxels. */
  paletteIndex(piece: number): number | null {
    return this.#ofPiece("paletteIndex", piece).maybe(values.readNumber);
  }

  /** The same ground, with a material for some palette indices: `{ 1: { friction: 0.02 } }`. */
  withPalette(materials: Record<number, Material>): Shape {
    return finish(this.call("withPalette").put("materials", palette, materials));
  }

  withHeights(heights: HeightEdits): Shape {
    return finish(this.call("withHeights").put("heights", heightEdits, heights));
  }

  withFieldCells(cells: CellEdits): Shape {
    return finish(this.call("withFieldCells").put("cells", cellEdits, cells));
  }

  /** The same height field, solid this far under its lowest sample. */
  withFieldDepth(depth: number): Shape {
    return finish(this.call("withFieldDepth").put("depth", number, depth));
  }

  withVoxels(cells: VoxelEdits): Shape {
    return finish(this.call("withVoxels").put("cells", voxelEdits, cells));
  }

  #ofPiece(verb: string, piece: number): Reply {
    return this.call(verb).put("piece", put.natural, piece).send();
  }
}

/** Starts a call that makes a kind of shape. */
export function start(kind: string): Call {
  return make("Shape", kind).word(kind);
}

export function finish(call: Call): Shape {
  return CommonShape.read(call.send());
}
