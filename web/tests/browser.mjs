import assert from "node:assert/strict";
import { chromium } from "playwright-core";

export function launch() {
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
}

/** A page, and a check that it has had no console error, and has asked no other site for anything. */
export async function watched(browser, address, options = {}) {
  const [page, faults] = [await browser.newPage(options), []];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  const isForeign = (url) =>
    url.protocol.startsWith("http") && url.origin !== new URL(address).origin;
  await page.route(isForeign, (route) => (faults.push(route.request().url()), route.abort()));
  await page.goto(address);
  return { page, check: () => assert.deepEqual(faults.splice(0), []) };
}
