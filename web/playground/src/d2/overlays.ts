// What is drawn under and over the bodies of a 2D world.

import type { Camera, World } from "carom/2d";
import { heat, heatMap } from "../looks.js";
import { COLORS, HAND, type Overlays } from "../stage.js";

type Context = CanvasRenderingContext2D;

export function drawGrid(context: Context, camera: Camera): void {
  const [{ min, max }, pitch] = [camera.bounds, 2 ** Math.ceil(Math.log2(44 / camera.zoom))];
  const lines: number[] = [];
  // Counted, since far from the origin a sum may not grow.
  for (let line = 0; line <= Math.min((max.x - min.x + max.y - min.y) / pitch, 400); line++) {
    const [x, y] = [min.x, min.y].map((own) => pitch * (Math.ceil(own / pitch) + line)) as [
      number,
      number,
    ];
    lines.push(x, min.y, x, max.y, min.x, y, max.x, y);
  }
  stroke(context, lines, "#161d29", 1 / camera.zoom);
}

export function drawHeat(
  context: Context,
  world: World,
  camera: Camera,
  wanted = world.unitsPerMeter,
): void {
  const { min, max } = camera.bounds;
  const { cells, cellSize } = heatMap(world, { min: [min.x, min.y], max: [max.x, max.y] }, wanted);
  const most = cells.reduce((own, { colliders }) => Math.max(own, colliders), 0);
  for (const { cell, colliders } of cells) {
    const { hue, share } = heat(colliders, most);
    context.fillStyle = `hsl(${hue} 85% 52% / ${0.25 + 0.5 * share})`;
    context.fillRect(cell[0] * cellSize, cell[1] * cellSize, 0.95 * cellSize, 0.95 * cellSize);
  }
}

export function drawOverlays(
  context: Context,
  world: World,
  camera: Camera,
  { shown, paths }: Overlays,
): void {
  const pixel = 1 / camera.zoom;
  paths.forEach((lines, index) => {
    context.globalAlpha = (0.8 * (index + 1)) / paths.length;
    stroke(context, lines, COLORS.path, pixel);
  });
  context.globalAlpha = 1;
  if (shown.has("joints")) stroke(context, world.lines(["joint"]), COLORS.joint, 1.5 * pixel);
  if (shown.has("contacts")) {
    stroke(context, world.lines(["normal"]), COLORS.normal, pixel);
    stroke(context, world.lines(["contact"]), COLORS.contact, pixel);
  }
  const ends = world.findJoint(HAND)?.anchors.flatMap(({ x, y }) => [x, y]);
  if (ends) stroke(context, ends, COLORS.contact, 2 * pixel);
}

/** A line with no length is a dot. */
function stroke(context: Context, ends: ArrayLike<number>, color: string, width: number): void {
  const [lines, dots] = [new Path2D(), new Path2D()];
  for (let at = 0; at < ends.length; at += 4) {
    const [x, y, toX, toY] = [ends[at]!, ends[at + 1]!, ends[at + 2]!, ends[at + 3]!];
    if (x === toX && y === toY) {
      dots.rect(x - 1.5 * width, y - 1.5 * width, 3 * width, 3 * width);
    } else {
      lines.moveTo(x, y);
      lines.lineTo(toX, toY);
    }
  }
  context.strokeStyle = context.fillStyle = color;
  context.lineWidth = width;
  context.stroke(lines);
  context.fill(dots);
}
