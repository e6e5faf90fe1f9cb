// Draws frames (frames.py) into the machine's parts (parts.py). It runs before Python has loaded, too.

const CELLS_ACROSS = 40;
const CLEARANCE = 3;

/** Returns the function that draws a frame. Slots are filled anywhere inside `root`. */
export function drawerOf(root, Idiomorph) {
  const shown = new Map();
  const put = (element, content, make = String) => {
    const key = JSON.stringify(content);
    if (shown.get(element) === key) return;
    shown.set(element, key);
    // The board's pieces glide, so they must stay the same elements.
    if (element.dataset.slot === "game") Idiomorph.morph(element, content, { morphStyle: "innerHTML" });
    else element.innerHTML = make(content);
  };
  const wires = root.querySelector(".machine-wires");
  new ResizeObserver(() => layWires(wires)).observe(wires.parentNode);

  return (frame) => {
    for (const slot of root.querySelectorAll("[data-slot]")) put(slot, frame[slot.dataset.slot] ?? "");
    put(root.querySelector(".machine-cells"), [frame.cells ?? "", frame.rings ?? []], memory);
    for (const part of ["live", "frozen"]) {
      put(root.querySelector(`[data-part=${part}] .machine-net`), frame[`${part}-net`] ?? { wires: [] }, network);
    }
    for (const part of root.querySelectorAll("[data-stages]")) {
      part.classList.toggle("lit", part.dataset.stages.split(" ").includes(frame.stage));
    }
  };
}

/** One path for each class of mark, which is far quicker than an element for each mark. */
function paths(marks) {
  const joined = {};
  for (const [style, mark] of marks) joined[style] = (joined[style] ?? "") + mark;
  return Object.keys(joined).sort().map((style) => `<path class="${style}" d="${joined[style]}"/>`).join("");
}

function memory([cells, rings]) {
  const corner = (cell) => `M${cell % CELLS_ACROSS} ${Math.floor(cell / CELLS_ACROSS)}`;
  return paths([
    ...[...cells].map((kind, cell) => [`cell-${kind}`, `${corner(cell)}m.1.1h.8v.8h-.8z`]),
    ...rings.map((cell) => ["ring", `${corner(cell)}m-.1-.1h1.2v1.2h-1.2z`]),
  ]);
}

function network({ wires, units }) {
  const at = (layer, unit, count) => `${((100 * layer) / wires.length).toFixed(1)} ${((100 * unit + 50) / count).toFixed(1)}`;
  return paths(
    wires.flatMap((rows, layer) =>
      rows.flatMap((row, from) => {
        const start = `M${at(layer, from, rows.length)}`;
        const leaving = [...row].map((level, to) => [`strand-${level}`, `${start}L${at(layer + 1, to, row.length)}`]);
        return [...leaving.filter(([style]) => style !== "strand-4"), [`unit unit-${units[layer]?.[from] ?? 0}`, `${start}h0`]];
      }),
    ),
  );
}

function layWires(svg) {
  const origin = svg.getBoundingClientRect();
  const box = (name) => {
    const { left, right, top, bottom } = svg.parentNode.querySelector(`[data-part=${name}]`).getBoundingClientRect();
    return [[left - origin.left - CLEARANCE, right - origin.left + CLEARANCE], [top - origin.top - CLEARANCE, bottom - origin.top + CLEARANCE]];
  };
  const stacked = box("live")[1][0] > box("handful")[1][1];
  for (const wire of svg.children) {
    const [from, to] = [box(wire.dataset.from), box(wire.dataset.to)];
    const points = wire.dataset.to === "game" ? roundTheOutside(from, to, stacked) : across(from, to, stacked);
    const [line, head, label] = wire.children;
    const [[x0, y0], [x1, y1]] = points.slice(-2);
    const [dx, dy] = [Math.sign(x1 - x0) * 6, Math.sign(y1 - y0) * 6];
    line.setAttribute("d", rounded([...points.slice(0, -1), [x1 - dx, y1 - dy]]));
    head.setAttribute("d", `M${x1} ${y1}l${-dx - 0.7 * dy} ${-dy - 0.7 * dx}l${1.4 * dy} ${1.4 * dx}z`);
    const [[xa, ya], [xb, yb]] = points.length > 2 ? points.slice(1, 3) : points;
    const [x, y, upright] = [(xa + xb) / 2, (ya + yb) / 2, xa === xb];
    label.setAttribute("transform", upright ? `translate(${x - 9} ${y + 4})` : `translate(${x} ${y - 6})`);
    label.setAttribute("text-anchor", upright ? "end" : "middle");
    label.style.display = points.length > 2 && upright ? "none" : "";
  }
}

/** A box is its span on each axis. Boxes that face each other get a straight wire, and others a dog-leg. */
function across(from, to, stacked) {
  const shared = (axis) => [Math.max(from[axis][0], to[axis][0]), Math.min(from[axis][1], to[axis][1])];
  const facing = [0, 1].find((axis) => shared(axis)[1] - shared(axis)[0] > 4 * CLEARANCE);
  const side = facing ?? (stacked ? 0 : 1);
  const [start, end] = from[1 - side][0] < to[1 - side][0] ? [from[1 - side][1], to[1 - side][0]] : [from[1 - side][0], to[1 - side][1]];
  const point = (along, aside) => (side ? [along, aside] : [aside, along]);
  if (facing !== undefined) return [start, end].map((along) => point(along, share(shared(side), 0.5)));
  const near = from[side][0] < to[side][0] ? 0.75 : 0.25;
  const [out, into, middle] = [share(from[side], near), share(to[side], 1 - near), share([start, end], 0.42)];
  return [point(start, out), point(middle, out), point(middle, into), point(end, into)];
}

function roundTheOutside(from, to, stacked) {
  const [side, lane] = stacked ? [1, 2] : [0, from[1][0] / 3];
  const point = (along, aside) => (side ? [along, aside] : [aside, along]);
  const [out, into] = [share(from[side], 0.5), share(to[side], 0.5)];
  return [point(from[1 - side][0], out), point(lane, out), point(lane, into), point(to[1 - side][0], into)];
}

const share = ([low, high], part) => Math.round(low + part * (high - low));

function rounded(points) {
  const towards = (corner, other) => corner.map((value, axis) => value + Math.max(-8, Math.min(8, other[axis] - value)));
  const corners = points.slice(1, -1).map((corner, index) => `L${towards(corner, points[index])}Q${corner} ${towards(corner, points[index + 2])}`);
  return `M${points[0]}${corners.join("")}L${points.at(-1)}`;
}
