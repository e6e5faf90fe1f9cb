"""A person's exam: the board that they steer on, and their scores beside the brain's."""

from qengine.training.exam import EXAM_SEEDS
from qworkshop.components.markup.controls import action, pad
from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.words import NO_VALUE, number
from qworkshop.stations.arcade.model.own_exam import OwnExam
from qworkshop.stations.arcade.model.reports import frame_of
from qworkshop.stations.arcade.panes.first_screen import board


def board_html(exam: OwnExam) -> str:
    title = f"Game {exam.index + 1} of {len(EXAM_SEEDS)}"
    onward = action("Next game", "next", style="primary") if exam.game.ended and not exam.finished else ""
    again = action("Take it again", "again", style="quiet") if exam.scores else ""
    return (
        '<div class="stack arcade-stick" tabindex="0" role="group" data-keys="steer" '
        'aria-label="Your game: arrow keys move">'
        f"{board(frame_of(exam.game, exam.settings.maze), title, 'Your board')}"
        f'{pad()}<div class="row">{onward}{again}</div></div>'
    )


def scores_html(exam: OwnExam) -> str:
    played = len(exam.scores)
    if not played:
        return '<p class="note">Finish a game to see your score beside the brain’s.</p>'
    theirs = exam.brain_scores[:played]
    shown = [number(score, 0) for score in theirs] + [NO_VALUE] * played
    rows = [[str(game + 1), number(score, 0), shown[game]] for game, score in enumerate(exam.scores)]
    means = (sum(scores) / played if len(scores) == played else None for scores in (exam.scores, theirs))
    rows.append([f"<b>{cell}</b>" for cell in ("Mean", *(number(mean, 0) for mean in means))])
    return data_table(["Game", "You", "The brain"], rows, "Your exam scores and the brain’s")
