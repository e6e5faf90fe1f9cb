import { element, follow, morph, revealOnRequest, typedBox } from "./dom.js";

function build(node) {
  if (typeof node === "string") return element("template", { innerHTML: node }).content;
  const [tag, attributes, ...children] = node;
  const made = element(tag, {}, ...children.map(build));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export function render({ model, el, host }) {
  const boxes = typedBox(el, (box, entered) => model.send_msg([box.dataset.key, box.value, entered]));
  const showValues = () => {
    for (const field of el.querySelectorAll(":is(input, select, textarea)[data-key]")) {
      const value = field.dataset.value ?? "";
      if (field.type === "checkbox") field.checked = value === "True";
      else boxes.show(field, value);
    }
  };
  follow(model, ["tree"], () => {
    const nodes = JSON.parse(model.tree);
    morph(el, element("div", {}, ...nodes.map(build)));
    host.toggleAttribute("data-empty", nodes.length === 0);
    showValues();
  });
  // Python's answer may leave the tree as it was, and the box must still show what is in use.
  model.on("msg:custom", ({ taken }) => taken && (boxes.taken(el.querySelector(`#${taken}`)), setTimeout(showValues)));
  revealOnRequest(model, el, host);

  let clicked;
  el.addEventListener("click", ({ target, detail }) => {
    const key = target.closest("button[data-key]")?.dataset.key;
    if (detail <= 1) clicked = key;
    if (key && key === clicked) model.send_msg([key, null, false]);
  });
  el.addEventListener("input", ({ target }) => {
    if (target.type === "checkbox") model.send_msg([target.dataset.key, target.checked, false]);
    else if (target.matches("select")) model.send_msg([target.dataset.key, target.value, false]);
  });
}
