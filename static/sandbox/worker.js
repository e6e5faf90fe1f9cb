// The interpreter in which visitors' code runs. Its Python side is qworkshop/sandbox/inside.py.
// That code can change anything here, so nothing outside trusts what this worker says.

const MOST_MEMORY = 512 * 2 ** 20;
const MOST_WRITTEN = 16 * 2 ** 20;
const WASM_PAGE = 2 ** 16;
const ENOSPC = 51;

let written = 0; // By this job.

const crashed = (error) => postMessage(["crash", String(error.message ?? error).trim().split("\n").pop()]);

onmessage = ({ data }) => start(data).catch(crashed);

async function start({ files, touchPoints }) {
  const script = (name) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files[name]))}`);
  const { admitTouchPoints, startingWith, unpackZstd } = await script("packs.js");
  admitTouchPoints(touchPoints);
  limitMemory();
  const packs = Object.keys(files).filter((name) => name.endsWith(".pack"));

  // Pyodide fetches its own files, so answer it from those that were handed in.
  const plainFetch = fetch;
  const headers = { "content-type": "application/wasm" };
  self.fetch = async (url) => new Response(files[String(url).split("/").pop()], { headers });
  const [{ loadPyodide }, core] = await Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);
  const python = await loadPyodide({
    indexURL: "handed-in:/",
    createPyodideModule: core.default,
    ...startingWith(packs.map((name) => files[name])),
    stdin: () => null,
    stdout: () => {},
    stderr: () => {},
  });
  self.fetch = plainFetch;
  unpackZstd(python, files["numpy.zst"]);
  limitFiles(python.FS);
  python.runPython("import importlib; importlib.invalidate_caches()");

  const { call } = python.pyimport("qworkshop.sandbox.inside");
  onmessage = ({ data: { entry, text } }) => {
    written = 0;
    try {
      postMessage(["done", call(entry, text, (line) => postMessage(["line", line]))]);
    } catch (error) {
      crashed(error);
    }
  };
  postMessage(["done", ""]);
}

/** Past the limit Python raises MemoryError, where the browser would end the whole tab. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

/** Files are kept in memory too, outside Python's. */
function limitFiles(fs) {
  const { write } = fs;
  fs.write = (stream, buffer, offset, length, position, ...rest) => {
    written += length;
    const full = Math.max(written, position ?? stream.position) > MOST_WRITTEN;
    if (full && fs.isFile(stream.node.mode)) throw new fs.ErrnoError(ENOSPC);
    return write(stream, buffer, offset, length, position, ...rest);
  };
}
