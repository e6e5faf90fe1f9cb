// Getting the site's files, and saying why when that fails.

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

/** For an import, which can't wait. Gives the bytes, and what to say if they turn out not to be the whole file. */
export function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  Object.assign(request, { responseType: "arraybuffer", timeout: 1000 * STALL_SECONDS });
  try {
    request.send();
  } catch {} // There are no bytes, then.
  const advice = request.status === 404 ? "Reload the page, as the workshop may have been updated." : "Check the connection.";
  return [new Uint8Array(request.response), `${nameOf(url)} could not be downloaded. ${advice}`];
}

const nameOf = (url) => String(url).split("/").pop();
