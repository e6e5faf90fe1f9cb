import { follow } from "../components/dom.js";
import { drawerOf } from "./drawing.js";

export function render({ model, el }) {
  el.innerHTML = model.parts;
  const draw = drawerOf(el.firstChild, workshop.Idiomorph);
  follow(model, ["frame"], () => draw(JSON.parse(model.frame || "{}")));
  follow(model, ["running"], () => el.firstChild.classList.toggle("running", model.running));
}
