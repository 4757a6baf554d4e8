// IndexedDB as a set of files. A key is [desk, path].
//
// Each browser tab holds a lock on one *desk*, and writes only that desk's files. Desk 0 has what they share.

/** @typedef {[desk: number, path: string]} Key */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const VERSION = 1;
export const SHARED = 0;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export function openDatabase() {
  const opening = indexedDB.open("life", VERSION);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("files");
  };
  return result(opening);
}

/**
 * The files of one desk, or of all.
 * @param {IDBDatabase} database
 * @param {number} [desk]
 * @returns {Promise<[Key, Bytes][]>}
 */
export async function filesOf(database, desk) {
  const files = database.transaction("files").objectStore("files");
  const range = desk === undefined ? undefined : IDBKeyRange.bound([desk], [desk + 1]);
  const [keys, contents] = await Promise.all([result(files.getAllKeys(range)), result(files.getAll(range))]);
  return keys.map((key, at) => [/** @type {Key} */ (key), contents[at]]);
}

/** @param {IDBDatabase} database */
export async function desksOf(database) {
  const keys = await result(database.transaction("files").objectStore("files").getAllKeys());
  return [...new Set(keys.map((key) => /** @type {Key} */ (key)[0]))];
}

/**
 * Makes all changes or none. A file without bytes is removed.
 * @param {IDBDatabase} database
 * @param {[Key, Bytes | undefined][]} changes
 */
export function commit(database, changes) {
  const listening = new AbortController();
  return new Promise((resolve, reject) => {
    // Chromium sends no event to a transaction that is being committed when the database closes.
    const onClose = () => reject(new Error("the browser has closed its database"));
    database.addEventListener("close", onClose, { signal: listening.signal });
    const transaction = database.transaction("files", "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    const files = transaction.objectStore("files");
    for (const [key, bytes] of changes) {
      if (bytes) files.put(bytes, key);
      else files.delete(key);
    }
    transaction.commit();
  }).finally(() => listening.abort());
}
