// Keeps the last front page and its stories for reading with no network.
// The network always comes first, so a reader who is online never gets an old page.
const ROOT = new URL(".", location).href;
const STORE = `news-cluster ${ROOT}`;
const LIST = `${ROOT}news/offline.json`;
const STYLES = ROOT + {{ static | tojson }} + "/";

const plain = (url) => url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");

// It stands at the root only so that it can answer for the home page. The rest is not its own.
function isOurs(url) {
  const isHome = url === ROOT && registration.scope === ROOT;
  return isHome || url.startsWith(STYLES) || (url.startsWith(`${ROOT}news/`) && !/\.(mp3|bin|xml|csv|opml)$/.test(url));
}

async function answer(request) {
  const url = plain(request.url);
  try {
    // Pages lets a browser keep a file for ten minutes without asking.
    const response = await fetch(request, { cache: "no-cache" });
    if (response.status === 404) await (await caches.open(STORE)).delete(url);
    return response;
  } catch (error) {
    const [store, offline] = [await caches.open(STORE), `${ROOT}news/offline/`];
    const kept = (await store.match(url)) ?? (await store.match(`${url}.html`)); // some hosts drop that
    if (kept) return kept;
    if (request.mode === "navigate" && (await store.match(offline))) return Response.redirect(offline);
    throw error;
  }
}

// What is no longer listed goes first, so a story that was taken down goes even if the rest fails.
async function keepUp() {
  const store = await caches.open(STORE);
  const listed = await fetch(LIST, { cache: "no-cache" });
  if (listed.status === 404) return caches.delete(STORE).then(() => registration.unregister());
  const versions = await listed.clone().json();
  const kept = (await (await store.match(LIST))?.json()) ?? {};
  const path = (url) => url.slice(ROOT.length);
  const isCurrent = (name) => name in versions && versions[name] === kept[name];
  for (const { url } of await store.keys()) {
    const isFileToRenew = path(url) in versions && !path(url).endsWith(".html");
    if (url !== LIST && !isCurrent(path(url)) && !isFileToRenew) await store.delete(url);
  }
  const present = new Set((await store.keys()).map(({ url }) => path(url)));
  const wanted = Object.keys(versions).filter((name) => !isCurrent(name) || !present.has(name));
  await Promise.all(wanted.map(async (name) => {
    const response = await fetch(ROOT + name, { cache: "no-cache" });
    // A host may forward an address, and a browser opens no page from a response that says so.
    if (response.ok) await store.put(ROOT + name, new Response(await response.blob(), response));
    else await store.delete(ROOT + name);
  }));
  await store.put(LIST, listed);
}

let keeping = Promise.resolve();
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  keeping = keeping.then(keepUp).catch(() => {});
  event.waitUntil(keeping.then(() => event.source.postMessage("kept")));
});
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && isOurs(plain(event.request.url))) event.respondWith(answer(event.request));
});
