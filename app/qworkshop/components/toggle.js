import { follow } from "./dom.js";

export function render({ model, el }) {
  el.innerHTML = `<div class="control"><label class="toggle">
    <input type="checkbox" role="switch" aria-describedby="help"><span></span></label><small id="help"></small></div>`;
  const input = el.querySelector("input");
  follow(model, ["value", "label", "help", "disabled"], () => {
    Object.assign(input, { checked: model.value, disabled: model.disabled });
    el.querySelector("span").textContent = model.label;
    el.querySelector("small").textContent = model.help;
  });
  input.onchange = () => (model.value = input.checked);
}
