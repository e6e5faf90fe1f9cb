import { follow } from "./dom.js";

export function render({ model, el }) {
  el.innerHTML = `<div class="control slider">
    <label for="range"></label><input type="text" id="exact" autocomplete="off" spellcheck="false">
    <input type="range" id="range" aria-describedby="help"><small id="help"></small></div>`;
  const [label, exact, range, help] = el.firstChild.children;
  const nearestStop = (value) =>
    model.stops.reduce((best, stop, index, stops) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? index : best), 0);
  const showValue = () => {
    range.value = model.stops.length ? nearestStop(model.value) : model.value;
    range.ariaValueText = exact.value = String(model.value).replace(/^-/, "−");
    range.style.setProperty("--filled", (range.value - range.min) / (range.max - range.min));
  };

  follow(model, ["label", "help", "disabled", "low", "high", "step", "stops"], () => {
    const { low, high, step, stops } = model;
    Object.assign(range, stops.length ? { min: 0, max: stops.length - 1, step: 1 } : { min: low, max: high, step });
    range.disabled = exact.disabled = model.disabled;
    // Phones' decimal keypads have no minus key.
    exact.inputMode = low < 0 ? "text" : "decimal";
    exact.ariaLabel = `${model.label}, exact value`;
    label.textContent = model.label;
    help.textContent = model.help;
    showValue();
  });
  model.on("value", showValue);
  range.oninput = () => (model.value = model.stops.length ? model.stops[range.value] : Number(range.value));
  exact.onchange = () => {
    model.send_msg(exact.value);
    showValue();
  };
}
