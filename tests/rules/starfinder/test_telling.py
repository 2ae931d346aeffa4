"""What a player is told of a ship's state, and what a cockpit leads with."""

import random

import pytest

from rules.engine.state.events import Fact, Result
from rules.engine.state.terrain import Region, Terrain
from rules.starfinder.design import Role, Shields
from rules.starfinder.ruleset import STARFINDER
from rules.starfinder.weapons.properties import PROPERTIES, unapplied
from tests.support.bench import Bench
from tests.support.starfinder import duel, gun, missile, ship


def test_a_hold_and_a_missile_do_not_end_without_a_word():
    attacker = ship(gun(properties=["tractor-beam"]), missile(), gunners=2)
    table = duel(attacker).act("A", "fire", [12, 1], weapon="laser").act("A", "fire", [14])
    told = table.set("A", "hull", 0).told()
    assert "A's beam lets go of Z" in told and "A's missile loses Z" in told


def test_a_launch_is_no_hit():
    table = duel(ship(missile())).act("A", "fire", [14])
    outcomes = {event.outcome for event in table.events if event.kind is not Fact.LINK}
    assert outcomes == {Result.IN_FLIGHT, Result.SUCCESS}
    assert table.headline == "A launches a missile at Z"


def test_a_ship_that_has_lost_shields_is_not_unharmed():
    target = duel().act("A", "fire", [12, 4])["Z"]
    assert target.veil(0).condition() == ["speed 4", "hull intact", "forward shields weakened"]


def test_an_unscanned_ship_s_shields_are_told_as_finely_as_its_picture_shows_them():
    target = duel()["Z"]
    design = target.design.but(shields=Shields.shared(120))
    worn = target.but(design=design, shields=Shields(forward=10, starboard=30, aft=0, port=1))
    assert worn.veil(0).condition()[2:] == ["forward/port shields failing", "aft shields down"]


def test_a_changed_defense_and_waiting_help_are_shown():
    table = duel().act("A", "helm evade", [17]).act("A", "crew encourage", [15], officer="gunner")
    assert table["A"].condition()[-2:] == ["Evade +2", "Encourage +2 for the gunner"]
    assert table.done().act("Z", "fire", [1]).rolls[0].target_modifiers == (("Evade", 2),)


def test_after_a_barrel_roll_the_side_that_is_shown_is_the_shield_that_is_hit():
    table = duel(showing="port").act("A", "helm barrel-roll", [17]).done()
    assert "its starboard side" in STARFINDER.bearing(table.battle, table["Z"], table["A"])
    assert "starboard shield holds" in table.act("Z", "fire", [12, 1]).headline


@pytest.mark.parametrize(
    ("action", "args", "effect"),
    [
        ("helm fly", {}, "Distance to Z 10 → 6"),
        ("helm evade", {}, "+2 AC and TL. Distance to Z 10 → 6"),
        ("helm full-power", {}, "Distance to Z 10 → 1; stunts are harder next turn"),
        ("crew divert", {"system": "shields"}, "+5 to the shields"),
        ("crew divert", {"system": "engines"}, "+2 speed"),
        ("crew overpower", {"without": "weapons"}, "+5 to the shields, +2 speed, +2 to science"),
        ("crew lock-on", {}, "+2 gunnery against Z"),
        ("crew orders", {"officer": "pilot"}, "The pilot takes two"),
    ],
)
def test_a_menu_says_what_a_move_would_change(action, args, effect):
    table = duel(ship(ranks=6)).set("A", "shields", 20)
    assert table.choice(action, **args).effect.startswith(effect)


@pytest.mark.parametrize("seat", STARFINDER.seats)
@pytest.mark.parametrize("design", ["explorer", "cruiser"])
def test_a_cockpit_leads_with_about_a_dozen_moves(design, seat):
    bench = Bench(STARFINDER).add(design, "A", "blue").board("A", 1, seat)
    bench.add("destroyer", "R", "red", range="8", count=4).begin("A")
    leading = [move for move in bench.legal("A", 1) if STARFINDER.matters(move, move.action)]
    assert any(move.member.person for move in leading)
    assert len(leading) <= 14


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_properties_seats_and_terrain_plays_on(seed):
    chance = random.Random(seed)
    printed = [f"{e.name.lower()}{value}" for e in PROPERTIES for value in ("", " 2", " 1d6")]
    played = [words for words in printed if not unapplied([words])]

    def design():
        kinds = (gun(), missile(), gun("Claw", "forward", range=1), gun("Pod", "aft"))
        guns = [k | {"damage": "4d8", "other_properties": chance.sample(played, 4)} for k in kinds]
        screens = chance.choice([{}, {"shield": 0, "deflector": {"value": 4, "ac": 1}}])
        return ship(*guns, gunners=3, ranks=12, tier="1", seats=list(Role), **screens)

    table = duel(design(), design(), distance=4, house={"flyby": 1}, seed=str(seed))
    table.add(design(), "Y", "red", range="3")
    table.step(lambda play: play.update(terrain=Terrain(kind=list(Region)[seed % 3])))
    while table.battle.round < 5 and not table.battle.decided:
        table.autopilot() if chance.random() < 0.05 else table.random_step()
        assert all("{" not in event.text for event in table.events)
    assert table.battle == type(table.battle).model_validate_json(table.battle.model_dump_json())
