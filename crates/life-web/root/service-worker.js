// Keeps a copy of the site, so that it starts offline. `packaging/build-web` fills in the two names in capitals.
//
// All code of a version is in a folder whose name is a hash of that code, and only index.html names the folder. So no
// cache, here or elsewhere, can mix two versions.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = "APP_FOLDER";
const FILES = ["./", "life.svg", "manifest.json", ..."APP_FILES".split(" ").map((name) => `${FOLDER}/${name}`)];
const PREFIX = `life ${worker.registration.scope} `;

async function install() {
  const page = await fetch("./", { cache: "reload" });
  if (!(await page.clone().text()).includes(FOLDER)) throw new Error("the server has another version of the page");
  const cache = await caches.open(PREFIX + FOLDER);
  await cache.addAll(FILES.slice(1));
  await cache.put("./", page);
  await worker.skipWaiting();
}

const cacheNames = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** The version before stays, since an open page starts its workers from there. */
async function activate() {
  const older = (await cacheNames()).filter((name) => name !== PREFIX + FOLDER);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  if (request.mode !== "navigate") return (await caches.match(request)) ?? fetch(request);
  // The page comes from the server where that answers, so that an update shows at once.
  const fresh = await fetch(request.url, { cache: "no-cache", signal: AbortSignal.timeout(3000) }).catch(() => null);
  return fresh?.ok ? fresh : ((await caches.match("./", { cacheName: PREFIX + FOLDER })) ?? Response.error());
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0].replace(worker.registration.scope, "");
  if (["", "index.html", ...FILES].includes(path) || path.startsWith("app-")) event.respondWith(answer(event.request));
});
