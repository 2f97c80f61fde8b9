// Keeps one whole version for playing offline. The build writes VERSION and FILES above this line.
const CACHE = `${registration.scope} ${VERSION}`;

// If one file fails, so does the install, and the version before goes on.
addEventListener("install", (event) => event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES))));

async function dropOlderVersions() {
  const ours = (await caches.keys()).filter((name) => name.startsWith(`${registration.scope} `));
  await Promise.all(ours.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
}
addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));

// A page that is starting asks for this. Any other tab may be in the middle of a game.
async function takeOver(asker) {
  const tabs = await clients.matchAll({ includeUncontrolled: true, type: "window" });
  const games = tabs.filter((tab) => isThePage(tab.url));
  if (games.length > 1) asker.postMessage("no");
  else await skipWaiting();
}
addEventListener("message", (event) => event.waitUntil(takeOver(event.ports[0])));

function isThePage(url) {
  return url.split(/[?#]/)[0].replace(/index\.html$/, "") === registration.scope;
}

async function answer(request) {
  const cache = await caches.open(CACHE);
  if (!isThePage(request.url)) return (await cache.match(request)) ?? fetch(request);
  // The host's page may already be of a later version, so each version has its own copy.
  const copy = await cache.match(`${VERSION}/page.txt`);
  return copy ? new Response(copy.body, { headers: { "Content-Type": "text/html; charset=utf-8" } }) : fetch(request);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.url.endsWith(".pdf")) return;
  event.respondWith(answer(request));
});
