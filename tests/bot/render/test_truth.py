"""Over random play, every position, state and number in a scene is the view's."""

from collections import Counter

import pytest

from bot.render.picture import compose, draw
from bot.render.scene import Bond, Mark, Salvo, Zone
from rules.engine.state.events import Fact, Result
from rules.engine.state.ship import Status
from rules.engine.state.views import GM, Viewer, view, witnessed
from rules.registry import RULE_SETS
from rules.starfinder.design import Arc
from rules.starfinder.ruleset import STARFINDER
from tests.bot.render.layout.test_rings import assert_in_cell
from tests.support.bench import Bench
from tests.support.effort import seeds
from tests.support.scenes import FLEETS, RULES, told

MOVES = 70


def views(rules, seed):
    """After each move, what someone sees, the events that they are told, and the round before."""
    bench = Bench(RULE_SETS[rules], str(seed))
    for number in range(7):
        design = bench.random.choice(sorted(FLEETS[rules]))
        bench.add(design, f"S{number}", ("blue", "red")[number % 2], hidden=number == 5)
    bench.begin()
    for _ in range(MOVES):
        if bench.battle.decided:
            return
        before = bench.battle.round
        bench.random.choice((bench.random_step, bench.autopilot))()
        viewer = bench.random.choice((GM, Viewer.public(bench.battle)))
        yield view(bench.battle, viewer), witnessed(bench.events, viewer), before


@pytest.mark.parametrize("seed", seeds(2, 4))
@pytest.mark.parametrize("rules", RULES)
def test_a_scene_says_what_the_view_does(rules, seed):
    shots = 0
    for move, (seen, events, round_before) in enumerate(views(rules, seed)):
        steps = told(seen, *events)
        for ship in seen.ships.values():
            scene = compose(seen, ship.callsign, steps)
            check_ships(seen, ship, scene)
            check_shots(seen, scene, events, round_before)
            {"starwars": check_star_wars, "starfinder": check_starfinder}[rules](seen, ship, scene)
        shots += len(scene.shots)
        assert draw(seen, list(seen.ships)[move % len(seen.ships)], steps)
    assert shots


def readouts(scene):
    return {readout.name: readout.value for readout in scene.corners if readout}


def check_ships(seen, ship, scene):
    chart = scene.chart
    placed = [key for spot in chart.spots for key in spot.keys if key not in chart.markers]
    assert sorted(placed) == sorted(chart.tokens)
    assert {key for key, s in seen.ships.items() if s.present} <= {*placed} <= {*seen.ships}
    for key, token in chart.tokens.items():
        other = seen.ships[key]
        assert (token.callsign, token.status) == (key, other.status)
        assert token.hull == pytest.approx(max(0, other.hull) / other.max_hull)
        assert (Mark.HIDDEN in token.marks) == other.hidden
    for spot in chart.dial.spots:
        for key in {*spot.keys} & {*chart.tokens}:
            at = seen.positions.between(ship.callsign, key)
            # Seen from its own bow, the viewer lies opposite to the arc in which it lies.
            assert (chart.tokens[key].heading + at.other_arc) % 4 == (at.arc + 2) % 4
    hull = readouts(scene)["hull"].replace("−", "-")
    if ship.veiled and ship.hull == ship.max_hull:
        assert hull == "intact"
    else:
        assert {hull, f"hull {hull}"} & {*ship.condition()}
    assert readouts(scene).get("status", Status.ACTIVE) == ship.status
    assert (scene.title, scene.objectives) == (ship.name, seen.progress())


def check_shots(seen, scene, events, round_):
    expected = []
    for event in events:
        round_ += event.kind is Fact.ROUND
        if event.kind is Fact.ATTACK:
            callsigns = {ship.id: ship.callsign for ship in seen.ships.values()}
            shots = [
                (event.actor.callsign, callsigns[target], outcome is not Result.MISS, round_)
                for target, outcome, *_ in event.attempts
                if outcome is not Result.IN_FLIGHT
            ]
            if event.outcome is not Result.IN_FLIGHT:
                hit = event.outcome not in (Result.MISS, Result.FAILURE)
                assert {(t.callsign, hit) for t in event.targets} <= {s[1:3] for s in shots}
            if seen.rules == "starfinder" and len(event.attempts) == 1:
                assert event.attempts[0].shielded == ("shield holds" in event.text)
            expected += shots
    assert [shot[:4] for shot in scene.shots] == expected
    rounds = sorted({shot[3] for shot in expected}) or [seen.shown_round]
    assert scene.round == "–".join(map(str, rounds))


