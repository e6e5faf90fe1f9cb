"""The Forge's page: the ladder, then an exercise, the last step or the teachers' page."""

from functools import partial

from qengine.forge.exercises import EVERYTHING
from qengine.forge.workbook import LARGEST_FILE, TOP
from qengine.settings import Number
from qworkshop.components.chart import Chart
from qworkshop.components.editor import Editor
from qworkshop.components.layout import Layout, Part, Swap, box, card, row, stack
from qworkshop.components.markup.controls import Group, Press, choices
from qworkshop.components.markup.html import html
from qworkshop.components.widgets import FileButton
from qworkshop.keeping.saved_list import saved_list
from qworkshop.runtime import page
from qworkshop.stations.forge.drop_zone import DropZone
from qworkshop.stations.forge.link_box import LinkBox
from qworkshop.stations.forge.panes import running, teachers, verdict
from qworkshop.stations.forge.panes.finish import finish
from qworkshop.stations.forge.panes.ladder import ladder, tally, teachers_press
from qworkshop.stations.forge.panes.lesson import lesson
from qworkshop.stations.forge.state import FILE_NAME, KIND, ForgeState
from qworkshop.stations.station import Station

NOTE = '<p class="muted">{}</p>'
FRAME = Number(default=0, low=0, high=10_000, step=1, log=False, whole=True, label="Replay", help="")


class Forge(Station[ForgeState]):
    keeper_class = ForgeState

    def layout(self) -> Part:
        state = self.state
        self.headed = {
            "exercise": self.controls(lambda: lesson(state), "forge-brief"),
            "finish": self.controls(lambda: finish(state)),
        }
        files = row(
            self.button("Download my work", state.download),
            FileButton("Open a .py file", state.open_file, LARGEST_FILE),
            self.controls(lambda: teachers_press(state)),
        )
        top = box("forge-top", self.controls(lambda: ladder(state)), self.live(lambda: tally(state)), files)
        saved = self.drawer("Saved work", self._saved_work, "Your file is saved in this browser as you type")
        saved.param.watch(lambda _: page.call(state.host.store.refresh), "open")  # Other tabs save there too.
        return stack(
            top,
            self._shown_on("exercise", self._exercise()),
            self._shown_on("finish", card("", self.headed["finish"])),
            self._teachers_when_needed(),
            box("forge-saved", saved),
        )

    def _shown_on(self, name: str, *parts: Part) -> Layout:
        return self.bind(Layout(stack(*parts)), visible=lambda: self.state.settings.page == name)

    # An exercise.

    def _exercise(self) -> Part:
        state = self.state
        self.editor = Editor(state.edit, self._check)
        self.on_redraw(lambda: self.editor.put(state.section, state.book.code(state.section)))
        self.bind(
            self.editor,
            label=lambda: f"Your code for {state.section or 'the imports'}",
            first_line=lambda: state.book.first_line(state.section),
            faulty_line=self._faulty_line,
        )
        self.report = self.controls(
            lambda: verdict.details(state, self._show_line, self._lead_to), "forge-report"
        )
        bench = box(
            "forge-workbench",
            self.controls(self._editor_head),
            self.editor,
            self.controls(self._buttons),
            self.report,
            self._answer(),
        )
        return stack(
            box("forge-exercise card", self.headed["exercise"], bench, tag="section"), self._run_it()
        )

    def _editor_head(self) -> Group:
        state, name = self.state, self.state.settings.name
        parts = choices(
            "Part of your file", {name: name, TOP: "imports"}, state.section, state.show_section, "compact"
        )
        again = Press("Start again", state.start_again, style="quiet", disabled=state.editing_imports)
        return Group("forge-editor-head", parts, again)

    def _buttons(self) -> Group:
        state = self.state
        return Group(
            "row",
            Press("Check", self._check, style="primary"),
            Press("Check all", state.check_all),
            Press("Stop", state.stop, disabled=not (state.checking.busy or state.trial.activity.busy)),
        )

    def _check(self) -> None:
        self.state.check()
        self.report.reveal()

    def _lead_to(self, name: str, shown: str) -> None:
        self.state.change(exercise=name, page=shown)
        self.headed[shown].reveal("h2")

    def _faulty_line(self) -> int:
        where = verdict.fault(self.state)
        return where.line if where and where.section == self.state.section else 0

    def _show_line(self, section: str, line: int) -> None:
        self.state.show_section(section)
        self.editor.go_to(line)

    def _answer(self) -> Layout:
        state, reader = self.state, Editor()
        reader.label = "The textbook’s version"

        def comparing() -> bool:
            return state.comparing and state.may_compare

        self.on_redraw(
            lambda: reader.put("", EVERYTHING[state.settings.name].answer.rstrip() if comparing() else "")
        )
        return self.bind(
            Layout(box("forge-answer", html("<h3>{}</h3>", reader.label), reader)), visible=comparing
        )

    def _run_it(self) -> Part:
        state, trial = self.state, self.state.trial
        chart = Chart(
            "Score while learning",
            "Steps",
            "Score of a game",
            empty="Press Run it to see both learn.",
            run=trial.about,
        )
        self.on_change(
            lambda: (trial.yours.curve, trial.ours.curve), lambda: chart.draw(running.curves(trial))
        )
        replay = self.dial(FRAME, lambda: trial.frame, trial.show_frame, lambda: not trial.frames)
        self.bind(replay, high=lambda: trial.frames or 1)
        grids = self.live(lambda: running.grids(trial) if trial.task == "grid" else None)
        on_grid = Layout(box("forge-run-picture stack", grids, replay))
        on_chart = Layout(stack(chart, self.live(lambda: running.exams(trial))))
        self.bind(on_grid, visible=lambda: trial.task == "grid")
        self.bind(on_chart, visible=lambda: trial.task != "grid")
        return card(
            "", self.controls(lambda: running.run_controls(state, self._show_line)), on_grid, on_chart
        )

    # The rest.

    def _teachers_when_needed(self) -> Swap:
        place = self.bind(Swap(), visible=lambda: self.state.settings.page == "teachers")

        def fill() -> None:
            if place.visible and place.content is None:
                place.put(self._teachers())

        self.on_redraw(fill)
        return place

    def _teachers(self) -> Part:
        state = self.state
        link = LinkBox(label="Copy the assignment’s link", remark="It opens the Forge with your assignment.")
        setting = card(
            "Set an assignment",
            html(NOTE, teachers.HOW_TO_SET),
            self.controls(lambda: teachers.choosing(state)),
            box("row level forge-switches", self.knob("hints", help=False), self.knob("answers", help=False)),
            html("<small>{}</small>", teachers.NO_SECRET),
            self.bind(link, fragment=state.assignment_link),
        )
        words = "Drop the class’s .py files here, or a folder of them, or the zip from your course system."
        marks = self.live(lambda: teachers.results(state), style="forge-marks-pane")
        marking = card(
            "Mark a class",
            html(NOTE, teachers.HOW_TO_MARK),
            DropZone("Choose the class’s files", words, state.classroom.add),
            self.controls(lambda: teachers.pile(state)),
            marks,
        )
        return stack(setting, marking)

    def _saved_work(self) -> Part:
        state = self.state
        listed = partial(
            saved_list,
            state,
            [KIND],
            state.open_saved,
            lambda thing, content: (FILE_NAME, content),
            lambda thing: f"{thing.about.get('passed', 0)} passed",
        )
        words = "Each visit’s work is kept, and so is whatever you had before you opened a file."
        return stack(html(NOTE, words), self.controls(listed))
