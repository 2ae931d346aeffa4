"""Uploads and pastes are opened in another process, and nowhere else."""

import pytest

from bot.jobs.queue import JobQueue
from bot.jobs.worker import Refused
from bot.ui.declare import COMMANDS, OptionType
from rules.engine.errors import Malformed
from tests.support.menus import fill

FILES = [(c, o.name) for c in COMMANDS.values() for o in c.options if o.kind is OptionType.FILE]


@pytest.fixture(autouse=True)
def refuse_elsewhere(monkeypatch):
    async def opened(*_):
        return Refused.of(Malformed("Refused elsewhere"))

    monkeypatch.setattr(JobQueue, "opened", opened)


@pytest.mark.parametrize(("command", "option"), FILES, ids=[c.path for c, _ in FILES])
async def test_every_file_is_opened_elsewhere(table, command, option):
    await table.duel()
    given = {o.name: "T1" for o in command.options if o.required} | {option: ("a.txt", b"Hello")}
    if command.path == "scenario import":
        await table.say(table.gm, "battle end")
    assert "Refused elsewhere" in await table.say(table.gm, command.path, **given)


@pytest.mark.parametrize("command", ["ship import", "scenario import", "me import"])
async def test_every_paste_is_opened_elsewhere_and_survives_a_refusal(table, command):
    refusal = await fill(table.ann, await table.ann.slash(table.channel, command), text="Pilot +9")
    assert "Refused elsewhere" in refusal and "Try again" in refusal.buttons
