import { adoptStyles } from "../../page/components.js";

export function render({ model, el }) {
  const show = () => {
    const content = model.get_child("content");
    if (content) adoptStyles(content);
    el.replaceChildren(content ?? "");
  };
  model.on("content", show);
  show();
}
