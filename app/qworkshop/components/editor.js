import { element } from "./dom.js";

let codeMirror; // Asked for twice, WebKit hands over a module before its top-level await is done.

/** A page loads every component's script, so CodeMirror waits until an editor is really drawn. */
export function render({ model, el, host }) {
  const box = el.appendChild(element("div", { className: `code-editor ${model.editable ? "editable" : ""}` }));
  return (codeMirror ??= import("./codemirror.js")).then(
    ({ edit }) => edit(model, box, host),
    () => box.append(element("p", { className: "note problem" }, "The editor could not be downloaded. Reload the page.")),
  );
}
