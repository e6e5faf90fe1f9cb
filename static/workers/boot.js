// What every Python worker does first: download, start Pyodide, and unpack our packages.
import { SITE_PACKAGES, admitTouchPoints, download, inflate, startDownload, unpack, whyMissing } from "./downloads.js";

export { download };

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

export async function bootPython({ lib, app, sizes, touchPoints }, packs, host, onProgress = () => {}) {
  admitTouchPoints(touchPoints);
  const stdlib = `${lib}stdlib.pack`;
  const ownUrls = [`${lib}pyodide.asm.wasm`, `${lib}pyodide-lock.json`, stdlib];
  const packUrls = [...packs.map((name) => lib + name), `${app}app.pack`];
  const total = [...ownUrls, ...packUrls].reduce((sum, url) => sum + sizes[url], 0);
  const responses = new Map();
  let received = 0;
  const fetchAll = (urls) =>
    Promise.all(
      urls.map((url) => {
        const { response, whole } = startDownload(url, sizes[url], (bytes) => onProgress((received += bytes), total));
        responses.set(url, response);
        return whole;
      }),
    );
  // On a slow line, Python's own files come first, so that it starts while the packages arrive.
  const arriving = fetchAll(ownUrls).then(() => fetchAll(packUrls));
  const bytesOf = async (url) => (await inflate(responses.get(url))).arrayBuffer();
  const inflating = arriving.then(() => Promise.all(packUrls.map(bytesOf)));

  // Pyodide fetches its own files and hangs if one fails, so hand it the downloads that we are watching.
  const plainFetch = self.fetch;
  self.fetch = (url) => {
    const response = responses.get(String(url));
    return String(url) === stdlib ? inflate(response) : response;
  };
  const env = { PYTHONPATH: SITE_PACKAGES, PANEL_CDN_ROOT: `${lib}panel/` };
  const script = (url) => import(url).catch(async () => Promise.reject(new Error(await whyMissing(url))));
  // Importing the second script here saves waiting for the first to ask for it.
  const starting = Promise.all([script(`${lib}pyodide.mjs`), script(`${lib}pyodide.asm.mjs`)]).then(([pyodide]) =>
    pyodide.loadPyodide({ indexURL: lib, stdLibURL: stdlib, env }),
  );
  // A download that breaks off upsets its reader too, but `arriving` gives the clearer reason.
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

/** Adds a pack to a running interpreter. */
export async function install(python, url) {
  unpack(python.FS, await (await inflate(download(url))).arrayBuffer());
  python.runPython("import importlib; importlib.invalidate_caches()");
}
