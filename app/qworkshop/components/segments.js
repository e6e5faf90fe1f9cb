import { element, follow } from "./dom.js";

export function render({ model, el }) {
  el.innerHTML = `<div class="control"><span class="label" id="label"></span>
    <div class="segments" role="group" aria-labelledby="label"></div><small></small></div>`;
  const [label, group, help] = el.firstChild.children;
  const showValue = () => {
    for (const button of group.children) button.ariaPressed = button.value === model.value;
  };
  follow(model, ["label", "help", "options", "disabled"], () => {
    label.textContent = model.label;
    help.textContent = model.help;
    const button = ([value, text]) =>
      element("button", { type: "button", value, disabled: model.disabled, onclick: () => (model.value = value) }, text);
    group.replaceChildren(...model.options.map(button));
    showValue();
  });
  model.on("value", showValue);
}
