// A 2D demo on a canvas.

import { type Body, Camera, Follow, type Pixel, Shape } from "carom/2d";
import { type Demo2d, type Input, steel } from "../demo.js";
import { COLORS, HAND, keepShot, type Overlays, type Stage } from "../stage.js";
import { Bodies } from "./bodies.js";
import { drawGrid, drawHeat, drawOverlays } from "./overlays.js";

export class Stage2d implements Stage {
  readonly canvas = document.createElement("canvas");
  readonly #context = this.canvas.getContext("2d", { alpha: false })!;
  readonly #demo: Demo2d;
  readonly #camera: Camera;
  readonly #follow = new Follow({ halfLife: 0.2, lookAhead: 0.25 });
  readonly #bodies = new Bodies();
  readonly #shots: Body[] = [];
  /** Until the user moves the camera, it fits the demo's view to the canvas. */
  #isFitted = true;

  constructor(demo: Demo2d) {
    this.#demo = demo;
    this.#camera = new Camera({ viewport: [1, 1], yDown: demo.view.yDown });
  }

  resize(width: number, height: number): void {
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.#camera.viewport = [width, height];
    if (this.#isFitted) this.#camera.fit({ min: this.#demo.view.min, max: this.#demo.view.max });
  }

  beforeStep(input: Input): void {
    this.#demo.step?.(input, this.#camera);
  }

  status(cursor: Pixel): string {
    return this.#demo.status?.(this.#camera, cursor) ?? "";
  }

  draw(overlays: Overlays, seconds: number): void {
    const [{ world, follow, cellSize }, context, camera] = [
      this.#demo,
      this.#context,
      this.#camera,
    ];
    if (follow?.exists) this.#follow.update(camera, follow.smoothPosition, seconds);
    context.resetTransform();
    context.fillStyle = COLORS.sky;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(...camera.transform());
    context.lineJoin = context.lineCap = "round";
    drawGrid(context, camera);
    if (overlays.shown.has("heat")) drawHeat(context, world, camera, cellSize);
    this.#bodies.draw(context, world, camera);
    drawOverlays(context, world, camera, overlays);
  }

  grab(pixel: Pixel): ((to: Pixel) => void) | undefined {
    const { world } = this.#demo;
    const only = (body: Body) => body.kind === "dynamic";
    const hit = world.pick(this.#camera, pixel, { slack: 10, only });
    if (!hit) return undefined;
    const hand = world.addJoint({
      type: "drag",
      b: hit.body,
      anchor: hit.steppedPoint,
      name: HAND,
    });
    return (to) => hand.exists && hand.set({ target: this.#camera.screenToWorld(to) });
  }

  /** A shot comes from the open space that is nearest to the top of the view. */
  shoot(pixel: Pixel): void {
    const [{ world, fire }, camera] = [this.#demo, this.#camera];
    const goal = camera.screenToWorld(pixel);
    if (fire) return fire(goal);
    const [{ width, height }, start] = [
      camera.viewport,
      camera.screenToWorld([camera.viewport.width / 2, 0]),
    ];
    const [x, y, reach] = [
      start.x - goal.x,
      start.y - goal.y,
      Math.min(width, height) / camera.zoom,
    ];
    const [length, shape] = [Math.hypot(x, y) || 1, Shape.ball(reach / 70)];
    const back = { shape, position: goal, velocity: [x, y] };
    const wall = world.sweep(back, { maxTime: 1, without: ["dynamic", "character"] });
    const share = wall && !wall.startedOverlapping ? 0.9 * wall.time : 1;
    const position = [goal.x + share * x, goal.y + share * y];
    const velocity = [(-3 * reach * x) / length, (-3 * reach * y) / length];
    const density =
      8 * (world.bodies.find((body) => body.kind === "dynamic")?.colliders[0]?.density ?? 1);
    keepShot(this.#shots, world.add({ shape, position, velocity, density, userData: steel }));
  }

  turn(by: Pixel): void {
    this.pan(by);
  }

  pan(by: Pixel): void {
    this.#isFitted = false;
    this.#camera.drag(by);
  }

  zoom(pixel: Pixel, factor: number): void {
    const zoom = this.#camera.zoom * factor;
    this.#isFitted = false;
    if (zoom > 1e-3 && zoom < 1e5) this.#camera.zoomAbout(pixel, factor);
  }

  dispose(): void {
    this.canvas.remove();
  }
}
