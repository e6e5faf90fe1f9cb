"""What the pointer and the keys do on the board."""

from qengine.worlds.grid.rules import OFFSETS, Move
from qworkshop.components.markup.words import MOVE_NAMES
from qworkshop.stations.tank.state import TankState


def touch(state: TankState, how: str, where: str) -> None:
    """Takes what `GridPane` sends."""
    if how == "leave":
        state.tools.pointed = None
    elif how == "key":
        _press(state, where)
    elif int(where) >= len(state.settings.layout.cells):
        return  # The world shrank while this was on its way.
    elif how == "point":
        state.tools.pointed = int(where)
    else:
        _use_tool(state, how, int(where))


def _press(state: TankState, key: str) -> None:
    tools, layout = state.tools, state.settings.layout
    if key == "enter":
        _use_tool(state, "key", tools.cursor or 0)
    elif tools.chosen == "steer":
        state.act(key)
    else:
        row, column = divmod(tools.cursor or 0, layout.columns)
        down, right = OFFSETS[Move[key.upper()]] if tools.cursor is not None else (0, 0)
        if 0 <= row + down < layout.rows and 0 <= column + right < layout.columns:
            tools.point_at((row + down) * layout.columns + column + right)


def _use_tool(state: TankState, how: str, square: int) -> None:
    tools = state.tools
    if tools.chosen == "steer":
        if how == "tap":
            _steer_towards(state, square)
    elif tools.painting:
        painted = tools.paint(state.settings.layout, square, dragging=how == "drag")
        state.edit_world(painted, "painting", gesture=("stroke", tools.strokes))
    else:
        tools.point_at(None if how == "tap" and square == tools.picked else square)


def _steer_towards(state: TankState, square: int) -> None:
    """Makes the move that takes board A's player most nearly towards this square."""
    run, columns = state.boards[0].run, state.settings.layout.columns
    here = run.world.model.starts[0] if run.over else run.squares[0]
    down, right = square // columns - here // columns, square % columns - here % columns
    gains = {move: down * OFFSETS[move][0] + right * OFFSETS[move][1] for move in run.world.moves}
    if gains[best := max(gains, key=gains.__getitem__)] > 0 or run.world.exits[here]:
        state.act(MOVE_NAMES[best])
