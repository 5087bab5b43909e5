import type * as Carom from "carom/3d";
import type { Engine } from "../engine.js";

/** The set-up is the address of a build of `3d.js`. A body's index is its place in the file. */
export const carom: Engine = async (address) => {
  const { loadScene, POSE_STRIDE }: typeof Carom = await import(address);
  return async (scene) => {
    const { world } = await loadScene(scene.text);
    return {
      step: () => world.step(),
      poses: () => world.poses(),
      stride: POSE_STRIDE,
      offset: 0,
      hasStatics: true,
      free: () => world.free(),
    };
  };
};
