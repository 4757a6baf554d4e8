// The page's workers, and the frames that go to and from them. `life-explorer`'s module `remote` says what they hold.

import * as life from "./life.js";

/** The channel to the worker that has the players. Without that worker the window cannot go on. */
const PLAYERS = 0;

/** @type {Map<number, Worker>} */
const workers = new Map();
/** @type {WebAssembly.Module} */
let module;
/** @type {Worker | undefined} A worker that has started, so that the next task need not wait for that. */
let spare;
/** @type {{ onConnected: () => void, onStopped: () => void }} */
let listeners;

// A message comes at once, where a timer would wait for 4 ms. The browser draws and takes input in between.
const { port1: workPort, port2: workBell } = new MessageChannel();
let isWorkDue = false;
let workTimer = 0;

export function scheduleWork() {
  if (!isWorkDue) workBell.postMessage(null);
  isWorkDue = true;
}

workPort.onmessage = () => {
  clearTimeout(workTimer);
  isWorkDue = false;
  const rest = life.work();
  if (rest === 0) scheduleWork();
  else if (rest) workTimer = setTimeout(scheduleWork, rest);
};

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(module);
  worker.onerror = () => (spare = undefined);
  return worker;
}

/** @param {number} channel */
function open(channel) {
  const worker = spare ?? startWorker();
  spare = startWorker();
  worker.onmessage = ({ data }) => {
    life.receiveFrame(channel, data);
    if (channel === PLAYERS && life.isConnected()) listeners.onConnected();
  };
  worker.onerror = (event) => {
    event.preventDefault();
    if (channel === PLAYERS) listeners.onStopped();
    else life.reportFailure(channel, "That has stopped, most likely for lack of memory");
  };
  workers.set(channel, worker);
  return worker;
}

/**
 * Hands a frame to the worker of a channel, or without a frame ends that worker.
 * @param {number} channel
 * @param {Uint8Array<ArrayBuffer> | undefined} frame
 */
export function carry(channel, frame) {
  if (frame) return (workers.get(channel) ?? open(channel)).postMessage(frame, [frame.buffer]);
  workers.get(channel)?.terminate();
  workers.delete(channel);
}

/**
 * Resolves once the saved work has been read.
 * @param {WebAssembly.Module} compiled
 * @param {() => void} onStopped
 * @returns {Promise<void>}
 */
export function connect(compiled, onStopped) {
  return new Promise((onConnected) => {
    [module, listeners] = [compiled, { onConnected, onStopped }];
    life.connect(navigator.hardwareConcurrency);
  });
}
