// The main uses of the site and the viewer in Firefox and WebKit. They need a display, such as that of `xvfb-run`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { serve } from "./site.js";

async function until(attempt, accepts = Boolean) {
  for (let tries = 0; ; tries++) {
    const result = await attempt().catch((error) => error);
    if (!(result instanceof Error) && accepts(result)) return result;
    if (tries > 600) assert.fail(`waited in vain for ${accepts}, and got ${result}`);
    await sleep(200);
  }
}

// Each browser can go to an address, evaluate an expression, press keys together, and close.
async function firefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: "/usr/bin/firefox-esr",
    headless: false,
  });
  const page = await browser.newPage();
  await page.setViewport({ width: 1000, height: 640 });
  const press = async (keys) => {
    for (const key of keys) await page.keyboard.down(key);
    for (const key of keys) await page.keyboard.up(key);
  };
  return {
    go: (address) => page.goto(address),
    evaluate: (code) => page.evaluate(code),
    press,
    close: () => browser.close(),
  };
}

async function webkit() {
  const probe = createServer();
  await new Promise((resolve) => probe.listen(0, "127.0.0.1", resolve));
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const ask = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  const { sessionId } = await until(() => ask("", { capabilities: {} }));
  const CODES = { Enter: "\ue007", Control: "\ue009", Escape: "\ue00c", F6: "\ue036" };
  const press = (keys) => {
    const actions = ["keyDown", "keyUp"].flatMap((type) => keys.map((key) => ({ type, value: CODES[key] ?? key })));
    return ask(`/${sessionId}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
  };
  return {
    go: (url) => ask(`/${sessionId}/url`, { url }),
    evaluate: (code) => ask(`/${sessionId}/execute/sync`, { script: `return ${code}`, args: [] }),
    press,
    close: () => ask(`/${sessionId}`, undefined, "DELETE").finally(() => driver.kill()),
  };
}

for (const launch of [firefox, webkit]) {
  test(`${launch.name} plays, jumps, cancels, keeps the work, and shows a viewer`, async (context) => {
    const [site, browser] = [await serve(), await launch()];
    context.after(() => browser.close().finally(site.stop));
    const sees = (pattern, code = "document.body.innerText") =>
      until(
        () => browser.evaluate(code),
        (text) => pattern.test(text),
      );
    const press = async (...chords) => {
      for (const chord of chords) {
        await browser.press(chord.split("+"));
        for (let frame = 0; frame < 4; frame++) await browser.evaluate("new Promise(requestAnimationFrame)");
      }
    };
    await browser.go(`${site.address}#pattern=acorn`);
    await sees(/Acorn/);
    await press("Enter");
    await sees(/Generation [1-9]\d+,/);
    await press("Control+g", ..."5206", "Enter");
    await sees(/Generation 5206, population 633/);
    await press("F6");
    await sees(/41 × Blinker/);
    await sleep(2000);
    await browser.go(site.address);
    await sees(/Acorn\s+Generation 5206, population 633/);
    await press("Control+u", ..."B34/S234", "Enter", "Control+g", ..."1e9", "Enter");
    await sees(/Going to generation/);
    await press("Escape");
    await sees(/Paused/);

    const script = `<script src="${site.address}viewer/life-viewer.js"></script>`;
    site.pages.set("/post.html", `${script}<life-viewer>#C [[ AUTOSTART ]]\nbo$2bo$3o!</life-viewer>`);
    await browser.go(`${site.origin}/post.html`);
    await sees(/Generation [1-9]\d+ .* 5 alive/, "document.querySelector('life-viewer').shadowRoot.textContent");
  });
}
