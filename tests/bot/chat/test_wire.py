from bot.chat import wire
from bot.ui.reply import Form, FormField


async def test_a_hint_stands_below_its_label_after_what_did_not_fit_there():
    fields = [
        FormField("plain", "Speed: in hexes"),
        FormField("hinted", "Weapons", hint="One on each line"),
        FormField("long", "What the players are told as the battle begins", hint="(optional)"),
    ]
    shown = wire.modal(Form("Edit", 1, fields)).children
    assert [(field.text, field.description) for field in shown] == [
        ("Speed: in hexes", None),
        ("Weapons", "One on each line"),
        ("What the players are told as the battle", "begins (optional)"),
    ]
