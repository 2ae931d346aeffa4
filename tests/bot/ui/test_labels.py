"""Suggestions, and the labels that Discord's clients may send in place of their values."""

import pytest

from bot.referee.referee import Caller
from bot.ui.completing import as_values, suggestions
from bot.ui.context import Context
from bot.ui.declare import COMMANDS
from storage.records import Place

COMPLETED = [(c, option) for c in COMMANDS.values() for option in c.options if option.complete]


@pytest.mark.parametrize(("rules", "ship"), [("starwars", "x-wing"), ("starfinder", "explorer")])
async def test_every_label_of_every_completer_stands_for_its_value(table, rules, ship):
    await table.say(table.gm, "ship new", ship=ship, name="Fighter: the 2nd (old)")
    await table.say(table.gm, "me crew", name="Ace of spades", piloting=3)
    await table.say(table.gm, "battle start", rules=rules, scenario="dogfight")
    await table.say(table.gm, "gm save-scenario", name="Trench run")
    await table.say(table.gm, "gm add", ship=ship, callsign="A1", side="far side")
    await table.begin("A1")
    caller = Caller(table.gm.id, Place(table.guild.id, table.channel.id))
    tried = set()
    for command, option in COMPLETED:
        filled = {"ship": "A1"} if option.name != "ship" else {}
        context = Context(table.env.bot.referee, caller, filled=filled)
        for value, label in suggestions(context, command, option, "").items():
            if " " in label and (option.complete, label) not in tried:
                read = as_values(context, command, {**filled, option.name: label})[option.name]
                assert read == value, (command.path, option.name, label)
                tried.add((option.complete, label))
    assert len(tried) > 200


async def test_a_label_works_in_the_command_even_when_it_is_out_of_date(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="X-wing (Star Wars, bundled)", callsign="R5")
    await table.say(table.gm, "gm add", ship="fighter", callsign="T1")
    await table.begin("R5", "T1")
    label = (await table.suggestions(table.ann, "fly close", "target"))["T1"]
    for change in ("medium → short", "short → point blank"):
        assert change in await table.say(table.ann, "fly close", target=label)


async def test_a_value_that_is_typed_in_full_is_offered_first(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.gm, "gm add", ship="x-wing", callsign="R5")
    first, *others = await table.suggestions(table.gm, "gm set", "stat", "Ion", ship="R5")
    assert first == "ion" and "dr" in others
