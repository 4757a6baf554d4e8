// The saved files, in IndexedDB.
//
// Each browser tab holds a lock on one *desk*, and writes only that desk's files. The settings and the rules are shared.
// A key is [desk, path], with desk 0 for what is shared.

const VERSION = 1;
const SHARED = 0;
const RETRY_MS = 5000;

let database, desk, reportSaving;
let isFailing = false;
let isScheduled = false;

// By path: the bytes that wait to be written, or undefined for a file to remove.
let waiting = new Map();

const keyOf = (path) => [path.startsWith("settings.json") || path.startsWith("rules/") ? SHARED : desk, path];

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// The lock is held until the page goes.
function lock(number, options) {
  return new Promise((resolve) => {
    const hold = (lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(`life-desk-${number}`, options, hold).catch(() => resolve(false));
  });
}

// The desk that this tab had before a reload, or else the first that is free. So a lone tab finds the main work.
async function claimDesk() {
  const former = Number(sessionStorage.getItem("life-desk"));
  if (former && (await lock(former, { signal: AbortSignal.timeout(1000) }))) return former;
  for (let number = 1; number <= 10_000; number++) {
    if (await lock(number, { ifAvailable: true })) return number;
  }
  throw new Error("no lock can be taken");
}

async function filesOf(number) {
  const files = database.transaction("files").objectStore("files");
  const range = IDBKeyRange.bound([number], [number + 1]);
  const [keys, contents] = await Promise.all([result(files.getAllKeys(range)), result(files.getAll(range))]);
  return keys.map(([, path], at) => [path, contents[at]]);
}

// Returns the saved files, each as its path and its bytes. `onReport` is told why saving fails, and gets undefined
// when saving works again.
export async function openStorage(onReport) {
  reportSaving = onReport;
  try {
    if (!navigator.locks) throw new Error("that needs an https address");
    const opening = indexedDB.open("life", VERSION);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("files");
    };
    database = await result(opening);
    desk = await claimDesk();
    sessionStorage.setItem("life-desk", desk);
    return [...(await filesOf(SHARED)), ...(await filesOf(desk))];
  } catch (error) {
    database = undefined;
    reportSaving(`Your work will not be saved in this browser: ${error.message}`);
    return [];
  }
}

export function keep(path, bytes) {
  if (!database) return;
  waiting.set(path, bytes?.slice());
  if (!isScheduled) queueMicrotask(write);
  isScheduled = true;
}

// All that waits goes in one transaction, and one runs at a time. So a failure leaves the last full save.
async function write() {
  const batch = waiting;
  waiting = new Map();
  try {
    await commit(batch);
    if (isFailing) reportSaving(undefined);
    isFailing = false;
  } catch (error) {
    waiting = new Map([...batch, ...waiting]);
    const cause = error?.name === "QuotaExceededError" ? "the browser's storage is full" : error?.message;
    if (!isFailing) reportSaving(`Your work is not being saved automatically: ${cause}`);
    isFailing = true;
  }
  isScheduled = waiting.size > 0;
  if (isScheduled) setTimeout(write, isFailing ? RETRY_MS : 0);
}

function commit(batch) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("files", "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    const files = transaction.objectStore("files");
    for (const [path, bytes] of batch) {
      if (bytes) files.put(bytes, keyOf(path));
      else files.delete(keyOf(path));
    }
    transaction.commit();
  });
}
