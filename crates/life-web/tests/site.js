// The built site, served under a sub-path and opened in Chromium.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { chromium } from "playwright-core";

const SITE = new URL("../../../target/web/", import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

export async function openSite() {
  const server = createServer(async ({ url }, response) => {
    const name = url === "/apps/life/" ? "index.html" : basename(url);
    const bytes = url.startsWith("/apps/life/") && (await readFile(new URL(name, SITE)).catch(() => null));
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(bytes || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, close, address: `http://127.0.0.1:${server.address().port}/apps/life/` };
}

// One browser tab, used as a person would.
export class Visitor {
  static async enter(context, address) {
    const visitor = new Visitor();
    visitor.page = await context.newPage();
    visitor.page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 120_000));
    // Listening takes a moment to begin.
    visitor.page.on("filechooser", () => {});
    await visitor.page.goto(address);
    await visitor.sees("Generation");
    return visitor;
  }

  status() {
    return this.page.locator("#status").textContent();
  }

  async sees(text) {
    await this.page.locator("#status", { hasText: text }).waitFor({ state: "attached" }).catch(async () => {
      throw new Error(`waited in vain for "${text}" in:\n${await this.status()}`);
    });
  }

  // A dialog takes the keyboard only in the frames after it has opened.
  async frames() {
    for (let count = 0; count < 4; count++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  async answer(key, text) {
    await this.press(key);
    await this.page.keyboard.type(text);
    await this.frames();
    await this.press("Enter");
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames();
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  async choose(name, buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Control+o")]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
  }

  // Until a saved state holds this text.
  async hasSaved(text) {
    const isSaved = (text) =>
      new Promise((resolve) => {
        indexedDB.open("life").onsuccess = ({ target }) => {
          target.result.transaction("files").objectStore("files").getAll().onsuccess = ({ target }) =>
            resolve(target.result.some((bytes) => new TextDecoder().decode(bytes).includes(text)));
        };
      });
    for (let tries = 0; !(await this.page.evaluate(isSaved, text)); tries++) {
      if (tries > 600) throw new Error(`${text} was never saved`);
      await this.page.waitForTimeout(100);
    }
  }
}
