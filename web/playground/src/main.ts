// Joins the page to whichever demo its address names.

import { DEMOS, type Entry, sourceOf } from "./catalog.js";
import { Controls } from "./controls.js";
import { entryFor } from "./dropped.js";
import { Gestures } from "./gestures.js";
import { Keys } from "./keys.js";
import { describe, element, listDemos, setText, tell } from "./page.js";
import { Player } from "./player.js";

const view = element("view");
let playing: { entry: Entry; player: Player } | undefined;
/** Counts what has been asked for, so that a slow load does not replace a later one. */
let asked = 0;

const current = () => playing?.player;
const keys = new Keys(element("pad"));
const gestures = new Gestures(view, current);
const controls = new Controls(current, gestures, () => playing && void play(playing.entry));

function complain(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  const isMissing = /not among the files|is missing|no such file/.test(message);
  tell(isMissing ? `${message}\nDrop it together with the files that it names.` : message);
}

/** What was playing goes on if this fails. */
async function play(wanted: Entry | Promise<Entry>): Promise<void> {
  const turn = ++asked;
  try {
    const entry = await wanted;
    const player = await Player.of(await entry.make(), keys);
    if (turn !== asked) return player.dispose();
    if (entry !== playing?.entry) gestures.isShooting = Boolean(entry.verb);
    playing?.player.dispose();
    playing = { entry, player };
    view.replaceChildren(player.stage.canvas);
    resize();
    keys.reset(entry.keys ?? false);
    gestures.reset();
    controls.reset(player);
    describe(entry);
    tell();
    // A file has no address, and that of the last demo must not stand for it.
    if (!DEMOS.includes(entry) && location.hash !== "#/file") history.pushState(null, "", "#/file");
  } catch (error) {
    if (turn === asked) complain(error);
  }
}

async function followAddress(): Promise<void> {
  const path = location.hash.replace(/^#\/?/, "");
  const demo = DEMOS.find((own) => own.path === path);
  await play(demo ?? DEMOS[0]!);
  if (!demo && path && path !== "file") tell(`There is no demo at "${path}".`);
}

function resize(): void {
  current()?.stage.resize(Math.max(view.clientWidth, 1), Math.max(view.clientHeight, 1));
}

let last = performance.now();

function frame(now: number): void {
  requestAnimationFrame(frame);
  const [player, seconds] = [current(), Math.max(now - last, 0) / 1000];
  last = now;
  if (!player) return;
  try {
    player.frame(seconds);
    const middle = { x: view.clientWidth / 2, y: view.clientHeight / 2 };
    setText("status", player.stage.status(gestures.cursor ?? middle));
  } catch (error) {
    player.isPaused = true;
    complain(error);
  }
  controls.update(player);
}

function open(files: FileList | null | undefined): void {
  if (files?.length) void play(entryFor([...files]));
}

listDemos();
const [chooser, picker] = [
  element<HTMLSelectElement>("chooser"),
  element<HTMLInputElement>("files"),
];
chooser.onchange = () => (location.hash = `#/${chooser.value}`);
element("open").onclick = () => picker.click();
picker.onchange = () => (open(picker.files), (picker.value = ""));
element("message").lastElementChild!.addEventListener("click", () => tell());
element("copy").hidden = !navigator.clipboard;
element("copy").onclick = () =>
  navigator.clipboard
    .writeText(sourceOf(playing!.entry))
    .then(() => setText("copy", "Copied"), complain);
for (const name of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(name, (event) => {
    event.preventDefault();
    document.body.classList.toggle("is-dropping", name === "dragover");
    if (name === "drop") open(event.dataTransfer?.files);
  });
}
addEventListener("hashchange", followAddress);
new ResizeObserver(resize).observe(view);
requestAnimationFrame(frame);
void followAddress();
