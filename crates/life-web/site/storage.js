// Keeps the page's files in IndexedDB, beside those of the other browser tabs.

import * as life from "./life.js";
import { backupOf, restoreBackup } from "./backup.js";
import { SHARED, commit, desksOf, filesOf, openDatabase } from "./database.js";
import { claimDesk, countHeldDesks, takeOverFreeDesks } from "./desks.js";

/** @import { Key, Bytes } from "./database.js" */

const RETRY_MS = 5000;
/** Longer than the window lets changes gather before it saves them. */
const SETTLING_MS = 800;
/** While Chromium clears a site's data, it refuses to open the database, or never answers. */
const CLEARING_MS = 1000;

/** @type {IDBDatabase | undefined} */
let database;
/** @type {BroadcastChannel | undefined} */
let otherTabs;
let desk = 1;
let isSaving = false;
let isFailing = false;
let isScheduled = false;
let hasAskedToPersist = false;
/** @type {Map<string, Bytes | undefined>} By path: the bytes that wait to be written, or undefined for a file to remove. */
const waiting = new Map();

/** @type {(path: string) => Key} */
const keyOf = (path) => [path.startsWith("settings.json") || path.startsWith("rules/") ? SHARED : desk, path];
/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
/** @param {unknown} error */
const causeOf = (error) =>
  !(error instanceof Error)
    ? error
    : error.name === "QuotaExceededError"
      ? "the browser's storage is full"
      : error.message;

/** A browser closes the database when the user clears the site's data, and Safari at other times too. */
async function connection() {
  if (database) return database;
  const opened = await openDatabase();
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
    setTimeout(scheduleWrite, CLEARING_MS);
  };
  // If the desk has been cleared, the next write must hold all files, since a state is useless without its chapters.
  if (isSaving && !(await desksOf(opened)).includes(desk)) life.keepAll();
  return (database = opened);
}

/**
 * Gives the saved files to the window.
 * @param {() => void} onHandedOver Is called when another browser tab has asked for this tab's work.
 */
export async function openStorage(onHandedOver) {
  try {
    if (!navigator.locks) throw new Error("that needs an https address");
    const [opened, claim] = [await connection(), await claimDesk()];
    desk = claim.desk;
    // If that fails, the other desks stay as they are until the next start.
    await takeOverFreeDesks(opened, desk).catch(() => {});
    for (const [[, path], bytes] of [...(await filesOf(opened, SHARED)), ...(await filesOf(opened, desk))])
      life.restore(path, bytes);
    isSaving = true;
    otherTabs = new BroadcastChannel("life");
    otherTabs.onmessage = async ({ data }) => {
      if (data.path) return life.restore(data.path, data.bytes);
      if (!(await isSettled())) return;
      isSaving = false;
      claim.release();
      onHandedOver();
    };
  } catch (error) {
    life.reportSaving(`Your work will not be saved in this browser: ${causeOf(error)}`);
  }
}

/**
 * @param {string} path
 * @param {Bytes | undefined} bytes
 */
export function keep(path, bytes) {
  waiting.set(path, bytes?.slice());
  scheduleWrite();
}

function scheduleWrite() {
  if (!isScheduled && isSaving) queueMicrotask(write);
  isScheduled = isSaving;
}

/** All that waits goes in one transaction, and one runs at a time. So a failure leaves the last full save. */
async function write() {
  try {
    const noAnswer = sleep(RETRY_MS).then(() => Promise.reject(new Error("the browser's database does not answer")));
    const opened = await Promise.race([connection(), noAnswer]);
    const batch = [...waiting];
    await commit(
      opened,
      batch.map(([path, bytes]) => [keyOf(path), bytes]),
    );
    for (const [path, bytes] of batch) if (waiting.get(path) === bytes) waiting.delete(path);
    for (const [path, bytes] of batch) if (path.startsWith("rules/")) otherTabs?.postMessage({ path, bytes });
    if (isFailing) life.reportSaving(undefined);
    isFailing = false;
    askToPersist();
  } catch (error) {
    database?.close();
    database = undefined;
    if (!isFailing) life.reportSaving(`Your work is not being saved automatically: ${causeOf(error)}`);
    isFailing = true;
  }
  isScheduled = isSaving && (waiting.size > 0 || !database);
  if (isScheduled) setTimeout(write, isFailing ? RETRY_MS : 0);
}

/** Firefox asks the user, so this waits until they have done something. */
function askToPersist() {
  if (hasAskedToPersist || navigator.userActivation?.hasBeenActive === false) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.();
}

/** Waits for the latest changes to be written, and says whether they were. */
async function isSettled() {
  await sleep(SETTLING_MS);
  for (let tries = 0; isScheduled && !isFailing && tries < 100; tries++) await sleep(20);
  return isSaving && !isFailing;
}

/** The text of a backup. It includes what could not be saved. */
export async function backup() {
  await isSettled();
  const saved = isSaving ? await filesOf(await connection()) : [];
  const unchanged = saved.filter(([key]) => !waiting.has(key[1]) || keyOf(key[1])[0] !== key[0]);
  return backupOf(unchanged.concat([...waiting].flatMap(([path, bytes]) => (bytes ? [[keyOf(path), bytes]] : []))));
}

/** The window takes free desks over when it starts. */
async function restart() {
  if (!(await isSettled())) throw new Error("this browser is not saving the work, so a restart would lose it");
  location.reload();
}

/** @param {File} file */
export async function restore(file) {
  await restoreBackup(await connection(), file);
  await restart();
}

export async function gather() {
  otherTabs?.postMessage({});
  for (let tries = 0; isSaving && tries < 100 && (await countHeldDesks()) > 1; tries++) await sleep(50);
  await restart();
}
