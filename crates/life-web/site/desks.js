// Which browser tab has which desk, and how one desk takes over the files of another.

import { SHARED, commit, desksOf, filesOf } from "./database.js";

/** @import { Key, Bytes } from "./database.js" */

const LOCK = "life-desk-";

/**
 * Resolves to a function that releases the desk, or to undefined if another browser tab has the desk.
 * @param {number} desk
 * @param {LockOptions} options
 * @returns {Promise<(() => void) | undefined>}
 */
function lock(desk, options) {
  return new Promise((resolve) => {
    /** @param {Lock | null} lock */
    const hold = (lock) => (lock ? new Promise((release) => resolve(() => release(null))) : resolve(undefined));
    navigator.locks.request(LOCK + desk, options, hold).catch(() => resolve(undefined));
  });
}

/** The desk that this tab had before a reload, or else the first that is free. */
export async function claimDesk() {
  let desk = Number(sessionStorage.getItem("life-desk"));
  let release = desk ? await lock(desk, { signal: AbortSignal.timeout(1000) }) : undefined;
  for (let next = 1; !release && next <= 10_000; next++)
    [desk, release] = [next, await lock(next, { ifAvailable: true })];
  if (!release) throw new Error("no lock can be taken");
  sessionStorage.setItem("life-desk", String(desk));
  return { desk, release };
}

/** How many browser tabs have a desk. */
export async function countHeldDesks() {
  const { held = [] } = await navigator.locks.query();
  return held.filter(({ name }) => name?.startsWith(LOCK)).length;
}

/**
 * Moves the files of the browser tabs that are closed to this desk. The window makes a tab of each workspace.
 * @param {IDBDatabase} database
 * @param {number} desk
 */
export async function takeOverFreeDesks(database, desk) {
  for (const other of await desksOf(database)) {
    const release = other === desk || other === SHARED ? undefined : await lock(other, { ifAvailable: true });
    if (!release) continue;
    const own = (await filesOf(database, desk)).map(([[, path]]) => path);
    const highest = own.reduce(
      (highest, path) => Math.max(highest, Number(path.match(/^workspace-(\d+)/)?.[1] ?? 0)),
      0,
    );
    /** @type {[Key, Bytes | undefined][]} */
    const changes = [];
    for (const [key, bytes] of await filesOf(database, other)) {
      const path = key[1].replace(/^workspace-(\d+)/, (_, number) => `workspace-${highest + 1 + Number(number)}`);
      changes.push([key, undefined]);
      // The other desk's list of tabs has the old numbers.
      if (/^tabs-\d+\.json$/.test(path)) continue;
      changes.push([[desk, own.includes(path) ? `${path}.set-aside-${Date.now()}` : path], bytes]);
    }
    await commit(database, changes).finally(release);
  }
}
