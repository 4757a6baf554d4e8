// Checks the browser, loads the module and the saved work, and starts the window.

import init, * as life from "./life.js";
import { find, listen } from "./host.js";
import { openStorage } from "./storage.js";
import { connect } from "./workers.js";

const STOPPED = "life has stopped, most likely for lack of memory. Reload the page to go on from what was last saved.";

/** @param {string} text */
function cover(text) {
  find("#message").textContent = text;
  find("#cover").hidden = false;
}

function hasSimd() {
  // A module with nothing but a function type that returns a vector.
  const module = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b]);
  return globalThis.WebAssembly?.validate(module);
}

function hasWebGl() {
  const canvas = document.createElement("canvas");
  return Boolean(canvas.getContext("webgl2") ?? canvas.getContext("webgl"));
}

async function start() {
  if (!hasSimd()) return cover("This browser lacks WebAssembly with SIMD, which life needs. A newer one will have it.");
  if (!hasWebGl()) return cover("This browser lacks WebGL, or has it switched off. life needs it to draw.");
  const module = await WebAssembly.compile(await (await fetch(new URL("life_bg.wasm", import.meta.url))).arrayBuffer());
  await init({ module_or_path: module });
  await openStorage(() =>
    cover("This tab's work has moved to another browser tab. Reload the page to start afresh here."),
  );
  await connect(module, () => cover(STOPPED));
  const canvas = /** @type {HTMLCanvasElement} */ (find("canvas"));
  await life.start(canvas, location.href.split("#")[0]);
  listen();
  canvas.focus();
  find("#cover").hidden = true;
  // Without it the page works as well, but only online.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

// Outside the engines, a failed allocation ends the module.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) cover(STOPPED);
});

start().catch((error) => cover(`life could not be started: ${error.message ?? error}`));
