import * as d2 from "carom/2d";
import * as d3 from "carom/3d";
import type { Demo } from "../../demo.js";
import { around, viewOf } from "../framing.js";

export default async function scene(
  file: File,
  files: File[],
): Promise<Demo> {
  try {
    // `files` has the models and the sprites that the scene names.
    const { world, cameras } = await d3.loadScene(file, { files });
    const [camera] = cameras.values();
    const view = camera && {
      position: camera.position,
      target: camera.target,
    };
    return { world, view: view ?? viewOf(around(world.bodies, 3)) };
  } catch (error) {
    if (!(error instanceof d3.CaromError && error.code === "dimensions"))
      throw error;
  }

  const { world, cameras } = await d2.loadScene(file, { files });
  const [camera] = cameras.values();
  const yDown = camera?.yDown ?? world.gravity.y > 0;
  return {
    world,
    view: { ...(camera?.bounds ?? around(world.bodies, 2)), yDown },
  };
}
