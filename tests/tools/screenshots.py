"""Remakes docs/images from the demo. Run it with `make screenshots`."""

import io
import re
from pathlib import Path

from PIL import Image

from tests.tools.demo_page import CHROMIUM, open_demo

IMAGES = Path(__file__).parents[2] / "docs" / "images"
# Tall enough that no message is cut by the page's header or its composer.
WINDOW = {"width": 460, "height": 1600}
SEED = 9


def save(message, name):
    """In few enough colours to be small."""
    # The page scrolls once more as a picture loads, which would shift the crop.
    message.scroll_into_view_if_needed()
    message.page.wait_for_timeout(1000)
    picture = Image.open(io.BytesIO(message.screenshot())).convert("RGB")
    path = IMAGES / f"{name}.png"
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)
    print(f"{path.name}: {picture.width} × {picture.height}, {path.stat().st_size // 1000} KB")


def shot(page):
    """The result of a hit. If the rules change so that this seed misses, choose another."""
    return page.message(": hit")


def star_wars(page):
    page.command("me crew", name="Kira Venn", piloting=9, gunnery=12)
    page.tap("Take turn")
    save(page.message("Why not?"), "cockpit")
    page.pick("Maneuver…", "Close: T1")
    page.command("fire", target="T1", weapon="laser")
    save(shot(page), "result")
    page.command("done")
    page.view_as("Ben")
    page.command("done")
    page.view_as("GM")
    page.command("gm screen")
    save(page.message("Run all"), "gm-screen")


def campaign(page):
    """Goes on from the fight of `star_wars`."""
    page.command("gm damage", ship="R5", amount=70, direct="True")
    page.command("gm set", ship="All of red", stat="status", value="destroyed")
    page.tap("End battle (GM)")
    save(page.message("Turning point"), "victory")
    page.view_as("Ann")
    page.tap("Keep this ship")
    page.command("ship repair", ship="Red Five")
    save(page.message("Dock"), "repair")


def scenario(page):
    """The example of docs/scenarios.md, by taps."""
    page.view_as("GM")
    page.command("battle start", rules="Star Wars", name="The silent probe")
    page.tap("GM screen")
    page.tap("Prepare")
    for picks, typed in (
        (("Ships", "X-wing", "Players' ship"), {"count": 2, "callsign": "B1"}),
        (("Ships", "Shrike", "Enemy", "Long", "Front"), {"count": 2, "callsign": "T1"}),
        (("Ships", "Needle", "Enemy reserve", "The usual range", "Rear"), {}),
        (("A station", "Medium", "Front"), {"name": "Probe", "hull": 30}),
        (("A skill", "Computer", "Anyone", "P1"), {"name": "Copy the memory", "dc": 12}),
        (("Objective", "Checks"), {}),
        (("Objective", "Protect", "P1"), {}),
        (("Trigger", "In a round", "Reserves", "Z1"), {"text": "A new contact!"}),
    ):
        page.walk("Add…", *picks)
        page.fill(**typed)
    page.walk("Change…", "Morale", "T1 to T2", "Flees at half hull")
    page.walk("Change…", "Briefing")
    page.fill(text="Reach the probe and copy its memory.")
    save(page.message("Triggers"), "prepare")
    page.tap("Forecast")
    page.message(re.compile(r"From \d+ fights\.")).wait_for()
    save(page.message("chance to win"), "forecast")


def main():
    if not CHROMIUM:
        raise SystemExit("Screenshots need Chromium, as `chromium` on the PATH.")
    IMAGES.mkdir(exist_ok=True)
    with open_demo(SEED, WINDOW, scale=1.5) as demo:
        page = demo.open("star-wars")
        for chapter in (star_wars, campaign, scenario):
            chapter(page)


if __name__ == "__main__":
    main()
