"""A visitor at the Forge."""

import re

from playwright.sync_api import expect


def editor(visitor):
    return visitor.page.get_by_role("textbox", name="Your code for")


def code(visitor):
    return "\n".join(editor(visitor).locator(".cm-line").all_text_contents())


def write(visitor, text):
    """Replaces what is in the editor, as a paste does."""
    editor(visitor).click()
    visitor.page.keyboard.press("ControlOrMeta+a")
    visitor.page.keyboard.press("Delete")
    visitor.page.keyboard.insert_text(text)


def headline(visitor):
    return visitor.page.locator(".forge-verdict .forge-headline")


def check(visitor, text, says):
    """Returns everything that the verdict shows."""
    write(visitor, text)
    expect(headline(visitor)).to_have_class("forge-headline idle")
    visitor.press("Check")
    expect(headline(visitor)).to_have_class(re.compile("pass|fail|missing"), timeout=120_000)
    assert says in headline(visitor).inner_text()
    return visitor.page.locator(".forge-verdict").inner_text()
