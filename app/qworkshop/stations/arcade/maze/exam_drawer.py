"""The drawer in which a person takes the exam, with their scores beside the brain's."""

from qengine.training.exam import EXAM_SEEDS
from qengine.worlds.maze.layout import MOVES
from qworkshop.components.layout import Part, box, stack
from qworkshop.components.markup.controls import Group, Press, pad
from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import NO_VALUE, brief, number
from qworkshop.stations.arcade.maze.frame import MazeFrame
from qworkshop.stations.arcade.maze.pictures import board
from qworkshop.stations.arcade.parts import ArcadeParts


class ExamDrawer:
    def __init__(self, arcade: ArcadeParts) -> None:
        self.arcade, self.state, self.exams = arcade, arcade.state, arcade.state.own_exams
        self._brain_scores: list[float] = []

    def layout(self) -> Part:
        self.arcade.on_change(self._marked_for, lambda: self.state.host.start(self._mark()))
        self._board = self.arcade.live(self._board_html, self._key)
        return box(
            "arcade-halves",
            stack(self._board, self.arcade.controls(self._buttons)),
            stack(
                html(
                    "<p>Use the buttons, or click the board and use the arrow keys. The ghost moves only "
                    "when you do, and has the same luck as it had against the brain.</p>"
                ),
                self.arcade.live(self._scores),
            ),
        )

    def _board_html(self) -> Markup:
        exam = self.exams.current
        title = f"Game {len(exam.games)} of {len(EXAM_SEEDS)}"
        return html(
            '<div class="arcade-board arcade-stick" tabindex="0" role="group" data-keys="steer" '
            'aria-label="Your game: arrow keys move">{}</div>',
            board(MazeFrame.of(exam.games[-1], exam.settings.maze), title, "Your board"),
        )

    def _buttons(self) -> Group:
        """The row stays as it is from game to game, so that no button slides under a finger."""
        exam = self.exams.current
        onward = Press("Next game", self._next, style="primary", disabled=not exam.has_next)
        again = Press("Take it again", self.exams.take_again, style="quiet", disabled=not exam.scores)
        return Group("stack arcade-steering", pad(exam.move), Group("row", onward, again))

    def _next(self) -> None:
        self.exams.current.next_game()
        self._board.reveal(".arcade-stick")

    def _key(self, _: str, key: str) -> None:
        self.exams.current.move(MOVES.index(key)) if key in MOVES else self.exams.current.next_game()

    def _scores(self) -> Markup:
        if not (ours := self.exams.current.scores):
            return html('<p class="note">Finish a game to see your score beside the brain’s.</p>')
        theirs = self._brain_scores[: len(ours)]
        shown = [number(score, 0) for score in theirs] + [NO_VALUE] * len(ours)
        rows = [[str(game + 1), number(score, 0), shown[game]] for game, score in enumerate(ours)]
        means = (brief(sum(scores) / len(scores) if scores else None, 1) for scores in (ours, theirs))
        rows.append([html("<b>{}</b>", cell) for cell in ("Mean", *means)])
        return data_table(["Game", "You", "The brain"], rows, "Your exam scores and the brain’s")

    def _marked_for(self) -> object:
        """The brain sits the exam again when a game ends, and when it has changed and come to rest."""
        state, exam = self.state, self.exams.current
        return exam, len(exam.scores), state.session, state.mode != "training" and state.report.steps

    async def _mark(self) -> None:
        if self.exams.current.scores and self.state.stopped != "died":
            self._brain_scores = await self.state.worker.call("exam_scores")
            self.state.touch()
