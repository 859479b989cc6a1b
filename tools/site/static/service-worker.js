// Keeps the site for use offline. Above this line the build writes Workbox, the VERSION, the names of the
// PAGES, and the FILES and the BOOKS, each with the hash that its content must have.
//
// A version is taken whole or not at all, and its pages name only files in its own folder, so
// nothing can mix two versions.

const PREFIX = `calabresella ${registration.scope} `;
const CACHE = PREFIX + VERSION;
const MILLISECONDS_FOR_THE_HOST = 1000;

/** The browser's own copy saves a download, unless it was taken while the file was being uploaded. */
async function requestWillFetch({ request }) {
  const held = new Request(request, { cache: "only-if-cached", mode: "same-origin" });
  const copy = await fetch(held.clone()).catch(() => null);
  return copy?.ok ? held : new Request(request, { cache: "reload" });
}

const precache = new workbox.precaching.PrecacheController({ cacheName: CACHE, plugins: [{ requestWillFetch }] });
precache.addToCacheList(Object.entries(FILES).map(([url, integrity]) => ({ url, integrity, revision: null })));

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const deleteCaches = (names) => Promise.all(names.map((name) => caches.delete(name)));

/** A book is downloaded only when it is needed, but one that the player has had must outlast an update. */
async function renewBooks() {
  const lists = await Promise.all((await ownCaches()).map(async (name) => (await caches.open(name)).keys()));
  const held = lists.flat().map(({ url }) => url.split("/").pop());
  // Release 0.2.0 kept every book, and it alone kept this page.
  const hadAll = held.includes("train.html");
  const books = Object.entries(BOOKS).filter(([url]) => hadAll || held.includes(url.split("/").pop()));
  const cache = await caches.open(CACHE);
  await cache.addAll(books.map(([url, integrity]) => new Request(url, { integrity, cache: "no-cache" })));
}

async function install(event) {
  try {
    await precache.install(event);
    await renewBooks();
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await skipWaiting();
}

async function activate() {
  const older = (await ownCaches()).filter((name) => name !== CACHE);
  // A page that is still open may need the version before.
  await deleteCaches(older.slice(0, -1));
  await clients.claim();
}

/** A browser may empty the cache and yet keep this worker, which is then never installed again. */
async function refill(event) {
  const held = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  for (const url of precache.getCachedURLs().filter((url) => !held.has(url))) {
    const params = { cacheKey: url, integrity: precache.getIntegrityForCacheKey(url) };
    await precache.strategy.handle({ event, request: new Request(url), params });
  }
}

/** Whether the host says that this script is no longer there. Some answer with a page, not a 404. */
async function isSiteGone() {
  const answer = await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (!answer) return false;
  return answer.ok ? /html/.test(answer.headers.get("Content-Type")) : [404, 410].includes(answer.status);
}

/** Whatever the host now has at this address gets it back. The player's own files stay. */
async function retire() {
  await registration.unregister();
  await deleteCaches(await ownCaches());
}

async function kept(request) {
  const address = new URL(request.url);
  const file = address.origin + address.pathname;
  // One file serves for every page. Some hosts drop ".html" from an address.
  const name = file.slice(registration.scope.length) || "index";
  const isPage = PAGES.includes(name) || PAGES.includes(`${name}.html`);
  const own = precache.getCacheKeyForURL(isPage ? "index.html" : file);
  return (await (own ? caches.match(own, { cacheName: CACHE }) : caches.match(file))) ?? fetch(request);
}

async function openPage(event) {
  const gone = isSiteGone();
  event.waitUntil(gone.then((isGone) => (isGone ? retire() : refill(event))));
  // On a poor connection the page opens without the host's answer, which then counts for the next.
  const late = new Promise((go) => setTimeout(go, MILLISECONDS_FOR_THE_HOST, false));
  return (await Promise.race([gone, late])) ? fetch(event.request, { cache: "reload" }) : kept(event.request);
}

addEventListener("install", (event) => event.waitUntil(install(event)));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) =>
  event.respondWith(event.request.mode === "navigate" ? openPage(event) : kept(event.request)),
);
