// Draws the bodies of a 2D world.

import { type Body, type Camera, POSE_STRIDE, type Shape, type World } from "carom/2d";
import { lookOf } from "../looks.js";
import { COLORS } from "../stage.js";

/** A shape's polygons, its lines, and the spoke that shows a disc turning. */
interface Outline {
  solid: Path2D;
  lines?: Path2D;
  spoke?: Path2D;
}

interface Part {
  outline: Outline;
  look: ReturnType<typeof lookOf>;
  place: [x: number, y: number, angle: number];
  isStatic: boolean;
}

function outlineOf(shape: Shape): Outline {
  const [outline, facets]: [Outline, ReturnType<Shape["facets"]>] = [
    { solid: new Path2D() },
    shape.facets(8),
  ];
  for (const { corners } of facets) {
    const path = corners.length > 2 ? outline.solid : (outline.lines ??= new Path2D());
    corners.forEach(({ x, y }, index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
    path.closePath();
  }
  const radii = facets.length === 1 ? facets[0]!.corners.map(({ x, y }) => Math.hypot(x, y)) : [];
  if (radii.length > 16 && Math.max(...radii) < 1.01 * Math.min(...radii)) {
    outline.spoke = new Path2D(`M0 0H${radii[0]}`);
  }
  return outline;
}

export class Bodies {
  readonly #outlines = new WeakMap<Shape, Outline>();
  readonly #parts = new WeakMap<Body, Part[]>();

  draw(context: CanvasRenderingContext2D, world: World, camera: Camera): void {
    const [poses, view, pixel] = [world.poses(), context.getTransform(), 1 / camera.zoom];
    for (const body of world.visible(camera)) {
      const [x = 0, y = 0, angle = 0] = poses.subarray(
        POSE_STRIDE * body.index,
        POSE_STRIDE * (body.index + 1),
      );
      for (const part of this.#partsOf(body)) {
        context.translate(x, y);
        context.rotate(angle);
        context.translate(part.place[0], part.place[1]);
        context.rotate(part.place[2]);
        drawPart(context, part, pixel);
        context.setTransform(view);
      }
    }
    context.globalAlpha = 1;
  }

  #partsOf(body: Body): Part[] {
    let parts = this.#parts.get(body);
    parts ??= body.colliders.map((collider) => {
      const [{ shape, position, rotation }, isStatic] = [collider, body.kind === "static"];
      if (!this.#outlines.has(shape)) this.#outlines.set(shape, outlineOf(shape));
      const [outline, look] = [this.#outlines.get(shape)!, lookOf(collider)];
      return { outline, look, place: [position.x, position.y, rotation], isStatic };
    });
    this.#parts.set(body, parts);
    return parts;
  }
}

function drawPart(
  context: CanvasRenderingContext2D,
  { outline, look, isStatic }: Part,
  pixel: number,
): void {
  context.globalAlpha = look.opacity;
  context.fillStyle = context.strokeStyle = look.color;
  context.lineWidth = pixel;
  if (look.art) {
    const { image, x, y, width, height } = look.art;
    context.imageSmoothingEnabled = false;
    context.drawImage(image, x, y, width, height);
    context.globalAlpha = 0.5;
    return context.stroke(outline.solid);
  }
  context.fill(outline.solid);
  if (outline.lines) {
    context.lineWidth = 3 * pixel;
    context.stroke(outline.lines);
  }
  if (isStatic) return;
  context.strokeStyle = COLORS.sky;
  context.globalAlpha = 0.55;
  context.lineWidth = pixel;
  context.stroke(outline.solid);
  if (outline.spoke) context.stroke(outline.spoke);
}
