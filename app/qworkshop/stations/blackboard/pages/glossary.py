"""The glossary that every station links to."""

from qworkshop.components.markup.controls import Group, Piece
from qworkshop.components.markup.figures import idea
from qworkshop.components.markup.html import html
from qworkshop.stations.blackboard.model.contents import CONTENTS
from qworkshop.stations.blackboard.panes.navigation import link
from qworkshop.stations.blackboard.state import BlackboardState

# Each entry has the symbol, our word, the textbook's if that differs, and the meaning.
GLOSSARY = {
    "A game": [
        ("", "Player", "agent", "Whoever chooses the moves, and learns."),
        ("", "World", "environment", "All the rest. It answers each move with a reward and the next state."),
        ("s, s′", "Board or square", "state", "Where everything is before the move, and after it."),
        ("a, a′", "Move", "action", "The move made, and a move that could come next."),
        ("r", idea("reward", "Reward"), "", "What one move pays. A cost is a negative reward."),
        ("p", "Chances", "dynamics", "How likely each reward and next state is, after a move."),
        ("", "Game", "episode", "All the moves from the start to the end."),
        (
            "",
            "Game over",
            "terminal state",
            "Nothing follows it, so it is worth 0. A game that a time limit cut short (truncated) is not "
            "over.",
        ),
        (
            "MDP",
            "Markov decision process",
            "",
            "A world in which the chances depend only on the state and the move, and not on the way there.",
        ),
    ],
    "Playing well": [
        (
            "γ",
            "Discount",
            "discount rate",
            "Gamma. The share of its worth that a reward keeps for each move of waiting.",
        ),
        ("G", "Return", "", "All the rewards from here on, each discounted for its wait."),
        (
            "π",
            "Policy",
            "",
            "Pi. A way of choosing moves. A greedy one always takes the move with the highest value.",
        ),
        ("ε", "Exploration", "ε-greedy", "Epsilon. The chance of a random move instead of the greedy one."),
        ("Q(s, a)", idea("guess", "Guess"), "action value", "The return that a move is expected to bring."),
        (
            "V(s)",
            "Value of a board",
            "state value",
            "The return expected from a board, before a move is chosen.",
        ),
        (
            html("q<sub>*</sub>, v<sub>*</sub>"),
            "Exact values",
            "optimal values",
            "The true values of best play. Q and V are a learner’s guesses at them.",
        ),
    ],
    "One update": [
        ("v", "Next value", "", "What the board after the move is thought to be worth. At game over, 0."),
        (
            "y",
            idea("target", "Target"),
            "TD target",
            "A better guess: reward + γ × next value. At game over, the reward alone.",
        ),
        (
            "δ",
            "TD error",
            "",
            html(
                "Delta. <b>Target − guess</b>: positive if the guess was too low. TD is temporal difference."
            ),
        ),
        (
            "−δ",
            idea("gap", "Gap"),
            "",
            html(
                "The Bench’s <b>guess − target</b>: the TD error with its sign turned. A TD error of 1.5 is "
                "a gap of −1.5."
            ),
        ),
        (
            "L",
            "Loss",
            "",
            "How bad the gap is: gap² (squared), or Huber’s gentler curve. Learning makes it smaller.",
        ),
        ("α", "Learning rate", "step size", "Alpha. How big a step each update takes."),
    ],
    "Networks and memory": [
        (
            "x",
            "Senses",
            "features, observation",
            "The numbers that a network is given in place of the state.",
        ),
        (
            "θ, w",
            idea("live", "Live network"),
            "online network",
            "Theta. The weights that make the guesses, and that learning changes.",
        ),
        (
            "θ⁻",
            idea("frozen", "Frozen copy"),
            "target network",
            "An older copy that supplies the next values.",
        ),
        (
            "τ",
            "Soft update’s share",
            "Polyak averaging",
            "Tau. How far the frozen copy moves towards the live network each time.",
        ),
        (
            "D",
            "Replay memory",
            "replay buffer",
            "A store of recent moves. Each update learns from a random batch of them. Prioritized replay "
            "favours those with a large gap.",
        ),
        ("DQN", "Deep Q-network", "", "Q-learning with a network, a frozen copy and a replay memory."),
    ],
    "Looking further": [
        (
            "n",
            "Moves per target",
            "n-step",
            "How many real rewards go into a target before it bootstraps: leans on a guess.",
        ),
        (
            "λ",
            "Trace decay",
            "",
            "Lambda. It blends all the n, from one step at 0 to the whole game (Monte Carlo) at 1.",
        ),
        (
            "z",
            "Trace",
            "eligibility trace",
            "A square’s share of the credit for a later surprise. It fades by γ × λ each move.",
        ),
    ],
}


def page(state: BlackboardState) -> list[Piece]:
    entry = '<div><dt><span class="blackboard-symbol">{}</span> <b>{}</b> <i>{}</i></dt><dd>{}</dd></div>'
    groups = (
        html("<section><h3>{}</h3><dl>{}</dl></section>", group, (html(entry, *term) for term in terms))
        for group, terms in GLOSSARY.items()
    )
    back = state.came_from and Group(
        "no-print", link(state, state.came_from, f"← Back to {CONTENTS[state.came_from].topic}")
    )
    key = html('<p class="muted">Our word comes first, and then the textbook’s in italics.</p>')
    return [back, key, Group("columns blackboard-glossary", *groups)]
