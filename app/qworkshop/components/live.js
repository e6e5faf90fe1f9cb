import { ARROW_KEYS, element, follow, morph, revealOnRequest } from "./dom.js";

const KEYS = { ...ARROW_KEYS, Enter: "enter", " ": "enter" };

export function render({ model, el, host }) {
  follow(model, ["html"], () => {
    morph(el, element("template", { innerHTML: model.html }).content);
    host.toggleAttribute("data-empty", model.html === "");
  });
  revealOnRequest(model, el, host);

  el.addEventListener("click", ({ target }) => {
    const part = target.closest("[data-pick]");
    if (part) model.send_msg(["pick", part.dataset.pick]);
  });
  el.addEventListener("keydown", (event) => {
    const [area, key] = [event.target.closest("[data-keys]"), KEYS[event.key]];
    if (!area || !key || event.altKey || event.metaKey || (key === "enter" && event.target !== area)) return;
    event.preventDefault();
    model.send_msg(["key", key]);
  });
}
