// Turns keys, swipes and the pad into messages for the runner, but only while a person is playing.
import { ARROW_KEYS } from "../../../components/dom.js";

const KEYS = { ...ARROW_KEYS, KeyW: "up", KeyA: "left", KeyS: "down", KeyD: "right" };
const USES_KEYS = 'input:not([type="checkbox"]), select, textarea, [tabindex="0"]';
const SWIPE_PIXELS = 14;

function focused(root = document) {
  const inner = root.activeElement?.shadowRoot;
  return inner?.activeElement ? focused(inner) : root.activeElement;
}

export function watchStick(screen, pad, steering, tell) {
  let inView = false;
  new IntersectionObserver((changes) => (inView = changes.at(-1).isIntersecting)).observe(screen);

  // A control keeps the focus after use. The keys are the game's again once it is let go, or Enter is pressed.
  let letGo;
  addEventListener("click", (event) => {
    const [target] = event.composedPath();
    letGo = target.matches?.(USES_KEYS) && target.type !== "range" ? null : focused();
  });

  addEventListener("keydown", (event) => {
    const [stick, control] = [KEYS[event.code], focused()];
    if (!stick && event.code !== "KeyP") letGo = event.key === "Enter" ? control : null;
    const inUse = control !== letGo && control?.matches(USES_KEYS);
    const elsewhere = inUse || event.ctrlKey || event.metaKey || event.altKey;
    if (!steering() || !inView || elsewhere || !(stick || event.code === "KeyP")) return;
    event.preventDefault();
    if (!event.repeat) tell(stick ? { stick } : { pause: true });
  });

  // A finger steers as it lands. A click without one comes from the keyboard.
  for (const button of pad.children) {
    button.onpointerdown = () => tell({ stick: button.value });
    button.onclick = ({ detail }) => detail === 0 && tell({ stick: button.value });
  }

  let from;
  screen.onpointerdown = (event) => {
    if (!steering()) return;
    from = event;
    screen.setPointerCapture(event.pointerId);
  };
  screen.onlostpointercapture = () => (from = undefined);
  screen.onpointermove = (event) => {
    if (!from) return;
    const [across, down] = [event.clientX - from.clientX, event.clientY - from.clientY];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    from = event; // One long stroke can turn several corners.
    tell({ stick: Math.abs(across) > Math.abs(down) ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up" });
  };
}
