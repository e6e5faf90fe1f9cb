"""The part of an address after `#`: a station and its settings. docs/links.md describes the format."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, unquote, urlencode

from qengine.typed import quoted

VERSION = 1
LONGEST = 20_000


@dataclass
class Link:
    station: str
    texts: dict[str, str] = field(default_factory=dict)
    embed: bool = False
    problems: list[str] = field(default_factory=list)


def read_link(fragment: str, stations: Collection[str]) -> Link:
    """Never fails: it keeps whatever is usable and names the rest. The first station is the default.

    Settings with no station’s name are the Bench’s, as they were when it came first.
    """
    name, _, query = fragment.removeprefix("#").partition("?")
    link = Link(next(iter(stations)))
    if name.lower() in stations:
        link.station = name.lower()
    elif query and not name and "bench" in stations:
        link.station = "bench"
    elif name:
        link.problems.append(f"there is no station named {quoted(unquote(name))}")
        return link
    if len(query) > LONGEST:
        query = query[:LONGEST].rpartition("&")[0]
        link.problems.append(f"everything after the first {LONGEST:,} characters was left out")

    pairs = parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True)
    texts = {key.strip().lower(): value for key, value in pairs}
    if "of" in texts and "end" not in texts:
        texts.popitem()  # It may have lost its last digits.
        arrived = len(texts.keys() - {"v", "of", "embed", "projector"})
        link.problems.append(f"it was cut short, so only its first {arrived} settings were read")
    version = texts.pop("v", str(VERSION))
    if version != str(VERSION):
        link.problems.append(f"its format is {quoted(version)}, and this workshop knows format {VERSION}")
    link.embed = texts.pop("embed", "off").lower() in ("", "1", "on", "true", "yes")
    # The projector view is the page's own affair: see static/page/projector.js.
    link.texts = {key: value for key, value in texts.items() if key not in ("of", "end", "projector")}
    return link


def write_link(station: str, texts: Mapping[str, str], embed: bool = False) -> str:
    query = urlencode({**texts, **({"embed": "1"} if embed else {})}, quote_via=quote, safe=",/:")
    return f"#{station}?{query}" if query else f"#{station}"


def write_lasting_link(station: str, texts: Mapping[str, str]) -> str:
    """A link to share. `of` promises an `end`, which shows whether it arrived whole."""
    return write_link(station, {"v": str(VERSION), "of": str(len(texts)), **texts}) + "&end"
