// Everything that is saved, as one file: {"format": "life-backup", "version": 1, "files": [[desk, path, base64], …]}.

import { SHARED, commit, desksOf, filesOf } from "./database.js";

/** @import { Key, Bytes } from "./database.js" */

const [FORMAT, VERSION] = ["life-backup", 1];

/**
 * @param {Bytes} bytes
 * @returns {Promise<string>}
 */
function toBase64(bytes) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes]));
  });
}

/** @param {[Key, Bytes][]} files */
export async function backupOf(files) {
  const encoded = await Promise.all(files.map(async ([key, bytes]) => [...key, await toBase64(bytes)]));
  return JSON.stringify({ format: FORMAT, version: VERSION, files: encoded });
}

/**
 * @param {File} file
 * @returns {Promise<[Key, Bytes][]>}
 */
async function read(file) {
  const { format, version, files } = await new Response(file).json().then(Object, () => ({}));
  if (format !== FORMAT || !Array.isArray(files))
    throw new Error(`${file.name} is not a whole file from “Download everything”`);
  if (version !== VERSION) throw new Error(`${file.name} is from a newer version of life`);
  return files.map(([desk, path, text]) => {
    if (!Number.isSafeInteger(desk) || desk < 0 || typeof path !== "string") throw new Error(`${file.name} is damaged`);
    return [[desk, path], Uint8Array.from(atob(text), (character) => character.charCodeAt(0))];
  });
}

/**
 * Adds a backup to what is saved, on desks that no browser tab has. Settings and rules that exist stay, and a
 * different rule of the same name is kept beside them.
 * @param {IDBDatabase} database
 * @param {File} file
 */
export async function restoreBackup(database, file) {
  const [files, shared, desks] = await Promise.all([read(file), filesOf(database, SHARED), desksOf(database)]);
  const [existing, firstFree] = [new Map(shared.map(([[, path], bytes]) => [path, bytes])), Math.max(10_000, ...desks)];
  /** @type {[Key, Bytes][]} */
  const changes = [];
  for (const [[desk, path], bytes] of files) {
    const known = desk === SHARED && existing.get(path);
    if (!known) changes.push([[desk === SHARED ? SHARED : firstFree + desk, path], bytes]);
    else if (path.startsWith("rules/") && indexedDB.cmp(known, bytes))
      changes.push([[SHARED, `${path}.old-${Date.now()}`], bytes]);
  }
  await commit(database, changes);
}
