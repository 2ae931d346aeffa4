"""Any legal move, in any order, with the GM meddling, leaves a battle that makes sense."""

from contextlib import suppress

import pytest

from rules.engine.errors import Refusal
from rules.engine.moves.perform import perform
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.ship import Tactic
from rules.engine.state.views import Viewer, view
from rules.engine.turns import initiative
from rules.starwars.ruleset import STAR_WARS
from tests.support.bench import Bench
from tests.support.effort import seeds
from tests.support.starwars import place_hazard

GHOST = "ZZ9"
"""Starts hidden. No word contains its callsign."""


def melee(seed):
    table = Bench(
        STAR_WARS, str(seed), hide_numbers=seed % 2 == 1, order=("ship", "block", "side")[seed % 3]
    )
    designs = [*STAR_WARS.fleet(), "x-wing", "x-wing", "fighter"]
    for number, design in enumerate(table.random.sample(designs, len(designs))):
        side = ("blue", "red", "green")[number % 3]
        table.add(design, f"S{number}", side, range=table.random.choice(STAR_WARS.ranges))
    table.add("interceptor", GHOST, "red", hidden=True)
    table.set("S0", "crew-size", 2).board("S0", 1).board("S0", 2, "gunner").board("S3", 3, "crew")
    return table.step(initiative.close)


def meddle(table):
    pick = table.random.choice
    ship, other = table.random.sample(sorted(table.battle.ships.keys() - {GHOST}), 2)
    with suppress(Refusal):
        pick(
            [
                lambda: place_hazard(table, [ship, GHOST], pick(STAR_WARS.hazard_sizes), None),
                lambda: table.place(ship, other, pick(STAR_WARS.ranges), pick(STAR_WARS.arcs)),
                lambda: table.set(ship, pick(["pursuit", "tractor"]), other),
                lambda: table.set(ship, "wing", other),
                lambda: table.set(ship, "speed", pick(["stopped", "cruising", "ramming"])),
                lambda: table.set(ship, "hull", pick([0, 50])),
            ]
        )()


def act(table):
    """Any kind of action is as likely as any other, so that the rare ones are played too."""
    legal = table.legal(table.battle.due[0])
    if not legal or table.random.random() < 0.1:
        return table.autopilot(table.random.choice(list(Tactic)))
    command = table.random.choice(sorted({choice.action.command for choice in legal}))
    choice = table.random.choice([c for c in legal if c.action.command == command])
    assert choice.odds is None or 0 <= choice.odds.chance <= 1 + 1e-9

    def with_one_headline(play):
        perform(play, choice.request(EVERY_PART))
        assert sum(event.headline for event in play.events) == 1
        assert play.events[0].headline

    return table.step(with_one_headline)


def check_ship(battle, ship):
    assert 0 <= ship.shields <= ship.max_shields
    assert ship.hull <= ship.max_hull
    assert ship.hull > 0 or not ship.active
    assert ship.stopped or not (ship.ionized or ship.status == "disabled")
    assert all(shots >= 0 for shots in ship.ammunition.values())
    assert sum(made.cost == "maneuver" for made in ship.moves_made) <= 2
    for link in filter(None, (ship.quarry, ship.leader, ship.captor)):
        assert ship.active and battle.ships[link].active
    if quarry := battle.ships.get(ship.quarry):
        assert battle.positions.between(ship.callsign, ship.quarry)[1:] == (0, 2)
        assert quarry.quarry != ship.callsign
    if leader := battle.ships.get(ship.leader):
        assert (leader.leader, leader.speed, battle.range(ship, leader)) == ("", ship.speed, 0)
        for other in battle.ships.values():
            if battle.lead(other) is not leader:
                between = battle.positions.between
                assert between(ship.callsign, other.callsign) == between(
                    ship.leader, other.callsign
                )


def check_secrets(table):
    viewer = Viewer.public(table.battle)
    seen = view(table.battle, viewer)
    words = [table.told(viewer), *STAR_WARS.situation(seen), str(seen.report())]
    words += (phrase for ship in seen.ships.values() for phrase in ship.condition())
    assert GHOST not in "".join(words)
    assert GHOST not in seen.model_dump_json(exclude_defaults=True)


@pytest.mark.parametrize("seed", seeds(6, 12))
def test_random_play_keeps_the_invariants(seed):
    table = melee(seed)
    for step in range(200):
        if table.battle.decided:
            break
        (meddle if step % 4 == 0 else act)(table)
        battle = table.battle
        assert len(set(battle.acted)) == len(battle.acted)
        for ship in battle.ships.values():
            check_ship(battle, ship)
        if table[GHOST].hidden:
            check_secrets(table)
        if step % 20 == 0:
            stored = battle.model_dump_json(exclude_defaults=True)
            assert STAR_WARS.battle_type.model_validate_json(stored) == battle
