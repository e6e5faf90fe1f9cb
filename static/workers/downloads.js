// Getting the site's files, and saying why when that fails. The sandbox loads this too, so it imports nothing.

export const SITE_PACKAGES = "/packages";
const STALL_SECONDS = 45;
const plainFetch = self.fetch;
let lastNews = 0; // Counts chunks of every download: one may be waiting behind the others.

/** Why a file of the site didn't arrive. A deployment removes the folders that an older tab asks for. */
export async function whyMissing(url, otherwise = ". Check the connection.") {
  const [, root, folder] = String(url).match(/^(.*\/)((?:app|lib)-\w{12})\//);
  const newest = await plainFetch(root, { cache: "no-cache", signal: AbortSignal.timeout(5000) })
    .then((response) => response.text())
    .catch(() => "");
  const updated = newest.includes('id="site"') && !newest.includes(folder);
  if (updated) return "The workshop has been updated since this tab was opened. Reload the page.";
  return `${nameOf(url)} could not be downloaded${otherwise}`;
}

/** The response as soon as it starts, and `whole`, which settles once all of it has arrived or none will. */
export function startDownload(url, size, onBytes = () => {}) {
  const stall = new AbortController();
  let [news, quiet] = [lastNews, 0];
  // Ticks, not the clock: the time in which this thread is busy must not count.
  const watch = setInterval(() => {
    [news, quiet] = [lastNews, news === lastNews ? quiet + 1 : 0];
    if (quiet >= STALL_SECONDS) stall.abort();
  }, 1000);
  const broken = () =>
    new Error(`The download of ${nameOf(url)} ${stall.signal.aborted ? "stalled" : "broke off"}. Check the connection.`);

  const response = (async () => {
    // With no network, Firefox can fail a worker's request without asking the service worker.
    const found = await plainFetch(url, { signal: stall.signal }).catch(() => self.caches?.match(url));
    if (found?.ok) return found;
    if (stall.signal.aborted) throw broken();
    throw new Error(await whyMissing(url, found && `: the server answered ${found.status}.`));
  })();
  const whole = response.then(async (found) => {
    const reader = found.clone().body.getReader();
    const next = () => reader.read().catch(() => Promise.reject(broken()));
    let received = 0;
    for (let chunk; !(chunk = await next()).done; lastNews++) {
      received += chunk.value.length;
      onBytes(chunk.value.length);
    }
    if (received !== (size ?? received)) throw broken();
  });
  return { response, whole: whole.finally(() => clearInterval(watch)) };
}

export async function download(url) {
  const { response, whole } = startDownload(url);
  await whole;
  return response;
}

export async function inflate(response) {
  return new Response((await response).body.pipeThrough(new DecompressionStream("gzip")));
}

/** Reads the format that site/packs.py writes. The files stay views of the one buffer. */
export function unpack(fs, buffer) {
  const bytes = new Uint8Array(buffer);
  let offset = bytes.indexOf(10) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)))) {
    const path = `${SITE_PACKAGES}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    fs.writeFile(path, bytes.subarray(offset, (offset += size)), { canOwn: true });
  }
}

/** Pyodide avoids a crash in iOS, and knows an iPad only by its touch points, which a worker isn't told. */
export function admitTouchPoints(touchPoints) {
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
}

const nameOf = (url) => String(url).split("/").pop();
