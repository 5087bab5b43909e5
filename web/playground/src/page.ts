// The parts of the page that only show things. All text goes in as text, never as markup.

import { highlight } from "sugar-high";
import { DEMOS, type Entry, sourceOf } from "./catalog.js";

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

export function listDemos(): void {
  element("chooser").append(make("option", { value: "", textContent: "Your file", hidden: true }));
  for (const label of ["3D", "2D"]) {
    const demos = DEMOS.filter(({ path }) => path.startsWith(label.toLowerCase()));
    const links = demos.map(({ path, title }) =>
      make("a", { href: `#/${path}`, textContent: title }),
    );
    element("demos").append(make("h2", { textContent: label }), ...links);
    const group = make("optgroup", { label });
    group.append(...demos.map(({ path, title }) => new Option(title, path)));
    element("chooser").append(group);
  }
}

export function describe(entry: Entry): void {
  document.title = `${entry.title} · carom`;
  setText("title", entry.title);
  setText("hint", entry.hint);
  setText("shoot", entry.verb ?? "Shoot");
  setText("source-name", `${entry.path}.ts`);
  setText("copy", "Copy");
  // This is the site's own source, which the highlighter escapes.
  element("source").innerHTML = highlight(sourceOf(entry));
  element("source").parentElement!.scrollTo(0, 0);
  element("pad").hidden = !entry.keys;
  element<HTMLSelectElement>("chooser").value = DEMOS.includes(entry) ? entry.path : "";
  for (const link of element("demos").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#/${entry.path}` ? "page" : null;
  }
}

/** Shows a message, or with none takes it away. */
export function tell(message?: string): void {
  element("message").hidden = !message;
  element("message").firstElementChild!.textContent = message ?? "";
}

export function showTimings(timings: readonly number[]): void {
  const latest = timings.slice(-20);
  const mean = latest.reduce((sum, own) => sum + own, 0) / latest.length;
  setText("step-time", latest.length ? mean.toFixed(mean < 10 ? 2 : 1) : "–");
  const graph = element<HTMLCanvasElement>("graph");
  // One slow step must not flatten the rest.
  const usual = timings.toSorted((a, b) => a - b)[Math.floor(0.9 * timings.length)] ?? 0;
  const [context, tallest] = [graph.getContext("2d")!, Math.max(1, 1.5 * usual)];
  context.clearRect(0, 0, graph.width, graph.height);
  context.fillStyle = "#ffb547";
  timings.forEach((own, index) => {
    const height = Math.max(2, (graph.height * own) / tallest);
    context.fillRect(graph.width - 2 * (timings.length - index), graph.height - height, 2, height);
  });
}
