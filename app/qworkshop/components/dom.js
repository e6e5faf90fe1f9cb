// Helpers for the components' scripts.

export const ARROW_KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const TYPED_IN = "textarea, input:not([type=range], [type=checkbox], [type=file])";

/** Draws now, and again whenever one of the named parameters changes. */
export function follow(model, names, draw) {
  model.on(names, draw);
  draw();
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// What the visitor has opened or typed is theirs.
const MORPHING = {
  morphStyle: "innerHTML",
  restoreFocus: false,
  callbacks: {
    beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh),
    beforeAttributeUpdated: (name, node) => name !== "open" && !(name === "value" && node.matches(TYPED_IN)),
  },
};

/** Gives `target` the children of `source` by changing only what differs, so focus and transitions survive. */
export const morph = (target, source) => workshop.Idiomorph.morph(target, [...source.childNodes], MORPHING);

/** Passes on what is typed in the boxes within `el`, and keeps a redraw from overwriting it meanwhile.
 *
 * main.js fires "change" at the box in use before any press, as a tap doesn't always take the focus.
 */
export function typedBox(el, send) {
  const [typing, waiting] = [new WeakSet(), new WeakSet()];
  const commit = (box, entered) => {
    if (!typing.delete(box) && !entered) return;
    waiting.add(box);
    send(box, entered);
  };
  el.addEventListener("input", ({ target }) => target.matches(TYPED_IN) && typing.add(target));
  for (const type of ["change", "focusout"]) el.addEventListener(type, ({ target }) => commit(target, false));
  el.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("input") && target.matches(TYPED_IN) && commit(target, true));
  return {
    taken: (box) => waiting.delete(box),
    show: (box, text) => typing.has(box) || waiting.has(box) || box.value === text || (box.value = text),
  };
}

export function revealOnRequest(model, el, host) {
  model.on("msg:custom", ({ reveal }) => {
    if (reveal === undefined) return;
    requestAnimationFrame(() => {
      const target = reveal ? el.querySelector(reveal) : host;
      target?.scrollIntoView({ block: "nearest" });
      if (reveal) target?.focus({ preventScroll: true });
    });
  });
}
