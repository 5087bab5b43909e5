export { cameraFromThree, cameraToThree } from "./cameras.js";
export { geometryFromShape, shapeFromMesh } from "./shapes.js";
export { Sync } from "./sync.js";
