// Presses that the page itself must see first.
import { notify } from "./services.js";

function focused(root = document) {
  const active = root.activeElement;
  return (active?.shadowRoot && focused(active.shadowRoot)) || active;
}

/** A press acts on what the boxes show. A tap doesn't always take the focus, so a box is told to commit. */
export function commitTypingBeforePresses() {
  const commit = (event) => {
    const box = focused();
    if (!box?.matches("input, textarea, [contenteditable]") || event.composedPath().includes(box)) return;
    if (!box.matches("[type=file], [type=checkbox], [type=range]")) box.dispatchEvent(new Event("change", { bubbles: true }));
  };
  for (const type of ["pointerdown", "click", "pagehide"]) addEventListener(type, commit, true);
}

/** Ctrl+Z, unless a box has an undo of its own. */
export function onUndoKey(undo) {
  addEventListener("keydown", (event) => {
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    if (!focused()?.matches("textarea, [contenteditable], input:read-write")) undo();
  });
}

/** Call it within a press, as Safari allows a clipboard write only then. The link may come later. */
export async function copyLink(coming) {
  const text = coming.then(({ link }) => new Blob([link], { type: "text/plain" }));
  let copied = true;
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  } catch {
    copied = false;
  }
  const { link, caveats } = await coming;
  if (copied) notify({ text: `Link copied. ${caveats || "It opens this station as it is now."}`, lasting: Boolean(caveats) });
  else notify({ text: `${caveats} Copy this link:`.trim(), selectable: link, lasting: true });
}
