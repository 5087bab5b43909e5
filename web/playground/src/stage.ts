// What the player needs of either dimension.

import type { Pixel } from "carom/2d";
import type { Input, Overlay } from "./demo.js";

/** What is drawn over the bodies, beside what the world itself can tell. */
export interface Overlays {
  shown: ReadonlySet<Overlay>;
  /** For each of the last steps, oldest first, the ends of the lines that bodies moved along. */
  paths: readonly (readonly number[])[];
}

/** A demo on the screen. */
export interface Stage {
  readonly canvas: HTMLCanvasElement;
  resize(width: number, height: number): void;
  beforeStep(input: Input): void;
  status(cursor: Pixel): string;
  draw(overlays: Overlays, seconds: number): void;
  /** Takes hold of the body under a pixel, if there is one, and gives what moves the hand. */
  grab(pixel: Pixel): ((to: Pixel) => void) | undefined;
  shoot(pixel: Pixel): void;
  /** In 3D it orbits. In 2D it pans. */
  turn(by: Pixel): void;
  pan(by: Pixel): void;
  /** A factor above 1 magnifies. */
  zoom(pixel: Pixel, factor: number): void;
  dispose(): void;
}

/** The name of the joint that a body is dragged by. */
export const HAND = "the hand";

/** The colours of the overlays, and of what has none of its own. */
export const COLORS = {
  sky: "#0d1118",
  fixed: "#46536b",
  kinematic: "#aab8cf",
  character: "#3fd0b9",
  sensor: "#4aa8ff",
  contact: "#ffffff",
  normal: "#ffe066",
  joint: "#5dffb0",
  path: "#7fd6ff",
};

/** Only the latest shots stay, so that a finger held down cannot fill the world. */
export function keepShot<Shot extends { exists: boolean; remove(): void }>(
  shots: Shot[],
  shot: Shot,
): void {
  shots.push(shot);
  for (const old of shots.splice(0, shots.length - 60)) if (old.exists) old.remove();
}
