"""Damage, in order: shields, the Damage Threshold, armor, the hull, criticals, the ship's fate."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from rules.engine.actions.cueing import cue
from rules.engine.actions.recorder import Exact
from rules.engine.state.crew import Member
from rules.engine.state.effects import Effect, Until
from rules.engine.state.events import Fact
from rules.engine.state.pieces import Cue
from rules.engine.state.ship import Status
from rules.engine.words import counted
from rules.starfinder.battle import StarfinderPlay, system_state
from rules.starfinder.design import Arc
from rules.starfinder.effects import EffectKind
from rules.starfinder.ship import ARCS, StarfinderShip
from rules.starfinder.systems import WEAPONS_IN, Condition, Fault, System
from rules.starfinder.weapons.mounts import Gun
from rules.starfinder.weapons.traits import PLAIN, Traits

T = TypeVar("T")

CRITICAL_TABLE = {
    "life-support": 10,
    "sensors": 30,
    "weapons": 60,
    "engines": 80,
    "power-core": 100,
}
"""Each row, with the highest d100 that lands on it."""

MOST_CRITICALS = 12
"""From one blow. A printed Critical Threshold is a fifth of the hull, which allows no more."""


class Blow(NamedTuple):
    amount: int
    arc: Arc | None
    """The quadrant in its way. None goes straight to the hull, past every defense."""
    traits: Traits = PLAIN
    least: int = 0
    """The least that its dice can show."""
    natural: int = 0
    """The die that hit."""
    precise: bool = False
    aimed_at: str = ""
    """The row of the table that its first critical goes to."""
    headlined: bool = False
    """A headline will tell what it came to, so the steps are routine."""
    keen: bool = False
    """A 19 is critical, though no system is aimed at."""

    @property
    def critical(self) -> bool:
        """It counts if the hull is damaged."""
        return self.natural >= (19 if self.aimed_at or self.keen else 20)


class Harm(NamedTuple):
    """The points that a ship lost."""

    shields: int = 0
    armor: int = 0
    hull: int = 0

    @property
    def pierced(self) -> bool:
        """Ablative armor counts as hull for everything but the Critical Threshold."""
        return bool(self.armor or self.hull)


def deal(play: StarfinderPlay, ship: StarfinderShip, blow: Blow) -> Harm:
    ship = play.now(ship)
    cue(play, Cue.HIT, ship)
    exposed = blow.arc is not None and not ship.screens.at(blow.arc)
    harm = _past_defenses(play, ship, blow, blow.arc) if blow.arc else Harm(hull=blow.amount)
    if harm.hull:
        _damage_hull(play, ship, harm.hull, blow)
    if ship.is_object or not play.now(ship).present:
        return harm
    if blow.arc and harm.pierced:
        _wreck_pods(play, ship, blow.arc)
    lost = ship.max_hull - ship.hull
    criticals = (
        (blow.critical and harm.pierced)
        + _thresholds_passed(ship, lost + harm.hull)
        - _thresholds_passed(ship, lost)
    )
    rows = [blow.aimed_at, *[""] * MOST_CRITICALS][: min(criticals, MOST_CRITICALS)]
    rows += [""] * (blow.precise and exposed)
    take_criticals(play, ship, rows, harm.armor + harm.hull, routine=blow.headlined)
    return harm


def take_criticals(
    play: StarfinderPlay, ship: StarfinderShip, rows: Sequence[str], points: int, *, routine: bool
) -> None:
    """One for each row of the table, where an empty one is rolled. `points` reached the hull."""
    victims = []
    for row in rows:
        if not play.now(ship).present or bulkheads_hold(play, ship):
            continue
        if system := struck_system(play, ship, row):
            _worsen(play, ship, system, routine=routine)
        else:
            victims.append(by_percentile(play, "Crew member struck", ship, play.now(ship).crew))
    _hurt(play, ship, victims, points)


def _damage_hull(play: StarfinderPlay, ship: StarfinderShip, points: int, blow: Blow) -> None:
    hull = ship.hull - points
    after = play.change(ship, hull=hull, status=defeat(ship, hull) or ship.status)
    fell = after.status is not ship.status
    exact = "{ship}'s hull takes {points}: {was} → {now}." + (" It is {state}." if fell else "")
    play.tell(
        Fact.STATUS if fell else Fact.CONDITION,
        "{ship}'s hull is hit: it is {state}.",
        exact=Exact(ship, exact),
        ship=ship,
        says="status" if fell else "",
        routine=blow.headlined,
        state=after.health if after.active else after.status,
        points=points,
        was=ship.hull,
        now=hull,
    )


def deflected(ship: StarfinderShip, arc: Arc, traits: Traits) -> int:
    """The damage that a deflector ignores."""
    value = ship.deflectors.at(arc) * (2 if traits.glances else 1)
    return ceil(value / 2) if traits.burrows else value


def _past_defenses(play: StarfinderPlay, ship: StarfinderShip, blow: Blow, arc: Arc) -> Harm:
    traits = blow.traits
    rest = _past_shields(play, ship, blow, arc)
    if ignored := min(rest, deflected(ship, arc, traits)):
        rest -= ignored
        exact = "{ship}'s deflector turns aside {points}."
        _note(play, ship, blow, "{ship}'s deflector blunts it.", exact, points=ignored)
    if traits.spills:
        rest //= 2
    if traits.least_to_hull:
        rest = min(rest, blow.least)
    threshold = 0 if traits.ignores_threshold else ship.design.dt // (2 if traits.burrows else 1)
    if 0 < rest <= threshold:
        exact = "{ship}'s hull shrugs it off: {rest} against DT {dt}."
        _note(play, ship, blow, "{ship}'s hull shrugs it off.", exact, rest=rest, dt=threshold)
        rest = 0
    if armor := min(rest, ship.ablative_armor.at(arc)):
        reduce(play, ship, "ablative_armor", [arc], armor, routine=blow.headlined)
    if traits.wear and (rest or traits.always_wears):
        wear_deflectors(play, ship, [arc], traits.wear, blow.natural, routine=blow.headlined)
    return Harm(ship.shields.total - play.now(ship).shields.total, armor, rest - armor)


def _past_shields(play: StarfinderPlay, ship: StarfinderShip, blow: Blow, arc: Arc) -> int:
    absorbs = 2 if blow.traits.halved_by_shields else 1

    def past(quadrant: Arc, amount: int) -> int:
        reduce(play, ship, "shields", [quadrant], amount // absorbs, routine=blow.headlined)
        return max(0, amount - ship.shields.at(quadrant) * absorbs)

    under = blow.amount // 2 if blow.traits.burrows else 0
    rest = past(arc, blow.amount - under)
    if rest and blow.traits.spills:
        place = ARCS.index(arc)
        rest = past(ARCS[(place + 1) % 4], rest - rest // 2) + past(ARCS[place - 1], rest // 2)
    return under + rest


def _note(
    play: StarfinderPlay, ship: StarfinderShip, blow: Blow, vague: str, exact: str, **values: int
) -> None:
    facts = {"exact": Exact(ship, exact), "ship": ship, "routine": blow.headlined}
    play.tell(Fact.NOTE, vague, None, **facts, **values)


_LAYERS = {"shields": "shield", "deflectors": "deflector", "ablative_armor": "ablative armor"}


def reduce(
    play: StarfinderPlay,
    ship: StarfinderShip,
    layer: str,
    arcs: Iterable[Arc],
    points: int,
    *,
    routine: bool = False,
) -> None:
    """Take points off one of the ship's defenses that go by quadrant."""
    for arc in arcs:
        quadrants = getattr(play.now(ship), layer)
        if not (was := quadrants.at(arc)):
            continue
        now = max(0, was - points)
        play.change(ship, **{layer: quadrants.but(**{arc.value: now})})
        play.tell(
            Fact.CONDITION,
            "{ship}'s {arc} {layer} holds." if now else "{ship}'s {arc} {layer} is down.",
            exact=Exact(ship, "{ship}'s {arc} {layer}: {was} → {now}."),
            ship=ship,
            routine=routine,
            arc=arc,
            layer=_LAYERS[layer],
            was=was,
            now=now,
        )


