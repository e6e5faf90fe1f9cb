"""Makes the README's animation and the link preview from the front page's recording.

uv run --group test --with pillow python tests/record_front_page.py
"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from browser.harness import Host, Visitor, launch
from qworkshop.site.build import build_site

ROOT = Path(__file__).parents[1]
CARD = {"width": 1200, "height": 630}
ONLY_THE_PICTURE = """
    #loading, .masthead, .start-ways { display: none !important; }
    .start-bar > div, .start-source, .start-loop .mount { display: none !important; }
    body::before { display: none; }
    [data-station=start] { --machine-height: 27.5rem; }
    .start-bar { min-height: 3rem; }
"""
DRAW = """async (tick) => {
    const { draw, recording, section } = await frontPage();
    const frame = recording.ticks.at(tick);
    section.classList.toggle("running", Boolean(frame.learning));
    draw(frame);
    return recording.ticks.length;
}"""
TICKS_A_PICTURE, PICTURE_MS, WIDTH = 4, 250, 800


def main():
    with tempfile.TemporaryDirectory() as site, sync_playwright() as playwright:
        build_site(Path(site))
        options = {"viewport": CARD, "reduced_motion": "reduce"}
        with Host(site) as host, Visitor(launch(playwright), host.address, **options) as visitor:
            page = visitor.page
            page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"))
            page.goto(host.address)
            page.add_style_tag(content=ONLY_THE_PICTURE)
            ticks = page.evaluate(DRAW, 0)

            def picture(tick, of):
                page.evaluate(DRAW, tick)
                return Image.open(io.BytesIO(of.screenshot())).convert("RGB")

            preview = picture(ticks * 4 // 10, page)
            stage = page.locator(".start-stage")
            pictures = [picture(tick, stage) for tick in [*range(0, ticks - 1, TICKS_A_PICTURE), -1]]
    preview.save(ROOT / "static/page/link-preview.png", optimize=True)
    for each in pictures:
        each.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
    durations = [PICTURE_MS] * (len(pictures) - 1) + [2000]
    first, *rest = pictures
    small = {"quality": 45, "method": 6, "minimize_size": True}
    first.save(ROOT / "docs/start.webp", save_all=True, append_images=rest, duration=durations, **small)


if __name__ == "__main__":
    main()
