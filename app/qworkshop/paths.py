"""Where the files that ship beside the code are."""

from pathlib import Path


def static_dir() -> Path:
    """A wheel holds `static/` inside the package; a checkout holds it at the top."""
    package = Path(__file__).parent
    return package / "static" if (package / "static").is_dir() else package.parents[1] / "static"