def wear_deflectors(
    play: StarfinderPlay,
    ship: StarfinderShip,
    arcs: Iterable[Arc],
    points: int,
    natural: int,
    *,
    routine: bool,
) -> None:
    """A hit on a natural 20 takes 1 more."""
    reduce(play, ship, "deflectors", arcs, points + (natural == 20), routine=routine)


def _pods(ship: StarfinderShip, arc: Arc) -> list[Gun]:
    return [gun for gun in ship.guns.values() if gun.traits.fragile and arc in gun.arcs]


def _wreck_pods(play: StarfinderPlay, ship: StarfinderShip, arc: Arc) -> None:
    for gun in _pods(ship, arc):
        wreck = Effect(
            kind=EffectKind.DISARMED, label="wrecked pod", weapon=gun.key, until=Until.REMOVED
        )
        if wreck not in play.now(ship).effects:
            play.afflict(ship, wreck)
            play.tell(Fact.CONDITION, "{ship}'s {arc} pod is wrecked.", ship=ship, arc=arc)


def _explode_pods(play: StarfinderPlay, ship: StarfinderShip, arc: Arc) -> None:
    _wreck_pods(play, ship, arc)
    for gun in _pods(ship, arc):
        ship = play.now(ship)
        if ship.present and (shots := ship.shots_left(gun.key)):
            play.change(ship, shots_spent={**ship.shots_spent, gun.key: ship.full_loads[gun.key]})
            play.tell(Fact.CONDITION, "{ship}'s {arc} pod explodes.", ship=ship, arc=arc)
            deal(play, ship, Blow(shots * gun.least_damage, None))


