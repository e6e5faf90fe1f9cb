"""Fills each settings table in docs/ from its declaration: `python tests/settings_tables.py`."""

import pkgutil
import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
TABLE = re.compile(r"(<!-- settings: (\S+) -->\n).*?(<!-- end of settings -->)", re.DOTALL)


def table(settings_class):
    rows = ["| Name | Default | Allowed | Meaning |", "|---|---|---|---|"]
    for name, kind in settings_class.kinds().items():
        default = kind.write(kind.default).replace("\n", " ")
        cells = [
            f"`{name}`",
            f"`{default}`" if default else "empty",
            re.sub(r"^(a (whole )?number from|one of|text of) ", "", kind.allowed),
            f"{kind.label}. {kind.help}",
        ]
        rows.append("| " + " | ".join(cell.strip().replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(rows) + "\n"


def filled(text):
    return TABLE.sub(lambda match: match[1] + table(pkgutil.resolve_name(match[2])) + match[3], text)


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        page.write_text(filled(page.read_text("utf-8")), "utf-8")
