"""The paused decision's update, in the Bench's steps."""

from functools import partial

from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.figures import data_table, idea
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.update_steps import Worked, worked_steps
from qworkshop.components.markup.words import number
from qworkshop.stations.four_ghosts.model.reports import PAGE_ORDER, GameReport, Study, listed_values
from qworkshop.stations.four_ghosts.panes.first_screen import Tell, directions
from qworkshop.stations.four_ghosts.panes.still import still

LOST_LIFE = "The player is caught. A lost life ends the target, so nothing after it counts."


def worked_update(report: GameReport, tell: Tell) -> Group:
    turn, study = report.turn, report.study
    if turn is None or study is None:
        why = html('<p class="muted">The update is worked out for the decision on screen.</p>')
        return Group(
            "row level four-choose", Press("Pause here", partial(tell, "pause"), style="primary"), why
        )
    recipe = study.recipe
    worked = Worked(
        study.update,
        PAGE_ORDER.index(report.move),
        listed_values(turn.decision),
        live_next=listed_values(study.later),
        over=study.lost_life or study.update.discount == 0 < recipe.gamma,
        ending=LOST_LIFE if study.lost_life else "",
        outcomes=[(outcome.reward, outcome.discount) for outcome in study.outcomes],
        readouts="four",
    )
    onward = None if report.over else Press("Next decision", partial(tell, "step"))
    heading = Group(
        "row level four-choose", onward, html("<b>Decision {:,}</b>", turn.number), directions(report, tell)
    )
    figures = html(
        '<div class="four-update"><div class="stack">{}{}</div>{}</div>'
        '<p class="hint prose">{} The moves are played out on a copy of the game, and the brain isn’t '
        "changed. Its stick sticks now and then (see Rules), so a turn can come late. In training, a target "
        "added up the rewards of {} moves, and a {} of the network gave the next value.</p>",
        still(turn.game, report.move),
        _moves(study),
        worked_steps(worked),
        recipe.reward_words,
        recipe.n_step,
        idea("frozen", "frozen copy"),
    )
    return Group("", heading, figures)


def _moves(study: Study) -> Markup:
    rows = (
        [
            str(count),
            str(outcome.frames),
            f"{outcome.points:,}",
            idea("reward", number(outcome.reward)),
            number(outcome.discount),
        ]
        for count, outcome in enumerate(study.outcomes, 1)
    )
    return data_table(["Move", "Frames", "Points", "Reward", "Discount"], rows, "What each move brought")
