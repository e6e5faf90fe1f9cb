// Connects each Python `Component` (components/base.py) to the script that lies beside it.
import { project, sheet } from "./projector.js";

const modules = new Map();

/** Page CSS stops at a shadow root, so each root adopts the one shared stylesheet. */
export function adoptStyles(element) {
  element.shadowRoot.adoptedStyleSheets = [sheet];
}

async function load(scripts) {
  const missing = scripts.filter((script) => !modules.has(script));
  await Promise.all(missing.map(async (script) => modules.set(script, await import(`../${script}`))));
}

/** Bokeh draws only at its size on the page and at the screen's sharpness, so both change for a moment. */
function picture(plot, box, { width, height, sharpness }) {
  const usual = Object.getOwnPropertyDescriptor(window, "devicePixelRatio");
  const resize = (style, ratio) => {
    Object.defineProperty(window, "devicePixelRatio", ratio);
    box.style.cssText = style;
    plot.compute_layout();
  };
  try {
    resize(`width: ${width}px; height: ${height}px`, { value: sharpness, configurable: true });
    return plot.export("png").canvas;
  } finally {
    resize("", usual);
  }
}

/** Bokeh takes in new data over several microtasks. A layout in between would paint half of it, and throw. */
function pauseForData(view, plot) {
  const pause = () => {
    const plotView = view.get_child_view(plot);
    plotView?.pause();
    setTimeout(() => plotView?.unpause());
  };
  for (const { data_source } of plot.renderers) view.connect(data_source.change, pause);
}

/** Bokeh's view goes no further than this: scripts get only what they need of it. */
function render({ model, el, view }) {
  adoptStyles(view.el);
  el.className = "component";
  const pictureOf = (child, box, size) => picture(view.get_child_view(child), box, size);
  try {
    const later = modules.get(model.script_path).render({ model, el, host: view.el, pictureOf, steady: (plot) => pauseForData(view, plot) });
    if (later) workshop.drawn = Promise.all([workshop.drawn, later]); // A script that finishes later returns a promise.
  } catch (error) {
    fail(`${model.script_path} could not draw: ${error.message}`); // Panel would wait for it for ever.
    throw error;
  }
}

export async function prepare(site) {
  globalThis.workshop = { load, render };
  // Panel would ask for this only once the first station is ready to be drawn.
  const shim = Object.keys(site.sizes).find((path) => path.includes("es-module-shims"));
  document.head.append(Object.assign(document.createElement("link"), { rel: "prefetch", href: shim }));
  const [styles, { Idiomorph }] = await Promise.all([fetch(`${site.app}/workshop.css`), import(`../../${site.lib}/idiomorph.js`)]);
  workshop.Idiomorph = Idiomorph;
  if (!styles.ok) throw new Error("The stylesheet could not be downloaded.");
  sheet.replaceSync((await styles.text()).replace(/@font-face\s*{[^}]*}/g, ""));
  project();
  await load(site.scripts);
}
