from qengine.forge.exercise import Exercise

BUGS: dict[str, Exercise] = {}
