import { element } from "./dom.js";

/** A page loads every component's script, so CodeMirror waits until an editor is really drawn. */
export function render({ model, el, host }) {
  const box = el.appendChild(element("div", { className: `code-editor ${model.editable ? "editable" : ""}` }));
  return import("./codemirror.js").then(
    ({ edit }) => edit(model, box, host),
    () => box.append(element("p", { className: "note problem" }, "The editor could not be downloaded. Reload the page.")),
  );
}
