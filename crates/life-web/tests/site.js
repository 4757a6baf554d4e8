// The built site, served under a sub-path and opened in Chromium.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const SITE = fileURLToPath(new URL("../../../target/web/", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

// `pages` has further files by their paths, and files that replace those of the site.
export async function serve(folder = SITE) {
  const pages = new Map();
  const server = createServer(async ({ url }, response) => {
    const path = url.replace(/\/$/, "/index.html");
    const inSite = () =>
      path.startsWith("/apps/life/") && readFile(join(served.folder, path.slice(11))).catch(() => null);
    const bytes = pages.get(path) ?? (await inSite());
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(bytes || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const stop = () => server.close().closeAllConnections();
  const served = { folder, pages, origin, address: `${origin}/apps/life/`, stop };
  return served;
}

export async function openSite(flags = []) {
  const server = await serve();
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags],
  });
  const close = async () => {
    await browser.close();
    server.stop();
  };
  return { ...server, browser, close };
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
    await this.page
      .locator("#status", { hasText: text })
      .waitFor({ state: "attached" })
      .catch(async () => {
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

  // Without a buffer, the name is a path.
  async choose(name, buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Control+o")]);
    await chooser.setFiles(buffer ? { name, mimeType: "application/octet-stream", buffer } : name);
  }

  // Until a saved state holds this text.
  async hasSaved(text) {
    const isSaved = async (text) => {
      const result = (request) =>
        new Promise((resolve) => (request.onsuccess = request.onerror = () => resolve(request.result)));
      const opening = indexedDB.open("life");
      // A database that is missing must not be created here.
      opening.onupgradeneeded = () => opening.transaction.abort();
      const database = await result(opening);
      if (!database) return false;
      const files = await result(database.transaction("files").objectStore("files").getAll());
      database.close();
      return files?.some((bytes) => new TextDecoder().decode(bytes).includes(text));
    };
    // While the site's data is being cleared, a request may never be answered.
    const look = () =>
      Promise.race([this.page.evaluate(isSaved, text), this.page.waitForTimeout(2000).catch(() => {})]);
    for (let tries = 0; !(await look()); tries++) {
      if (tries > 600) throw new Error(`${text} was never saved, with the status:\n${await this.status()}`);
      await this.page.waitForTimeout(100);
    }
  }
}
