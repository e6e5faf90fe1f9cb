"""The sandbox's guards, tried from the Forge's editor in Chromium and in Firefox."""

import pytest
from playwright.sync_api import expect

from browser.harness import Visitor, launch_firefox
from browser.smith import check, code, headline, write
from forge_code import RETURN, running

REACHING = """import js

def tried(what, action):
    try:
        action()
        print(what, "was reached")
    except Exception:
        print(what, "is shut")

def synchronous_request():
    request = js.XMLHttpRequest.new()
    request.open("GET", "{probe}", False)
    request.send()

def try_everything():
    print("origin", js.origin)
    tried("database", lambda: js.indexedDB.open("qworkshop"))
    tried("cache", lambda: js.caches.open("from inside"))
    tried("page", lambda: js.document)
    tried("host", lambda: __import__("workshop_host"))
    tried("answers", lambda: __import__("qengine.textbook"))
    tried("checker", lambda: __import__("qengine.forge.checking"))
    tried("request", synchronous_request)
    js.fetch("{probe}", mode="no-cors").catch(lambda error: None)
    for kind, address in [("WebSocket", "{socket}"), ("EventSource", "{probe}")]:
        tried("", lambda: getattr(js, kind).new(address))
    raise ValueError("all tried")

try_everything()
"""


@pytest.fixture(scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.thorough)])
def forge(request, playwright, browser, host):
    chosen = browser if request.param == "chromium" else launch_firefox(playwright)
    with Visitor(chosen, host.address) as visitor:
        visitor.open("#forge")
        visitor.own_addresses.append("ws" + host.address.removeprefix("http"))
        write(visitor, "")
        visitor.page.keyboard.type("if (x):\ny")
        assert code(visitor) == "if (x):\n    y"
        yield visitor
    if chosen is not browser:
        chosen.close()


def test_code_reaches_no_storage_no_page_no_answers_and_no_network(forge, host):
    probe = f"{host.address}probe"
    shown = check(forge, REACHING.format(probe=probe, socket="ws" + probe.removeprefix("http")), "all tried")
    assert "origin null" in shown
    for wall in ("database", "cache", "page", "host", "answers", "checker", "request"):
        assert f"{wall} is shut" in shown
    check(forge, RETURN, "Passed")
    assert not [path for path in host.requests if "probe" in path]
    forge.errors[:] = [
        error for error in forge.errors if "probe" not in error
    ]  # The browser logs each refusal.


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        (["while True: pass"], "endless loop"),
        (["import itertools", "sum(itertools.count())"], "took too long"),
        (["while True: print('x' * 10_000)"], "too much"),
        (["import js", "while True: js.postMessage(js.Array.of('line', 'x' * 10_000))"], "too much output"),
        (["return np.ones(10**8)"], "too much memory"),
        (["kept = []", "while True: kept.append(np.empty(10**7))"], "too much memory"),
        (["file = open('big', 'wb', 0)", "while True: file.write(bytes(10**6))"], "No space left"),
    ],
    ids=["loop", "loop in C", "printing", "messages", "one array", "many arrays", "a file"],
)
def test_runaway_code_is_stopped_says_so_and_loses_nothing(forge, lines, says):
    check(forge, running(*lines), says)
    assert code(forge) == running(*lines)


def test_stop_ends_a_check_and_its_frame(forge):
    write(forge, running("import itertools", "sum(itertools.count(1))"))
    forge.press("Check")
    expect(headline(forge)).to_contain_text("Checking")
    forge.press("Stop")
    forge.notice("Stopped")
    expect(forge.page.locator("iframe")).to_have_count(1)  # The spare.
    check(forge, RETURN, "Passed")


def test_code_cannot_mark_itself_right(forge):
    claim = '{"tried": "discounted_return", "result": "pass", "outcomes": []}'
    lines = [
        "import js",
        f"js.postMessage(js.Array.of('line', {claim!r}))",
        "js.postMessage(js.Array.of('done', ''))",
    ]
    check(forge, running(*lines, "return 0"), "Not yet")
    assert forge.readout("forge-passed") == 0
    check(forge, RETURN, "Passed")


def test_damage_to_numpy_ends_with_the_code_that_did_it(forge):
    traces = ["import js", "js.trace = 1", "open('trace', 'w').close()"]
    check(forge, running(*traces, "np.sum = 0", "return 0"), "Not yet")
    # The spare takes this one, so the one after it is in the same frame as the first.
    check(forge, running("np.mean = 0", "return 0"), "Not yet")
    clean = ["import js, os", "assert not hasattr(js, 'trace') and not os.path.exists('trace')"]
    check(forge, running(*clean, "return np.sum(rewards * gamma ** np.arange(len(rewards)))"), "Passed")


def test_the_whole_of_numpy_the_standard_library_and_gymnasium_are_there(forge):
    imports = "import doctest, pdb, sqlite3, tarfile, http.server, xml.etree.ElementTree, gymnasium\n"
    lines = [
        "assert 'é'.encode('cp1252') == b'\\xe9'",
        "np.testing.assert_allclose(np.fft.fft([1, 0]), [1, 1])",
        "assert gymnasium.make('CartPole-v1').reset(seed=0)[0].shape == (4,)",
        "return np.polynomial.Polynomial([*rewards, 0])(gamma)",
    ]
    assert "left out" not in check(forge, imports + running(*lines), "Passed")
