// The page's side of the workshop: starts Python in a worker, and does what only a page can do.
import { spawn } from "../workers/spawn.js";
import { Bridge } from "./bridge.js";
import { connect } from "./lines.js";
import { commitTypingBeforePresses, copyLink, onUndoKey } from "./presses.js";
import { isOn, project, projected, watchProjector } from "./projector.js";
import { download, keep, kept, notify, palette, textScale, watchTheme } from "./services.js";

const site = JSON.parse(document.getElementById("site").textContent);
const html = document.documentElement;
const address = (path) => new URL(path, location.href).href;
const section = (name) => document.querySelector(`[data-station="${name}"]`);
const bridges = new Map();
let visit = 0;
let lastSeen;
let warnedOfReload = false;
const linksAwaited = [];

const python = spawn(
  "page-worker.js",
  {
    lib: address(`${site.lib}/`),
    app: address(`${site.app}/`),
    sizes: Object.fromEntries(Object.entries(site.sizes).map(([path, size]) => [address(path), size])),
    weights: site.weights,
    touchPoints: navigator.maxTouchPoints,
  },
  (message) => {
    const { type, ...fields } = typeof message === "string" ? JSON.parse(message) : message;
    handlers[type](fields);
  },
  (reason) => fail(reason),
);
const post = (type, fields) => python.post(JSON.stringify({ type, ...fields }));

/** Nothing overtakes what was done on a station before it. */
function send(type, fields) {
  for (const bridge of bridges.values()) bridge.flush();
  post(type, fields);
}

let libraries;

const handlers = {
  // Until now the line was Python's. Its imports leave time enough for these.
  room_on_the_line() {
    libraries = Promise.all([
      ...["bokeh.min.js", "bokeh-widgets.min.js", "panel.min.js"].map((name) => loadScript(`${site.lib}/${name}`)),
      import("./components.js").then((components) => components.prepare(site)),
    ]);
    libraries.catch((error) => fail(error.message));
  },
  progress({ share, text }) {
    document.getElementById("loading-bar").value = share;
    document.getElementById("loading-text").textContent = text;
  },
  document({ station, item, scripts }) {
    const target = section(station)?.querySelector(".mount") ?? document.body.appendChild(Object.assign(document.createElement("aside"), { id: station }));
    const ready = libraries.then(() => workshop.load(scripts));
    const bridge = new Bridge(ready, item, target, (patch) => post("patch", { station, patch }));
    bridges.set(station, bridge);
    bridge.drawn.then(() => section(station)?.querySelector(".preview")?.remove()).catch((error) => fail(error.message));
  },
  patch: ({ station, patch }) => bridges.get(station).receive(patch),
  applied: ({ station }) => bridges.get(station).applied(),
  async opened({ station, visit: answered }) {
    await bridges.get(station).settled();
    if (answered !== visit || html.dataset.state === "failed") return;
    html.dataset.state = "ready";
    fetchTheRest();
  },
  failed: ({ reason }) => fail(reason),
  address({ station, fragment, autosave, visit: known }) {
    if (!keep(`station-${station}`, autosave) && JSON.parse(autosave).memo && !warnedOfReload) {
      warnedOfReload = true;
      notify({ text: "This browser’s storage is full or blocked, so a reload would bring back only what the address holds.", problem: true });
    }
    document.querySelector(`[data-tab="${station}"]`).href = fragment;
    // Python may not have seen the newest address yet, and must not overwrite it with an older one.
    if (!section(station).hidden && known === visit) rewriteAddress(fragment);
  },
  line: connect,
  sandbox: async (frame) => (await import("../sandbox/mount.js")).mount(frame),
  async print() {
    await Promise.all([...bridges.values()].map((bridge) => bridge.settled()));
    print();
  },
  go({ fragment, replace }) {
    if (isOn()) fragment = projected(fragment);
    // Setting `location.hash` would do nothing if the address is already that.
    history[replace || location.hash === fragment ? "replaceState" : "pushState"](null, "", fragment);
    arrive();
  },
  notice: notify,
  download: ({ name, bytes, mime }) => download(name, new Blob([bytes], { type: mime })),
  link: ({ fragment, caveats }) => linksAwaited.shift()({ link: address(projected(fragment || location.hash)), caveats }),
};

