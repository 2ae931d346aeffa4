import os

import pytest

from tests.support.effort import only_in_a_long_run
from tests.tools.demo_page import CHROMIUM, open_demo


@only_in_a_long_run
@pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="Chromium is not on the PATH")
def test_a_turn_is_taken_by_tapping_on_a_phone():
    with open_demo() as demo:
        assert all(url.startswith("http://127.0.0.1:") for url in demo.addresses.values())
        page = demo.open("star-wars")
        page.tap("Take turn")
        picture = page.message("Why not?").get_by_alt_text("Map around R5")
        assert picture.evaluate("image => image.naturalWidth") >= 900
        assert picture.bounding_box()["width"] <= 390

        page.pick("Fire…", "T1")
        page.tap("Done")

        page.view_as("Ben")
        assert "@Ann (R5)" in page.message("vs Defense").inner_text()
        assert "@Ben" in page.message("your turn").inner_text()
        assert not page.message("Only you can see this").count()
        assert "B1 gunner" in demo.open("starfinder").message("your turn").inner_text()
