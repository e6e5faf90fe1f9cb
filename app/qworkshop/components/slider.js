import { follow, typedBox } from "./dom.js";

export function render({ model, el }) {
  el.innerHTML = `<div class="control slider">
    <label for="range"></label><input type="text" id="exact" autocomplete="off" spellcheck="false">
    <input type="range" id="range" aria-describedby="help"><small id="help"></small>
    <p class="refusal" role="alert"></p></div>`;
  const [label, exact, range, help, refusal] = el.firstChild.children;
  const box = typedBox(el, () => model.send_msg(exact.value));
  const nearestStop = (value) =>
    model.stops.reduce((best, stop, index, stops) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? index : best), 0);
  const showValue = () => {
    range.value = model.stops.length ? nearestStop(model.value) : model.value;
    box.show(exact, (range.ariaValueText = String(model.value).replace(/^-/, "−")));
    range.style.setProperty("--filled", (range.value - range.min) / (range.max - range.min));
  };

  follow(model, ["label", "help", "refusal", "disabled", "low", "high", "step", "stops", "keypad"], () => {
    const { low, high, step, stops } = model;
    Object.assign(range, stops.length ? { min: 0, max: stops.length - 1, step: 1 } : { min: low, max: high, step });
    range.disabled = exact.disabled = model.disabled;
    exact.inputMode = model.keypad;
    exact.ariaLabel = `${model.label}, exact value`;
    label.textContent = model.label;
    help.textContent = model.help;
    refusal.textContent = model.refusal;
    showValue();
  });
  model.on("value", showValue);
  model.on("msg:custom", () => (box.taken(exact), setTimeout(showValue)));
  range.oninput = () => (model.value = model.stops.length ? model.stops[range.value] : Number(range.value));
}
