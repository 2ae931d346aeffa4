"""Which first response a reply gets, and what is said when its file is not taken."""

import asyncio

import pytest

from bot.chat import boundary
from bot.chat.answering import MOST_BYTES_AT_ONCE
from bot.chat.handling import Handling
from bot.ui.declare import COMMANDS
from bot.ui.reply import Document, Picture, Reply
from tests.support.menus import fill

pytestmark = pytest.mark.threaded


@pytest.fixture
def answer_with(table, monkeypatch):
    async def answer_with(**parts):
        command = COMMANDS["help"]
        monkeypatch.setitem(vars(command), "handler", lambda _: Reply("Here", **parts))
        return await table.say(table.ann, "help")

    return answer_with


@pytest.fixture
def slow_down(monkeypatch):
    run = Handling.run

    async def slowly(*args):
        await asyncio.sleep(0.05)
        return await run(*args)

    def slow_down():
        monkeypatch.setattr(boundary, "PATIENCE_SECONDS", 0.01)
        monkeypatch.setattr(Handling, "run", slowly)

    return slow_down


def was_edited_in(table):
    return table.env.http_requests[-1].method == "PATCH"


@pytest.mark.parametrize("over", [0, 1])
async def test_only_a_small_upload_goes_with_the_first_response(table, answer_with, over):
    picture = Picture(bytes(1000), "A map", "map.png")
    document = Document("log.md", bytes(MOST_BYTES_AT_ONCE - 1000 + over))
    shown = await answer_with(picture=picture, document=document)
    assert len(shown.attachments) == 2 and shown.private and was_edited_in(table) == bool(over)


@pytest.mark.parametrize("status", [403, 413, 503])
@pytest.mark.parametrize(
    ("size", "route"),
    [(10, ("POST", "/interactions/*/callback")), (10**6, ("PATCH", "/webhooks/*/@original"))],
)
async def test_a_failed_upload_is_told(table, answer_with, size, route, status):
    table.env.inject_error(*route, status=status)
    shown = await answer_with(document=Document("log.md", bytes(size)))
    assert "did not take the file log.md" in shown and "Here" in shown and not shown.attachments


@pytest.mark.parametrize("late", [False, True])
async def test_a_menu_leads_to_its_form_by_a_button_that_outlives_a_cancel(
    table, slow_down, monkeypatch, late
):
    await table.say(table.gm, "battle start", rules="starwars")
    panel = await table.say(table.gm, "scenario show")
    [(menu, entry)] = [(m, e) for m in panel.menus for e in panel.options(m) if "riefing" in e]
    if late:
        slow_down()
    offer = await table.pick(table.gm, panel, menu, entry)
    monkeypatch.undo()

    assert offer.message.id == panel.message.id and list(offer.buttons) == ["Fill in", "Back"]
    for _ in ("cancelled", "submitted"):
        form = await table.gm.click(offer.message, custom_id=offer.buttons["Fill in"])
    assert "Hold on" in await fill(table.gm, form, text="Hold on")


async def test_a_form_that_is_too_late_to_open_is_offered(table, slow_down, monkeypatch):
    slow_down()
    offer = await table.say(table.ann, "me import")
    monkeypatch.undo()
    form = await table.ann.click(offer.message, custom_id=offer.buttons["Fill in"])
    assert "Kira" in await fill(table.ann, form, text="Kira\nPilot +9")
