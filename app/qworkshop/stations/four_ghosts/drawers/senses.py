"""What the brain is told, and how it was trained."""

from qworkshop.components.layout import Part, box, stack
from qworkshop.stations.four_ghosts.panes import senses
from qworkshop.stations.four_ghosts.state import FourGhostsState
from qworkshop.stations.station import Station


def build(station: Station[FourGhostsState]) -> Part:
    recipe, group = station.state.record.recipe, senses.FIRST_GROUP

    def choose(name: str) -> None:
        nonlocal group
        group = name

    table = station.controls(lambda: senses.sense_table(station.state.report, group, choose))
    return stack(senses.introduction(recipe), box("columns four-pair", table, senses.recipe_table(recipe)))
