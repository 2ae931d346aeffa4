"""What each of the autopilot's tactics wants next, best first.

Every request that is granted spends part of the turn or answers a question, so none can loop.
"""

from collections.abc import Callable, Iterable

from rules.engine.actions.action import Request
from rules.engine.planning.mission import Mission
from rules.engine.planning.tactics import Weights
from rules.engine.state.crew import Member
from rules.engine.state.ship import Tactic
from rules.starwars.autopilot.firepower import Guns
from rules.starwars.autopilot.flying import Pilot, Requests
from rules.starwars.battle import StarWarsBattle
from rules.starwars.crew import budget
from rules.starwars.scales import SHORT
from rules.starwars.ship import GUNNER, Stance, StarWarsShip

_Mission = Mission[StarWarsShip]

_DEFENSIVE = Request("defend", {"stance": Stance.DEFENSIVE.value})


def preferences(battle: StarWarsBattle, ship: StarWarsShip, tactic: Tactic) -> Requests:
    yield from _emergencies(battle, ship)
    mission = Mission(battle, ship, tactic, Weights())
    if mission.running or _can_act(ship):
        pilot = Pilot(battle, ship, Guns(battle, ship, sparing=tactic is Tactic.CAUTIOUS))
        enemies = battle.enemies(ship)
        if mission.running or not (pilot.guns.armed or mission.destination):
            yield from _flee(pilot, enemies)
        else:
            yield from _fight(pilot, mission, mission.targets(enemies))
    if ship.shields < ship.max_shields:
        yield Request("crew shields")


def _emergencies(battle: StarWarsBattle, ship: StarWarsShip) -> Requests:
    if battle.hazard(ship):
        yield Request("fly avoid")
    if ship.ionized:
        yield Request("crew repair")
    if ship.out_of_control:
        yield Request("fly recover")
    if ship.captor:
        yield Request("fly tractor")


def _can_act(ship: StarWarsShip) -> bool:
    if budget.maneuvers_left(ship, ship.pilot):
        return True
    return _gunner_ready(ship, ship.crew)


def _spare_maneuvers(ship: StarWarsShip, *, keeping_a_shot: bool) -> int:
    """A pilot with no gunner holds one action back to fire with."""
    left = budget.maneuvers_left(ship, ship.pilot)
    if keeping_a_shot and left and budget.has_attack_action(ship, ship.pilot):
        return left - (not _gunner_ready(ship, ship.crew))
    return left


def _gunner_ready(ship: StarWarsShip, among: Iterable[Member]) -> bool:
    return any(m.seat == GUNNER and budget.has_attack_action(ship, m) for m in among)


def _flee(pilot: Pilot, enemies: list[StarWarsShip]) -> Requests:
    _, ship, guns = pilot
    if ship.captor or _gunner_ready(ship, ship.npcs()):
        yield from guns.shots(enemies)
    yield from pilot.run_from(enemies)
    if _gunner_ready(ship, ship.people):
        yield from guns.shots(enemies)
    elif enemies:  # Either stance would spoil a player's shot.
        yield Request("defend", {"stance": Stance.ALL_OUT.value})
        yield _DEFENSIVE


def _fight(pilot: Pilot, mission: _Mission, targets: list[StarWarsShip]) -> Requests:
    """Maneuver while that costs no shot, then fire, then maneuver with what is left."""
    battle, ship, guns = pilot
    spare = _spare_maneuvers(ship, keeping_a_shot=True)
    targets.sort(key=_priority(pilot, mission, spare))
    if mission.destination:
        yield from pilot.head_for(mission.destination)
    if mission.destination or not targets:
        yield from guns.shots(targets)
        return
    target = targets[0]
    if guns.maneuvers_to_bear(target) <= 1:
        yield from pilot.split_up()
    elif ship.squad and not ship.people and not ship.moves_made and not mission.holding_out:
        yield from pilot.form_up()
    if mission.tactic is Tactic.CAUTIOUS and not ship.stance:
        yield _DEFENSIVE
    shot = next(guns.shots(targets), None)
    dogged = mission.tactic is Tactic.PURSUE or (guns.hands > 1 and pilot.is_worth_tailing(target))
    wary = mission.holding_out or (not dogged and pilot.can_hit_and_run(target))
    spare = _spare_maneuvers(ship, keeping_a_shot=bool(shot))
    if spare:
        if not shot and mission.ward and battle.range(ship, mission.ward) > SHORT:
            yield from pilot.close_on(mission.ward)
        if spare > 1 and shot and not (dogged or ship.moves_made) and guns.well_placed(target):
            yield from pilot.steady()
        if not shot and spare == 1 and not _gunner_ready(ship, ship.crew):
            yield from pilot.brace(target)
        if (not wary) if shot else not budget.fired(ship):
            yield from pilot.line_up(target)
        if not wary:
            yield from pilot.press(target, dogged=dogged)
    if shot and not (ship.people or ship.joinable) and ship.design.astromech:
        yield Request("station target", {"target": shot.args["target"]})
    yield from guns.shots(targets)
    if spare:
        yield from pilot.mind_the_rocks()
        yield from pilot.pull_away(_last_fired_on(ship, targets) or target)


def _last_fired_on(ship: StarWarsShip, targets: list[StarWarsShip]) -> StarWarsShip | None:
    named = [made.args["target"] for made in ship.moves_made if made.action == budget.FIRE]
    return next((target for target in targets if target.callsign in named[-1:]), None)


def _priority(
    pilot: Pilot, mission: _Mission, spare: int
) -> Callable[[StarWarsShip], tuple[int, ...]]:
    """Lowest first: its mark, the threat to a ward, its quarry, one that it can shoot this turn."""
    (battle, ship, guns), ward, attention = pilot, mission.ward, mission.attention
    marks, own, quarry = mission.marked, ship.callsign, ship.quarry

    def rank(enemy: StarWarsShip) -> tuple[int, ...]:
        threat = (enemy.quarry != ward.callsign, battle.range(ward, enemy) > SHORT) if ward else ()
        callsign, effort = enemy.callsign, guns.maneuvers_to_bear(enemy)
        if effort and enemy.quarry == own:
            effort += 2
        return (
            callsign not in marks,
            *threat,
            callsign != quarry,
            max(0, effort - spare),
            attention[callsign],
            effort,
            enemy.hull + enemy.shields,
        )

    return rank
