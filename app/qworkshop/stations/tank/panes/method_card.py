"""A method in words, and its place on the three axes."""

from qengine.learners.tabular.methods import CONTROL, METHODS, PLANNING, POLICY_BASED, PREDICTION
from qengine.learners.tabular.planning import PolicyIteration
from qworkshop.components.markup.html import Markup, html
from qworkshop.stations.axes import AXES, answers_for

FAMILIES = {
    PLANNING: "Planning works values out from the world’s rules (a model).",
    PREDICTION: "Prediction learns what one fixed way of choosing moves (a policy) is worth.",
    CONTROL: "Control looks for the best way of choosing moves (the best policy).",
    POLICY_BASED: "A policy is a way of choosing moves. The discounted reward after a move is its return.",
}
TERMS = Markup(
    '<p class="hint">In a textbook, the world is a Markov decision process (MDP) and the player is the '
    "<b>agent</b>. A square is a <b>state</b> s, a move is an <b>action</b> a, and a game is an "
    "<b>episode</b>, which stops at a <b>terminal state</b>. A way of choosing moves is a "
    "<b>policy</b> π.</p>"
)
NO_PLAY = "It works from the rules alone, so it is neither on-policy nor off-policy."


def method_card(name: str, glows: bool = False) -> Markup:
    method = METHODS[name]
    rows = [
        html("<dt>{}</dt><dd>{}</dd>", answer, axis.bins.get(answer, NO_PLAY))
        for axis, answer in zip(AXES, answers_for(name), strict=True)
    ]
    hint = (
        "The arrows are its policy. It never plays, so One step and Explore evaluate and improve too."
        if method.learner is PolicyIteration
        else "It never plays, so One step and Explore sweep too."
        if method.sweeps
        else "The longer a spoke on the grid, the likelier that move. Sweep and ε are not used."
        if method.policy_based
        else "Explore and One step use this method. Sweep is always "
        + ("policy evaluation." if method.predicts else "value iteration.")
    )
    hint += " The arrows point the way that looks best, but the policy stays fixed." * method.predicts
    hint += " The glow shows which squares get credit, and how much." * glows
    return html(
        '<div class="stack"><p class="hint">{}</p><p><b>{}.</b> {}</p><dl class="tank-axes">{}</dl>'
        '<p class="hint">{}</p></div>',
        FAMILIES[method.family],
        method.label,
        method.summary,
        rows,
        hint,
    )
