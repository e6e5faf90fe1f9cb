import { ARROW_KEYS, follow } from "./dom.js";
import { render as renderLive } from "./live.js";

const STEPS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };

export function render(context) {
  renderLive(context);
  const { model, el } = context;
  const squares = () => [...el.querySelectorAll(".maze-squares button")];
  let current = "";
  const keepOneTabStop = () => {
    const all = squares();
    const stop = all.find((square) => square.dataset.pick === current) ?? all[0];
    for (const square of all) square.tabIndex = square === stop ? 0 : -1;
  };
  follow(model, ["html"], keepOneTabStop);

  el.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".maze-squares button")) return;
    current = target.dataset.pick;
    keepOneTabStop();
  });
  el.addEventListener("keydown", (event) => {
    if (!(event.key in ARROW_KEYS) || !event.target.matches(".maze-squares button")) return;
    event.preventDefault();
    const place = (square) => square.dataset.pick.split(",").map(Number);
    const [row, column] = place(event.target);
    const [down, across] = STEPS[ARROW_KEYS[event.key]];
    const ahead = squares().filter((square) => {
      const [y, x] = place(square);
      return Math.sign(y - row) === down && Math.sign(x - column) === across;
    });
    ahead.at(down + across > 0 ? 0 : -1)?.focus();
  });
}
