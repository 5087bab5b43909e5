export * from "./common.js";
export type { Lens } from "./camera.js";
export { Boom, FirstPerson, Orbit } from "./camera-rigs.js";
export type { BoomOptions, LookOptions, OrbitOptions } from "./camera-rigs.js";
export { loadHeightMap, loadModel, loadModelNodes, loadVoxels } from "./models.js";
export type { HeightMapOptions, ModelNode, VoxelOptions } from "./models.js";
export type { Facets } from "./shape.js";
