import pytest

from bot.chat import wire
from bot.ui.reply import Form, FormField


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("Speed: in hexes", ("Speed: in hexes", None)),
        (
            "Weapons: one on each line, with its damage and its arcs",
            ("Weapons", "one on each line, with its damage and its arcs"),
        ),
        (
            "What the players are told as the battle begins and in the lobby",
            ("What the players are told as the battle", "begins and in the lobby"),
        ),
    ],
)
async def test_a_long_label_goes_on_below_and_says_nothing_twice(label, shown):
    [field] = wire.modal(Form("Edit", 1, [FormField("key", label)])).children
    assert (field.text, field.description) == shown
