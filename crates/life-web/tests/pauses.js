// `node pauses.js LARGE_FILE BUSY_FILE`: the longest task on the page's thread, drawing aside, while the first file
// opens, the second plays at top speed, a GIF is made and soups are searched. Also the speed of the second file.

import { basename } from "node:path";
import { Visitor, openSite } from "./site.js";

const [large, busy] = process.argv.slice(2);
const site = await openSite();
const visitor = await Visitor.enter(
  await site.browser.newContext({ viewport: { width: 1000, height: 640 } }),
  site.address,
);
const { page } = visitor;

// Chromium's trace has the processor time of each task, so other processes on the same cores do not count.
async function measure(name, work) {
  await site.browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  const began = performance.now();
  await work();
  const seconds = (performance.now() - began) / 1000;
  const { traceEvents } = JSON.parse(await site.browser.stopTracing());
  const frames = traceEvents.filter(({ name }) => name === "FireAnimationFrame");
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) => name === "RunTask" && pid === frames[0].pid && tid === frames[0].tid,
  );
  const draws = (task) => frames.some(({ ts }) => ts >= task.ts && ts <= task.ts + task.dur);
  const longest = (events) => (events.reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0) / 1000).toFixed(0);
  console.log(
    `${name}: ${seconds.toFixed(1)} s, longest task ${longest(tasks.filter((task) => !draws(task)))} ms, longest frame ${longest(frames)} ms`,
  );
}

async function open(file) {
  await visitor.choose(file);
  await visitor.sees(basename(file));
}

const generation = async () => Number((await visitor.status()).match(/Generation (\d+)/)[1]);

async function play(seconds) {
  const before = await generation();
  await visitor.press("Enter");
  await page.waitForTimeout(1000 * seconds);
  await visitor.press("Enter");
  console.log(`  ${(((await generation()) - before) / seconds).toPrecision(3)} generations a second`);
}

await measure("Opening", () => open(large).then(() => page.waitForTimeout(4000)));
await open(busy);
await page.waitForTimeout(4000);
await measure("Playing at the default speed", () => play(15));
await visitor.press(...Array(16).fill("+"));
await measure("Playing at top speed", () => play(15));

await page.goto(`${site.address}#pattern=breeder`);
await visitor.sees("Breeder");
await measure("A GIF of 100 frames", async () => {
  await visitor.press("Control+e");
  const places = { loopingGif: [506, 357], oneLoop: [371, 453] };
  await visitor.click(...places.loopingGif);
  await visitor.click(...places.oneLoop);
  await page.waitForTimeout(5000);
  const [download] = await Promise.all([page.waitForEvent("download"), visitor.press("Enter", "Enter")]);
  console.log(`  ${download.suggestedFilename()}`);
});
await visitor.answer("Control+u", "DryLife");
await visitor.answer("Control+k", "Search soups");
await measure("Searching soups", () => visitor.click(860, 127).then(() => page.waitForTimeout(10_000)));
await site.close();
