import { CommonCollider } from "./common-collider.js";
import * as tiles from "./tiles.js";

/** A shape on a body, with its material and its layers. */
export class Collider extends CommonCollider {
  /** Changes one tile of its map. */
  setTile(cell: tiles.TileCell, tile: tiles.Tile): void {
    this.change("setTile").put("cell", tiles.tileCell, cell).put("tile", tiles.tile, tile).send();
  }
}
