"""Four ghosts: the 1980 arcade game, frame by frame, and what a brain senses of it.

The rules follow Jamey Pittman's *The Pac-Man Dossier*; quoted headings are its sections.

    maze, levels, state      what there is
    player, ghosts, house    how each of them moves
    targets                  where the ghosts aim
    game                     one frame
    moves                    one decision, and its reward
    routes, threats, escape  distances, and how far the player can run
    senses/                  the numbers that a brain sees
    snapshot                 what a page draws
    compiled, batch          the same source under numba, for many games at once

Rules and senses keep to the plain Python that numba can compile: functions, numbers, tuples and lists.
"""
