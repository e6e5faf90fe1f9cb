import { element, follow } from "./dom.js";

const { lib } = JSON.parse(document.getElementById("site").textContent);
const load = (name) => import(new URL(`${lib}/editor/${name}.js`, location.href));
const [{ Annotation, Compartment, EditorState }, views, commands, language, { closeBrackets, closeBracketsKeymap }, { python }, { classHighlighter }] =
  await Promise.all(
    [...["state", "view", "commands", "language", "autocomplete", "lang-python"].map((name) => `codemirror-${name}`), "lezer-highlight"].map(load),
  );
const { Decoration, EditorView, keymap } = views;

const FROM_PYTHON = Annotation.define();
const KEYS_HELP = "Tab indents; to move on instead, press Esc and then Tab.";
// A phone's keyboard has no Tab, and hides the rest two layers deep.
const SIGNS = ["(", ")", "[", "]", ":", "=", "*", "_"];

export function edit(model, box, host) {
  const outside = new Compartment();
  const others = new Map(); // Each piece keeps its own cursor and history.
  let [revision, name] = [];
  // Someone who is only tabbing through the page passes straight on.
  let tabIndents = false;

  const fromPython = () => [
    views.lineNumbers({ formatNumber: (line) => String(line + model.first_line - 1) }),
    EditorView.contentAttributes.of({ "aria-label": model.label, "aria-describedby": "keys-help", tabindex: "0" }),
    EditorView.decorations.compute(["doc"], ({ doc }) => {
      const at = model.faulty_line > 0 && model.faulty_line <= doc.lines ? [doc.line(model.faulty_line).from] : [];
      return Decoration.set(at.map((from) => Decoration.line({ class: "faulty" }).range(from)));
    }),
  ];
  const editing = [
    commands.history(),
    language.indentOnInput(),
    language.bracketMatching(),
    closeBrackets(),
    keymap.of([
      ...["Mod-Enter", "Ctrl-Enter"].map((key) => ({ key, run: () => (model.send_msg("check"), true) })),
      {
        key: "Tab",
        run: (view) => tabIndents && commands.indentMore(view),
        shift: (view) => tabIndents && commands.indentLess(view),
      },
      ...closeBracketsKeymap,
      ...commands.defaultKeymap,
      ...commands.historyKeymap,
    ]),
    EditorView.domEventObservers({
      keydown({ key }) {
        if (!["Tab", "Shift"].includes(key)) tabIndents = key !== "Escape";
      },
      pointerdown: () => void (tabIndents = true),
      blur: () => void (tabIndents = false),
    }),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      const typed = docChanged && !transactions.some((each) => each.annotation(FROM_PYTHON));
      if (typed) model.send_msg([revision, name, state.doc.toString()]);
    }),
  ];
  const extensions = [
    outside.of([]),
    python(),
    language.indentUnit.of("    "),
    language.syntaxHighlighting(classHighlighter),
    views.highlightSpecialChars(),
    EditorView.lineWrapping,
    EditorView.decorations.compute(["doc"], hangingIndents),
    model.editable ? editing : [EditorState.readOnly.of(true), EditorView.editable.of(false)],
  ];
  const view = new EditorView({ parent: box, root: host.shadowRoot });
  const dress = () => view.dispatch({ effects: outside.reconfigure(fromPython()) });

  follow(model, ["given"], () => {
    const [fresh, piece, doc] = model.given;
    if (piece !== name) {
      others.set(name, view.state);
      // Helpers may stand above the function that is to be written.
      const anchor = Math.max(0, doc.search(new RegExp(`^def ${piece}\\(`, "m")));
      view.setState(others.get(piece) ?? EditorState.create({ doc, extensions, selection: { anchor } }));
      scrollWithin(view);
    }
    [revision, name] = [fresh, piece];
    const changes = difference(view.state.doc.toString(), doc);
    if (changes) view.dispatch({ changes, annotations: FROM_PYTHON.of(true) });
    dress();
  });
  model.on(["label", "first_line", "faulty_line"], dress);
  model.on("msg:custom", ({ line }) => {
    const { doc } = view.state;
    view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).to }, scrollIntoView: true });
    view.focus();
  });
  if (model.editable) box.append(keyRow(view), element("small", { id: "keys-help" }, `Ctrl+Enter ${model.verb}. ${KEYS_HELP}`));
}

/** A long line wraps to the right of its own start, since in Python the left edge has a meaning. */
function hangingIndents({ doc }) {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  const hang = ({ text }) => Decoration.line({ attributes: { style: `--hang: ${text.search(/[^ ]|$/) + 2}ch` } });
  return Decoration.set(lines.map((line) => hang(line).range(line.from)));
}

/** Brings the cursor's line near the editor's top. CodeMirror's own way would scroll the page too. */
function scrollWithin(view) {
  requestAnimationFrame(() =>
    view.requestMeasure({
      read: () => view.lineBlockAt(view.state.selection.main.head).top,
      write: (top) => (view.scrollDOM.scrollTop = top - 2 * view.defaultLineHeight),
    }),
  );
}

/** One change that spares the common start and end, so that the cursor stays where it can. */
function difference(old, fresh) {
  if (old === fresh) return null;
  const shorter = Math.min(old.length, fresh.length);
  let [from, kept] = [0, 0];
  while (from < shorter && old[from] === fresh[from]) from++;
  while (from + kept < shorter && old.at(-1 - kept) === fresh.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: fresh.slice(from, fresh.length - kept) };
}

function keyRow(view) {
  const key = (textContent, ariaLabel, act) =>
    element("button", {
      type: "button",
      textContent,
      ariaLabel,
      onmousedown: (event) => event.preventDefault(), // Or else the phone's keyboard would close.
      onclick: () => act(view),
    });
  const type = (sign) => () => view.dispatch(view.state.replaceSelection(sign), { userEvent: "input.type" });
  return element(
    "div",
    { className: "key-row", role: "group", ariaLabel: "Extra keys" },
    key("⇤", "Indent less", commands.indentLess),
    key("⇥", "Indent more", commands.indentMore),
    ...SIGNS.map((sign) => key(sign, `Type ${sign}`, type(sign))),
  );
}
