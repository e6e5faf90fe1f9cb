import { element } from "../../components/dom.js";

/** A file that can't be read arrives empty, and is reported as such beside the others. */
const base64Of = (file) =>
  new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });

/** The [path, file] pairs in a dropped file or folder. */
async function* filesIn(entry) {
  if (entry.isFile) return yield [entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))];
  const reader = entry.createReader();
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const each of some) yield* filesIn(each);
  }
}

export function render({ model, el }) {
  const input = element("input", { type: "file", multiple: true, hidden: true });
  const button = element("button", { type: "button", onclick: () => input.click() }, model.label);
  const zone = element("div", { className: "drop-zone" }, element("p", {}, model.words), button, input);
  el.append(zone);

  const send = async (...sources) => {
    const files = [];
    let bytes = 0;
    for (const source of sources) {
      for await (const [name, file] of source) {
        bytes += file.size;
        if (files.push([name, file]) > model.most_files || bytes > model.most_bytes) return model.send_msg("too much");
      }
    }
    if (files.length) model.send_msg(await Promise.all(files.map(async ([name, file]) => [name, await base64Of(file)])));
  };
  const named = (files) => [...files].map((file) => [file.name, file]);
  input.onchange = () => {
    send(named(input.files));
    input.value = ""; // So that choosing the same files again counts as a change.
  };

  // A drop anywhere counts, as a near miss would make the browser leave the page for the file.
  const whileShown = (type, handle) =>
    addEventListener(type, (event) => zone.offsetParent && event.dataTransfer.types.includes("Files") && handle(event));
  whileShown("dragover", (event) => (event.preventDefault(), zone.classList.add("over")));
  whileShown("dragleave", () => zone.classList.remove("over"));
  whileShown("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    send(...items.map((item) => (item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : named([item.getAsFile()]))));
  });
}
