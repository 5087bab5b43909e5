import * as put from "../base/put.js";
import * as common from "./common-camera.js";
import { readVector, type Vector, vector, type VectorLike } from "./dim.js";
import * as values from "./values.js";

export interface CameraOptions extends common.CommonCameraOptions {
  /** Pixels for each unit. The default is 1. */
  zoom?: number;
  /** Whether y points down the screen. The default is false. */
  yDown?: boolean;
}

const options = put.options<CameraOptions>({
  ...common.commonFields,
  zoom: put.number,
  yDown: put.boolean,
});

/** A view of the plane. Its `position` is the point at the middle of its viewport. */
export class Camera extends common.CommonCamera {
  #snapped: Camera | undefined;

  constructor(given: CameraOptions & { viewport: common.Viewport }) {
    super(options, given);
  }

  get zoom(): number {
    return this.call("zoom").send().number();
  }

  set zoom(zoom: number) {
    this.set({ zoom });
  }

  get yDown(): boolean {
    return this.call("yDown").send().boolean();
  }

  /** The box around what it sees. */
  get bounds(): values.Bounds {
    return values.readBounds(this.call("bounds").send());
  }

  /** From the world to pixels, for a canvas: `context.setTransform(...camera.transform())`. */
  transform(): [a: number, b: number, c: number, d: number, e: number, f: number] {
    return this.call("transform").send().numbers(6) as ReturnType<Camera["transform"]>;
  }

  worldToScreen(point: VectorLike): common.Pixel {
    return common.readPixel(this.call("worldToScreen").put("point", vector, point).send());
  }

  screenToWorld(pixel: put.PairLike): Vector {
    return readVector(this.call("screenToWorld").put("pixel", put.pair, pixel).send());
  }

  /** Zooms, and keeps what is under a pixel there. */
  zoomAbout(pixel: put.PairLike, factor: number): void {
    this.call("zoomAbout").put("pixel", put.pair, pixel).put("factor", put.number, factor).send();
  }

  /** Pans, so that the world follows a cursor that has moved so far. */
  drag(pixels: put.PairLike): void {
    this.call("drag").put("pixels", put.pair, pixels).send();
  }

  /** Moves it to show nothing outside a level, or centres a level that is smaller than its view. */
  confine(bounds: values.Bounds<VectorLike>): void {
    this.call("confine").put("bounds", values.bounds, bounds).send();
  }

  /** The same view on whole pixels, to draw pixel art with. It is the same object each time. */
  snapped(): Camera {
    this.#snapped ??= new Camera({ viewport: [1, 1] });
    this.call("snapped").put("", common.camera, this.#snapped).send();
    return this.#snapped;
  }
}
