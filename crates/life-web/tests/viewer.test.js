// The viewer in other people's pages.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { Visitor } from "./site.js";
import { site, visit } from "./visit.js";

const SCRIPT = `<script src="${site.address}viewer/life-viewer.js"></script>`;
const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
const element = (commands = "") => `<life-viewer>#C [[ ${commands} ]]\n${GLIDER}</life-viewer>`;

async function openPage(context, html) {
  site.pages.set("/post.html", `<!doctype html>${html}`);
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(`${site.origin}/post.html`);
  return page;
}

const shows = (place, text) => place.getByText(text).first().waitFor();

visit("the manual's example plays, and opens in the site", {}, async (_, context) => {
  const manual = await readFile(new URL("../../../docs/browser.md", import.meta.url), "utf8");
  const page = await openPage(
    context,
    manual.match(/```html\n([^]*?)```/)[1].replace("https://example.org/life/", site.address),
  );
  await shows(page, /Generation [1-9]\d .* 5 alive/);
  const visitor = await Visitor.enter(context, await page.getByRole("link").getAttribute("href"));
  await visitor.sees("population 5,");
});

visit("LifeViewer's markup becomes a viewer, in the page or in a dialog", {}, async (_, context) => {
  const page = await openPage(
    context,
    `${SCRIPT}
    <div class="viewer"><textarea>${GLIDER}</textarea><canvas width="480" height="400"></canvas></div>
    <div class="viewer"><a href="" onclick="updateViewer(this); return false">Show</a><textarea>3o!</textarea></div>`,
  );
  await shows(page, /Generation 0 +· +5 alive/);
  await page.getByText("Show", { exact: true }).click();
  await shows(page.getByRole("dialog"), "3 alive");
});

visit("buttons and keys step, go back and play, and the wheel scrolls the page", {}, async (_, context) => {
  site.pages.set("/glider.rle.gz", gzipSync(GLIDER));
  const page = await openPage(
    context,
    `${SCRIPT}<life-viewer src="glider.rle.gz"></life-viewer><p style="height: 3000px">`,
  );
  for (const name of ["Step", "Step", "Step", "Back"]) await page.getByRole("button", { name, exact: true }).click();
  await shows(page, "Generation 2 ");
  await page.locator("canvas").press("Home");
  await shows(page, "Generation 0 ");
  await page.locator("canvas").press("Enter");
  await shows(page, /Generation [1-9]\d /);
  await page.mouse.move(200, 200);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY > 0);
});

visit("HashLife takes a viewer to a far generation", {}, async (_, context) => {
  await shows(await openPage(context, SCRIPT + element("STARTFROM 1000000000")), /Generation 1,000,000,000 .* 5 alive/);
});

visit("of fifty viewers only those in sight run, in one worker", {}, async (_, context) => {
  const page = await openPage(context, SCRIPT + element("AUTOSTART").repeat(50));
  const [first, last] = [page.locator("life-viewer").first(), page.locator("life-viewer").last()];
  await shows(first, /Generation [1-9]\d /);
  assert.equal(await last.locator(".figures").textContent(), "");
  await last.scrollIntoViewIfNeeded();
  await shows(last, /Generation [1-9]\d /);
  const stopped = await first.locator(".figures").textContent();
  await shows(last, /Generation [1-9]\d\d /);
  assert.deepEqual([await first.locator(".figures").textContent(), page.workers().length], [stopped, 1]);
});

visit("a viewer waits where the reader prefers reduced motion", { reducedMotion: "reduce" }, async (_, context) => {
  const page = await openPage(context, SCRIPT + element("AUTOSTART"));
  await shows(page, "Generation 0 ");
  assert.equal(await page.locator("button.play").getAttribute("aria-label"), "Play");
});

visit("a pattern's text stays text, and a fault is named", {}, async (_, context) => {
  const faulty =
    '<life-viewer src="missing.rle"></life-viewer><life-viewer>x = 1, y = 1, rule = &lt;b>No\no!</life-viewer>';
  const page = await openPage(context, SCRIPT + element('"&lt;img src=x>"') + faulty);
  for (const text of ["<img src=x>", "missing.rle gave the status 404", "<b>No"]) await shows(page, text);
  assert.equal(await page.locator("img, b").count(), 0);
});
