"""The three axes, and every algorithm's place on them."""

from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.axes import AXES
from qworkshop.stations.blackboard.model.algorithms import ALGORITHMS, Algorithm
from qworkshop.stations.blackboard.state import BlackboardState


def page(state: BlackboardState) -> list[Markup]:
    axes = (
        html(
            "<section><h3>{}. {}</h3>{}</section>",
            number,
            axis.question,
            (html("<p><b>{}.</b> {}</p>", *each) for each in axis.bins.items()),
        )
        for number, axis in enumerate(AXES, start=1)
    )
    rows = [(_name(algorithm), *algorithm.answers) for algorithm in ALGORITHMS.values()]
    table = data_table(("Algorithm", *(axis.name for axis in AXES)), rows, "Algorithms on the three axes")
    return [
        html(
            '<p class="prose muted">Three questions place almost any algorithm. A <i>policy</i> is a way of '
            "choosing moves, and a <i>model</i> predicts what a move will do. Follow a name to run it.</p>"
        ),
        html('<div class="columns blackboard-axes">{}</div>', axes),
        html(
            '<p class="note">The third question compares two policies. The <b>behaviour policy</b> makes the '
            "moves, and the <b>target policy</b> is the one being learned about. Q-learning behaves with "
            "some random moves, but its target assumes the best move, so the two differ. In SARSA they are "
            "the same. Only an off-policy learner can safely replay moves made by its older self.</p>"
        ),
        html('<div class="blackboard-algorithms">{}</div>', table),
    ]


def where(algorithm: Algorithm) -> str:
    """Its name, as a link if it runs in this workshop."""
    return (
        html('<a href="{}">{}</a>', algorithm.link, algorithm.name) if algorithm.runs_here else algorithm.name
    )


def _name(algorithm: Algorithm) -> Markup:
    soft = ' It isn’t built here, but the Arcade runs the <a href="{}">soft updates</a> it uses.'
    note = None if algorithm.runs_here else html(soft, algorithm.link)
    return html("<b>{}</b><small>{}{}</small>", where(algorithm), algorithm.summary, note)
