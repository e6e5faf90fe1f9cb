"""The lessons, in order. tests/app/course/ checks each of their figures and claims against the engine."""

from qworkshop.stations.course.lessons import (
    cliff,
    debugging,
    double,
    frozen,
    n_step,
    networks,
    own_game,
    planning,
    q_learning,
    replay,
    returns,
    tour,
    whole_dqn,
)
from qworkshop.stations.course.model.lesson import Lesson, Week

WEEKS = (
    Week(
        "MDPs and tables",
        "Students can state a problem as an MDP, work out a Bellman update by hand, and say how Q-learning "
        "and SARSA learn the same kind of values without a model.",
        (tour.LESSON, returns.LESSON, planning.LESSON, q_learning.LESSON, cliff.LESSON),
    ),
    Week(
        "Networks and DQN",
        "Students can say what a network gains over a table, name three things that then go wrong, and "
        "explain the part of DQN that answers each.",
        (networks.LESSON, replay.LESSON, frozen.LESSON, double.LESSON),
    ),
    Week(
        "Writing and debugging one",
        "Students write a whole DQN, find faults in one from its values rather than its scores, and set it "
        "a task of their own.",
        (whole_dqn.LESSON, debugging.LESSON, n_step.LESSON, own_game.LESSON),
    ),
)
LESSONS = {lesson.name: lesson for week in WEEKS for lesson in week.lessons}
TOUR = tour.LESSON


def number_of(lesson: Lesson) -> int:
    return list(LESSONS).index(lesson.name) + 1
