// Direct lines from background workers to components' scripts: see `Background.connect`.

const ports = new Map();
const listeners = new Map();

export function connect({ name, port }) {
  ports.get(name)?.close();
  ports.set(name, port);
  listeners.get(name)?.(port);
}

/** Calls back with the line's MessagePort, and again whenever a new worker takes the line over. */
export function onLine(name, listener) {
  listeners.set(name, listener);
  if (ports.has(name)) listener(ports.get(name));
}
