// The page worker's end of the sandbox. It fetches what an interpreter needs, as nothing inside can fetch.
// Its Python side is qworkshop/sandbox/interpreter.py.
import { download, inflate } from "../workers/downloads.js";

let gathering;
let count = 0;

/** Blobs, because they pass to each new interpreter without being copied on the way. */
async function gather({ lib, app }) {
  const urls = {
    "pyodide.mjs": lib,
    "pyodide.asm.mjs": lib,
    "pyodide.asm.wasm": lib,
    "pyodide-lock.json": lib,
    "stdlib.pack": lib,
    "numpy.pack": lib,
    "extras.pack": lib,
    "sandbox.pack": app,
    "downloads.js": `${app}workers/`,
    "frame.js": `${app}sandbox/`,
    "worker.js": `${app}sandbox/`,
  };
  const blobOf = async ([name, folder]) => {
    const response = download(folder + name);
    return [name, await (await (name.endsWith(".pack") ? inflate(response) : response)).blob()];
  };
  return Object.fromEntries(await Promise.all(Object.entries(urls).map(blobOf)));
}

/** Starts one interpreter in a frame of its own. Its messages are a kind and a text: see frame.js. */
export async function openSandbox(config) {
  gathering ??= gather(config).catch((error) => {
    gathering = undefined;
    throw error;
  });
  const files = await gathering;
  const id = ++count;
  const { port1: line, port2: port } = new MessageChannel();
  const inbox = [];
  let [wake, timer] = [];
  const hear = ([kind, text]) => {
    if (kind !== "line") clearTimeout(timer);
    inbox.push([String(kind), String(text)]);
    wake?.();
  };
  line.onmessage = ({ data }) => hear(data);
  line.postMessage({ files, touchPoints: config.touchPoints });
  postMessage({ type: "sandbox", id, port }, [port]);
  return {
    run: (entry, text, mostBytes) => line.postMessage({ entry, text, mostBytes }),
    // The clock is kept here, so that it runs out even if the browser has ended the frame.
    limit: (seconds) => (timer = setTimeout(hear, 1000 * seconds, ["time", ""])),
    unread: () => inbox.length,
    async next() {
      if (!inbox.length) await new Promise((resolve) => (wake = resolve));
      return inbox.splice(0);
    },
    close() {
      clearTimeout(timer);
      line.onmessage = null;
      line.postMessage("stop");
      postMessage({ type: "sandbox", id });
    },
  };
}
