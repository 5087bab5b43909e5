import type { Reply } from "../base/module.js";
import * as put from "../base/put.js";
import { CommonShape, finish, size, start } from "./common-shape.js";
import { readVector, type Vector, vector, type VectorLike } from "./dim.js";
import * as tiles from "./tiles.js";
import type { Tile, TileCell, TileKind } from "./tiles.js";
import { type Points, points, readNumber } from "./values.js";

/** A convex polygon to draw. One with two corners is a line. */
export interface Facet {
  corners: Vector[];
  piece: number;
}

const readCell = (reply: Reply): TileCell => [reply.number(), reply.number()];

/** A shape never changes, and any number of bodies and worlds can share one. It needs no freeing. */
export class Shape extends CommonShape {
  static {
    CommonShape.wrap = (handle) => new Shape(handle);
  }

  private constructor(handle: number) {
    super("Shape", handle);
  }

  /** A chain of segments, with two sides and no inside. */
  static polyline(corners: Points, options: { closed?: boolean } = {}): Shape {
    const closed = put.record<typeof options>({ closed: put.withDefault(put.boolean, false) });
    return finish(start("polyline").put("", closed, options).put("points", points, corners));
  }

  /** Ground that is solid below, through samples along x. The first is at the origin. */
  static heightField(heights: Iterable<number>, cellSize = 1): Shape {
    const call = start("heightField").put("heights", put.list(put.number), heights);
    return finish(call.put("cellSize", put.number, cellSize));
  }

  /**
   * A tile map, top row first, with its origin at the bottom left. In a row of text, `#` is solid,
   * `/` and `\` are slopes, `-` is a one-way platform, and any other is a kind's symbol or empty.
   */
  static tiles(
    rows: Iterable<string | Iterable<Tile>>,
    tileSize: VectorLike | number = 1,
    kinds: readonly TileKind[] = [],
  ): Shape {
    const call = start("tiles").put("rows", tiles.tileRows(kinds), rows);
    return finish(call.put("tileSize", size, tileSize).put("kinds", tiles.tileKinds, kinds));
  }

  /** The columns and rows of a tile map. */
  get tileCounts(): TileCell | null {
    return this.call("tileCounts").send().maybe(readCell);
  }

  tile(cell: TileCell): Tile | null {
    return this.call("tile").put("cell", tiles.tileCell, cell).send().maybe(tiles.readTile);
  }

  /** The `userData` of the kind of tile in a cell. In a level it is the editor's number for it. */
  tileData(cell: TileCell): number | null {
    return this.call("tileData").put("cell", tiles.tileCell, cell).send().maybe(readNumber);
  }

  /** The cell of a tile map that the `piece` of a hit or an event names. */
  cellOf(piece: number): TileCell | null {
    return this.call("cellOf").put("piece", put.natural, piece).send().maybe(readCell);
  }

  /** The cell of a tile map at a point in its own axes. */
  cellAt(point: VectorLike): TileCell | null {
    return this.call("cellAt").put("point", vector, point).send().maybe(readCell);
  }

  withTile(cell: TileCell, tile: Tile): Shape {
    const call = this.call("withTile").put("cell", tiles.tileCell, cell);
    return finish(call.put("tile", tiles.tile, tile));
  }

  /** Polygons to draw it with, in its own axes. A quarter turn of a curve gets `segments` sides. */
  facets(segments = 6): Facet[] {
    const reply = this.call("facets").put("segments", put.natural, segments).send();
    const facets: Facet[] = [];
    while (reply.boolean()) facets.push({ piece: reply.number(), corners: reply.list(readVector) });
    return facets;
  }
}
