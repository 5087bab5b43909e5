// Races carom against its peers in headless Chromium.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type Browser, chromium, type Page } from "playwright-core";
import { build } from "rolldown";
import type * as InPage from "./page.js";
import { type Race, RACES } from "./races.js";
import { type Result, rows, table } from "./report.js";
import { parse } from "./scene.js";

const USAGE = `npm run race -- [FILTER]... [OPTION]...
  --json          a line for each workload and peer, and the table to standard error
  --rounds N      how often each is run; 3 by default
  --steps N       in place of each race's own
  --peers A,B     of rapier, Jolt, Havok and PhysX; all by default
  --build FILE    also races another build of dist/3d.js, from within the checkout
CHROMIUM names the browser, which by default is /usr/bin/chromium.`;

const { values: options, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    help: { type: "boolean" },
    json: { type: "boolean" },
    rounds: { type: "string", default: "3" },
    steps: { type: "string" },
    peers: { type: "string", default: "rapier,Jolt,Havok,PhysX" },
    build: { type: "string", multiple: true, default: [] },
  },
});

const root = fileURLToPath(new URL("../../..", import.meta.url));
const SCRIPT = "/bench/web/build/page.js";
const TYPES: Record<string, string> = {
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

interface Entrant {
  name: string;
  library: InPage.Library;
  setups: string[];
}

function entrants(text: string): Entrant[] {
  const { bodies } = parse(text);
  const hasParts = bodies.some(({ parts }) => parts.length > 1);
  const hasMesh = bodies.some(({ parts }) => parts[0]?.shape.type === "mesh");
  const hasShots = bodies.some(({ isFast }) => isFast);
  const setups = (more: Record<string, boolean>) => [
    "defaults",
    ...Object.keys(more).filter((key) => more[key]),
  ];
  const peers: Record<string, string[]> = {
    rapier: setups({ tuned: hasParts || hasMesh, bullets: hasShots }),
    Jolt: setups({}),
    Havok: setups({}),
    PhysX: setups({ tuned: hasParts }),
  };
  const builds = options.build.map((file) => ({
    name: file,
    setups: [`/${relative(root, resolve(file))}`],
  }));
  return [
    { name: "carom", library: "carom", setups: ["/web/dist/3d.js"] },
    ...builds.map((own) => ({ ...own, library: "carom" as const })),
    ...options.peers
      .split(",")
      .filter(Boolean)
      .map((name) => {
        if (!peers[name]) throw new Error(`there is no peer "${name}"\n${USAGE}`);
        return { name, library: name as InPage.Library, setups: peers[name] };
      }),
  ];
}

/** Serves the checkout's scripts to this machine. Isolation gives a fine clock, and shared memory. */
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url!, "http://localhost");
  response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
  response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
  const type = TYPES[extname(pathname)];
  const body = type
    ? await readFile(join(root, pathname)).catch(() => undefined)
    : "<!doctype html>";
  response.writeHead(body ? 200 : 404, { "Content-Type": type ?? "text/html" }).end(body);
});

/** Each library has a page for each set-up, which lasts so that its code is compiled once. */
const pages = new Map<string, Page>();

function inPage<T>(page: Page, name: keyof typeof InPage, ...values: unknown[]): Promise<T> {
  return page.evaluate(
    `import("${SCRIPT}").then((it) => it.${name}(...${JSON.stringify(values)}))`,
  );
}

/** A library under one set-up, on one scene. */
class Runner {
  readonly #rounds: (InPage.Round & { mean: number })[] = [];

  constructor(
    readonly page: Page,
    readonly setup: string,
  ) {}

  static async open(
    browser: Browser,
    library: InPage.Library,
    setup: string,
    text: string,
  ): Promise<Runner> {
    let page = pages.get(library + setup);
    if (!page) {
      pages.set(library + setup, (page = await browser.newPage()));
      page.on(
        "console",
        (it) => it.type() === "error" && console.error(`${library}: ${it.text()}`),
      );
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      await inPage(page, "enter", library, setup);
    }
    await inPage(page, "load", text);
    return new Runner(page, setup);
  }

  async run(race: Race): Promise<void> {
    const [page, steps] = [this.page, Number(options.steps ?? race.steps)];
    await inPage(page, "start", race.untimed);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    const threadTime = async () => {
      const { metrics } = await session.send("Performance.getMetrics");
      return 1000 * metrics.find(({ name }) => name === "ThreadTime")!.value;
    };
    const before = await threadTime();
    const round = await inPage<InPage.Round>(page, "run", steps, this.#rounds.length === 0);
    this.#rounds.push({ ...round, mean: ((await threadTime()) - before) / steps });
    await session.detach();
    await inPage(page, "finish");
  }

  /** The mean is in CPU time of the thread. Runs repeat exactly, so each step takes its best time. */
  get figures(): Omit<Result, "workload" | "name"> {
    const rounds = this.#rounds;
    const { times: first, leaks, height } = rounds[0]!;
    const best = first.map((_, step) => Math.min(...rounds.map(({ times }) => times[step]!)));
    const mean = Math.min(...rounds.map((round) => round.mean));
    return { setup: this.setup, mean, worst: Math.max(...best.slice(1)), leaks, height };
  }
}

const fastest = (team: Runner[]) => team.toSorted((a, b) => a.figures.mean - b.figures.mean)[0]!;

async function compare(browser: Browser, race: Race): Promise<Result[]> {
  const text = race.text();
  const [all, teams] = [entrants(text), [] as Runner[][]];
  for (const { library, setups } of all) {
    teams.push([]);
    for (const setup of setups)
      teams.at(-1)!.push(await Runner.open(browser, library, setup, text));
  }
  for (let round = 0; round < Number(options.rounds); round++) {
    for (const team of teams) {
      // After the first round, only a library's fastest set-up goes on.
      for (const runner of round === 0 ? team : [fastest(team)]) await runner.run(race);
    }
  }
  // Each figure of a library is the best among its set-ups.
  const results = teams.map((team, index): Result => {
    const figures = team.map((runner) => runner.figures).toSorted((a, b) => a.mean - b.mean);
    const least = (key: "worst" | "leaks") => Math.min(...figures.map((own) => own[key]));
    return {
      workload: race.name,
      name: all[index]!.name,
      ...figures[0]!,
      worst: least("worst"),
      leaks: least("leaks"),
    };
  });
  return results;
}

const chosen = RACES.filter(
  ({ name }) => filters.length === 0 || filters.some((own) => name.includes(own)),
);
const isCount = (text = "2") => /^[1-9]\d*$/.test(text);
if (options.help || chosen.length === 0 || !isCount(options.rounds) || !isCount(options.steps)) {
  console.error(`${USAGE}\nThe workloads are ${RACES.map(({ name }) => name).join(", ")}.`);
  process.exit(options.help ? 0 : 2);
}

await build({ input: join(root, "bench/web/src/page.ts"), output: { file: join(root, SCRIPT) } });
await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
try {
  const results: Result[] = [];
  for (const race of chosen) {
    const own = await compare(browser, race);
    console.error(
      race.name,
      own.map(({ name, mean }) => `${name} ${mean.toFixed(2)} ms`).join(", "),
    );
    if (options.json) rows(own).forEach((row) => console.log(JSON.stringify(row)));
    results.push(...own);
  }
  (options.json ? console.error : console.log)(table(results));
} finally {
  await browser.close();
  server.close();
}
