// Time to work, files, the clipboard, links and keys: what the window asks of the page, and what the page hands to it.

import * as life from "./life.js";

const MAX_FILE_BYTES = 384 * 2 ** 20;

// With Ctrl or Cmd these stay the browser's, or reach the window as cut, copy and paste.
const BROWSER_KEYS = new Set(["n", "t", "w", "q", "r", "l", "tab", "pageup", "pagedown", "x", "c", "v", "+", "=", "-", "0"]);

// A message comes at once, where a timer would wait for 4 ms. The browser draws and takes input in between.
const { port1: workPort, port2: workBell } = new MessageChannel();
let isWorkDue = false;
let workTimer;

export function scheduleWork() {
  if (!isWorkDue) workBell.postMessage(null);
  isWorkDue = true;
}

// Where frames are slow, as without a graphics card, a short turn after each would starve the engines. So a turn is
// as long as they were kept waiting, within these limits.
const [SHORTEST_TURN_MS, LONGEST_TURN_MS] = [12, 40];
let waitingSince = null;

workPort.onmessage = () => {
  clearTimeout(workTimer);
  const waited = waitingSince === null ? 0 : performance.now() - waitingSince;
  const rest = life.work(Math.min(Math.max(waited, SHORTEST_TURN_MS), LONGEST_TURN_MS));
  waitingSince = rest === 0 ? performance.now() : null;
  isWorkDue = false;
  if (rest === 0) scheduleWork();
  else if (rest) workTimer = setTimeout(scheduleWork, rest);
};

export function openAddress(address) {
  window.open(address, "_blank", "noopener");
}

export function setTitle(title) {
  document.title = title;
}

export function setStatus(text) {
  const status = document.getElementById("status");
  if (status.textContent !== text) status.textContent = text;
}

async function openFiles(files, wantsNewTab) {
  const read = async (file) => {
    if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than 384 MiB, which is the limit`);
    return [file.name, new Uint8Array(await file.arrayBuffer())];
  };
  try {
    // All arrive together, so that a pattern finds its rule file.
    for (const [name, bytes] of await Promise.all(files.map(read))) {
      life.receiveFile(name, bytes, wantsNewTab || files.length > 1);
    }
  } catch (error) {
    life.complain(`That cannot be opened: ${error.message}`);
  }
}

// It is not in the document, so without this reference it could be collected while the user is still choosing.
let fileInput;

export function chooseFile(wantsNewTab) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => openFiles([...input.files], wantsNewTab);
  fileInput = input;
  fileInput.click();
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function readClipboard() {
  const text = navigator.clipboard?.readText?.() ?? Promise.reject();
  text.then(life.receiveText, () => life.receiveText(undefined));
}

export function writeClipboard(text) {
  const written = navigator.clipboard?.writeText(text) ?? Promise.reject();
  written.then(life.confirmCopy, () => offerToCopy(text));
}

/**
 * Shows text for the user to copy. The box has several lines, since RLE cannot be read without its line breaks.
 * @param {string} text
 */
function offerToCopy(text) {
  const box = document.querySelector("textarea.copy");
  box.value = text;
  document.querySelector("dialog").showModal();
  box.select();
  box.scrollTop = 0;
}

function openLink() {
  if (location.hash.length <= 1) return;
  life.receiveLink(location.hash.slice(1));
  // It is saved work from now on, and a reload must not open it again.
  history.replaceState(null, "", location.pathname + location.search);
}

function isOurs({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (document.querySelector("dialog").open) return false;
  // The browser would send a cut after this key, and the window would crop twice.
  if (shiftKey && key === "Delete") return document.activeElement.tagName === "CANVAS";
  if (ctrlKey || metaKey) return !altKey && !BROWSER_KEYS.has(key.toLowerCase()) && !(shiftKey && code === "KeyI");
  return /^F[12346]$/.test(key) || (altKey && /^(Key[NTWRL]|Page(Up|Down)|F5)$/.test(code) && document.activeElement.tagName === "CANVAS");
}

export function listen() {
  const first = { capture: true };
  addEventListener("keydown", (event) => isOurs(event) && event.preventDefault(), first);
  addEventListener("dragover", (event) => event.preventDefault(), first);
  addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopPropagation();
    openFiles([...event.dataTransfer.files], false);
  }, first);
  addEventListener("hashchange", openLink);
  openLink();
}
