// A worker with numpy only, in which training runs. Its Python side is runtime/hosted.py.
import { bootPython, guarded, serve } from "./boot.js";

serve(async (config) => {
  const host = { post: (bytes) => postMessage(bytes, [bytes.buffer]) };
  const python = await bootPython(config, ["app.pack", "app-rest.pack"], host);
  const { receive, work, connect, hear } = python.pyimport("qworkshop.runtime.hosted");

  // A message to ourselves lets waiting commands in between slices, without a timer's minimum delay.
  const turn = new MessageChannel();
  let queued = false;
  let timer;
  const workSoon = () => {
    clearTimeout(timer);
    if (!queued) turn.port2.postMessage((queued = true));
  };
  turn.port1.onmessage = guarded(() => {
    queued = false;
    const rest = work();
    if (rest === 0) workSoon();
    else if (rest > 0) timer = setTimeout(workSoon, 1000 * rest);
  });
  const openLine = (port) => {
    port.onmessage = guarded(({ data }) => (hear(data), workSoon()));
    connect((text) => port.postMessage(text));
  };
  return (data) => ((data instanceof MessagePort ? openLine : receive)(data), workSoon());
});
