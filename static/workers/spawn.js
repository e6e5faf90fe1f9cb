// Starts a Python worker, and notices if it dies.
import { whyMissing } from "./downloads.js";

export function spawn(script, config, onMessage, onDeath) {
  const url = new URL(script, import.meta.url);
  const worker = new Worker(url, { type: "module", name: script });
  const life = `qworkshop-worker-${Math.random()}`;
  let over = false;
  const stop = () => ((over = true), worker.terminate());
  const died = (reason) => over || (stop(), onDeath(reason));

  worker.onerror = async (event) => {
    event.preventDefault(); // Or it would pass for our own error, as when a busy worker is stopped.
    died(event.message ?? (await whyMissing(url)));
  };
  worker.onmessage = ({ data }) => {
    // A worker that is killed sends no event, but it does let go of its lock.
    if (data === "alive") navigator.locks.request(life, () => died("A background worker was stopped."));
    else if (data.fatal) died(data.fatal);
    else if (!over) onMessage(data);
  };
  worker.postMessage({ ...config, life });
  return { post: (message, transfer) => worker.postMessage(message, transfer), stop };
}
