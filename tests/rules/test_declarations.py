"""Commands, menus and help are made from the declarations, so each must be true of play."""

import keyword

import pytest

from rules.engine.actions.action import Provenance, Request, Section
from rules.engine.errors import Illegal
from rules.engine.moves.legal import bind
from rules.engine.moves.legal_move import decode
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.events import Fact
from rules.engine.state.views import own_view
from rules.registry import RULE_SETS
from tests.support.bench import Bench

FROM_THE_SOURCE = {
    "starwars": {
        "fly": "turn reverse close open speed pursue break recover avoid collide wing tractor ram",
        "": "fire defend",
    },
    "starfinder": {
        "helm": "speed turn back-off evade fly full-power barrel-roll flip-and-burn turn-in-place"
        " gambit approach end-chase surrender"
    },
}
OUT_OF_TURN = {
    "starwars": {"orders": "standing", "fly": "avoid collide leave release launch"},
    "starfinder": {"orders": "standing", "helm": "approach end-chase surrender launch"},
}
SHIPS = {"starwars": ("x-wing", "gunboat", "cruiser"), "starfinder": ("explorer", "destroyer")}


@pytest.fixture(params=RULE_SETS)
def rules(request):
    return RULE_SETS[request.param]


def commands(groups):
    return {f"{top} {name}".strip() for top, names in groups.items() for name in names.split()}


def lobby(rules, design, **arrival):
    """A, which has an ally, alongside Z."""
    table = Bench(rules, hide_numbers=False).add(design, "A", "blue", **arrival)
    table.add(design, "B", "blue").add(design, "Z", "red")
    near = rules.ranges[0]
    return table.place("A", "Z", near)


def openings(rules, **arrival):
    """One move for each action that A could open a fight with, and the table before it."""
    found = {}
    for design in SHIPS[rules.key]:
        table = lobby(rules, design, **arrival).begin("A")
        for move in table.legal("A"):
            found.setdefault(move.action.command, (table.battle, move))
    assert len(found) >= 12
    for battle, move in found.values():
        table.battle = battle
        yield table, move


def take(table, move):
    return table.act("A", move.action.command, **move.args)


def test_only_what_the_text_gives_is_labelled_as_its_own(rules):
    labelled = {key for key, each in rules.actions.items() if each.provenance is Provenance.SOURCE}
    assert labelled == commands(FROM_THE_SOURCE[rules.key])


def test_no_action_replaces_another_by_mistake_or_shares_its_label(rules):
    assert len({action.command for action in rules.own_actions}) == len(rules.own_actions)
    assert len({action.label for action in rules.actions.values()}) == len(rules.actions)


def test_every_action_can_be_a_slash_command(rules):
    for action in rules.actions.values():
        assert 0 < len(action.summary) <= 100, action.command
        names = [param.name for param in action.params]
        assert len(names) == len({*names} - {"ship", "mod", "say", *keyword.kwlist})
        for param in action.params:
            assert max(map(len, [param.about, *param.choices.values()])) <= 100
            assert not (param.required and param.default)
            assert not (param.choices and param.default) or param.default in param.choices


def test_a_starfinder_summary_leaves_room_for_another_rule_set_s():
    assert max(len(action.summary) for action in RULE_SETS["starfinder"].own_actions) <= 60


def test_only_reactions_and_orders_are_taken_out_of_turn(rules):
    declared = {key for key, action in rules.actions.items() if action.out_of_turn}
    assert declared == commands(OUT_OF_TURN[rules.key])


@pytest.mark.parametrize("begun", [False, True])
def test_what_a_ship_can_do_on_its_turn_is_refused_before_it(rules, begun):
    for table, move in openings(rules):
        if not move.action.out_of_turn:
            table.battle = (
                table.battle.but(due=("Z",)) if begun else table.battle.but(round=0, due=())
            )
            with pytest.raises(Illegal):
                take(table, move)


def test_a_menu_s_value_stands_for_its_move(rules):
    for table, move in openings(rules):
        command, args = decode(rules, move.code)
        seen, _ = own_view(table.battle, table["A"])
        again = bind(rules, seen, Request(command, args, "A", EVERY_PART))
        assert (again.action, again.args) == (move.action, move.args)


def test_an_action_is_told_once_under_its_own_command_by_one_of_its_seats(rules):
    for table, move in openings(rules):
        [told] = [event for event in take(table, move).events if event.headline and event.action]
        assert (told.action, told.actor.callsign) == (move.action.command, "A")
        assert move.member.seat in (move.action.seats or rules.seats), move.label


def test_an_action_that_rolls_for_success_shows_its_odds(rules):
    for table, move in openings(rules):
        checks = (event for event in take(table, move).events if event.kind is Fact.CHECK)
        if any(event.outcome and event.actor.callsign == "A" for event in checks):
            assert move.odds, move.label


def test_an_attack_gives_a_hidden_ship_away_and_a_quiet_action_does_not(rules):
    for table, move in openings(rules, hidden=True):
        if move.action.menu is Section.SHOTS or not move.targets:
            seen = not take(table, move)["A"].hidden
            loud = move.action.command in ("helm surrender", "assist feign-disaster")
            assert seen == (loud or move.action.menu is Section.SHOTS), move.label


def test_every_house_number_lies_within_its_bounds_and_can_be_replaced(rules):
    for key, number in rules.house.numbers.items():
        assert number.low <= rules.house(Bench(rules).battle, key) <= number.high, key
        assert rules.house(Bench(rules, house={key: number.high}).battle, key) == number.high
