"""Builds the site into a folder, touching only files that a build made."""

import json
from contextlib import suppress
from pathlib import Path

from qengine.errors import InputError
from qengine.files import write_atomically
from qworkshop.site.editor import editor_files
from qworkshop.site.first_party import first_party_files, python_files
from qworkshop.site.licences import licence_files
from qworkshop.site.our_python import our_packs
from qworkshop.site.shell import shell_files
from qworkshop.site.their_python import library_packs
from qworkshop.site.third_party import third_party_files
from qworkshop.site.tools import Files, fingerprint

MANIFEST = "built-files.json"


def build_site(out: Path) -> None:
    publish(site_files(), out)


def site_files() -> Files:
    """Both folders are named after their content, so no cache can mix two versions."""
    packs, imported = our_packs(python_files())
    theirs = third_party_files() | library_packs(imported) | editor_files() | licence_files()
    lib = f"lib-{fingerprint(theirs)}"
    ours = first_party_files(lib) | packs
    app = f"app-{fingerprint(ours)}"
    files = {f"{lib}/{name}": content for name, content in theirs.items()}
    files |= {f"{app}/{name}": content for name, content in ours.items()}
    return files | shell_files(files, lib, app, imported["app"])


def publish(files: Files, out: Path) -> None:
    manifest = out / MANIFEST
    earlier = _listed(manifest)
    for name in files.keys() - earlier:
        if (out / name).exists():
            raise InputError(f"{out / name} was not made by a build; move it, or choose another --out")
    out.mkdir(parents=True, exist_ok=True)
    # Claim the names first, so that a build that is stopped half way can be run again.
    write_atomically(manifest, json.dumps(sorted(earlier | files.keys())).encode())
    for name, content in files.items():
        path = out / name
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
    for name in earlier - files.keys():
        (out / name).unlink(missing_ok=True)
        for folder in Path(name).parents[:-1]:
            with suppress(OSError):  # It still holds something.
                (out / folder).rmdir()
    write_atomically(manifest, json.dumps(sorted(files)).encode())


def _listed(manifest: Path) -> set[str]:
    if not manifest.exists():
        return set()
    try:
        names = set(json.loads(manifest.read_bytes()))
        root = manifest.parent.resolve()
        return {name for name in names if root in (root / name).resolve().parents}
    except (ValueError, TypeError):
        raise InputError(f"{manifest} was not made by a build; move it, or choose another --out") from None
