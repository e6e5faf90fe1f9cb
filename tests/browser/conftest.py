"""The built site, served from a sub-path by a plain static server, and a browser to visit it."""

import pytest
from playwright.sync_api import sync_playwright

from browser.harness import Host, Visitor, launch
from qworkshop.site.build import build_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder


@pytest.fixture(scope="session")
def host(site):
    with Host(site) as running:
        yield running


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def visitor(browser, host):
    """A fresh profile. The test fails if the page logs an error or makes an outside request."""
    with Visitor(browser, host.address) as fresh:
        yield fresh


@pytest.fixture(scope="module")
def regular_visitor(browser, host):
    with Visitor(browser, host.address) as regular:
        yield regular


@pytest.fixture
def regular(regular_visitor):
    """Like `visitor`, but one page for the whole module, which saves starting Python for each test."""
    yield regular_visitor
    regular_visitor.check_clean()
