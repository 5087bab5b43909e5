import * as put from "../base/put.js";
import type { Layers } from "../base/put.js";
import type { Body } from "./body.js";
import * as shapes from "./common-shape.js";
import * as dim from "./dim.js";
import type { Rotation, Vector, VectorLike } from "./dim.js";
import { type Material, materialFields } from "./material.js";
import { Member } from "./member.js";
import type { Shape } from "./shape.js";
import { type Bounds, type Gravity, gravity, type Placement, readBounds } from "./values.js";

const DETAILS = ["exact", "sphere", "box"] as const;

/** What a collider collides as: its shape, or a volume around that. */
export type Detail = (typeof DETAILS)[number];

export interface Water {
  /** A body floats if it is less dense than this. */
  density: number;
  /** How fast it slows a body, and its spin. */
  drag?: number;
  angularDrag?: number;
  current?: VectorLike;
}

/** All of a collider but its shape and its place. */
export interface ColliderSettings extends Material {
  /** Mass for each unit of area or volume. The default is 1. */
  density?: number;
  /** The layers that it is on. The default is 1. */
  layers?: Layers;
  /** The layers that it meets. The default is all. Two colliders must each meet the other. */
  mask?: Layers;
  /** It raises `enter` and `exit`, and pushes nothing. */
  sensor?: boolean;
  detail?: Detail;
  /** Only the side that faces this way, in its own axes, stops anything. */
  oneWay?: VectorLike;
  /** Makes it a sensor that is full of water. */
  water?: Water | null;
  /** Makes it a sensor with a gravity of its own inside. */
  gravityField?: Gravity | null;
  /** Makes it a sensor that is a floor seen from above, and carries characters along. */
  carries?: boolean;
  /** Other materials for some of its triangles, segments, tiles or parts. */
  pieceMaterials?: Iterable<Material & { pieces: Iterable<number> }>;
}

/** A shape on a body. Its place is in the body's axes. */
export interface ColliderOptions extends ColliderSettings, Placement {
  shape: Shape;
  name?: string;
  userData?: unknown;
}

const { boolean, number } = put;
const { vector } = dim;

export const detail = put.choice(DETAILS);

export const settingsFields: put.Fields<ColliderSettings> = {
  ...materialFields,
  density: number,
  layers: put.layers,
  mask: put.layers,
  sensor: boolean,
  detail,
  oneWay: vector,
  water: put.maybe(
    put.options<Omit<Water, "density">, Pick<Water, "density">>(
      { drag: number, angularDrag: number, current: vector },
      { density: number },
    ),
  ),
  gravityField: put.maybe(gravity),
  carries: boolean,
  pieceMaterials: put.list(
    put.options<Material, { pieces: Iterable<number> }>(materialFields, {
      pieces: put.list(put.natural),
    }),
  ),
};

const placedFields: put.Fields<ColliderSettings & Placement> = {
  position: vector,
  rotation: dim.rotation,
  ...settingsFields,
};
const changes = put.options(placedFields);

export const colliderOptions: put.Put<ColliderOptions> = put.options<
  ColliderSettings & Placement,
  Pick<ColliderOptions, "shape" | "name" | "userData">
>(placedFields, { shape: shapes.shape, name: put.name, userData: put.kept });

/** What the colliders of both dimensions have. */
export abstract class CommonCollider extends Member {
  get body(): Body {
    return this.world.members.bodies.read(this.get("body"));
  }

  /** An edit to its ground gives it a new shape. A character's feet stay put when this is set. */
  get shape(): Shape {
    const known = shapes.CommonShape.known(this.get("identity").number());
    return known ?? shapes.CommonShape.read(this.get("shape"));
  }

  set shape(shape: Shape) {
    this.change("shape").put("shape", shapes.shape, shape).send();
  }

  /** In its body's axes. */
  get position(): Readonly<Vector> {
    return dim.readVector(this.get("position"));
  }

  /** In its body's axes. */
  get rotation(): Readonly<Rotation> {
    return dim.readRotation(this.get("rotation"));
  }

  get bounds(): Bounds {
    return readBounds(this.get("bounds"));
  }

  get sensor(): boolean {
    return this.get("sensor").boolean();
  }

  get layers(): bigint {
    return this.get("layers").bits();
  }

  get mask(): bigint {
    return this.get("mask").bits();
  }

  get density(): number {
    return this.get("density").number();
  }

  get friction(): number {
    return this.get("friction").number();
  }

  get restitution(): number {
    return this.get("restitution").number();
  }

  /** Changes the options that are given, and keeps the rest. */
  set(options: ColliderSettings & Placement): void {
    this.change("set").put("", changes, options).send();
  }

  /** A point of the world in the axes of its shape. */
  toLocal(point: VectorLike): Vector {
    return dim.readVector(this.ask("toLocal").put("point", vector, point).send());
  }

  /** Raises or lowers samples of its height field. */
  setHeights(heights: shapes.HeightEdits): void {
    this.change("setHeights").put("heights", shapes.heightEdits, heights).send();
  }

  /** Makes holes in its height field, or gives cells a palette index. */
  setFieldCells(cells: shapes.CellEdits): void {
    this.change("setFieldCells").put("cells", shapes.cellEdits, cells).send();
  }

  /** Fills or empties some of its voxels. One call for many is the fastest. */
  setVoxels(cells: shapes.VoxelEdits): void {
    this.change("setVoxels").put("cells", shapes.voxelEdits, cells).send();
  }
}
