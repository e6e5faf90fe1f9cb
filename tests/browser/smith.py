"""A visitor at the Forge."""

from playwright.sync_api import expect


def editor(visitor):
    return visitor.page.get_by_role("textbox", name="Your code for")


def code(visitor):
    return "\n".join(editor(visitor).locator(".cm-line").all_text_contents())


def write(visitor, text):
    """Replaces what is in the editor, as a paste does."""
    editor(visitor).click()
    visitor.page.keyboard.press("ControlOrMeta+a")
    visitor.page.keyboard.insert_text(text)


def headline(visitor):
    return visitor.page.locator(".forge-verdict .forge-headline")


def check(visitor, text, says):
    """Returns everything that the verdict shows."""
    write(visitor, text)
    expect(headline(visitor)).to_have_class("forge-headline idle")
    visitor.press("Check")
    expect(headline(visitor)).not_to_contain_text("Before your last edit", timeout=90_000)
    expect(headline(visitor)).to_contain_text(says, timeout=90_000)
    return visitor.page.locator(".forge-verdict").inner_text()
