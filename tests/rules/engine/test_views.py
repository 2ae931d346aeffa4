"""Two battles that differ only in their secrets look exactly alike to a player."""

import pytest

from bot.present import cards, export
from bot.present.naming import Names
from bot.present.narrator import Narrator
from bot.render.picture import draw
from rules.engine import autopilot
from rules.engine.moves.legal import survey
from rules.engine.moves.legal_move import LegalMove
from rules.engine.scenario import overrides
from rules.engine.state.views import GM, Viewer, view, witnessed
from rules.registry import RULE_SETS
from tests.support.bench import Bench
from tests.support.effort import seeds

FLEETS = {
    "starwars": (("x-wing", "freighter", "bomber", "cruiser"), ("defense", "dr")),
    "starfinder": (("explorer", "skiff", "raider", "destroyer"), ("ac", "tl")),
}


def skirmish(key, seed):
    designs, _ = FLEETS[key]
    bench = Bench(RULE_SETS[key], seed=str(seed), hide_numbers=True)
    for design, callsign, side in zip(
        designs, ("B1", "B2", "R1", "R2"), ("blue", "blue", "red", "red"), strict=True
    ):
        bench.add(design, callsign, side)
    return bench.board("B1", 1).begin()


def everything_shown(rules, battle):
    seen = view(battle, Viewer.of_player(battle, 1))
    ship = seen.ships["B1"]
    menus = [
        (entry.label, entry.odds, entry.caution)
        if isinstance(entry, LegalMove)
        else str(entry.refusal)
        for entry in survey(rules, seen, ship, 1)
    ]
    suggestion = autopilot.suggest(rules, battle, battle.ships["B1"], 1)
    templates = [
        (cards.surroundings(seen, s), cards.alt_text(seen, s), draw(seen, key))
        for key, s in seen.ships.items()
    ]
    return (
        menus,
        suggestion and suggestion.code,
        templates,
        cards.status(seen, str),
        export.as_json(Narrator(seen, Names(str, str)), [], [seen], [], 0),
    )


@pytest.mark.parametrize("key", FLEETS)
@pytest.mark.parametrize("seed", seeds(2, 4))
def test_secrets_make_no_difference_to_what_a_player_is_shown(key, seed):
    (*_, lurker), numbers = FLEETS[key]
    bench = skirmish(key, seed)
    for _ in range(8):
        for _ in range(3):
            if bench.battle.due:
                bench.random_step()
        twin = Bench(bench.rules)
        twin.battle = bench.battle
        if bench.battle.decided:
            break
        twin.add(lurker, "X1", "red", hidden=True)
        for callsign in ("R1", "R2"):
            if not twin[callsign].learned and twin[callsign].present:
                for stat in numbers:
                    twin.set(callsign, stat, bench.random.randint(1, 40))
        assert everything_shown(bench.rules, twin.battle) == everything_shown(
            bench.rules, bench.battle
        )


@pytest.mark.parametrize("key", FLEETS)
def test_the_channel_knows_only_what_every_side_of_players_knows(key):
    bench = skirmish(key, 0).board("R1", 2)
    battle = bench.battle
    assert all(ship.veiled for ship in view(battle, Viewer.public(battle)).ships.values())
    assert [k for k, s in view(battle, Viewer.of_player(battle, 2)).ships.items() if s.veiled] == [
        "B1",
        "B2",
    ]
    assert view(battle, GM) is battle

    bench.step(lambda play: overrides.reveal(play, bench["R2"], numbers=True))

    assert not view(bench.battle, Viewer.public(bench.battle)).ships["R2"].veiled


def test_a_hidden_ships_past_does_not_pass_to_the_next_holder_of_its_callsign():
    bench = Bench(RULE_SETS["starwars"]).add("fighter", "H1", "red", hidden=True)
    past = bench.events
    bench.step(lambda play: overrides.remove(play, bench["H1"]))
    bench.add("x-wing", "H1", "blue").board("H1", 1)
    assert past and witnessed(past, Viewer.of_player(bench.battle, 1)) == []


def test_what_a_players_ship_did_in_hiding_stays_with_those_who_were_aboard():
    bench = Bench(RULE_SETS["starwars"]).add("x-wing", "B1", "blue", hidden=True)
    bench.add("x-wing", "R1", "red").board("B1", 1).begin().act("B1", "fly turn", direction="left")
    turned = bench.events
    later = (
        bench.set("B1", "hidden", "no").set("B1", "crew-size", 2).board("B1", 2, "gunner").battle
    )
    assert witnessed(turned, Viewer.of_player(later, 1))
    assert witnessed(turned, Viewer.of_player(later, 3, 1)), "a deputy"
    assert not witnessed(turned, Viewer.of_player(later, 2))


def test_a_channel_of_two_sides_knows_only_what_both_have_scanned():
    bench = Bench(RULE_SETS["starfinder"])
    for callsign, side in (("B1", "blue"), ("G1", "green"), ("R1", "red")):
        bench.add("explorer", callsign, side, range="5")
    bench.board("B1", 1, "science-officer").board("G1", 2).begin("B1")
    before = view(bench.battle, Viewer.public(bench.battle)).ships["R1"].report()
    bench.act("B1", "crew scan", mod=50, target="R1")
    assert view(bench.battle, Viewer.of_player(bench.battle, 1)).ships["R1"].report() != before
    assert view(bench.battle, Viewer.public(bench.battle)).ships["R1"].report() == before
