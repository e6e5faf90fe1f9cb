"""The last step: a student's DQN as one file that needs only numpy and Gymnasium."""

import re

from qengine.forge.bugs import BUGS
from qengine.forge.exercises import EXERCISES
from qengine.forge.runs import LEARNING
from qengine.forge.workbook import TOP, Workbook

MAIN_BLOCK = re.compile(r"""^if __name__ *== *["']__main__["'] *:.*\n(?:(?:[ \t#].*)?\n)*""", re.MULTILINE)
HEADING = (
    "# Solves CartPole with my own DQN. To run it: pip install numpy gymnasium, and then python this file.\n"
)
ENDING = '''def cartpole_score(values, games=100):
    """The mean score, with no random moves and no learning."""
    env, total = gymnasium.make("CartPole-v1"), 0
    for game in range(games):
        observation, _ = env.reset(seed=1000 + game)
        terminated = truncated = False
        while not (terminated or truncated):
            move = int(numpy.argmax(values(observation)))
            observation, reward, terminated, truncated, _ = env.step(move)
            total += reward
    return total / games


if __name__ == "__main__":
    import gymnasium
    import numpy

    # DQN is partly luck, so a run that falls short is tried again with another seed and more steps.
    for seed in range(6):
        steps = {steps} + 20_000 * seed
        print(f"Training for {{steps}} steps, with seed {{seed}}...", flush=True)
        score = cartpole_score(train(gymnasium.make("CartPole-v1"), steps, {gamma}, seed))
        print(f"Mean score over 100 games: {{score:.1f}}")
        if score >= 475:  # Gymnasium's mark
            print("Solved!")
            break
    else:
        raise SystemExit("Not solved. Try more hidden units, or a lower learning rate.")
'''


def cartpole_file(source: str) -> str:
    """The student's own code, without untouched starters, the bug cases or a main block of their own."""
    book = Workbook.read(source)
    names = [name for name in book.names if name not in BUGS]
    written = [
        name for name in names if name == TOP or book.code(name).strip() != EXERCISES[name].starter.strip()
    ]
    parts = [MAIN_BLOCK.sub("", book.code(name) + "\n").strip("\n") + "\n" for name in written]
    return HEADING + "\n\n".join([*parts, ENDING.format(**LEARNING["cartpole"])])
