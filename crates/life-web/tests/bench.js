// `node bench.js LIFE FILE GENERATIONS [FILE GENERATIONS]...`: the browser's engines beside a native binary on one
// thread. Each time is the best of three, in seconds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Visitor, openSite } from "./site.js";

const [native, ...work] = process.argv.slice(2);
const site = await openSite();
const { page } = await Visitor.enter(await site.browser.newContext(), site.address);

async function best(run) {
  const laps = [];
  for (let lap = 0; lap < 3; lap++) {
    const began = performance.now();
    const population = await run();
    laps.push({ population, seconds: (performance.now() - began) / 1000 });
  }
  return laps.sort((a, b) => a.seconds - b.seconds)[0];
}

for (let at = 0; at < work.length; at += 2) {
  const [file, generations] = work.slice(at);
  await page.evaluate(
    (text) => (window.bytes = Uint8Array.from(atob(text), (c) => c.charCodeAt(0))).length,
    readFileSync(file, "base64"),
  );
  const browser = await best(() =>
    page.evaluate(
      async (count) =>
        (await import(new URL("life.js", document.querySelector("script[src]").src))).run(window.bytes, count),
      generations,
    ),
  );
  const desktop = await best(
    () => JSON.parse(execFileSync(native, ["run", file, "-g", generations, "--threads", "1", "--json"])).population,
  );
  assert.equal(browser.population, desktop.population);
  console.log(
    `${file}: ${browser.seconds.toFixed(2)} against ${desktop.seconds.toFixed(2)}, ${(browser.seconds / desktop.seconds).toFixed(1)} times`,
  );
}
await site.close();
