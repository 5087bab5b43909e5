// The bar under the picture, and its shortcuts.

import type { Overlay } from "./demo.js";
import type { Gestures } from "./gestures.js";
import { element, setText, showTimings } from "./page.js";
import type { Player } from "./player.js";

const [timeline, speed] = [
  element<HTMLInputElement>("timeline"),
  element<HTMLSelectElement>("speed"),
];
const toggles = [...element("overlays").querySelectorAll("button")];

function setPressed(button: HTMLElement, isPressed: boolean): void {
  if (button.ariaPressed !== String(isPressed)) button.ariaPressed = String(isPressed);
}

export class Controls {
  readonly #gestures: Gestures;
  /** When the rewind button went down, while it is. */
  #heldSince = Infinity;

  constructor(current: () => Player | undefined, gestures: Gestures, restart: () => void) {
    this.#gestures = gestures;
    const act = (action: (player: Player) => unknown) => () => {
      const player = current();
      if (player) action(player);
    };
    const pause = act((player) => (player.isPaused = !player.isPaused));
    const [step, rewind] = [act((player) => player.step()), act((player) => player.rewind())];
    element("restart").onclick = restart;
    element("pause").onclick = pause;
    element("step").onclick = step;
    element("rewind").onclick = rewind;
    element("rewind").onpointerdown = () => (this.#heldSince = performance.now());
    for (const name of ["pointerup", "pointercancel"])
      addEventListener(name, () => (this.#heldSince = Infinity));
    timeline.oninput = act((player) => player.rewind(timeline.valueAsNumber));
    speed.onchange = act((player) => (player.speed = Number(speed.value)));
    element("drag").onclick = () => (gestures.isShooting = false);
    element("shoot").onclick = () => (gestures.isShooting = true);
    for (const button of toggles) {
      const overlay = button.dataset.overlay as Overlay;
      button.onclick = act(({ shown }) => shown.delete(overlay) || shown.add(overlay));
    }
    const shortcuts: Record<string, () => void> = { p: pause, r: restart, ".": step, ",": rewind };
    addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
      if (!ctrlKey && !metaKey && !(target instanceof HTMLSelectElement))
        shortcuts[key.toLowerCase()]?.();
    });
  }

  /** For a new demo. */
  reset(player: Player): void {
    speed.value = String(player.speed);
  }

  /** Once a frame. */
  update(player: Player): void {
    if (performance.now() - this.#heldSince > 250) player.rewind();
    const { world } = player.demo;
    timeline.max = String(player.history.last);
    timeline.value = String(player.history.place);
    setText("time", `${world.time.toFixed(2)} s`);
    setText("count", `${world.bodyCount.toLocaleString("en")} bodies`);
    showTimings(player.timings);
    setPressed(element("pause"), player.isPaused);
    setPressed(element("drag"), !this.#gestures.isShooting);
    setPressed(element("shoot"), this.#gestures.isShooting);
    for (const button of toggles)
      setPressed(button, player.shown.has(button.dataset.overlay as Overlay));
    element("view").style.cursor = this.#gestures.isShooting ? "crosshair" : "grab";
  }
}
