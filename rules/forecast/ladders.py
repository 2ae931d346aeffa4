"""What is worth trying to make a fight easier or harder. Only the fights can say what works."""

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest

from rules.engine.state.battle import MAX_SHIPS, Battle
from rules.engine.state.pieces import (
    MAX_AMOUNT,
    SHOWING,
    Consequence,
    Cue,
    Goal,
    Objective,
    Standing,
)
from rules.engine.state.ship import Ship, Tactic
from rules.forecast.changes import Change, Lever, facing
from rules.forecast.fights import MOST_ROUNDS, enemies, players_ships
from rules.forecast.tally import Tally
from rules.registry import RULE_SETS

Ladder = list[Change]
"""One lever's settings, from the smallest change to the greatest."""

_MOST_SHIPS_CHANGED = 7
_MORE = (1.15, 1.3, 1.5, 1.75, 2, 2.5, 3)
"""What a figure is multiplied or divided by."""
_HIGHEST_DC = 40


def ladders(battle: Battle, tally: Tally, *, harder: bool) -> list[Ladder]:
    """What the fight is about and who is in it take turns, the likeliest of each first."""
    task = chain.from_iterable(
        _of_objective(battle, tally, each, tighter=harder == (each.side in tally.ours))
        for each in battle.objectives
        if each.state is Standing.OPEN
    )
    forces = _stronger(battle, tally) if harder else _weaker(battle, tally)
    pairs = zip_longest(filter(None, task), filter(None, forces))
    return list(filter(None, chain.from_iterable(pairs)))


def _ladder(lever: Lever, subject: object, values: Iterable[object]) -> Ladder:
    return [Change(lever, str(subject), str(value)) for value in dict.fromkeys(values)]


def _scaled(figure: int, *, up: bool, least: int = 1, most: int = MAX_AMOUNT) -> list[int]:
    values = (round(figure * each if up else figure / each) for each in _MORE)
    nearest = figure + (1 if up else -1)
    values = (max(value, nearest) if up else min(value, nearest) for value in values)
    return [value for value in values if least <= value <= most]


def _of_objective(
    battle: Battle, tally: Tally, goal: Objective, *, tighter: bool
) -> Iterator[Ladder]:
    """Ways to make an objective harder for its own side, or else easier."""
    ships, now = [battle.ships[key] for key in goal.ships], battle.round or 1
    if goal.kind not in (Goal.PROTECT, Goal.SURVIVE) and (tighter or goal.by_round):
        latest = min(goal.by_round or MAX_AMOUNT, now + tally.usual_rounds[1])
        later = _scaled(goal.by_round, up=True, most=now + MOST_ROUNDS)
        rounds = range(latest - 1, now - 1, -1) if tighter else later
        yield _ladder(Lever.DEADLINE, goal.id, rounds)
    least = battle.tally(goal)[0] + 1
    most = len(goal.counted) or (now + MOST_ROUNDS - 1)
    yield _ladder(Lever.AMOUNT, goal.id, _scaled(goal.needed, up=tighter, least=least, most=most))
    if len(ships) == 1 and goal.kind in (Goal.DESTROY, Goal.PROTECT) and not ships[0].people:
        yield _hulls(ships[0], up=tighter == (goal.kind is Goal.DESTROY))
    for action in battle.specials if goal.kind is Goal.CHECKS else ():
        if action.is_called(goal.name):
            dcs = (action.dc + points * (1 if tighter else -1) for points in range(2, 15, 2))
            yield _ladder(Lever.DC, action.id, (dc for dc in dcs if 0 < dc <= _HIGHEST_DC))
    if len(ships) == 1 and ships[0].is_object and goal.side in tally.ours:
        yield _ranges(battle, ships, str(ships[0]), farther=tighter)


def _stronger(battle: Battle, tally: Tally) -> Iterator[Ladder]:
    foes = _the_gms(battle)
    flying = [ship for ship in foes if ship.fights and not ship.reserve]
    yield _more_like(battle, flying[:1])
    if any(ship.tactic is not Tactic.ACE for ship in foes):
        yield _ladder(Lever.TACTIC, "", [Tactic.ACE])
    yield from _waves(battle, later=False)
    if any(ship.morale.flee or ship.morale.surrender for ship in foes):
        yield _ladder(Lever.MORALE, "", ["none"])
    yield from (_hulls(ship, up=True) for ship in _menace(foes, tally))
    yield _ranges(battle, foes, "", farther=False)
    yield _more_like(battle, [s for s in flying[-1:] if s.design != flying[0].design])


