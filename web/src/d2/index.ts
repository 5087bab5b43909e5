export * from "./common.js";
export { Follow, type FollowOptions } from "./follow.js";
export { loadLevel } from "./level.js";
export type { Layer, Level, LevelObject, LevelOptions, Room } from "./level.js";
export type { Facet } from "./shape.js";
export { loadSprites } from "./sprites.js";
export type {
  SpriteAnimation,
  SpriteFrame,
  SpriteImage,
  SpriteOptions,
  Sprites,
} from "./sprites.js";
export type { Tile, TileCell, TileKind } from "./tiles.js";
