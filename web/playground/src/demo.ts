// What a demo gives the playground, and what it is given.

import type * as d2 from "carom/2d";
import type * as d3 from "carom/3d";

/** The keys, or the pad on the screen. */
export interface Input {
  /** From -1 to 1: A and D, and S and W. */
  x: number;
  y: number;
  /** Whether Space is down, and whether it went down since the last step. */
  held: boolean;
  pressed: boolean;
  /** No key has been touched yet, so the demo plays by itself. */
  idle: boolean;
}

/** How to draw a body or a collider. It is given as the `userData` of that. */
export interface Look {
  color?: string;
  opacity?: number;
  /** A colour for each palette index of its ground. */
  palette?: string[];
  /** Art to draw in 2D, in a rectangle of its own axes. */
  art?: { image: CanvasImageSource; x: number; y: number; width: number; height: number };
}

export type Overlay = "contacts" | "joints" | "paths" | "heat";

interface Common<World, Body, Camera> {
  world: World;
  /** The camera keeps this body in view. */
  follow?: Body;
  /** Runs before each step. */
  step?(input: Input, camera: Camera): void;
  /** A line of live figures. The cursor is where the mouse or the last touch is. */
  status?(camera: Camera, cursor: d2.Pixel): string;
  /** The share of real time that it starts at. */
  speed?: number;
  overlays?: Overlay[];
  /** The size of a cell of the heat map. */
  cellSize?: number;
}

export interface Demo2d extends Common<d2.World, d2.Body, d2.Camera> {
  /** The camera starts with all of this in view. */
  view: d2.Bounds<d2.VectorLike> & { yDown?: boolean };
  /** In place of a shot. */
  fire?(point: d2.Vector): void;
}

export interface Demo3d extends Common<d3.World, d3.Body, d3.Camera> {
  view: { position: d3.VectorLike; target: d3.VectorLike };
  /** In place of a shot. */
  fire?(ray: d3.Ray<d3.Vector>): void;
  /** The camera to draw with, in place of the one that the user turns. */
  film?(camera: d3.Camera, seconds: number): d3.Camera;
}

export type Demo = Demo2d | Demo3d;

const STOPS = [
  [124, 104, 238],
  [226, 96, 168],
  [255, 111, 97],
  [255, 190, 77],
] as const;

/** A colour from violet, at 0, to amber, at 1. */
export function tint(share: number): Look {
  const place = Math.min(Math.max(share, 0), 0.999) * (STOPS.length - 1);
  const [from, to] = [STOPS[Math.floor(place)]!, STOPS[Math.floor(place) + 1]!];
  const mixed = from.map((own, index) => Math.round(own + (to[index]! - own) * (place % 1)));
  return { color: `rgb(${mixed.join(",")})` };
}

export const steel: Look = { color: "#aab8cf" };
export const teal: Look = { color: "#3fd0b9" };
export const glass: Look = { color: "#8cc4ff", opacity: 0.07 };

/** The whole numbers below `count`. */
export function times(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** Every cell of a grid with these sides. */
export function grid<const Sides extends number[]>(
  ...sides: Sides
): { [Axis in keyof Sides]: number }[] {
  const extend = (cells: number[][], side: number) =>
    times(side).flatMap((index) => cells.map((cell) => [...cell, index]));
  return sides.reduce(extend, [[]]) as { [Axis in keyof Sides]: number }[];
}

/** Gives numbers between two others, the same on every run. It is Park and Miller's generator. */
export function seeded(seed = 20_260): (low: number, high: number) => number {
  return (low, high) => low + ((high - low) * (seed = (seed * 48_271) % 0x7fffffff)) / 0x7fffffff;
}
