"""Building and serving, and what they say when they can't."""

import json
import shutil
import socket
import sys
import threading
from http.client import HTTPConnection

import pytest

from qengine.errors import InputError
from qworkshop.cli import main
from qworkshop.site import downloads, server, tools
from qworkshop.site.build import MANIFEST, publish
from qworkshop.site.tools import read_files


def test_a_rebuild_removes_its_own_stale_files_and_nothing_else(tmp_path):
    publish({"index.html": b"1", "app-1/a.js": b"a", "app-1/deep/b.js": b"b"}, tmp_path)
    (tmp_path / "notes.txt").write_bytes(b"mine")
    (tmp_path / "app-1/notes.txt").write_bytes(b"mine too")
    publish({"index.html": b"2", "app-2/a.js": b"a"}, tmp_path)
    left = read_files(tmp_path)
    del left[MANIFEST]
    assert left == {
        "index.html": b"2",
        "app-2/a.js": b"a",
        "notes.txt": b"mine",
        "app-1/notes.txt": b"mine too",
    }
    assert not (tmp_path / "app-1/deep").exists()


def test_someone_elses_index_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my course")
    with pytest.raises(InputError, match="not made by a build"):
        publish({"a.js": b"", "index.html": b"ours"}, tmp_path)
    assert read_files(tmp_path) == {"index.html": b"my course"}


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "thesis.txt").write_bytes(b"years of work")
    (tmp_path / "site" / MANIFEST).write_text(json.dumps(["../thesis.txt"]))
    publish({"index.html": b""}, tmp_path / "site")
    assert (tmp_path / "thesis.txt").exists()


def one_line(capsys):
    (line,) = capsys.readouterr().err.splitlines()[-1:]
    return line


def test_missing_node_names_the_extra(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("QWORKSHOP_CACHE", str(tmp_path))
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    assert main(["build", "--out", str(tmp_path / "site")]) == 1
    assert "--extra node" in one_line(capsys)


def test_a_failed_download_is_one_line_and_caches_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("QWORKSHOP_CACHE", str(tmp_path))
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    assert main(["build", "--out", str(tmp_path / "site")]) == 1
    assert "needs a network connection" in one_line(capsys)
    assert not list((tmp_path / "packages").iterdir())


def test_a_download_with_the_wrong_hash_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("QWORKSHOP_CACHE", str(tmp_path))
    monkeypatch.setattr(downloads, "run_node", lambda *_, cwd: (cwd / "other.tgz").write_bytes(b"not it"))
    with pytest.raises(InputError, match="pinned hash"):
        downloads.PINS["pyodide"].archive()


def test_a_busy_port_is_avoided_unless_it_was_asked_for(tmp_path, monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORTS", [port])
        with server.make_server(tmp_path, None) as other:
            assert other.server_address[0] == "127.0.0.1"
            assert other.server_port != port
        assert main(["--port", str(port), "--no-browser"]) == 1
    assert "choose another with --port" in one_line(capsys)


def test_only_files_named_by_their_content_are_cached_for_good(tmp_path):
    publish({"index.html": b"", "app-1/a.mjs": b""}, tmp_path)
    with server.make_server(tmp_path, 0) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()

        def headers(path):
            connection = HTTPConnection(*running.server_address)
            connection.request("HEAD", path)
            found = connection.getresponse().headers
            connection.close()
            return found

        assert headers("/app-1/a.mjs")["Content-Type"] == "text/javascript"
        assert "immutable" in headers("/app-1/a.mjs")["Cache-Control"]
        assert headers("/")["Cache-Control"] == headers("/app-1/missing.js")["Cache-Control"] == "no-cache"
        running.shutdown()


def test_a_failed_tool_is_quoted_by_its_error_and_not_its_warnings():
    script = "raise SystemExit('WARNING: Retrying after NewConnectionError\\nERROR: no such version')"
    with pytest.raises(InputError, match=r"^could not fetch it \(ERROR: no such version\)$"):
        tools.run([sys.executable, "-c", script], "fetch it")


def test_hidden_files_stay_off_the_site(tmp_path):
    (tmp_path / ".DS_Store").touch()
    (tmp_path / "a.js").touch()
    assert list(read_files(tmp_path)) == ["a.js"]


DAMAGE = {
    "a file cut short": lambda folder: (folder / "a.pack").write_bytes(b"ab"),
    "a changed byte": lambda folder: (folder / "a.pack").write_bytes(b"abd"),
    "a lost file": lambda folder: (folder / "deep/b.js").unlink(),
    "a stray file": lambda folder: (folder / "c.js").touch(),
    "an emptied folder": lambda folder: (shutil.rmtree(folder), folder.mkdir()),
    "a file in the folder's place": lambda folder: (shutil.rmtree(folder), folder.touch()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_made_again_and_a_sound_one_is_not(tmp_path, monkeypatch, capsys, damage):
    monkeypatch.setenv("QWORKSHOP_CACHE", str(tmp_path))
    files, made = {"a.pack": b"abc", "deep/b.js": b"b"}, []

    def get():
        return tools.cached_files("kind", {}, lambda: made.append(1) or files)

    assert (get(), get(), len(made)) == (files, files, 1)
    DAMAGE[damage](next((tmp_path / "kind").iterdir()))
    assert (get(), get(), len(made)) == (files, files, 2)
    assert "damaged" in one_line(capsys)
