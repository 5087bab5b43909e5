import { Mismatch } from "../base/error.js";
import type { Reply } from "../base/module.js";
import * as put from "../base/put.js";
import type { Put } from "../base/put.js";
import { shape } from "./common-shape.js";
import { vector, type VectorLike } from "./dim.js";
import { type Material, material } from "./material.js";
import type { Shape } from "./shape.js";

/** Tiles cross as numbers: these, and then each kind with its eight flips. */
const PLAIN = ["empty", "solid", "rising", "falling", "oneWay"] as const;
const SYMBOLS = " #/\\-";

/** A plain tile, or one of the map's own kinds by its index, which may be flipped as in Tiled. */
export type Tile = (typeof PLAIN)[number] | KindOfTile;

interface KindOfTile {
  kind: number;
  flipX?: boolean;
  flipY?: boolean;
  flipDiagonal?: boolean;
}

/** A tile of any shape. */
export interface TileKind {
  /** In the map's units, from the bottom left of a cell. */
  shape: Shape;
  /** The character that stands for it in rows of text. */
  symbol?: string;
  material?: Material;
  /** The outward direction of its only solid side. */
  oneWay?: VectorLike;
  /** A whole number, which `tileData` gives back. */
  userData?: number;
}

/** A column and a row, from the top left. */
export type TileCell = readonly [column: number, row: number];

export const tileCell: Put<TileCell> = put.row(["column", "row"], put.natural);

const plain = put.choice(PLAIN);

export const tile: Put<Tile> = (call, value) => {
  if (typeof value !== "object") return plain(call, value);
  put.checkKeys(value, ["kind", "flipX", "flipY", "flipDiagonal"]);
  const { kind, flipX, flipY, flipDiagonal } = value;
  if (kind !== (kind & 0xffff)) throw Mismatch.within("kind", Mismatch.of("an index", kind));
  call.push(PLAIN.length + 8 * kind + (flipX ? 1 : 0) + (flipY ? 2 : 0) + (flipDiagonal ? 4 : 0));
};

export function readTile(reply: Reply): Tile {
  const code = reply.number();
  const bits = code - PLAIN.length;
  const flips = { flipX: !!(bits & 1), flipY: !!(bits & 2), flipDiagonal: !!(bits & 4) };
  return PLAIN[code] ?? { kind: bits >> 3, ...flips };
}

export const tileKinds = put.list<TileKind>(
  put.options<Omit<TileKind, "shape" | "symbol">, Pick<TileKind, "shape" | "symbol">>(
    { material, oneWay: vector, userData: put.natural },
    { shape, symbol: put.name },
  ),
);

export function tileRows(kinds: readonly TileKind[]): Put<Iterable<string | Iterable<Tile>>> {
  const ofSymbol = (symbol: string): Tile => {
    const kind = Array.isArray(kinds) ? kinds.findIndex((own) => own?.symbol === symbol) : -1;
    return kind >= 0 ? { kind } : (PLAIN[SYMBOLS.indexOf(symbol)] ?? "empty");
  };
  const tiles = put.list(tile);
  return put.list((call, row) =>
    tiles(call, typeof row === "string" ? [...row].map(ofSymbol) : row),
  );
}
