// What the tests in Chromium share. Run them with `npm ci && npm test`, after `packaging/build-web` and `cargo test`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Visitor, openSite } from "./site.js";

const LIFE = process.env.LIFE ?? fileURLToPath(new URL("../../../target/debug/life", import.meta.url));
export const life = (line, input) => execFileSync(LIFE, line.split(" "), { input });

export const site = await openSite();
after(site.close);

// Each test has a fresh profile, in which nothing may fail or go to another host.
export function visit(name, options, use) {
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await site.browser.newContext({ viewport: { width: 1000, height: 640 }, permissions, ...options });
    const faults = [];
    context.on("weberror", (failure) => faults.push(failure.error().message));
    context.on(
      "request",
      (request) => new URL(request.url()).origin.includes("//127.0.0.1:") || faults.push(request.url()),
    );
    try {
      await use((fragment = "") => Visitor.enter(context, site.address + fragment), context);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
