"""`qworkshop exercises` and `qworkshop check`: the Forge, for one's own editor and for autograders."""

import json
import textwrap
from argparse import Namespace
from collections import Counter

from qengine.errors import InputError
from qengine.files import check_writable, write_atomically
from qengine.forge import checking
from qengine.forge.bugs import BUGS
from qengine.forge.exercises import EVERYTHING, EXERCISES
from qengine.forge.local import finish, in_child_process
from qengine.forge.verdict import Verdict
from qengine.forge.workbook import LARGEST_FILE, Workbook, decode
from qengine.typed import quoted
from qworkshop.terminal import say


def exercises(args: Namespace) -> None:
    check_writable(args.out, replacing=args.force)
    book = Workbook.new()
    for name, exercise in (EVERYTHING if args.bugs else EXERCISES).items():
        # An editor has no page beside it, so the brief goes in the file.
        words = [f"{exercise.title}. {exercise.brief}", exercise.formula]
        comment = [textwrap.fill(text, 100, initial_indent="# ", subsequent_indent="# ") for text in words]
        book = book.with_code(name, "\n#\n".join(comment) + f"\n{exercise.starter}")
    write_atomically(args.out, book.text.encode())
    print(f"Wrote {args.out}. Fill it in, and then run: qworkshop check {args.out}")


def check(args: Namespace) -> int:
    try:
        with args.file.open("rb") as file:
            source = decode(file.read(LARGEST_FILE + 1))
    except InputError as error:
        raise InputError(f"{args.file}: {error}") from None
    names = _chosen(args.only) or [
        *EXERCISES,
        *(name for name in Workbook.read(source).names if name in BUGS),
    ]
    say(f"Running {args.file} as Python would, with no sandbox: it can do anything that you can.")
    work = checking.check(source, names, True, str(args.file.resolve()), args.seconds or 0)
    verdicts = finish(work, in_child_process)
    if args.json:
        found = {name: _as_json(verdict) for name, verdict in verdicts.items()}
        print(json.dumps({"exercises": found}))
    else:
        _report(verdicts)
    return int(any(verdict.result == "fail" for verdict in verdicts.values()))


def _chosen(typed: list[str]) -> list[str]:
    known = {name.lower(): name for name in EVERYTHING}
    words = " ".join(typed).replace(",", " ").split()
    for word in words:
        if word.lower() not in known:
            raise InputError(f"there is no exercise {quoted(word)}: choose from {', '.join(EVERYTHING)}")
    return list(dict.fromkeys(known[word.lower()] for word in words))


def _as_json(verdict: Verdict) -> dict[str, object]:
    return {
        key: getattr(verdict, key) for key in ("result", "slip", "message", "line", "unsettled", "printed")
    }


def _report(verdicts: dict[str, Verdict]) -> None:
    for name, verdict in verdicts.items():
        # Code that is in the file under another name, say, shouldn't be called missing without a reason.
        print(f"{verdict.result:<8} {name:<19} {verdict.headline * (verdict.result == 'missing')}".rstrip())
        if verdict.result == "fail":
            more = "\nAllow it longer with --seconds." * verdict.unsettled
            printed = f"\nIt printed:\n{verdict.printed.rstrip()}" * bool(verdict.printed)
            print(textwrap.indent(verdict.message + more + printed, "    "), end="\n\n")
    counts = Counter(verdict.result for verdict in verdicts.values())
    print(f"{counts['pass']} of {len(verdicts)} pass, {counts['fail']} fail, {counts['missing']} missing.")