def bulkheads_hold(play: StarfinderPlay, ship: StarfinderShip) -> bool:
    """Whether reinforced bulkheads negate a critical."""
    if not (chance := ship.design.fortification):
        return False
    audience = play.battle.privy_to(ship)
    if play.roll("{ship}'s bulkheads", "1d100", ship=ship, audience=audience).total > chance:
        return False
    play.tell(Fact.NOTE, "{ship}'s bulkheads stop a critical.", ship=ship)
    return True


def defeat(ship: StarfinderShip, hull: int) -> Status | None:
    """What becomes of a ship that is left with so little."""
    if hull < -ship.max_hull or (ship.is_object and hull <= 0):
        return Status.DESTROYED
    return Status.DISABLED if hull <= 0 else None


def _thresholds_passed(ship: StarfinderShip, lost: int) -> int:
    return max(0, (lost - 1) // ship.design.ct)


def _hurt(play: StarfinderPlay, ship: StarfinderShip, victims: list[Member], points: int) -> None:
    """Whoever several criticals of one hit have struck is named once."""
    struck = Counter(victim.key for victim in victims)
    for key, victim in {victim.key: victim for victim in victims}.items():
        times = f", {struck[key]} times" if struck[key] > 1 else ""
        save = times + " (Reflex DC 20 for half)."
        play.tell(
            Fact.CONDITION,
            "Critical: {who} loses Hit Points equal to the hull damage{save}",
            exact=Exact(ship, "Critical: {who} loses {points}{save}"),
            ship=ship,
            member=victim,
            points=counted(points, "Hit Point"),
            save=save,
        )


def _worsen(play: StarfinderPlay, ship: StarfinderShip, system: System, *, routine: bool) -> None:
    faults, was = play.now(ship).faults, play.now(ship).state_of(system)
    sturdy = [e for e in play.now(ship).under(EffectKind.REINFORCED) if e.system == system]
    play.lift(ship, sturdy)
    spared = bool(sturdy and system in faults and faults[system].patched)
    severity = Condition(_severity(play.now(ship), system) + (not spared))
    play.change(ship, faults={**faults, system: Fault(severity=severity)})
    play.tell(
        Fact.CONDITION,
        "Critical: {ship} has {state} {system}.",
        ship=ship,
        says=system_state(system),
        routine=routine and play.now(ship).state_of(system) > was,
        state=severity.word,
        system=system.words,
    )
    for arc in (arc for arc, weapons in WEAPONS_IN.items() if weapons is system):
        _explode_pods(play, ship, arc)


def struck_system(play: StarfinderPlay, ship: StarfinderShip, row: str = "") -> System | None:
    """Roll on the table, unless the row is chosen, and go down it past whatever is wrecked."""
    ship, rows = play.now(ship), list(CRITICAL_TABLE)
    if not row:
        face = play.roll("System struck on {ship}", "1d100", ship=ship).total
        row = next(row for row, highest in CRITICAL_TABLE.items() if face <= highest)
    for later in rows[rows.index(row) :]:
        if sound := [s for s in _systems_in(ship, later) if _severity(ship, s) < Condition.WRECKED]:
            return (
                by_percentile(play, "Arc struck", ship, sound) if later == "weapons" else sound[0]
            )
    return None


def _systems_in(ship: StarfinderShip, row: str) -> list[System]:
    if row != "weapons":
        return [System(row)]
    armed = {system for gun in ship.guns.values() for system in gun.systems}
    return [system for system in WEAPONS_IN.values() if system in armed]


def _severity(ship: StarfinderShip, system: System) -> Condition:
    return ship.faults[system].severity if system in ship.faults else Condition.NOMINAL


def by_percentile(play: StarfinderPlay, what: str, ship: StarfinderShip, options: Sequence[T]) -> T:
    """One of a ship's things. A die with a side for each would tell everyone how many it has."""
    face = play.roll("{what} on {ship}", "1d100", ship=ship, what=what).total
    return options[(face - 1) * len(options) // 100]