// Browsers limit how often the address may change, and a dragged slider would pass that limit.
const ADDRESS_MS = 150;
let addressTimer;
let addressTime = 0;
function rewriteAddress(fragment) {
  clearTimeout(addressTimer);
  const rewrite = () => {
    if (location.hash !== lastSeen) return;
    addressTime = performance.now();
    history.replaceState("seen", "", projected(fragment));
    lastSeen = location.hash;
  };
  const wait = addressTime + ADDRESS_MS - performance.now();
  if (wait > 0) addressTimer = setTimeout(rewrite, wait);
  else rewrite();
}

function open() {
  clearTimeout(addressTimer);
  if (html.dataset.state !== "failed") html.dataset.state = "loading";
  lastSeen = location.hash;
  send("open", { fragment: location.hash, revisit: history.state === "seen", visit: ++visit });
  history.replaceState("seen", "");
}

function loadScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src.split("/").pop()} could not be downloaded. Check the connection.`));
    document.head.append(Object.assign(document.createElement("script"), { src, async: false, onload, onerror }));
  });
}

let fetchingTheRest = false;
function fetchTheRest() {
  if (fetchingTheRest) return;
  fetchingTheRest = true;
  post("first_drawn");
  navigator.serviceWorker?.register("sw.js").then(
    async () => {
      await navigator.serviceWorker.ready;
      html.dataset.offline = "ready";
      document.getElementById("offline").textContent = "Saved for offline use. Nothing is sent anywhere.";
    },
    () => (document.getElementById("offline").textContent = "This browser won’t keep the workshop for offline use."),
  );
}

function arrive() {
  if (html.dataset.state === "failed") return location.reload();
  const before = document.querySelector("[data-station]:not([hidden])");
  const shown = showSection();
  project();
  if (shown !== before) {
    scrollTo(0, 0);
    shown.querySelector("h1").focus({ preventScroll: true });
    for (const problem of document.querySelectorAll(".notice.problem")) problem.remove();
    handlers.progress({ share: 1, text: "Opening…" });
  }
  open();
}

addEventListener("hashchange", () => {
  // A link starts at the top, even on the station that is showing. Back and forward keep their place.
  if (history.state !== "seen") scrollTo(0, 0);
  arrive();
});
document.addEventListener("visibilitychange", () => document.hidden && send("leaving"));
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#copy-link")) return;
  copyLink(new Promise((answer) => linksAwaited.push(answer)));
  send("copy_link");
});
commitTypingBeforePresses();
watchProjector(() => rewriteAddress(location.hash));
// The page's own links stay in the projector view.
document.addEventListener("click", (event) => {
  const link = event.composedPath().find((node) => node.matches?.('a[href^="#"]'));
  if (!isOn() || !link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  location.hash = projected(link.hash);
});
onUndoKey(() => send("undo"));
// A tab's address has its station's settings, for opening elsewhere. Here it leads back to the station as it is.
document.addEventListener("click", (event) => {
  const name = event.target.closest("[data-tab]")?.dataset.tab;
  if (!name || event.ctrlKey || event.metaKey || event.shiftKey || !section(name).hidden) return;
  event.preventDefault();
  location.hash = name;
});
watchTheme(() => send("theme", { palette: palette(), text_scale: textScale() }));
const stations = [...document.querySelectorAll("[data-station]")].map((each) => each.dataset.station);
send("autosaves", Object.fromEntries(stations.map((name) => [name, kept(`station-${name}`)])));
if (kept("tour") && !html.hasAttribute("data-embed")) send("tour_resume", { saved: kept("tour") });
open();
