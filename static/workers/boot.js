// What every Python worker does first: download, start Pyodide, and unpack our packages.
import { download, downloadNow, inflate, startDownload, whyMissing } from "./downloads.js";
import { admitTouchPoints, startingWith, unpack, unpackZstd } from "./packs.js";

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

/**
 * Starts Python with numpy, then the `libraries`, then our `packs`. They download one after the other, so that on a
 * slow line each is imported while the next arrives. `onBytes` hears of every chunk, and `onLast` of the last turn.
 */
export async function bootPython({ lib, app, sizes, touchPoints }, packs, host, { libraries = [], onBytes, onLast } = {}) {
  admitTouchPoints(touchPoints);
  const address = (name) => (lib + name in sizes ? lib : app) + name;
  const responses = new Map();
  const fetchAll = (names) =>
    Promise.all(
      names.map(address).map((url) => {
        const { response, whole } = startDownload(url, sizes[url], (bytes) => onBytes?.(url, bytes));
        responses.set(url, response);
        return whole;
      }),
    );
  const first = fetchAll(["pyodide.asm.wasm", "pyodide-lock.json", "stdlib.pack"]);
  let line = first;
  const inTurn = (names) => (line = line.then(() => fetchAll(names)));
  const modules = ["numpy.random", ...libraries];
  const turns = modules.map((module) => inTurn([archiveOf(module)]));
  line.then(onLast, () => {});
  inTurn(packs).catch(() => {}); // It is awaited below.
  const contents = async (response) => (await inflate(response)).arrayBuffer();
  const arrived = (name) => contents(responses.get(address(name)));

  // Pyodide fetches its own files and hangs if one fails, so hand it the downloads that we are watching.
  const plainFetch = self.fetch;
  self.fetch = async (url) => responses.get(String(url)) ?? new Response();
  // Starting holds up this thread, so it waits until the next download has been asked for.
  const stdlib = Promise.all([arrived("stdlib.pack"), first]).then(([pack]) => pack);
  const { env, fsInit } = startingWith([stdlib]);
  const script = (url) => import(url).catch(async () => Promise.reject(new Error(await whyMissing(url))));
  // Importing the second script here saves waiting for the first to ask for it.
  const starting = Promise.all([script(`${lib}pyodide.mjs`), script(`${lib}pyodide.asm.mjs`)]).then(([pyodide]) =>
    pyodide.loadPyodide({ indexURL: lib, fsInit, env: { ...env, PANEL_CDN_ROOT: `${lib}panel/` } }),
  );
  // A download that breaks off upsets its reader too, but `first` gives the clearer reason.
  const [python] = await Promise.all([starting, stdlib]).catch(async (error) => {
    await first;
    throw error;
  });
  self.fetch = plainFetch;

  const run = (code) => python.runPython(`importlib.invalidate_caches(); ${code}`);
  // Imports make many objects and almost no garbage, so collecting now only costs time.
  python.runPython("import gc, importlib; gc.disable()");
  for (const [turn, module] of modules.entries()) {
    await turns[turn];
    unpackZstd(python, await (await responses.get(lib + archiveOf(module))).arrayBuffer());
    run(`import ${module}`);
  }
  await line;
  for (const name of packs) unpack(python.FS, await arrived(name));
  responses.clear();
  python.registerJsModule("workshop_host", {
    ...host,
    pack: (name) => contents(download(address(name))),
    pack_now: (name) => downloadNow(address(name)),
    unpack: (pack) => unpack(python.FS, pack),
  });
  run(`from qworkshop.runtime import late_imports; late_imports.watch(*${JSON.stringify(packs)})`);
  return python;
}

const archiveOf = (module) => `${module.split(".")[0]}.zst`;
