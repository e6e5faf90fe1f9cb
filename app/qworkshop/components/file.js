import { element } from "./dom.js";

export function render({ model, el }) {
  const input = element("input", { type: "file", accept: model.accept, hidden: true });
  el.append(element("button", { type: "button", onclick: () => input.click() }, model.label), input);
  input.onchange = () => {
    const [file] = input.files;
    input.value = ""; // So that choosing the same file again counts as a change.
    if (!file) return;
    if (file.size > model.largest) return model.send_msg({ name: file.name });
    const reader = new FileReader();
    reader.onload = () => model.send_msg({ name: file.name, base64: reader.result.split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  };
}
