import { render as renderLive } from "../../../components/live.js";

const KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

export function render(context) {
  renderLive(context);
  context.el.addEventListener("keydown", (event) => {
    if (KEYS.includes(event.key)) context.model.send_msg(["move", String(KEYS.indexOf(event.key))]);
    else if (event.key === "Enter" && !event.target.matches("button")) context.model.send_msg(["next", ""]);
    else return;
    event.preventDefault();
  });
}
