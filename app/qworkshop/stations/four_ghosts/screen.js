// Shows the cabinet's pictures, 60 a second, and tells it which one is on screen (see cabinet.py).
import { onLine } from "../../../page/lines.js";
import { follow } from "../../components/dom.js";
import { Painter } from "./paint.js";
import { watchStick } from "./stick.js";

const PICTURE_MS = 1000 / 60;
const MOST_SKIPPED = 6;

export function render({ model, el }) {
  el.innerHTML = model.html;
  const [screen, pad] = el.children;
  const caption = screen.querySelector("p");
  const painter = new Painter(screen, model.stage);
  // For tests and benchmarks: pictures drawn, game frames played, and the picture on screen.
  const tally = (screen.tally = { drawn: 0, played: 0, picture: null });
  let port, lastTime, animating;
  let waiting = [];
  let owed = 0;
  const tell = (message) => port?.postMessage(JSON.stringify(message));

  function show(picture) {
    if (!picture.cut) tally.played += picture.frames - tally.picture.frames;
    if (picture.caption !== tally.picture?.caption) caption.textContent = picture.caption;
    tally.drawn++;
    painter.draw((tally.picture = picture));
  }

  function animate(time) {
    // Screens refresh at all sorts of rates, so the clock says how many pictures are due.
    owed += lastTime ? Math.min((time - lastTime) / PICTURE_MS, MOST_SKIPPED) : 1;
    const due = Math.floor(owed + 0.25);
    owed -= due;
    animating = waiting.length > 0;
    lastTime = animating ? time : undefined;
    if (!animating) return;
    requestAnimationFrame(animate);
    if (due === 0) return;
    show(waiting.splice(0, due).at(-1));
    tell({ seen: tally.picture.number });
  }

  function receive({ data }) {
    const picture = JSON.parse(data);
    waiting = picture.cut ? [] : waiting.filter((held) => held.number < picture.number);
    if (picture.cut) return show(picture);
    if (picture.number <= tally.picture.number) return;
    waiting.push(picture);
    animating ||= requestAnimationFrame(animate);
  }

  onLine(model.line, (line) => {
    (port = line).onmessage = receive;
    tell({ calm: matchMedia("(prefers-reduced-motion: reduce)").matches });
  });
  follow(model, ["steering"], () => {
    screen.classList.toggle("steering", model.steering);
    pad.hidden = !model.steering;
  });
  watchStick(screen, pad, () => model.steering, tell);
}
