import { element } from "./dom.js";

export function render({ model, el }) {
  // It has no `accept`, as iOS greys out every file whose ending it doesn't know.
  const input = element("input", { type: "file", hidden: true });
  el.append(element("button", { type: "button", onclick: () => input.click() }, model.label), input);
  const send = (file) => {
    if (file.size > model.largest) return model.send_msg({ name: file.name });
    const reader = new FileReader();
    reader.onload = () => model.send_msg({ name: file.name, base64: reader.result.split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  };
  input.onchange = () => {
    [...input.files].forEach(send);
    input.value = ""; // So that choosing the same file again counts as a change.
  };
}
