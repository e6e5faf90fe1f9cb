// The page worker's end of the sandbox. It fetches what an interpreter needs, as nothing inside can fetch.
// Its Python side is qworkshop/sandbox/interpreter.py.
import { download, inflate } from "../workers/downloads.js";

const EMPTY_FRAME_SECONDS = 3;

let gathering;
let count = 0;
const emptyFrames = [];

/** Blobs, because the browser keeps those outside the tab's memory. */
async function gather({ lib, app }) {
  const urls = {
    "pyodide.mjs": lib,
    "pyodide.asm.mjs": lib,
    "pyodide.asm.wasm": lib,
    "pyodide-lock.json": lib,
    "stdlib.pack": lib,
    "stdlib-rest.pack": lib,
    "numpy.zst": lib,
    "numpy-rest.pack": lib,
    "gymnasium.pack": lib,
    "sandbox.pack": app,
    "packs.js": `${app}workers/`,
    "frame.js": `${app}sandbox/`,
    "worker.js": `${app}sandbox/`,
  };
  const blobOf = async ([name, folder]) => {
    const response = download(folder + name);
    return [name, await (await (name.endsWith(".pack") ? inflate(response) : response)).blob()];
  };
  return Object.fromEntries(await Promise.all(Object.entries(urls).map(blobOf)));
}

/** An empty frame if there is one: it keeps nothing of its last worker, and is far quicker than a new one. */
function takeFrame() {
  const empty = emptyFrames.pop();
  clearTimeout(empty?.expiry);
  if (empty) return empty;
  const { port1: door, port2: port } = new MessageChannel();
  postMessage({ type: "sandbox", id: ++count, port }, [port]);
  return { id: count, door };
}

function leaveFrame(frame, quiet) {
  const remove = () => postMessage({ type: "sandbox", id: frame.id });
  if (!quiet) return remove();
  emptyFrames.push(frame);
  frame.expiry = setTimeout(() => (emptyFrames.shift(), remove()), 1000 * EMPTY_FRAME_SECONDS);
}

/** Starts one interpreter, alone in its frame. Its messages are a kind and a text: see frame.js. */
export async function openSandbox(config) {
  gathering ??= gather(config).catch((error) => {
    gathering = undefined;
    throw error;
  });
  // WebKit lets nothing in the sandbox read a blob, so each interpreter is handed bytes of its own.
  const read = async ([name, blob]) => [name, await blob.arrayBuffer()];
  const files = Object.fromEntries(await Promise.all(Object.entries(await gathering).map(read)));
  const frame = takeFrame();
  const { port1: line, port2: port } = new MessageChannel();
  const inbox = [];
  let [wake, timer, resting, renew] = [];
  const hear = ([kind, text]) => {
    if (kind === "line") renew?.();
    else clearTimeout(timer);
    resting = kind === "done";
    inbox.push([String(kind), String(text)]);
    wake?.();
  };
  line.onmessage = ({ data }) => hear(data);
  frame.door.postMessage({ files, touchPoints: config.touchPoints }, [port, ...Object.values(files)]);
  return {
    run(entry, text, mostBytes) {
      resting = false;
      line.postMessage({ entry, text, mostBytes });
    },
    // The clock is kept here, so that it runs out even if the browser has ended the frame.
    limit(seconds, eachLine) {
      const start = () => (clearTimeout(timer), (timer = setTimeout(hear, 1000 * seconds, ["time", ""])));
      renew = eachLine ? start : undefined;
      start();
    },
    unread: () => inbox.length,
    async next() {
      if (!inbox.length) await new Promise((resolve) => (wake = resolve));
      return inbox.splice(0);
    },
    close() {
      if (!line.onmessage) return;
      clearTimeout(timer);
      line.onmessage = null;
      line.postMessage("stop");
      leaveFrame(frame, resting);
    },
  };
}