def _weaker(battle: Battle, tally: Tally) -> Iterator[Ladder]:
    foes = _the_gms(battle)
    yield _fewer(battle, foes)
    yield from _waves(battle, later=True)
    if foes:
        nerve = max(ship.morale.surrender for ship in foes)
        yield _ladder(Lever.MORALE, "", (f"surrender {n}" for n in (25, 50, 75) if n > nerve))
    yield _more_like(battle, sorted(players_ships(battle), key=lambda ship: ship.max_hull)[:1])
    yield from (_hulls(ship, up=False) for ship in _menace(foes, tally))
    if any(ship.tactic is not Tactic.CAUTIOUS for ship in foes):
        yield _ladder(Lever.TACTIC, "", [Tactic.CAUTIOUS])
    yield _ranges(battle, foes, "", farther=True)


def _the_gms(battle: Battle) -> list[Ship]:
    """Smallest first, since those make the finest steps; among equals, the last to enter."""
    foes = (ship for ship in enemies(battle) if not ship.people)
    return sorted(foes, key=lambda ship: (ship.max_hull, -ship.id))


def _menace(foes: list[Ship], tally: Tally) -> list[Ship]:
    harm = tally.harm
    return sorted(foes, key=lambda ship: -harm[ship.callsign])[:1]


def _fewer(battle: Battle, foes: list[Ship]) -> Ladder:
    """It leaves an enemy to fight, and whatever the story turns on."""
    needed = {key for goal in battle.objectives for key in (*goal.ships, *goal.who)}
    needed |= {trigger.watched for trigger in battle.triggers}
    needed |= {action.near for action in battle.specials}
    needed |= {ship.carrier for ship in foes} | {s.callsign for s in foes if s.pilot_name}
    last = max(reversed(foes), key=lambda ship: (not ship.hidden, ship.max_hull), default=None)
    spare = [ship.callsign for ship in foes if ship.callsign not in needed and ship is not last]
    counts = range(1, min(len(spare), _MOST_SHIPS_CHANGED) + 1)
    return [Change(Lever.REMOVE, " ".join(sorted(spare[:count]))) for count in counts]


def _more_like(battle: Battle, models: list[Ship]) -> Ladder:
    counts = range(1, min(_MOST_SHIPS_CHANGED, MAX_SHIPS - len(battle.ships)) + 1)
    return [change for s in models if s.fights for change in _ladder(Lever.ADD, s, counts)]


def _hulls(ship: Ship, *, up: bool) -> Ladder:
    hulls = _scaled(ship.max_hull, up=up, least=5, most=4 * ship.max_hull) if ship.active else []
    rounded = (5 * round(hull / 5) for hull in hulls)
    return _ladder(Lever.HULL, ship, (hull for hull in rounded if hull != ship.max_hull))


def _ranges(battle: Battle, ships: list[Ship], subject: str, *, farther: bool) -> Ladder:
    """Nothing is moved once the fight has begun."""
    rules = RULE_SETS[battle.rules]
    now = [battle.range(own, s) for own in facing(battle) for s in ships if not s.carrier]
    if battle.round or not now:
        return []
    beyond = [typed for typed in rules.ranges if rules.read_range(typed) > max(now)]
    within = [typed for typed in reversed(rules.ranges) if rules.read_range(typed) < min(now)]
    return _ladder(Lever.RANGE, subject, beyond if farther else within)


def _waves(battle: Battle, *, later: bool) -> Iterator[Ladder]:
    """When enemies arrive, or how often they launch."""
    foes = {ship.callsign for ship in enemies(battle)}
    for wave in battle.triggers:
        brings = wave.then in (*SHOWING, Consequence.LAUNCH) and foes & {*wave.ships}
        if brings and wave.cue in (Cue.ROUND, Cue.EVERY) and not wave.spent:
            least = battle.round + 1 if wave.cue is Cue.ROUND else 1
            rounds = _scaled(wave.amount, up=later, least=least)
            yield _ladder(Lever.WHEN, wave.id, (wave.but(amount=n).when for n in rounds))
