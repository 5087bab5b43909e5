// The mouse and fingers on the picture.

import type { Pixel } from "carom/2d";
import type { Player } from "./player.js";

/** A press that moves no farther than this many pixels is a tap. */
const TAP = 6;

const minus = (a: Pixel, b: Pixel): Pixel => ({ x: a.x - b.x, y: a.y - b.y });
const apart = (a: Pixel, b: Pixel) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * One pointer drags a body or else turns the view, and two pan and zoom. A tap shoots if that is
 * the tool, and a right click always does.
 */
export class Gestures {
  isShooting = false;
  cursor: Pixel | undefined;
  readonly #pointers = new Map<number, Pixel>();
  #pull: ((to: Pixel) => void) | undefined;
  /** Where a press began, until it has become more than a tap. */
  #tap: Pixel | undefined;

  constructor(view: HTMLElement, current: () => Player | undefined) {
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      handle: (player: Player, pixel: Pixel, event: HTMLElementEventMap[Name]) => void,
    ) => {
      const listener = (event: HTMLElementEventMap[Name]) => {
        const [player, { clientX, clientY }] = [current(), event as MouseEvent];
        if (player)
          handle(player, minus({ x: clientX, y: clientY }, view.getBoundingClientRect()), event);
      };
      view.addEventListener(name, listener, { passive: false });
    };
    on("pointerdown", (player, pixel, event) => {
      view.setPointerCapture(event.pointerId);
      this.#press(player, pixel, event);
    });
    on("pointermove", (player, pixel, event) => this.#move(player, pixel, event));
    on("pointerup", (player, pixel, event) => {
      if (this.#tap && (this.isShooting || event.button === 2)) player.stage.shoot(pixel);
      this.#lift(player, event);
    });
    on("pointercancel", (player, _, event) => this.#lift(player, event));
    on("wheel", (player, pixel, event) => {
      event.preventDefault();
      player.stage.zoom(pixel, Math.exp(-Math.max(-300, Math.min(event.deltaY, 300)) / 600));
    });
    view.oncontextmenu = (event) => event.preventDefault();
  }

  /** For a new demo. */
  reset(): void {
    this.#pointers.clear();
    this.#pull = this.#tap = this.cursor = undefined;
  }

  #press(player: Player, pixel: Pixel, event: PointerEvent): void {
    this.#pointers.set(event.pointerId, (this.cursor = pixel));
    player.letGo();
    const isAlone = this.#pointers.size === 1;
    this.#tap = isAlone ? pixel : undefined;
    this.#pull =
      isAlone && !this.isShooting && event.button === 0 ? player.stage.grab(pixel) : undefined;
  }

  #move({ stage }: Player, pixel: Pixel, event: PointerEvent): void {
    const before = this.#pointers.get(event.pointerId);
    this.cursor = pixel;
    if (!before) return;
    const other = [...this.#pointers.values()].find((own) => own !== before);
    if (this.#pull) return this.#pull(pixel);
    if (this.#tap && apart(this.#tap, pixel) < TAP) return;
    this.#tap = undefined;
    this.#pointers.set(event.pointerId, pixel);
    const by = minus(pixel, before);
    if (other) {
      const middle = { x: (pixel.x + other.x) / 2, y: (pixel.y + other.y) / 2 };
      stage.pan({ x: by.x / 2, y: by.y / 2 });
      stage.zoom(middle, Math.max(apart(pixel, other), TAP) / Math.max(apart(before, other), TAP));
    } else if (event.buttons > 1 || event.shiftKey) {
      stage.pan(by);
    } else {
      stage.turn(by);
    }
  }

  /** A body that is let go of keeps its speed, which makes a throw. */
  #lift(player: Player, event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    this.#pull = this.#tap = undefined;
    player.letGo();
  }
}
