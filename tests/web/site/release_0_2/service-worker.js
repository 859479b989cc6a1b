// Keeps the whole site for use offline. The build writes VERSION and FILES above this line.
//
// A version is taken whole or not at all, and its pages name only files in its own folder, so
// nothing can mix two versions.

const PREFIX = `calabresella ${registration.scope} `;
const CACHE = PREFIX + VERSION;
const isPage = (file) => file.endsWith(".html");
const namesVersion = (file) => isPage(file) || file.endsWith(".webmanifest");

async function keep(cache, file) {
  // What is in the version's folder never changes, but the browser may remember it as missing.
  const held = file.startsWith(VERSION) && (await fetch(file, { cache: "force-cache" }));
  const response = held?.ok ? held : await fetch(file, { cache: "reload" });
  const isStale = namesVersion(file) && !(await response.clone().text()).includes(VERSION);
  if (!response.ok || isStale) throw new Error(`${file} is not that of version ${VERSION}`);
  // A host may redirect index.html to its folder, and a browser shows no redirected page.
  await cache.put(file, new Response(await response.blob(), response));
}

async function install() {
  const cache = await caches.open(CACHE);
  try {
    await Promise.all(FILES.map((file) => keep(cache, file)));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // A page that is still open may need the version before.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function respond(request) {
  const address = new URL(request.url);
  const file = address.origin + address.pathname.replace(/\/$/, "/index.html");
  const own = { cacheName: CACHE };
  // Some hosts drop ".html" from an address.
  const kept = (await caches.match(file, own)) ?? (await caches.match(`${file}.html`, own));
  return kept ?? (await caches.match(file)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
