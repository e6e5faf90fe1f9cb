// Keeps one whole version of the site for use with no network.
const PREFIX = `qworkshop ${self.registration.scope} `;
const CACHE = `${PREFIX}{{version}}`;
const FILES = {{files}};
const PATIENCE_MS = 2500;

// A version becomes active only once it is complete and no tab still uses the one before.
self.addEventListener("install", (event) => event.waitUntil(keepEverything()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener("fetch", (event) => {
  const file = event.request.url.split(/[?#]/)[0].replace(self.registration.scope, "");
  if (file === "" || file === "index.html") event.respondWith(newestPage());
  else if (/^(lib|app)-/.test(file)) event.respondWith(copyOrFetch(event.request));
});

async function keepEverything() {
  const cache = await caches.open(CACHE);
  const keep = async (file) => {
    // Every other file is named by its content, so a copy from an earlier version is the same file.
    const response = file === "./" ? await fetch(file, { cache: "no-cache" }) : await copyOrFetch(file);
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    await cache.put(file, response);
  };
  await Promise.all(FILES.map(keep));
  const page = await (await cache.match("./")).text();
  if (!FILES.every((file) => file === "./" || page.includes(file))) throw new Error("The site changed meanwhile");
}

async function copyOrFetch(file) {
  return (await caches.match(file)) ?? fetch(file);
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function newestPage() {
  const kept = await caches.match("./", { cacheName: CACHE });
  const signal = kept && AbortSignal.timeout(PATIENCE_MS);
  try {
    const fresh = await fetch("./", { cache: "no-cache", signal });
    // Read it all now: the time limit would also cut off a body that is still arriving.
    return fresh.ok || !kept ? new Response(await fresh.blob(), fresh) : kept;
  } catch {
    return kept ?? Response.error();
  }
}
