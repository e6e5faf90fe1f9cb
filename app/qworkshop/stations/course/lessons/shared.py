"""Steps that several lessons take."""

from qengine.training.arcade.experiments import RACES
from qworkshop.links import write_link
from qworkshop.stations.course.model.lesson import Step, says, task


def by_hand(title: str, card: str, words: str, outcome: str) -> Step:
    """A worked example at the Blackboard. In `outcome`, {blackboard_answer} is its answer."""
    asks = "Type your forecast and <b>Check</b> it. Then press <b>Show all</b>."
    worked = task("Show all", asks, lambda seen: abs(seen["blackboard-answer"]) >= 0, outcome)
    return Step(title, f"#blackboard?card={card}", ".blackboard-question", says(words), task=worked)


def study(title: str, link: str, words: str, outcome: str) -> Step:
    """One of the Ripple Tank's comparisons over many runs, which its link starts."""
    asks = "Wait for the runs to finish."
    finished = task("", asks, lambda seen: seen["tank-study-seconds"] >= 0, outcome, result=".chart")
    return Step(title, link, ".tank-study-running", says(words), task=finished)


def race(title: str, experiment: str, words: str, outcome: str) -> Step:
    """A recorded race in the Arcade. In `outcome`, {arcade_experiment_a} and …_b are its sides' medians."""
    asks = "Wait for the recorded runs."
    shown = task("", asks, lambda seen: abs(seen["arcade-experiment-b"]) >= 0, outcome, result=".race")
    return Step(title, f"#arcade?experiment={experiment}", ".experiment", says(words), task=shown)


def without_the_cure(title: str, experiment: str, words: str, outcome: str) -> Step:
    """The student trains the side of a race that has the problem."""
    raced = RACES[experiment]
    steps, settings = raced.steps, raced.defaults.changed(**raced.changes)
    link = write_link("arcade", settings.write_briefly() | {"speed": "turbo", "stop_after": str(steps)})
    trained = task(
        "Start training",
        "Press <b>Start training</b>.",
        lambda seen: seen["arcade-steps"] >= steps or seen["arcade-diverged"] == 1,
        outcome,
        meanwhile=f"It has made {{arcade_steps}} of its {steps:,} moves.",
    )
    return Step(title, link, ".arcade-board", says(words), ("arcade-steps",), trained)
