"""The menus above the board, the buttons under it, and the tools."""

from dataclasses import replace
from functools import partial

from qengine.learners.tabular.methods import METHODS
from qengine.worlds.grid.layout import STRONGEST_WIND, WINDS
from qengine.worlds.grid.presets import PRESETS
from qworkshop.components.markup import controls
from qworkshop.components.markup.controls import Group, Menu, Piece, Press
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.maze import PIECES
from qworkshop.components.markup.sprites import icon
from qworkshop.components.markup.tries import reminder
from qworkshop.components.markup.words import MOVE_LABELS, MOVE_NAMES
from qworkshop.stations.tank.panes.board_card import warnings
from qworkshop.stations.tank.settings import BOXES
from qworkshop.stations.tank.state import TankState

CORE = ("q-learning", "sarsa", "value-iteration", "monte-carlo-control", "td")
METHOD_LABELS = {name: METHODS[name].label for name in (*CORE, *METHODS)}
TOOLS: dict[str, str] = {
    "look": "Look",
    "cherry": html("{}Cherry", icon("cherry")),
    "ghost": PIECES["ghost"],
    "wall": PIECES["wall"],
    "erase": "Erase",
    "steer": "Steer",
    "start": Markup('<i class="swatch tank-start"></i>Start'),
    "cliff": Markup('<i class="swatch tank-cliff"></i>Cliff'),
    "end": Markup('<i class="swatch tank-end"></i>End square'),
    "reward": Markup('<i class="swatch tank-pays"></i>Reward'),
    "wind": Markup('<i class="swatch tank-wind"></i>Wind'),
    "jump": Markup('<i class="swatch tank-jump"></i>Jump'),
}
WIND_LABELS = {
    way * strength: f"{label} by {strength}"
    for way, label in zip(WINDS, MOVE_LABELS, strict=True)
    for strength in range(1, STRONGEST_WIND + 1)
}
EVERYDAY_TOOLS = 4


def title(state: TankState) -> Group:
    """Names the method and the world, and changes them."""
    settings, worlds = state.settings, {name: preset.label for name, preset in PRESETS.items()}
    if (world := settings.world) not in worlds:
        world, worlds["own"] = "own", settings.world_name.capitalize()
    return Group(
        "tank-title",
        Menu("Method", METHOD_LABELS, settings.method, lambda name: state.change(method=name)),
        Menu("World", worlds, world, lambda name: state.choose_world(name) if name in PRESETS else None),
    )


def buttons(state: TankState) -> Group:
    """The first is the main one, and runs the chosen method."""
    label, action = ("Pause", state.halt) if state.busy else ("Explore", state.explore)
    explore, step = Press(label, action, key="explore"), Press("One step", lambda: state.act("step"))
    sweep = Press(_sweep_label(state), lambda: state.act("sweep"), "sweep", disabled=not state.can_sweep)
    plans = all(board.run.method.sweeps for board in state.boards)
    main, *others = (sweep, step, explore) if plans else (explore, step, sweep)
    forget = Press("Forget", state.forget, style="quiet")
    return Group("tank-buttons", replace(main, style="primary"), *others, forget)


def _sweep_label(state: TankState) -> str:
    """Policy iteration names its next stage, unless that would flicker or fit only one board."""
    learner = state.boards[0].iterates
    if not learner or state.busy or len(state.boards) > 1:
        return "Sweep"
    return "Improve" if learner.improves_next else "Evaluate"


def guidance(state: TankState) -> Piece:
    """How far a replay has got, or else the steering pad, what to look for and what is amiss."""
    if state.replaying:
        return controls.progress_line(state.replayed, "Replaying the run")
    notes = [html('<p class="note problem">{}</p>', warning) for warning in warnings(state)]
    pad = _steering(state) if state.tools.chosen == "steer" else None
    said = Group("tank-notes", pad, reminder(state.tries.get(state.trying)), *notes)
    return said if said.parts else None


def tools(state: TankState) -> Group:
    held, label = state.tools, "Tap to look or place"
    extra: Piece = None
    if held.chosen == "wind":
        extra = Menu("It blows", WIND_LABELS, held.wind, partial(setattr, held, "wind"), style="inline")
    elif held.chosen in ("end", "reward", "jump"):
        set_reward = partial(setattr, held, "reward")
        extra = controls.number_field(BOXES["reward"], held.reward, set_reward, "It pays", style="inline")
    elif not held.all_showing:
        extra = Press("More tools", partial(setattr, held, "all_showing", True), style="quiet")
    shown = dict(list(TOOLS.items())[: None if held.all_showing else EVERYDAY_TOOLS])
    jumping = f"Tap where it {'starts' if held.jump_from is None else 'lands'}"
    return Group(
        "tank-tools",
        html('<span class="label" role="status">{}</span>', jumping if held.chosen == "jump" else label),
        extra,
        controls.choices(label, shown, held.chosen, held.choose, "compact"),
    )


def _steering(state: TankState) -> Piece:
    if not state.can_steer:
        return Markup('<p class="hint">This method never plays, so there is nobody to steer.</p>')
    run = state.boards[0].run
    over = "The game is over: the next move is from the start."
    usual = (
        "Any move takes the exit."
        if run.world.exits[run.squares[0]]
        else "Or tap the board, or use its arrow keys."
    )
    hint = over if run.over else usual
    arrows = controls.pad(lambda move: state.act(MOVE_NAMES[move]), run.world.moves)
    return Group("tank-steering", arrows, html("<small>{}</small>", hint))
