// The keyboard and the pad, as a demo's input.

import type { Input } from "./demo.js";

const ARROWS: Record<string, string> = {
  ArrowUp: "KeyW",
  ArrowLeft: "KeyA",
  ArrowDown: "KeyS",
  ArrowRight: "KeyD",
};
const USED = ["KeyW", "KeyA", "KeyS", "KeyD", "Space"];

export class Keys {
  /** Whether the demo takes them. If not, they are left to the page. */
  #areWanted = false;
  readonly #down = new Set<string>();
  #pressed = false;
  #idle = true;

  constructor(pad: HTMLElement) {
    addEventListener("keydown", (event) => {
      const key = ARROWS[event.code] ?? event.code;
      // The keyboard must still work the page's own controls, but a click leaves them no claim.
      const isClaimed = !event.code.startsWith("Key") && this.#isOnControl;
      if (!this.#areWanted || !USED.includes(key) || isClaimed || event.ctrlKey || event.metaKey)
        return;
      event.preventDefault();
      if (!event.repeat) this.#press(key);
    });
    addEventListener("keyup", (event) => this.#down.delete(ARROWS[event.code] ?? event.code));
    addEventListener("blur", () => this.#down.clear());
    addEventListener("pointerup", () => setTimeout(() => this.#leaveControl()));
    for (const button of pad.querySelectorAll("button")) {
      button.onpointerdown = () => this.#press(button.dataset.key!);
      button.onpointerup =
        button.onpointercancel =
        button.onpointerleave =
          () => this.#down.delete(button.dataset.key!);
      button.oncontextmenu = (event) => event.preventDefault();
    }
  }

  /** For a new demo. */
  reset(areWanted: boolean): void {
    [this.#areWanted, this.#pressed, this.#idle] = [areWanted, false, true];
  }

  /** Once for each step. */
  read(): Input {
    const is = (key: string) => Number(this.#down.has(key));
    const [x, y, pressed] = [is("KeyD") - is("KeyA"), is("KeyW") - is("KeyS"), this.#pressed];
    this.#pressed = false;
    return { x, y, held: this.#down.has("Space"), pressed, idle: this.#idle };
  }

  get #isOnControl(): boolean {
    return document.activeElement?.matches("button, input, select, pre") ?? false;
  }

  #leaveControl(): void {
    if (document.activeElement?.matches("button, input"))
      (document.activeElement as HTMLElement).blur();
  }

  #press(key: string): void {
    this.#down.add(key);
    this.#pressed ||= key === "Space";
    this.#idle = false;
  }
}
