// Docks a lesson's card, outlines what it points at, and tells Python (dock.py) which figures are showing.
import { adoptStyles } from "../../../page/components.js";
import { showWhole } from "../../../page/projector.js";
import { keep } from "../../../page/services.js";
import { element, follow } from "../../components/dom.js";

const LOOK_MS = 150;
const MARGIN = 10;
const SPARE = 36; // Room for the card to grow by a line.
const OUTLINED = { outline: "3px solid var(--tour-ring)", outlineOffset: "4px", borderRadius: "0.4rem" };
const VEILING = { position: "relative", zIndex: 3, boxShadow: "0 0 0 7px var(--surface), 0 0 0 150vmax var(--tour-veil)" };
const RINGED = { boxShadow: "0 0 0 2px var(--surface), 0 0 0 5px var(--tour-ring)" };
const HIDDEN = { visibility: "hidden" };
const MARKED = { color: "var(--ink)", backgroundColor: "var(--tour-tint)", boxShadow: "5px 0 var(--tour-tint), -5px 0 var(--tour-tint)" };

const html = document.documentElement;
const voice = element("p", { className: "unseen", role: "status", ariaAtomic: "false" });
const rings = new Map();
let looks = [];
let hidden = [];
let dock, send, shown, timer, reported, button, arriving, focused;

export function render({ model, el }) {
  settleIn();
  const card = model.get_child("card");
  adoptStyles(card);
  el.append(card, voice);
  send = (message) => model.send_msg(message);
  follow(model, ["pointing"], () => (model.pointing.turn ? point(model.pointing) : close()));
  model.on("msg:custom", () => {
    if (looks.length === 0) return;
    bringIntoView();
    (button ?? looks[0]).focus({ preventScroll: true });
  });
}

function point(message) {
  dock.hidden = false;
  if (message.turn !== shown?.turn) {
    keep("tour", message.saved);
    voice.replaceChildren();
    arriving = true;
    showWhole(false);
    if (message.focus) focused = dock;
    timer ??= setInterval(watch, LOOK_MS);
  }
  arriving ||= message.look !== shown?.look;
  shown = message;
  voice.append(...message.say.slice(voice.childNodes.length).map((words) => `${words} `));
  watch();
}

function close() {
  if (dock.contains(document.activeElement)) station().querySelector("h1").focus({ preventScroll: true });
  clearInterval(timer);
  timer = shown = button = focused = undefined;
  looks = hidden = [];
  keep("tour", "");
  showWhole(false);
  ring();
  dock.hidden = true;
}

const station = () => document.querySelector("[data-station]:not([hidden])");
const makeRoom = () => html.style.setProperty("--dock", dock.hidden ? "" : `${dock.offsetHeight}px`);

/** An element and every shadow root within it. */
function roots(root = station()) {
  const hosts = [...root.querySelectorAll("*")].filter((each) => each.shadowRoot);
  return [root, ...hosts.flatMap((host) => roots(host.shadowRoot))];
}

function watch() {
  if (html.dataset.state !== "ready") return;
  const everywhere = [document.querySelector(".masthead"), ...roots()];
  const all = (selector) => (selector ? everywhere.flatMap((root) => [...root.querySelectorAll(selector)]) : []);
  const valued = all('[data-readout]:not([data-value=""])');
  const figures = Object.fromEntries(valued.map(({ dataset }) => [dataset.readout, Number(dataset.value)]));
  const drawn = (each) => each.getClientRects().length;
  const matches = all(shown.look);
  if (matches.length && !matches.some(drawn)) showWhole(true);
  looks = matches.filter(drawn).filter((each, index) => !index || each.matches("a"));
  button = all("button").find((each) => shown.button && each.textContent.trim() === shown.button && each.offsetWidth);
  if (button) figures.button = 1;
  const sight = { turn: shown.turn, station: station().dataset.station, figures };
  // What is sent before the dock's document is live gets lost, so it repeats until Python has seen it.
  if (reported !== (reported = JSON.stringify(sight)) || !shown.seen) send(sight);

  hidden = all(shown.hide);
  ring();
  if (arriving && looks.length) {
    makeRoom();
    bringIntoView();
    (focused?.disabled ? dock : focused)?.focus({ preventScroll: true });
    focused = undefined;
  }
  arriving = looks.length === 0;
}

// An animation that stays at its end can style an element whose attributes Python keeps rewriting.
function ring() {
  const style = (look) => (look.matches("a") ? MARKED : shown.veil ? { ...OUTLINED, ...VEILING } : OUTLINED);
  const wanted = new Map([...looks.map((look) => [look, style(look)]), ...(button ? [[button, RINGED]] : [])]);
  for (const each of hidden) wanted.set(each, HIDDEN);
  for (const [target, animation] of rings) {
    if (animation.id === JSON.stringify(wanted.get(target))) continue;
    animation.cancel();
    rings.delete(target);
  }
  for (const [target, frame] of wanted) {
    if (!rings.has(target)) rings.set(target, target.animate([frame, frame], { fill: "forwards", id: JSON.stringify(frame) }));
  }
}

/** Finds the place by jumping, as sticky parts move with the page, and then glides there. */
function bringIntoView() {
  const from = scrollY;
  const free = innerHeight - parseFloat(getComputedStyle(html).scrollPaddingBottom);
  const { top, bottom } = looks[0].getBoundingClientRect();
  if (top < MARGIN || bottom > free) looks[0].scrollIntoView({ block: bottom - top > free ? "start" : "center" });
  const covered = button?.getBoundingClientRect().bottom + SPARE - free;
  // Where both won't fit, the button comes first.
  const slack = Math.max(looks[0].getBoundingClientRect().top - MARGIN, covered - SPARE + MARGIN);
  if (covered > 0) scrollBy(0, Math.min(covered, slack));
  const above = button?.getBoundingClientRect().top - MARGIN;
  if (above < 0) scrollBy(0, above);
  const to = scrollY;
  scrollTo(0, from);
  scrollTo({ top: to, behavior: matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth" });
}

/** The page makes the dock's element only once there is a card for it. */
function settleIn() {
  dock = Object.assign(document.getElementById("tour"), { ariaLabel: "Guided steps", tabIndex: -1 });
  document.querySelector("main").before(dock);
  dock.addEventListener("click", (event) => {
    const [target] = event.composedPath();
    focused = target.closest("button");
    if (target.closest("a")) send("link");
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") for (const root of roots(dock)) root.querySelector(".tour-buttons > :last-child")?.focus();
  });
  new ResizeObserver(makeRoom).observe(dock);
}
