// The service worker, which keeps one whole version of the site. The build puts `self.SITE` above.
// A new version is fetched beside the old, and takes over once no tab shows the old one.
const { version, files } = self.SITE;
const { scope } = self.registration;
const SHELF = `${scope} ${version}`; // other sites may share the host

async function dropOldVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${scope} `) && name !== SHELF) await caches.delete(name);
  }
}

async function kept(request) {
  const isPage = [scope, `${scope}index.html`].includes(request.url.split(/[?#]/)[0]);
  const found = await caches.match(isPage ? `${version}/index.html` : request.url, {
    cacheName: SHELF,
  });
  // Some hosts redirect index.html, and a browser refuses to open a kept redirect.
  return found ? new Response(found.body, found) : fetch(request);
}

addEventListener("install", (event) =>
  event.waitUntil(caches.open(SHELF).then((shelf) => shelf.addAll(files))),
);
addEventListener("activate", (event) =>
  event.waitUntil(dropOldVersions().then(() => self.clients.claim())),
);
addEventListener("fetch", (event) => event.respondWith(kept(event.request)));
