// What the browser keeps: the work of its tabs, and the site itself.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { Visitor, serve } from "./site.js";
import { site, visit } from "./visit.js";

// All that the first version of the database held after some work, in the first version of a backup.
const BACKUP_1 = await readFile(new URL("backup-1.json", import.meta.url));

async function seesWorkOfBackup(visitor) {
  await visitor.sees("Tab ");
  const seen = [];
  for (let tab = 0; tab < 4; tab++) {
    await visitor.press("Alt+PageDown");
    seen.push(await visitor.status());
  }
  assert.match(seen.join(), /Acorn\s+Generation 5206, population 633/);
  assert.match(seen.join(), /seed.rle\s+Generation 0, population 1, rule Grow/);
  assert.match(seen.join(), /Pulsar\s+Generation 71,/);
}

visit("a search is there after a reload, and can be downloaded", {}, async (enter) => {
  const visitor = await enter();
  const [start, save] = [
    [860, 127],
    [952, 169],
  ];
  await visitor.answer("Control+k", "Search soups");
  await visitor.click(...start);
  await visitor.hasSaved("xs4_33");
  await visitor.page.reload();
  await visitor.sees("Generation");
  await visitor.answer("Control+k", "Search soups");
  await visitor.click(...save);
  const [download] = await Promise.all([visitor.page.waitForEvent("download"), visitor.press("Enter")]);
  const { rule, soups } = JSON.parse(await readFile(await download.path()));
  assert.ok(rule === "B3/S23" && soups > 0);
});

visit("two browser tabs keep their own work", {}, async (enter) => {
  const visitors = [await enter("#pattern=acorn"), await enter("#pattern=pulsar")];
  for (const [at, name] of ["Acorn", "Pulsar"].entries()) {
    await visitors[at].page.bringToFront();
    await visitors[at].answer("Control+g", `${70 + at}`);
    await visitors[at].hasSaved(`"generation":"${70 + at}"`);
    await visitors[at].page.reload();
    await visitors[at].sees(new RegExp(`Tab 1 of 1: ${name}\\s+Generation ${70 + at},`));
  }
});

function fillStorage() {
  globalThis.workingPut = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError");
  };
}

function freeStorage() {
  IDBObjectStore.prototype.put = globalThis.workingPut;
}

visit("it runs on where storage is denied or full, and says so", {}, async (enter, context) => {
  await context.addInitScript(fillStorage);
  const first = await enter();
  await first.sees("storage is full");
  await first.page.evaluate(freeStorage);
  await first.page.locator("#status", { hasNotText: "storage is full" }).waitFor({ state: "attached" });
  await context.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const visitor = await enter();
  await visitor.sees("will not be saved");
  await visitor.press("Space");
  await visitor.sees("Generation 1,");
});

visit("version 1 of the database opens, with the work of all its browser tabs", {}, async (enter, context) => {
  const page = await context.newPage();
  await page.goto(`${site.address}manifest.json`);
  await page.evaluate(async ({ files }) => {
    const opening = indexedDB.open("life", 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("files");
      for (const [desk, path, text] of files)
        store.put(
          Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)),
          [desk, path],
        );
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, JSON.parse(BACKUP_1));
  await page.close();
  await seesWorkOfBackup(await enter());
});

async function restore(visitor, buffer) {
  const [chooser] = await Promise.all([
    visitor.page.waitForEvent("filechooser"),
    visitor.answer("Control+k", "Restore everything"),
  ]);
  await chooser.setFiles({ name: "backup.json", mimeType: "application/json", buffer });
}

visit("a backup is restored beside other work, and downloads again whole", {}, async (enter) => {
  const visitor = await enter("#pattern=glider");
  await restore(visitor, BACKUP_1.subarray(0, 500));
  await visitor.sees("not a whole file");
  await restore(visitor, BACKUP_1);
  await visitor.sees("of 4:");
  const [download] = await Promise.all([
    visitor.page.waitForEvent("download"),
    visitor.answer("Control+k", "Download everything"),
  ]);
  const elsewhere = await Visitor.enter(await site.browser.newContext(), site.address);
  await restore(elsewhere, await readFile(await download.path()));
  await elsewhere.sees(/of [45]:/);
  await seesWorkOfBackup(elsewhere);
  await elsewhere.page.context().close();
});

