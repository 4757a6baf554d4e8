// Playing, files, the clipboard and links in the site.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { life, site, visit } from "./visit.js";

visit("the gun plays, jumps to 2^100, and is there after a reload", {}, async (enter) => {
  const visitor = await enter();
  await visitor.press("Enter");
  await visitor.sees(/Generation [1-9]\d,/);
  await visitor.answer("Control+g", "2^100");
  const { generation, population } = JSON.parse(life("run gosper-glider-gun -g 2^100 --json"));
  await visitor.sees(`Generation ${generation}, population ${population},`);
  await visitor.hasSaved(`"generation":"${generation}"`);
  await visitor.page.reload();
  await visitor.sees(`Generation ${generation}, population ${population},`);
});

visit("a chosen soup stops with the census that the command line takes", {}, async (enter) => {
  const visitor = await enter();
  const soup = life("random --size 40 --seed 3 -o -");
  const { settles_at, objects } = JSON.parse(life("identify - --json", soup));
  await visitor.choose("soup.rle", soup);
  await visitor.sees("soup.rle");
  await visitor.press("+", "+", "+", "+", "+", "Enter");
  await visitor.sees(/Paused\s+Settled/);
  const status = (await visitor.status()).toLowerCase().replaceAll(/(\d),(\d)/g, "$1$2");
  assert.match(status, new RegExp(`settled at generation ${settles_at}:`));
  assert.deepEqual(
    status.match(/\d+ × .*/g),
    objects.map(({ count, name }) => `${count} × ${name}`),
  );
});

visit("a worker finds a parent, and the Find page an oscillator", {}, async (enter) => {
  const visitor = await enter("#pattern=acorn");
  await visitor.sees("Acorn");
  await visitor.press("Shift+B");
  await visitor.sees("Found a parent");
  await visitor.press("n");
  await visitor.sees("Generation 1, population 7,");

  const [start, firstFind] = [
    [705, 283],
    [820, 360],
  ];
  await visitor.answer("Control+k", "Find oscillators");
  await visitor.click(...start);
  for (let tries = 0; tries < 100 && !(await visitor.status()).includes("Oscillator of period 2"); tries++) {
    await visitor.click(...firstFind);
  }
  await visitor.sees("population 3,");
});

visit("Esc cancels a long jump, and running out of memory is a message", {}, async (enter) => {
  const visitor = await enter();
  await visitor.choose("a.rle", life("random --size 20 --seed 1 --rule B35/S234 -o -"));
  await visitor.sees("a.rle");
  await visitor.answer("Control+g", "1e9");
  await visitor.sees("Going to generation");
  await visitor.press("Escape");
  await visitor.sees("Paused");
  await visitor.choose("b.rle", Buffer.from("x = 1, y = 1, rule = R500,C2,S,B1-9,N*\no!"));
  await visitor.sees("b.rle");
  await visitor.page.evaluate(async () => {
    const settings = new TextEncoder().encode('{"version":1,"max_memory_mib":16}');
    const database = await new Promise(
      (resolve) => (indexedDB.open("life").onsuccess = ({ target }) => resolve(target.result)),
    );
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const transaction = database.transaction("files", "readwrite");
    transaction.objectStore("files").put(settings, [0, "settings.json"]);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  });
  await visitor.page.reload();
  await visitor.sees("b.rle");
  await visitor.answer("Control+g", "100");
  await visitor.sees("memory limit of 16 MiB");
  await visitor.press("Alt+n");
  await visitor.sees("population 0,");
});

visit("what is pasted, dropped and drawn is downloaded", {}, async (enter) => {
  const visitor = await enter();
  await visitor.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["x = 1, y = 1, rule = WireWorld\nC!"], "wire.rle"));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await visitor.sees("rule WireWorld");
  await visitor.page.evaluate(() => navigator.clipboard.writeText("bo$2bo$3o!"));
  await visitor.press("Control+Shift+O");
  await visitor.sees("population 5, rule WireWorld");
  await visitor.press("Control+v");
  await visitor.click(400, 200);
  await visitor.sees("population 10,");
  await visitor.press("F2");
  await visitor.click(900, 200);
  await visitor.sees("population 11,");
  const downloaded = async (act) =>
    readFile(await (await Promise.all([visitor.page.waitForEvent("download"), act()]))[0].path());
  const saved = await downloaded(() => visitor.answer("Control+s", "mine.mc"));
  const { population, format } = JSON.parse(life("info - --json", saved));
  assert.deepEqual([population, format], ["11", "mc"]);
  const picture = await downloaded(() => visitor.press("Control+e", "Enter", "Enter"));
  assert.equal(picture.toString("latin1", 1, 4), "PNG");
});

// Without permissions, as on a first visit, the browser hands the clipboard only to the paste key.
visit("cut, paste and crop act once", { permissions: ["clipboard-write"] }, async (enter) => {
  const visitor = await enter("#pattern=acorn");
  await visitor.sees("Acorn");
  await visitor.press("Control+a", "Control+x");
  await visitor.sees(/population 0,[^]*Copied 7 cells/);
  await visitor.press("Control+z");
  await visitor.sees("population 7,");
  await visitor.press("Control+v");
  await visitor.click(400, 200);
  await visitor.sees("population 14,");
  assert.doesNotMatch(await visitor.status(), /did not hand over/);
  await visitor.press("Shift+Delete");
  await visitor.sees("population 7,");
  await visitor.press("Control+z");
  await visitor.sees("population 14,");
});

