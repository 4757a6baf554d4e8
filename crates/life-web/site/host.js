// Files, the clipboard, links and keys: what the window asks of the page, and what the page hands to it.

import * as life from "./life.js";
import { backup, gather, restore } from "./storage.js";

const MAX_FILE_BYTES = 384 * 2 ** 20;

// With Ctrl or Cmd these stay the browser's, or reach the window as cut, copy and paste.
const BROWSER_KEYS = new Set([
  "n",
  "t",
  "w",
  "q",
  "r",
  "l",
  "tab",
  "pageup",
  "pagedown",
  "x",
  "c",
  "v",
  "+",
  "=",
  "-",
  "0",
]);

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const copyDialog = () => /** @type {HTMLDialogElement} */ (find("dialog"));

/** @param {string} address */
export function openAddress(address) {
  window.open(address, "_blank", "noopener");
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/** @param {string} text */
export function setStatus(text) {
  const status = find("#status");
  if (status.textContent !== text) status.textContent = text;
}

/**
 * @param {File[]} files
 * @param {boolean} wantsNewTab
 */
async function openFiles(files, wantsNewTab) {
  /** @param {File} file */
  const read = async (file) => {
    if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than 384 MiB, which is the limit`);
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  };
  try {
    // All arrive together, so that a pattern finds its rule file.
    for (const { name, bytes } of await Promise.all(files.map(read))) {
      life.receiveFile(name, bytes, wantsNewTab || files.length > 1);
    }
  } catch (error) {
    life.complain(`That cannot be opened: ${Object(error).message}`);
  }
}

/** @type {HTMLInputElement} It is not in the document, so without this reference it could be collected while the user is still choosing. */
let fileInput;

/**
 * @param {boolean} multiple
 * @returns {Promise<File[]>}
 */
function askForFiles(multiple) {
  return new Promise((resolve) => {
    fileInput = Object.assign(document.createElement("input"), { type: "file", multiple });
    fileInput.onchange = () => resolve([...(fileInput.files ?? [])]);
    fileInput.click();
  });
}

/** @param {boolean} wantsNewTab */
export async function chooseFile(wantsNewTab) {
  await openFiles(await askForFiles(true), wantsNewTab);
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {"download" | "restore" | "gather"} command */
export async function manageStorage(command) {
  try {
    if (command === "download") download("life-backup.json", await backup());
    else if (command === "restore") await restore((await askForFiles(false))[0]);
    else await gather();
  } catch (error) {
    life.complain(`That did not work: ${Object(error).message}`);
  }
}

export function readClipboard() {
  const text = navigator.clipboard?.readText?.() ?? Promise.reject();
  text.then(life.receiveText, () => life.receiveText(undefined));
}

/** @param {string} text */
export function writeClipboard(text) {
  const written = navigator.clipboard?.writeText(text) ?? Promise.reject();
  written.then(life.confirmCopy, () => offerToCopy(text));
}

/**
 * Shows text for the user to copy. The box has several lines, since RLE cannot be read without its line breaks.
 * @param {string} text
 */
function offerToCopy(text) {
  const box = /** @type {HTMLTextAreaElement} */ (find("textarea.copy"));
  box.value = text;
  copyDialog().showModal();
  box.select();
  box.scrollTop = 0;
}

function openLink() {
  if (location.hash.length <= 1) return;
  life.receiveLink(location.hash.slice(1));
  // It is saved work from now on, and a reload must not open it again.
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {KeyboardEvent} event */
function isOurs({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (copyDialog().open) return false;
  // The browser would send a cut after this key, and the window would crop twice.
  if (shiftKey && key === "Delete") return document.activeElement?.tagName === "CANVAS";
  if (ctrlKey || metaKey) return !altKey && !BROWSER_KEYS.has(key.toLowerCase()) && !(shiftKey && code === "KeyI");
  return (
    /^F[12346]$/.test(key) ||
    (altKey && /^(Key[NTWRL]|Page(Up|Down)|F5)$/.test(code) && document.activeElement?.tagName === "CANVAS")
  );
}

export function listen() {
  const first = { capture: true };
  addEventListener("keydown", (event) => isOurs(event) && event.preventDefault(), first);
  addEventListener("dragover", (event) => event.preventDefault(), first);
  addEventListener(
    "drop",
    (event) => {
      event.preventDefault();
      event.stopPropagation();
      openFiles([...(event.dataTransfer?.files ?? [])], false);
    },
    first,
  );
  addEventListener("hashchange", openLink);
  openLink();
}
