"""The last step: the visitor's DQN as a program of its own."""

from functools import partial

from qworkshop.components.markup.controls import Group, Press
from qworkshop.components.markup.html import html
from qworkshop.stations.forge.model.progress import edited
from qworkshop.stations.forge.state import CARTPOLE_FILE_NAME, ForgeState


def finish(state: ForgeState) -> Group:
    passes, written = state.standing("train") == "pass", edited(state.book, "train")
    words = html(
        '<header><p class="eyebrow">The last step</p><h2 tabindex="-1">Take your DQN home</h2></header>'
        "<p>Your <code>train</code>, and the functions of yours that it calls, make one ordinary Python "
        "file. It learns to balance CartPole on your own computer, and needs nothing from the workshop.</p>"
    )
    if passes:
        standing = html('<p class="forge-headline pass"><b>Ready</b> Your agent passes the tiny tasks.</p>')
    elif written:
        standing = html(
            '<p class="forge-headline missing">Your agent hasn’t passed its check, so it may not learn.</p>'
        )
    else:
        standing = html(
            '<p class="forge-headline idle">Write <code>train</code> first, in the last exercise.</p>'
        )
    buttons = Group(
        "row",
        Press("Download my DQN", state.download_cartpole, style="primary", disabled=not written),
        None if passes else Press("Go to the last exercise", partial(state.go_to, "train")),
    )
    steps = html(
        '<h3>Then, in a terminal</h3><pre tabindex="0">pip install numpy gymnasium\npython {}</pre>'
        "<p class='muted'>It trains, then plays 100 games without exploring. A mean of 475 counts as solved. "
        "DQN is partly luck, so a run that falls short is tried again with another seed.</p>",
        CARTPOLE_FILE_NAME,
    )
    return Group(
        "forge-finish", Group("forge-lesson", words, standing, buttons), Group("forge-lesson", steps)
    )
