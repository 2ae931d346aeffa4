"""The examples of docs/architecture.md run, with the names that their neighbours import."""

import re
from contextlib import closing
from pathlib import Path

from bot.features.turn import commands
from bot.ui import declare
from bot.ui.context import Context
from rules.engine.state.log import Cause
from rules.starwars.crew import checks
from rules.starwars.piloting import flying, stances, steering
from rules.starwars.ruleset import STAR_WARS
from tests.support.club import ANN, Club
from tests.support.starwars import fight

PAGE = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text("utf-8")
FEATURE, MANEUVER = re.findall(r"```python\n(.*?)```", PAGE, re.S)


def run(example, *neighbours):
    names = {name: value for module in neighbours for name, value in vars(module).items()}
    exec(example, names)
    return names


def test_the_feature_is_posted_and_logged(monkeypatch, tmp_path):
    monkeypatch.setattr(declare, "COMMANDS", {})
    monkeypatch.setattr(declare, "TAPS", {})
    run(FEATURE, commands, declare)
    with closing(Club(f"sqlite:///{tmp_path}/referee.db")) as club:
        club.fight(A=ANN, T1=None)
        reply = declare.COMMANDS["salute"].run(Context(club.referee, club.caller(ANN)))
        [step] = club.steps(Cause.SPEECH)
    assert reply.public and step.say in reply.text


def test_the_maneuver_lasts_until_the_next_turn(monkeypatch):
    jink = run(MANEUVER, checks, flying, stances, steering)["JINK"]
    monkeypatch.setitem(STAR_WARS.actions, jink.command, jink)
    table = fight().act("A", jink.command, dice=[15]).done("A")
    assert checks.defense(table.battle, table["A"], table["B"])[0] == 23
    table.done("B")
    assert checks.defense(table.battle, table["A"], table["B"])[0] == 22
