// Runs in the sandbox's frame, out of reach of the code in its worker. It lets out only text, and only so much.
// The kinds of message: "line" is output, "done" ends the start-up or a job, and "output" or "crash" ends the worker.

const COST_OF_A_MESSAGE = 64;
const BETWEEN_JOBS = 1000;

// While this is held, the browser gives each later worker the machine code that the first one compiled.
let compiled;

export function guard(line, address, setUp) {
  compiled ??= WebAssembly.compile(setUp.files["pyodide.asm.wasm"]).catch(() => {});
  const worker = new Worker(address, { type: "module" });
  let allowed = BETWEEN_JOBS;
  const end = (kind, reason = "") => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    line.postMessage([kind, reason]);
  };
  worker.onerror = (event) => (event.preventDefault(), end("crash", String(event.message).slice(0, 200)));
  worker.onmessage = ({ data }) => {
    const [kind, text] = Array.isArray(data) ? data : [];
    if (!["line", "done", "crash"].includes(kind) || typeof text !== "string") return end("crash");
    if (kind === "crash") return end(kind, text.slice(0, 200));
    allowed -= text.length + COST_OF_A_MESSAGE;
    if (allowed < 0) return end("output");
    if (kind === "done") allowed = Math.min(allowed, BETWEEN_JOBS);
    line.postMessage([kind, text]);
  };
  line.onmessage = ({ data }) => {
    if (data === "stop") return worker.terminate(), line.close();
    allowed = data.mostBytes + BETWEEN_JOBS;
    worker.postMessage(data);
  };
  worker.postMessage(setUp, Object.values(setUp.files));
}
