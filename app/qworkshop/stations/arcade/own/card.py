"""The card in which the visitor writes a task, and hears what came of it."""

from functools import partial

from qengine.forge.workbook import decode
from qengine.typed import quoted
from qworkshop.components.editor import Editor
from qworkshop.components.layout import Part, box, row, stack
from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import html
from qworkshop.components.widgets import FileButton
from qworkshop.keeping.saved_list import saved_list
from qworkshop.keeping.store import Thing
from qworkshop.runtime import page
from qworkshop.stations.arcade.own.shown import UNKNOWN
from qworkshop.stations.arcade.own.task import KIND, LONGEST
from qworkshop.stations.arcade.own.template import TEMPLATE
from qworkshop.stations.arcade.parts import ArcadeParts, hint
from qworkshop.stations.arcade.state import ArcadeState

FILE_NAME = "my_task.py"
HOW = (
    "The last class with <code>reset</code> and <code>step</code> is played, or whatever a function "
    "<code>make_env()</code> returns. Take your luck from <code>self.np_random</code>, so that a seed fixes "
    "the run. To forbid moves, put an <code>action_mask</code> in <code>info</code>. A game that never ends "
    "is cut short by “Time limit”, under Knobs."
)


def build(arcade: ArcadeParts) -> Part:
    state, own = arcade.state, arcade.state.own
    editor = Editor(lambda _, code: own.edit(code), state.run_own)
    editor.param.update(label="Your task’s code", verb="runs it")
    arcade.on_redraw(lambda: editor.put("task", own.code))
    arcade.bind(editor, faulty_line=lambda: own.faulty_line)

    async def open_file(name: str, content: bytes) -> None:
        await state.open_code(decode(content), f"opening {quoted(name)}")
        page.notify(f"Opened {quoted(name)}. None of it runs until you press.")

    async def open_saved(thing: Thing) -> None:
        await state.open_code((await page.store.read(thing.key)).decode(), f"opening “{thing.name}”")

    def saved() -> Part:
        listed = partial(saved_list, state, [KIND], open_saved, lambda _, content: (FILE_NAME, content))
        words = "Each visit’s code is kept, and so is whatever you had before you opened a file."
        return stack(hint(words), arcade.controls(listed))

    files = row(
        FileButton("Open a .py file", open_file, LONGEST),
        arcade.button("Download my task", lambda: page.download(FILE_NAME, own.file(), "text/x-python")),
        arcade.button(
            "Back to the template", partial(state.open_code, TEMPLATE, "going back to the template")
        ),
    )
    card = box(
        "card stack own-card",
        box("own-head", html("<h2>Your own task</h2>"), files),
        editor,
        arcade.controls(lambda: _outcome(state, editor)),
        html('<p class="hint">{}</p>', html(HOW)),
        tag="section",
    )
    return stack(card, arcade.drawer("Saved tasks", saved, "Your code is saved in this browser as you type"))


def _outcome(state: ArcadeState, editor: Editor) -> Group:
    own = state.own
    line, printed = (
        own.faulty_line,
        '<div class="forge-printed"><h3>Your code printed</h3><pre tabindex="0">{}</pre></div>',
    )
    return Group(
        "stack",
        Group(
            "row",
            Press("Run my task", state.run_own, style="primary"),
            Press("Stop", state.halt, disabled=own.running is None),
            Press(f"Go to line {line}", partial(editor.go_to, line), key="line") if line else None,
        ),
        html(
            '<p class="forge-headline {}" role="status">{}</p>',
            "fail" if own.fault else "idle",
            _words(state),
        ),
        html(printed, own.printed) if own.printed else None,
    )


def _words(state: ArcadeState) -> str:
    own = state.own
    if own.fault:
        return own.fault
    if own.running == own.code:
        look = getattr(state.report.frame, "look", UNKNOWN)
        return "Starting your task…" if look == UNKNOWN else f"Your task is in play. {look.advice}".strip()
    carry_on = " “Start training” and “Test drive” give it to the brain that you have." * bool(
        state.report.steps
    )
    return f"“Run my task” trains a new brain on this code.{carry_on} Nothing runs until you press."
