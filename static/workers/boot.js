// What every Python worker does first: download, start Pyodide, and unpack our packages.

const SITE_PACKAGES = "/packages";
const plainFetch = self.fetch;

/** Runs `start(config)`, which returns the handler for all later messages. Those wait until then. */
export function serve(start) {
  self.onmessage = ({ data: config }) => {
    const waiting = [];
    self.onmessage = ({ data }) => waiting.push(data);
    navigator.locks?.request(config.life, () => new Promise(() => postMessage("alive"))).catch(() => {});
    start(config).then((handler) => {
      const handle = guarded(handler);
      self.onmessage = ({ data }) => handle(data);
      waiting.forEach(handle);
    }, giveUp);
  };
}

/** Python reports its own exceptions. Whatever still gets through has left the interpreter unusable. */
export function guarded(action) {
  return (argument) => {
    try {
      action(argument);
    } catch (error) {
      giveUp(error);
    }
  };
}

function giveUp(error) {
  // A Python error's message is its whole traceback.
  const lines = String(error.message ?? error).split("\n");
  postMessage({ fatal: lines.findLast((line) => line.startsWith(error.type)) ?? lines[0] });
  if (error.type) console.error(error.message);
}

export async function download(url) {
  const name = url.split("/").pop();
  // With no network, Firefox can fail a worker's request without asking the service worker.
  const response = await plainFetch(url).catch(() => self.caches?.match(url));
  if (!response) throw new Error(`${name} could not be downloaded. Check the connection.`);
  if (!response.ok) throw new Error(`${name} could not be downloaded: the server answered ${response.status}.`);
  return response;
}

export async function bootPython({ lib, app, sizes }, packs, host, onProgress = () => {}) {
  const stdlib = `${lib}stdlib.pack`;
  const ownUrls = [`${lib}pyodide.asm.wasm`, `${lib}pyodide-lock.json`, stdlib];
  const packUrls = [...packs.map((name) => lib + name), `${app}app.pack`];
  const total = [...ownUrls, ...packUrls].reduce((sum, url) => sum + sizes[url], 0);
  const responses = new Map();
  let received = 0;
  const fetchAll = (urls) =>
    Promise.all(
      urls.map(async (url) => {
        responses.set(url, download(url));
        const copy = (await responses.get(url)).clone();
        await count(copy, url, sizes[url], (bytes) => onProgress((received += bytes), total));
      }),
    );
  // On a slow line, Python's own files come first, so that it starts while the packages arrive.
  const arriving = fetchAll(ownUrls).then(() => fetchAll(packUrls));
  const bytesOf = async (url) => new Uint8Array(await (await inflate(responses.get(url))).arrayBuffer());
  const inflating = arriving.then(() => Promise.all(packUrls.map(bytesOf)));

  // Pyodide fetches its own files and hangs if one fails, so hand it the downloads that we are watching.
  self.fetch = (url) => {
    const response = responses.get(String(url));
    return String(url) === stdlib ? inflate(response) : response;
  };
  const env = { PYTHONPATH: SITE_PACKAGES, PANEL_CDN_ROOT: `${lib}panel/` };
  // Importing the second script here saves waiting for the first to ask for it.
  const starting = Promise.all([import(`${lib}pyodide.mjs`), import(`${lib}pyodide.asm.mjs`)]).then(([pyodide]) =>
    pyodide.loadPyodide({ indexURL: lib, stdLibURL: stdlib, env }),
  );
  // A download that breaks off upsets its reader too, but `count` gives the clearer reason.
  const [python, contents] = await Promise.all([starting, inflating]).catch(async (error) => {
    await arriving;
    throw error;
  });
  self.fetch = plainFetch;

  for (const bytes of contents) unpack(python.FS, bytes);
  python.registerJsModule("workshop_host", host);
  // Imports make many objects and almost no garbage, so collecting now only costs time.
  python.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()");
  return python;
}

async function count(response, url, expected, onBytes) {
  const reader = response.body.getReader();
  let size = 0;
  for (let chunk; !(chunk = await reader.read().catch(() => ({ done: true }))).done; size += chunk.value.length) {
    onBytes(chunk.value.length);
  }
  if (size !== expected) throw new Error(`The download of ${url.split("/").pop()} broke off. Check the connection.`);
}

async function inflate(response) {
  return new Response((await response).body.pipeThrough(new DecompressionStream("gzip")));
}

/** Reads the format that site/packs.py writes. The files stay views of the one buffer. */
function unpack(fs, bytes) {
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
