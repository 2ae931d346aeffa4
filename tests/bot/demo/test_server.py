import sys
import tempfile

import pytest

from bot.cli import main
from bot.demo.battles import TABLES
from bot.demo.server import open_table
from tests.support.table import Shown


def latest(preview):
    return Shown(preview.channel.history()[-1])


@pytest.mark.parametrize("channel", TABLES)
async def test_each_battle_opens_on_the_first_viewers_turn(channel, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    async with open_table(channel, seed=1) as (preview, _):
        assert not [m for m in preview.channel.history() if m.flags.ephemeral], "a refusal"
        call = latest(preview)
        tapped = await preview.viewers[0].click(call.message, custom_id=call.buttons["Take turn"])
        cockpit = Shown(tapped.response)
        assert cockpit.private
        assert "Suggested" in cockpit.buttons
        assert list(tmp_path.iterdir())
    assert not list(tmp_path.iterdir())


async def test_time_brings_a_nudge_to_the_page_and_spares_an_open_cockpit():
    async with open_table("star-wars", seed=1) as (preview, clock):
        ann, *_, gm = preview.viewers
        await gm.slash(preview.channel, "battle settings", nudge_minutes=2)
        cockpit = Shown((await ann.slash(preview.channel, "turn")).response)

        await clock.let_pass(100)
        assert "**Reminder" not in latest(preview)
        await clock.let_pass(20)

        assert "**Reminder" in latest(preview)
        await ann.click(cockpit.message, custom_id=cockpit.buttons["Done"])
        assert "Red Two" in latest(preview)


def test_the_missing_extra_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    monkeypatch.delitem(sys.modules, "bot.demo.server")
    assert main.main(["demo"]) == 1
    assert 'pip install -e ".[demo]"' in capsys.readouterr().err


async def test_the_clock_keeps_out_of_the_way_of_taps_while_nothing_falls_due():
    async with open_table("star-wars", seed=1) as (preview, clock):
        before = preview.env.now()
        await clock.let_pass(3600)
        assert preview.env.now() == before
