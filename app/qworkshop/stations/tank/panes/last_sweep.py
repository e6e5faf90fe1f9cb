"""One square's share of a sweep, or of a step of policy iteration, in words and arithmetic."""

from collections.abc import Iterator

import numpy as np

from qengine.learners.tabular.planning import Backup, Improvement, Sweep
from qengine.td import Array
from qworkshop.components.markup.figures import data_table
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.sums import write_figure, write_sum
from qworkshop.components.markup.words import MOVE_LABELS, MOVE_NAMES, counted, number
from qworkshop.stations.tank.model.board import Board
from qworkshop.stations.tank.panes.squares import move_line, place
from qworkshop.stations.tank.panes.targets import TARGET, chosen, target_sum, weighted_sum


def swept(board: Board, sweep: Sweep, here: int) -> Iterator[Markup]:
    changes = np.abs(sweep.after - sweep.before)
    backup, changed = sweep.backup(here), int((changes > 1e-9 * np.abs(sweep.after)).sum())
    effect = counted(changed, "square") if changed else "nothing: the values have settled"
    if sweep.solved is not None:
        what = "Solving the policy’s values exactly"
    elif board.iterates and not board.then.evaluation_sweeps:
        what = "This policy’s values can’t be solved unless γ is lower, so one sweep stood in. It"
    else:
        what = f"A sweep of {'value iteration' if sweep.policy is None else 'policy evaluation'}"
    rule = _no_choice(board, here) or _rule(board, sweep, backup, here)
    yield html("<p>{} changed {}. Here is {}. {}</p>", what, effect, place(board, here), rule)
    yield from _worked(backup)
    fitted = ", as the network can only get near its targets" * (board.then.brain == "network")
    before, after = number(sweep.before[here]), number(sweep.after[here])
    went = f"stayed at {after}" if before == after else f"went from {before} to {after}"
    yield html("<p>Its value {}{}.</p>", went, fitted)


def improved(board: Board, made: Improvement, here: int) -> Iterator[Markup]:
    if made.final:
        what = "Improving changed no move, so the policy is stable and policy iteration is done."
    elif count := int(made.changed.sum()):
        what = f"Improving changed the policy on {counted(count, 'square')}."
    else:
        what = "Improving changed no move, but the values have yet to settle."
    old, new = _moves(board, made.before[here]), _moves(board, made.after[here])
    turn = f"It turns from {old} to {new}." if made.changed[here] else f"Its move is still {old}."
    forced = _no_choice(board, here)
    yield html("<p>{} Here is {}. {}</p>", what, place(board, here), forced or turn)
    backup = made.look.backup(here)
    if not forced:
        labels = [MOVE_LABELS[move] for move in board.run.world.moves]
        yield move_line("Looking ahead:", labels, made.look.targets[here], "target")
        yield html("<p>{}</p>", _rule(board, made.look, backup, here))
    yield from _worked(backup)


def _moves(board: Board, chances: Array) -> str:
    names = [MOVE_NAMES[move] for move, chance in zip(board.run.world.moves, chances, strict=True) if chance]
    return "a random move" if chances.all() else " or ".join(names)


def _no_choice(board: Board, here: int) -> str:
    layout = board.then.layout
    if layout.ends[here]:
        return "Its only move is the exit."
    return f"Any move jumps to {place(board, layout.jumps[here])}." if layout.extra(here).jumps else ""


def _rule(board: Board, sweep: Sweep, backup: Backup, here: int) -> str:
    if backup.move is not None:
        return f"Its best move: {MOVE_NAMES[board.run.world.moves[backup.move]]}."
    if sweep.policy is not None and sweep.policy[here].max() == 1:
        return f"The policy’s move: {_moves(board, sweep.policy[here])}."
    return "It averages over the policy’s moves."


def _worked(backup: Backup) -> Iterator[Markup]:
    update = backup.update
    if len(backup.directions) == 1:
        yield target_sum(update, backup.goes_on[0], "reward", "discount", "next value")
        return
    terms = zip(map(chosen, update.reward), map(chosen, update.discount), update.next_value, strict=True)
    sums = (write_sum(TARGET, *each, target) for each, target in zip(terms, update.target, strict=True))
    ways = [MOVE_LABELS[way] for way in backup.directions]
    rows = zip(ways, map(write_figure, backup.chances), sums, strict=True)
    yield data_table(("Goes", "Chance", "Reward + γ × next value"), rows, "Where it may go")
    weighted = weighted_sum(list(zip(backup.chances, update.target, strict=True)), backup.target)
    yield html("<p>Weighted by their chances, they make the target: {}</p>", weighted)
