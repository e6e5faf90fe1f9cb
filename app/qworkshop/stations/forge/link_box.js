import { copyLink } from "../../../page/presses.js";
import { element, follow } from "../../components/dom.js";

export function render({ model, el }) {
  const box = element("input", { readOnly: true, ariaLabel: "The link", onfocus: () => box.select() });
  const copy = () => copyLink(Promise.resolve({ link: box.value, caveats: model.remark }));
  const button = element("button", { type: "button", className: "primary", onclick: copy }, model.label);
  el.append(element("div", { className: "link-box" }, box, button));
  follow(model, ["fragment"], () => (box.value = new URL(model.fragment, location.href).href));
}
