import { download, palette, textScale } from "../../page/services.js";
import { element, follow } from "./dom.js";

const SLIDE = { width: 1920, height: 1080 };
const MARGIN = 60;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });

workshop.tickLabel = (tick) => {
  const size = Math.abs(tick);
  const extreme = size >= 1e15 || (size > 1e-12 && size < 1e-4);
  const text = size <= 1e-12 ? "0" : extreme ? tick.toExponential(0) : (size >= 1e3 ? compact : plain).format(tick);
  return text.replace("-", "−").replace("K", "k");
};

export function render({ model, el, pictureOf, steady }) {
  el.innerHTML = `<figure class="chart">
    <figcaption><b></b><button type="button" class="quiet">CSV</button><button type="button" class="quiet">PNG</button></figcaption>
    <div class="legend"></div><div class="plot" role="img"></div></figure>`;
  const [title, csv, png] = el.querySelector("figcaption").children;
  const plot = el.querySelector(".plot");
  el.style.setProperty("--usual-height", `${model.plot_height / 16}rem`);
  plot.append(model.get_child("figure"));
  steady(model.figure);

  follow(model, ["title", "description", "placeholder"], () => {
    title.textContent = model.title;
    csv.ariaLabel = `CSV of ${model.title}`;
    png.ariaLabel = `PNG of ${model.title}`;
    plot.ariaLabel = `${model.title}. ${model.description}`;
    plot.dataset.placeholder = model.placeholder;
  });
  follow(model, ["legend"], () => {
    const entry = ([name, colour, style]) =>
      element("span", {}, element("i", { className: `key ${style}`, style: `color: var(--${colour})` }), name);
    el.querySelector(".legend").replaceChildren(...model.legend.map(entry));
  });
  csv.onclick = () => model.send_msg("csv");
  png.onclick = () => {
    slide(model, (size) => pictureOf(model.figure, plot, size)).toBlob((blob) => download(`${model.file_name}.png`, blob));
  };
}

/** On the page the title and legend are HTML, so the picture needs its own. */
function slide({ title, legend }, drawPlot) {
  const colours = palette();
  const canvas = element("canvas", SLIDE);
  const pen = canvas.getContext("2d");
  const write = (text, colour, x, y) => {
    pen.fillStyle = colours[colour];
    pen.fillText(text, x, y, SLIDE.width - MARGIN - x);
  };
  pen.fillStyle = colours.surface;
  pen.fillRect(0, 0, SLIDE.width, SLIDE.height);
  pen.font = "600 52px Inter, sans-serif";
  write(title, "ink", MARGIN, 96);
  pen.font = "32px Inter, sans-serif";
  let [x, y] = [MARGIN, 160];
  for (const [name, colour, style] of legend) {
    const width = pen.measureText(name).width + 110;
    if (x > MARGIN && x + width > SLIDE.width) [x, y] = [MARGIN, y + 46];
    Object.assign(pen, { strokeStyle: colours[colour], lineWidth: style === "dots" ? 14 : 6, lineCap: style === "dots" ? "round" : "butt" });
    pen.setLineDash({ dots: [0, 20], dashed: [14, 8] }[style] ?? []);
    pen.stroke(new Path2D(`M${x} ${y - 11}h50`));
    write(name, "muted", x + 64, y);
    x += width;
  }
  const top = y + 30;
  const sharpness = 2.5 / textScale();
  const [width, height] = [SLIDE.width - 2 * MARGIN, SLIDE.height - top - MARGIN / 2].map((size) => Math.round(size / sharpness));
  pen.drawImage(drawPlot({ width, height, sharpness }), MARGIN, top);
  return canvas;
}
