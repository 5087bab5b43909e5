import * as put from "../base/put.js";
import { CommonShape, finish, start } from "./common-shape.js";
import { type Points, points } from "./values.js";

/** A shape as triangles to draw, with no vertex shared. */
export interface Facets {
  /** Nine numbers for each triangle, counter-clockwise from outside. */
  positions: Float32Array;
  /** The same for the normal at each corner. */
  normals: Float32Array;
  /** The piece that each triangle belongs to. */
  pieces: Uint32Array;
}

const { natural, number } = put;
const triples = put.rows<ArrayLike<number>>(put.row(["a", "b", "c"], natural), 3, natural);
const heightRows = put.list(put.list(number));

/** @internal */
export const cellSides: put.Put<put.PairLike | number> = (call, value) =>
  put.pair(call, typeof value === "number" ? [value, value] : value);

/** A shape never changes, and any number of bodies and worlds can share one. It needs no freeing. */
export class Shape extends CommonShape {
  static {
    CommonShape.wrap = (handle) => new Shape(handle);
  }

  private constructor(handle: number) {
    super("Shape", handle);
  }

  /** Its axis is y. */
  static cylinder(halfHeight: number, radius: number): Shape {
    const call = start("cylinder").put("halfHeight", number, halfHeight);
    return finish(call.put("radius", number, radius));
  }

  /** Its tip points to +y. */
  static cone(halfHeight: number, radius: number): Shape {
    return finish(
      start("cone").put("halfHeight", number, halfHeight).put("radius", number, radius),
    );
  }

  /**
   * Triangles with two sides, as triples of indices or a flat index buffer. On a dynamic body a
   * mesh collides as convex pieces that follow it closely.
   */
  static mesh(vertices: Points, triangles: Iterable<ArrayLike<number>> | ArrayLike<number>): Shape {
    const call = start("mesh").put("vertices", points, vertices);
    return finish(call.put("triangles", triples, triangles));
  }

  /**
   * Ground that is solid below: rows along z, of samples along x. The first sample is at the
   * origin, and `cellSize` is one number or `[x, z]`.
   */
  static heightField(
    heights: Iterable<ArrayLike<number>>,
    cellSize: put.PairLike | number = 1,
  ): Shape {
    const call = start("heightField").put("heights", heightRows, heights);
    return finish(call.put("cellSize", cellSides, cellSize));
  }

  /** Triangles to draw it with, in its own axes. A quarter turn of a curve gets `segments` sides. */
  facets(segments = 4): Facets {
    const reply = this.call("facets").put("segments", natural, segments).send();
    const floats = reply.floats();
    const [positions, normals] = [
      floats.slice(0, floats.length / 2),
      floats.slice(floats.length / 2),
    ];
    return { positions, normals, pieces: new Uint32Array(reply.blob().buffer) };
  }
}
