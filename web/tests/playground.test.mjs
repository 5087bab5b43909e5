// Drives the built site. With CAROM_PICTURES, it leaves screenshots in that folder.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { preview } from "vite";
import { launch, watched } from "./browser.mjs";
import { inCheckout, seed } from "./common.mjs";
import { disc, FLOOR, MAP, SCENE, TILE_SET } from "./samples.mjs";

const build = { outDir: inCheckout("web/playground/dist") };
const server = await preview({
  configFile: false,
  logLevel: "error",
  build,
  base: "/any/folder/",
  preview: { port: 0 },
});
const [browser, [site]] = [await launch(), server.resolvedUrls.local];
after(() => Promise.all([browser.close(), server.close()]));

const DEMOS = ["3d", "2d"].flatMap((folder) =>
  readdirSync(inCheckout(`web/playground/src/demos/${folder}`)).map(
    (file) => `${folder}/${file.slice(0, -3)}`,
  ),
);

/** The page draws only when it is told to, since here it draws with no GPU. */
function manualFrames() {
  let [waiting, now] = [[], 0];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.frames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      now = Math.max(now, performance.now()) + 1000 / 24;
      for (const callback of waiting.splice(0)) callback(now);
    }
  };
}

async function open(path, options) {
  const { page, check } = await watched(browser, `${site}icon.svg`, options);
  await page.addInitScript(manualFrames);
  await page.goto(`${site}#/${path}`);
  const text = (id) => page.textContent(`#${id}`);
  const tab = {
    page,
    text,
    frames: (count) => page.evaluate(`frames(${count})`),
    shows: (name) =>
      page
        .locator("#source-name", { hasText: `${name}.ts` })
        .waitFor({ state: "attached", timeout: 90_000 }),
    number: async (id) => parseFloat((await text(id)).replace(",", "")),
    press: (selector) => page.locator(selector).dispatchEvent("click"),
    async middle() {
      const { x, y, width, height } = await page.locator("#view").boundingBox();
      return [x + width / 2, y + height / 2];
    },
    async picture(name) {
      if (process.env.CAROM_PICTURES)
        await page.screenshot({ path: `${process.env.CAROM_PICTURES}/${name}.png` });
    },
    async check() {
      assert.equal(await text("message p"), "");
      check();
    },
  };
  await tab.shows(path);
  return tab;
}

const SMALL = { viewport: { width: 1000, height: 480 } };

test("every demo has an address, its source, and controls that work", async (context) => {
  const { page, ...tab } = await open(DEMOS[0], SMALL);
  const listed = await page.$$eval("nav a", (links) => links.map(({ hash }) => hash.slice(2)));
  assert.deepEqual(listed.toSorted(), DEMOS.toSorted());
  for (const path of DEMOS) {
    await context.test(path, async () => {
      await page.goto(`${site}#/${path}`);
      await tab.shows(path);
      assert.match(await tab.text("source"), /new World\(/);
      await page.selectOption("#speed", "1", { force: true });
      await page.keyboard.down("KeyW");
      await tab.frames(2);
      await page.keyboard.up("KeyW");
      await page.keyboard.press("Space");
      const [x, y] = await tab.middle();
      await page.mouse.click(x, y, { button: "right" });
      await page.mouse.down();
      await page.mouse.move(x + 30, y - 30);
      await tab.frames(1);
      await page.mouse.up();
      for (const name of ["contacts", "joints", "paths", "heat"])
        await tab.press(`[data-overlay=${name}]`);
      await tab.frames(1);
      await tab.picture(path.replace("/", "-"));
      const played = await tab.number("time");
      assert.ok(played > 0.1 && (await tab.number("step-time")) >= 0);
      for (const _ of [0, 1]) await tab.press("#rewind");
      await tab.frames(1);
      assert.ok((await tab.number("time")) < played);
      await tab.check();
    });
  }
  await page.close();
});

test("time can be paused, stepped, slowed and wound back to the start", async () => {
  const { page, ...tab } = await open("2d/bridge", SMALL);
  const passing = async (act) => {
    const before = await tab.number("time");
    await act();
    await tab.frames(24);
    return (await tab.number("time")) - before;
  };
  await tab.frames(2);
  assert.ok(Math.abs((await passing(() => {})) - 1) < 0.03);
  assert.ok(
    Math.abs((await passing(() => page.selectOption("#speed", "0.25", { force: true }))) - 0.25) <
      0.03,
  );
  assert.equal(await passing(() => tab.press("#pause")), 0);
  assert.ok(Math.abs((await passing(() => tab.press("#step"))) - 1 / 60) < 0.011);
  await page.focus("#timeline");
  await passing(() => page.keyboard.press("Home"));
  assert.equal(await tab.text("time"), "0.00 s");
  await tab.check();
  await page.close();
});

test("on a phone nothing overflows, and a finger drags, throws and shoots", async () => {
  const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
  const { page, ...tab } = await open("3d/pyramid", phone);
  const [session, [x, y]] = [await page.context().newCDPSession(page), await tab.middle()];
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const awake = async (frames) => (await tab.frames(frames), tab.number("status"));
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
  assert.equal(await awake(24), 0);
  await touch("touchStart", { x, y });
  await touch("touchMove", { x: x + 90, y: y - 90 });
  await tab.frames(4);
  await touch("touchEnd");
  assert.ok((await awake(4)) > 0);
  await tab.press("#shoot");
  await page.touchscreen.tap(x, y);
  await tab.frames(1);
  assert.equal(await tab.number("count"), 206);
  await tab.picture("phone");
  await page.selectOption("#chooser", "2d/platformer", { force: true });
  await tab.shows("2d/platformer");
  assert.ok(await page.isVisible("#pad"));
  await tab.check();
  await page.close();
});

test("dropped files open, a bad one gets a message, and names stay text", async () => {
  const { page, ...tab } = await open("2d/shots", SMALL);
  async function drop(files) {
    const listed = Object.entries(files).map(([name, contents]) => [
      name,
      [...Buffer.from(contents)],
    ]);
    await page.evaluate((all) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of all)
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    }, listed);
  }
  const markup = "<img src=x onerror=alert(1)>";
  for (const [kind, files] of [
    ["scene", { "floor.obj": FLOOR, [`${markup}.json`]: SCENE }],
    ["level", { "rock.tsx": TILE_SET, "cave.tmx": MAP }],
    ["model", { "posed.glb": seed("mesh/posed.glb") }],
    ["sprites", { "page.png": disc(32), "atlas.json": seed("atlas/hash.json") }],
    ["scene", { "joints.json": seed("scene/joints_2d.json") }],
  ]) {
    await drop(files);
    await tab.shows(`files/${kind}`);
    await tab.frames(3);
    await tab.picture(`files-${kind}`);
    assert.equal(await tab.text("title"), Object.keys(files).at(-1));
    assert.ok((await tab.number("time")) > 0);
    await tab.check();
  }
  for (const [files, message] of [
    [{ "bad.json": `{"bodies": [], "${markup}": 1}` }, /^bad\.json: .*"<img src=x/],
    [{ "lone.json": SCENE }, /floor\.obj: .*\nDrop it together/],
    [{ [`${markup}.exe`]: "MZ" }, /^<img .*is not a kind of file/],
  ]) {
    await drop(files);
    await page.locator("#message").waitFor();
    assert.match(await tab.text("message p"), message);
    await tab.press("#message button");
  }
  assert.equal(await page.locator("main img").count(), 0);
  await tab.check();
  await page.close();
});