visit("a pasted link opens one tab", {}, async (enter) => {
  const visitor = await enter();
  await visitor.press("Alt+n");
  await visitor.page.evaluate(
    (link) => navigator.clipboard.writeText(link),
    `${site.address}#pattern=acorn&view=0%2C0%2C8%2C0.`,
  );
  await visitor.press("Control+v");
  await visitor.sees("Acorn");
  await visitor.press("Space");
  await visitor.sees(/Tab 2 of 2: Acorn\s+Generation 1,/);
});

visit(
  "where the clipboard is refused, the text is offered whole and nothing claims to be copied",
  {},
  async (enter, context) => {
    await context.addInitScript(() => {
      if (globalThis.Clipboard)
        Clipboard.prototype.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
    });
    const visitor = await enter("#pattern=acorn");
    await visitor.sees("Acorn");
    await visitor.press("Control+c");
    await visitor.page.locator("dialog textarea").waitFor();
    assert.doesNotMatch(await visitor.status(), /Copied/);
    await visitor.press("Control+a", "Control+c", "Escape", "Space");
    await visitor.sees("Generation 1,");
    const { name, population } = JSON.parse(
      life("info - --json", await visitor.page.evaluate(() => navigator.clipboard.readText())),
    );
    assert.deepEqual([name, population], ["Acorn", "7"]);
  },
);

visit("a rule file that was refused or replaced overrides nothing, and no error names a folder", {}, async (enter) => {
  const visitor = await enter();
  const grow = (line) => `@RULE Grow\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n${line}\n`;
  const seed = Buffer.from("x = 1, y = 1, rule = Grow\no!");
  await visitor.choose("seed.rle", seed);
  await visitor.sees("there is no Grow.rule");
  assert.doesNotMatch(await visitor.status(), /uploads|saved\//);
  for (const [line, outcome] of [
    ["0,1,0,9", "line 6"],
    ["1,0,0,0", "Installed"],
  ]) {
    await visitor.choose("Grow.rule", Buffer.from(grow(line)));
    await visitor.sees(outcome);
    await visitor.page.evaluate((text) => navigator.clipboard.writeText(text), grow("0,1,0,1"));
    await visitor.press("Control+v");
    await visitor.choose("seed.rle", seed);
    await visitor.sees("Generation 0, population 1, rule Grow");
    await visitor.press("Space");
    await visitor.sees("Generation 1, population 2,");
  }
});

visit("a fill that would freeze the page is refused", {}, async (enter) => {
  const visitor = await enter();
  await visitor.choose("corners.rle", Buffer.from("o4998bo3999$o!"));
  await visitor.sees("population 3,");
  await visitor.press("Control+a", "Control+5");
  await visitor.sees(/population 3,[^]*5,000 × 4,000/);
});

visit("a link holds a pattern, and opens beside other work", {}, async (enter) => {
  const author = await enter("#pattern=acorn");
  await author.sees("Tab 1 of 1: Acorn");
  await author.answer("Control+g", "5206");
  await author.sees("population 633");
  await author.answer("Control+k", "Copy link");
  await author.sees("Copied a link");
  const link = await author.page.evaluate(() => navigator.clipboard.readText());
  await author.press("r");
  await author.page.goto(link);
  await author.sees(/Tab 2 of 2: Acorn\s+Generation 5206, population 633/);
  await author.page.goto(link.slice(0, -20));
  await author.sees("cut short");
});

visit("it says when the browser lacks WebGL or SIMD", {}, async (_, context) => {
  const lacks = {
    WebGL: () => (HTMLCanvasElement.prototype.getContext = () => null),
    SIMD: () => (WebAssembly.validate = () => false),
  };
  for (const [what, script] of Object.entries(lacks)) {
    const page = await context.newPage();
    await page.addInitScript(script);
    await page.goto(site.address);
    await page.locator("#message", { hasText: what }).waitFor();
  }
});

visit("a link of the first release opens, and a link can open playing", {}, async (enter) => {
  const visitor = await enter(
    "#v=1&view=0,0,12,0&cells=H4sIAAAAAAAA_yWIyw7CIBRE93zFNWWJWsG2brpQYtwYNXbjFuq1NUFuAvX196JmkjMzJ9On43YNB4r1eCHGCjboa5mzbAfLloJn2R50b4LDCJrCGcPNJKmhwQd6aNG5CENvBugCPeFCAQoh8xI69BjMcCUfJ-wFNcwKAe_UpYBwd5jWSk0bqVhl52QV8dJSiiRpiasvq3Q4FYk_z1P9D0-sLI3YB-lbqGy-AAAA",
  );
  await visitor.sees(/Acorn\s+Generation 20, population 32/);
  await visitor.page.goto(`${site.address}#pattern=pulsar&play=1`);
  await visitor.sees(/Pulsar\s+Generation [1-9]\d,/);
});
