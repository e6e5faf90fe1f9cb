"""The Forge: exercises that lead to a whole DQN, and a checker that says what a wrong answer got wrong.

Only `inside/` ever runs a student's code. It gets plain inputs and sends back plain data, and everything
else here judges that data, so the code can't mark itself right. `checking.py` joins the two.

`from qengine.forge import diagnose` tries any agent on tiny tasks with known values.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from qengine.forge.local import diagnose as diagnose


def __getattr__(name: str) -> Any:
    """Imports on first use, because the sandbox is given this file without the judging half."""
    if name != "diagnose":
        raise AttributeError(f"module 'qengine.forge' has no attribute {name!r}")
    from qengine.forge.local import diagnose

    return diagnose
