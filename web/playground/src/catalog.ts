// The demos, each with its source.

import type { Demo } from "./demo.js";

/** Something to play: a demo, or files that were dropped. */
export interface Entry {
  /** The path of its source under `demos`, with no extension. That of a demo is its address too. */
  path: string;
  title: string;
  hint: string;
  /** It takes the keys, so a touch screen needs the pad. */
  keys?: boolean;
  /** What a shot does, if not shoot. */
  verb?: string;
  make(): Promise<Demo>;
}

const makers = import.meta.glob<() => Demo>("./demos/{2d,3d}/*.ts", { import: "default" });
const sources = import.meta.glob<string>("./demos/**/*.ts", {
  import: "default",
  query: "?raw",
  eager: true,
});

export const sourceOf = ({ path }: Entry): string => sources[`./demos/${path}.ts`]!;

function demo(path: string, title: string, hint: string, more?: Partial<Entry>): Entry {
  return {
    path,
    title,
    hint,
    ...more,
    make: async () => (await makers[`./demos/${path}.ts`]!())(),
  };
}

const keys = true;

// prettier-ignore
export const DEMOS: Entry[] = [
  demo("3d/wrecking-ball", "Wrecking ball", "Two tonnes on links of 2 kg. A and D turn the crane.", { keys }),
  demo("3d/bullets", "Bullets", "Shots at up to 300 m/s, between walls and blades 2 cm thick. No flag is set."),
  demo("3d/pyramid", "Pyramid", "204 boxes. Drag one out, or shoot them down."),
  demo("3d/tabletop", "Tabletop", "Blocks, dice, chips and billiards at their real size, with default settings."),
  demo("3d/ragdolls", "Ragdolls", "Drag one by a limb. Hold Space, and they strike a pose.", { keys }),
  demo("3d/car", "Car", "W, A, S and D drive. Space puts it back on its wheels.", { keys }),
  demo("3d/terrain", "Terrain", "A height field with a frozen lake. W, A, S and D drive.", { keys }),
  demo("3d/dig", "Dig", "A hill of voxels. A bite wakes only what lies near it.", { verb: "Dig" }),
  demo("3d/planet", "Planet", "Characters walk all the way round, under two moons.", { verb: "Blast" }),
  demo("3d/bounce-meshes", "Meshes", "Rings and knots from three.js collide by their own surface."),
  demo("3d/linear", "Newton's cradle", "Momentum is handed down the row, one impact at a time."),
  demo("3d/pong", "Pong", "The ball gains a tenth with each return. W, A, S and D take a paddle.", { keys }),
  demo("3d/picking", "Picking", "Point at the stretched, turning shapes. Every hit is listed, nearest first."),
  demo("3d/cameras", "Cameras", "W, A, S and D walk, and Space jumps. The boom keeps the camera out of walls.", { keys }),
  demo("2d/platformer", "Platformer", "A and D run, and Space jumps. W and S climb, swim and drop.", { keys }),
  demo("2d/scooter", "Scooter", "W and S drive and brake, and A and D lean. Space rights it.", { keys }),
  demo("2d/shots", "Shots", "Balls at 400 m/s, in a cage whose walls have no thickness at all."),
  demo("2d/smash", "Smash", "A heavy box meets a wall of 1,200 at 40 m/s."),
  demo("2d/tumbler", "Tumbler", "900 boxes in a turning drum."),
  demo("2d/bridge", "Bridge", "Hinges that break, and water below. Drag the anvil onto it."),
  demo("2d/heatmap", "Heat map", "How crowded each cell of the broad phase is."),
];
