import { follow } from "./dom.js";
import { render as renderContent } from "./swap.js";

export function render({ model, el }) {
  el.innerHTML = `<details class="drawer"><summary><h2></h2><span class="hint"></span></summary><div></div></details>`;
  const details = el.firstChild;
  follow(model, ["title", "hint", "open"], () => {
    details.querySelector("h2").textContent = model.title;
    details.querySelector(".hint").textContent = model.hint;
    details.open = model.open;
  });
  details.ontoggle = () => (model.open = details.open);
  renderContent({ model, el: details.lastChild });
}
