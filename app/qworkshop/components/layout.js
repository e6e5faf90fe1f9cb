import { adoptStyles } from "../../page/components.js";

export function render({ model, el }) {
  el.innerHTML = model.html;
  const slots = el.querySelectorAll("slot");
  model.get_child("parts").forEach((part, index) => {
    adoptStyles(part);
    slots[index].replaceWith(part);
  });
}
