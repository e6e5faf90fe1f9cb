"""The ladder, in order. The names and arguments are stable, as students' files rely on them."""

from qengine.forge.bugs import BUGS
from qengine.forge.ladder import agent, exploring, network, planning, replay, returns, tables, targets

EXERCISES = {
    exercise.name: exercise
    for exercise in (
        returns.DISCOUNTED_RETURN,
        planning.VALUE_SWEEP,
        exploring.EPSILON_GREEDY,
        tables.Q_LEARNING,
        tables.SARSA,
        returns.N_STEP_TARGET,
        returns.LAMBDA_RETURN,
        network.FORWARD,
        network.GRADIENT,
        replay.REPLAY_MEMORY,
        targets.DQN_TARGETS,
        targets.DOUBLE_DQN_TARGETS,
        targets.SOFT_UPDATE,
        agent.TRAIN,
    )
}
EVERYTHING = EXERCISES | BUGS