visit("one browser tab takes the work of another, and has its rules at once", {}, async (enter) => {
  const [first, second] = [await enter("#pattern=acorn"), await enter("#pattern=pulsar")];
  // A page's channels get a message in the order of their creation, so the window has the rule before this channel.
  await first.page.evaluate(() => {
    globalThis.channel = new BroadcastChannel("life");
    globalThis.channel.onmessage = ({ data }) => (globalThis.sharedPath = data.path);
  });
  await second.choose(
    "Still.rule",
    Buffer.from("@RULE Still\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"),
  );
  await second.hasSaved("@RULE Still");
  await first.page.bringToFront();
  await first.page.waitForFunction(() => globalThis.sharedPath === "rules/Still.rule");
  await first.answer("Control+u", "Still");
  await first.sees("rule Still");
  await first.answer("Control+k", "Bring the other browser tabs");
  await first.sees("Tab 1 of 2: Acorn");
  await second.page.locator("#message", { hasText: "has moved" }).waitFor();
});

// `work` must go to generation 77, and have the database cleared at some moment.
function savesAllAgain(moment, work) {
  visit(`all work is saved again after the browser has cleared the database ${moment}`, {}, async (enter, context) => {
    const visitor = await enter("#pattern=acorn");
    await visitor.hasSaved("Acorn");
    const browser = await context.newCDPSession(visitor.page);
    const clear = () => browser.send("Storage.clearDataForOrigin", { origin: site.origin, storageTypes: "indexeddb" });
    await work(visitor, clear);
    await visitor.hasSaved('"generation":"77"');
    await visitor.page.reload();
    await visitor.sees(/Acorn\s+Generation 77,/);
  });
}

savesAllAgain("after the last change", async (visitor, clear) => {
  await visitor.answer("Control+g", "77");
  await visitor.hasSaved('"generation":"77"');
  await clear();
});

savesAllAgain("during a save", async (visitor, clear) => {
  // Chromium sends no event to a transaction that is being committed when the database closes.
  await visitor.page.evaluate(() => {
    const { commit } = IDBTransaction.prototype;
    IDBTransaction.prototype.commit = function () {
      IDBTransaction.prototype.commit = commit;
      this.oncomplete = this.onabort = null;
      globalThis.isCommitting = true;
    };
  });
  await visitor.press("Space");
  await visitor.page.waitForFunction(() => globalThis.isCommitting);
  await clear();
  await visitor.answer("Control+g", "77");
});

savesAllAgain("while storage was full", async (visitor, clear) => {
  await visitor.page.evaluate(fillStorage);
  await visitor.answer("Control+g", "77");
  await visitor.sees("storage is full");
  await clear();
  await visitor.page.evaluate(freeStorage);
});

visit("the site starts with the server stopped, also after an update that broke off", {}, async (_, context) => {
  const server = await serve();
  const visitor = await Visitor.enter(context, `${server.address}#pattern=acorn`);
  await visitor.page.waitForFunction(() => navigator.serviceWorker.controller);
  await visitor.hasSaved("Acorn");
  // The new version's page and service worker have arrived on the server, but not its code.
  for (const name of ["index.html", "service-worker.js"]) {
    const text = await (await fetch(server.address + name)).text();
    server.pages.set(`/apps/life/${name}`, text.replaceAll(/app-[0-9a-f]{12}/g, "app-next"));
  }
  const state = await visitor.page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    if (installing?.state === "installing") await new Promise((resolve) => (installing.onstatechange = resolve));
    return installing?.state ?? "redundant";
  });
  assert.equal(state, "redundant");
  server.stop();
  await visitor.page.reload();
  await visitor.sees("Acorn");
  await visitor.answer("Control+g", "5206");
  await visitor.sees("population 633");
});