def check_star_wars(seen, ship, scene):
    chart = scene.chart
    for spot in chart.dial.spots:
        for key in {*spot.keys} & {*chart.tokens}:
            ring, arc, _ = seen.positions.between(ship.callsign, key)
            assert_in_cell(spot, chart.dial.bands[ring], arc)
        if abs(spot.at.x) < spot.diameter / 2:
            ahead, astern = [seen.lead(ship).quarry], map(str, seen.on_tail(ship))
            assert spot.keys[0] in (ahead if spot.at.y < 0 else astern)
    for key, token in chart.tokens.items():
        other = seen.ships[key]
        assert token.shields == pytest.approx(other.shields / (other.max_shields or 1))
        assert not other.active or {*token.marks} - {Mark.HIDDEN} == {
            mark
            for mark, holds in (
                (Mark.IONIZED, other.ionized),
                (Mark.OUT_OF_CONTROL, other.out_of_control),
                (Mark.SHAKEN, other.under("shaken")),
                (Mark.OUT_OF_CONTACT, not seen.in_contact(ship, other)),
            )
            if holds
        }
    assert {*chart.zones} == (ship.reach() if ship.active and not ship.ionized else set())
    assert readouts(scene).get("speed", ship.speed) == ship.speed
    if shields := readouts(scene).get("shields"):
        assert f"shields {shields}" in ship.condition()
    pursuits = {(link.start, link.end) for link in chart.links if link.bond is Bond.PURSUIT}
    assert pursuits == {(key, s.quarry) for key, s in seen.ships.items() if s.quarry}


def check_starfinder(seen, ship, scene):
    chart = scene.chart

    def ring_named_for(hexes):
        nearest = [int(name.rstrip("+").split("–")[0]) for name in chart.ring_names]
        return max(ring for ring, least in enumerate(nearest) if least <= max(1, hexes))

    for spot in chart.dial.spots:
        for key in spot.keys:
            if salvo := chart.markers.get(key):
                inbound = salvo.target == ship.callsign
                hexes, arc, _ = seen.positions.between(ship.callsign, salvo[not inbound])
                hexes = salvo.gap if inbound else hexes - salvo.gap
            else:
                hexes, arc, _ = seen.positions.between(ship.callsign, key)
                words = STARFINDER.bearing(seen, ship, seen.ships[key])
                assert not words or f"{chart.arc_names[arc]} arc" in words
                shown = chart.tokens[key].hexes
                assert (shown[0], shown[-1]) == (hexes, seen.coming_range(ship, seen.ships[key]))
                if chart.zones.get((ring_named_for(hexes), arc)) is Zone.REACHED:
                    assert any(gun.weapon.range >= hexes for gun in ship.guns.values())
            assert_in_cell(spot, chart.dial.bands[ring_named_for(hexes)], arc)
    assert all(seen.ships[key].side == ship.side for spot in chart.allies for key in spot.keys)
    flying = Counter(
        (m.firer, m.target) for m in seen.missiles if {m.firer, m.target} <= {*chart.tokens}
    )
    drawn = {s[:2]: s.missiles for s in chart.markers.values() if isinstance(s, Salvo)}
    assert drawn == {pair: count for pair, count in flying.items() if ship.callsign in pair}
    for name, quadrant in zip(chart.arc_names, chart.quadrants, strict=True):
        assert quadrant.points == (None if ship.veiled else ship.screens.at(Arc(name)))
    if speed := readouts(scene).get("speed"):
        assert f"speed {speed}" == ship.condition()[0].removesuffix(" this turn")
    damage = {f"{system.words} {state.word}" for system, state in ship.damaged.items()}
    assert damage <= {note.words for note in chart.conditions}
