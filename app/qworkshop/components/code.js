import { notify } from "../../page/services.js";
import { download } from "../../workers/downloads.js";
import { follow } from "./dom.js";

export function render({ model, el, host }) {
  el.innerHTML = `<button type="button" class="quiet show-code">Show the code</button>
    <dialog class="listings" aria-label="The code"><button type="button" class="quiet">Close</button><div></div></dialog>`;
  const [button, dialog] = el.children;
  follow(model, ["names"], () => host.toggleAttribute("data-empty", model.names.length === 0));
  button.onclick = async () => {
    try {
      const listings = await (await download(new URL("../../listings.json", import.meta.url))).json();
      dialog.lastChild.innerHTML = model.names.map((name) => listings[name]).join("");
      dialog.showModal();
    } catch (error) {
      notify({ text: error.message, problem: true });
    }
  };
  // The dialog itself is hit only on its backdrop. A click that ends a selection lands elsewhere.
  dialog.onclick = ({ target }) => (target === dialog || target.closest("a, button")) && dialog.close();
}
