"""The components that the stations share."""

import base64
import struct

import pytest
from playwright.sync_api import expect

LOOK = """(button) => {
    const { font, color, backgroundColor, borderColor, borderRadius, height } = getComputedStyle(button);
    return [font, color, backgroundColor, borderColor, borderRadius, height];
}"""
COLOURS_NEAR_THE_FOOT = """async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt())]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0.85 * image.height, image.width, 0.15 * image.height);
    return new Set(new Uint32Array(data.buffer)).size;
}"""


def test_panels_buttons_look_like_ours(regular):
    """Our stylesheet finds them by Bokeh's undocumented `.bk-` classes."""
    page = regular.open("#bench?brain=fresh")
    regular.open_drawer("Is the guess right?")
    ours, panels = (
        page.locator(".control").get_by_role("button", name="Next seed"),
        regular.button("×10"),
    )
    assert "bk-btn" in panels.get_attribute("class")
    assert panels.evaluate(LOOK) == ours.evaluate(LOOK)


def test_a_button_keeps_the_focus_when_its_label_changes(regular):
    page = regular.open("#tank?seed=1")
    regular.button("Explore").focus()
    for label in ("Pause", "Explore"):
        page.keyboard.press("Enter")
        expect(regular.button(label)).to_be_focused()


def test_a_charts_picture_fills_a_slide(regular):
    """The upper part, with the title and legend, is ours."""
    page = regular.open("#bench?brain=fresh&nudges=10")
    png = regular.download("PNG of Guess and target")
    assert struct.unpack(">II", png[16:24]) == (1920, 1080)
    assert page.evaluate("devicePixelRatio") == 1
    assert page.evaluate(COLOURS_NEAR_THE_FOOT, base64.b64encode(png).decode()) > 20


def test_a_charts_text_grows_with_the_pages_on_a_projector(regular):
    page = regular.open("#bench?brain=fresh&nudges=10")
    every_axis_has = """(size) => {
        const models = Bokeh.documents.flatMap((each) => [...each.all_models]);
        const axes = models.filter((model) => model.type === "LinearAxis");
        return axes.length > 0 && axes.every((axis) => axis.major_label_text_font_size === size);
    }"""
    for viewport, size in [({"width": 1920, "height": 1080}, "15px"), (page.viewport_size, "12px")]:
        page.set_viewport_size(viewport)
        page.wait_for_function(every_axis_has, arg=size)


def test_an_empty_pane_takes_no_room(regular):
    empty = regular.open("#tank?seed=1").locator("[data-station=tank] [data-empty]").first
    assert empty.evaluate("host => [host.shadowRoot.mode, getComputedStyle(host).display]") == [
        "open",
        "none",
    ]


@pytest.mark.parametrize(
    ("station", "title"),
    [
        ("bench", "Overshoot"),
        ("tank", "Watch the ripple"),
        ("arcade", "Watch a trained brain"),
        ("four-ghosts", "Read the ghosts’ minds"),
    ],
)
def test_a_thing_to_try_is_recalled_beside_the_picture_until_a_link_replaces_it(regular, station, title):
    page = regular.open(f"#{station}?seed=3")
    page.get_by_role("button", name=title).click()
    expect(page.locator(".reminder", has_text=title)).to_be_in_viewport()
    expect(page.locator(".try.active:visible")).to_contain_text(title)
    regular.open(f"#{station}?seed=4")
    expect(page.locator(".reminder:visible, .try.active:visible")).to_have_count(0)


def test_the_main_controls_fit_a_narrow_phone(regular):
    regular.page.set_viewport_size({"width": 360, "height": 800})
    for link, first, last in [
        ("#tank?seed=1", "Sweep", "Forget"),
        ("#arcade?seed=1", "Watch", "Turbo"),
        ("#four-ghosts?decision=1", "Look into up", "Look into right"),
    ]:
        page = regular.open(link)
        assert regular.button(first).bounding_box()["y"] == regular.button(last).bounding_box()["y"], link
        assert page.evaluate("document.documentElement.scrollWidth") == 360, link
