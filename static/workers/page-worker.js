// The worker in which Panel and the stations run. `host` is what Python imports as `workshop_host`.
import { bootPython, download, serve } from "./boot.js";
import { spawn } from "./spawn.js";
import { storage } from "./storage.js";

const DOWNLOAD_SHARE = 0.8;

serve(async (config) => {
  const host = {
    cores: navigator.hardwareConcurrency ?? 2,
    log_error: (text) => console.error(text),
    post: (text) => postMessage(text),
    offer: (name, bytes, mime) => postMessage({ type: "download", name, bytes, mime }),
    fetch: async (path) => new Uint8Array(await (await download(config.app + path)).arrayBuffer()),
    spawn: (onMessage, onDeath) => spawn("job-worker.js", config, onMessage, onDeath),
    connect(worker, name) {
      const { port1, port2 } = new MessageChannel();
      worker.post(port1, [port1]);
      postMessage({ type: "line", name, port: port2 }, [port2]);
    },
    sandbox: async () => (await import("../sandbox/client.js")).openSandbox(config),
    ...storage,
  };
  const progress = (share, text) => postMessage({ type: "progress", share, text });
  const { travelling, total } = config.weights;
  const megabytes = (bytes) => (bytes / 1e6).toFixed(0);
  let [received, shown] = [0];
  const python = await bootPython(config, ["app.pack"], host, {
    libraries: ["panel"],
    onBytes(url, bytes) {
      received += bytes * (travelling[url.split("/").pop()] / config.sizes[url]);
      const text = `Loading Python: ${megabytes(received)} of ${megabytes(total)} MB`;
      if (text !== shown) progress((DOWNLOAD_SHARE * received) / total, (shown = text));
    },
    onLast: () => postMessage({ type: "room_on_the_line" }),
  });
  progress(DOWNLOAD_SHARE + 0.05, "Starting the workshop…");
  const { receive } = python.pyimport("qworkshop.runtime.main");
  progress(0.95, "Drawing the station…");
  return receive;
});
