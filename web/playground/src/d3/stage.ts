// A 3D demo, drawn with three.js.

import { type Body, Camera, Orbit, type Pixel, Shape } from "carom/3d";
import { cameraToThree } from "carom/three";
import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { type Demo3d, type Input, steel } from "../demo.js";
import { COLORS, HAND, keepShot, type Overlays, type Stage } from "../stage.js";
import { Bodies } from "./bodies.js";
import { Marks } from "./marks.js";

const FOV = 0.75;
const TO_SUN = new Vector3(-0.25, 0.8, 0.55);

/** One for every demo, since a page may have only a few. */
let shared: WebGLRenderer | undefined;

function renderer(): WebGLRenderer {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
  if (!context)
    throw new Error("The 3D demos need WebGL 2, which this browser has not got. The 2D ones work.");
  const made = new WebGLRenderer({ canvas, context });
  made.shadowMap.enabled = true;
  return made;
}

export class Stage3d implements Stage {
  readonly #renderer = (shared ??= renderer());
  readonly canvas = this.#renderer.domElement;
  readonly #demo: Demo3d;
  readonly #camera: Camera;
  /** The camera of the last picture, which is what a pixel means. */
  #seen: Camera;
  readonly #orbit: Orbit;
  /** The size of the demo: how far the camera is at first. */
  readonly #size: number;
  readonly #scene = new Scene();
  readonly #eye = new PerspectiveCamera();
  readonly #sun = new DirectionalLight("#fff1dd", 2.7);
  readonly #bodies: Bodies;
  readonly #marks = new Marks();
  readonly #shots: Body[] = [];
  readonly #shot: Shape;

  constructor(demo: Demo3d) {
    this.#demo = demo;
    this.#seen = this.#camera = new Camera({ viewport: [1, 1], ...demo.view });
    const size = (this.#size = this.#camera.depth(demo.view.target));
    this.#camera.set({ near: size / 100, far: size * 100 });
    this.#orbit = new Orbit(this.#camera, {
      distanceRange: [size / 30, size * 10],
      halfLife: 0.12,
    });
    this.#shot = Shape.ball(size / 70);
    this.#bodies = new Bodies(size);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#sun.shadow.radius = 2;
    this.#scene.background = new Color(COLORS.sky);
    this.#scene.fog = new Fog(COLORS.sky);
    const sky = new HemisphereLight("#c9dcff", "#6a5f78", 1.6);
    this.#scene.add(sky, this.#sun, this.#sun.target, this.#bodies, this.#marks);
  }

  resize(width: number, height: number): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(width, height, false);
    // A tall screen sees as much from side to side as a square one.
    const fovY = 2 * Math.atan(Math.tan(FOV / 2) * Math.min(Math.max(height / width, 1), 3));
    this.#camera.set({ viewport: [width, height], fovY });
  }

  beforeStep(input: Input): void {
    this.#demo.step?.(input, this.#seen);
  }

  status(cursor: Pixel): string {
    return this.#demo.status?.(this.#seen, cursor) ?? "";
  }

  draw(overlays: Overlays, seconds: number): void {
    const { world, follow, film, cellSize } = this.#demo;
    if (follow?.exists) this.#orbit.follow(follow.smoothPosition, seconds);
    this.#orbit.apply(this.#camera);
    this.#seen = film?.(this.#camera, seconds) ?? this.#camera;
    cameraToThree(this.#seen, this.#eye);
    const [focus, reach] = [
      new Vector3().copy(this.#orbit.focus),
      Math.max(this.#orbit.distance, this.#size),
    ];
    this.#light(focus, reach);
    this.#bodies.update(world);
    this.#marks.update(
      world,
      overlays,
      focus,
      0.7 * this.#orbit.distance,
      cellSize ?? this.#size / 32,
    );
    this.#renderer.render(this.#scene, this.#eye);
  }

  grab(pixel: Pixel): ((to: Pixel) => void) | undefined {
    const { world } = this.#demo;
    const only = (body: Body) => body.kind === "dynamic";
    const hit =
      world.pick(this.#seen, pixel, { only }) ?? world.pick(this.#seen, pixel, { only, slack: 10 });
    if (!hit) return undefined;
    const hand = world.addJoint({
      type: "drag",
      b: hit.body,
      anchor: hit.steppedPoint,
      name: HAND,
    });
    const depth = this.#seen.depth(hit.point);
    return (to) => hand.exists && hand.set({ target: this.#seen.screenToWorld(to, depth) });
  }

  shoot(pixel: Pixel): void {
    const [{ world, fire }, ray] = [this.#demo, this.#seen.ray(pixel)];
    if (fire) return fire(ray);
    const velocity = new Vector3().copy(ray.direction).setLength(4 * this.#size);
    // It is eight times as dense as what it is aimed at, whatever units that is in.
    const aim = world.nearest(
      { shape: this.#shot, position: this.#orbit.focus },
      { without: ["static", "kinematic"] },
    );
    const volume = aim?.body.colliders.reduce(
      (sum, { shape }) => sum + shape.massProperties().mass,
      0,
    );
    const density = aim && volume ? (8 * aim.body.mass) / volume : 8;
    const shot = {
      shape: this.#shot,
      position: ray.origin,
      velocity,
      density,
      rollingResistance: 0.05,
    };
    keepShot(this.#shots, world.add({ ...shot, userData: steel }));
  }

  turn(by: Pixel): void {
    this.#orbit.look([2 * by.x, 2 * by.y]);
  }

  pan(by: Pixel): void {
    this.#orbit.drag(this.#camera, by);
  }

  zoom(_: Pixel, factor: number): void {
    this.#orbit.dolly(1 / factor);
  }

  dispose(): void {
    for (const own of [this.#bodies, this.#marks, this.#sun]) own.dispose();
  }

  /** The shadows and the fog go with what is looked at. */
  #light(focus: Vector3, reach: number): void {
    const { camera } = this.#sun.shadow;
    this.#sun.target.position.copy(focus);
    this.#sun.position.copy(focus).addScaledVector(TO_SUN, 2 * reach);
    Object.assign(camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 4 * reach,
    });
    camera.updateProjectionMatrix();
    this.#sun.shadow.normalBias = reach / 600;
    Object.assign(this.#scene.fog!, { near: 1.2 * reach, far: 3.6 * reach });
  }
}
