"""Finding out about an opponent, by sensors or by eye."""

from collections.abc import Iterable

from rules.engine.actions.action import Provenance
from rules.engine.actions.checks import Check
from rules.engine.actions.cueing import cue
from rules.engine.actions.recorder import Exact
from rules.engine.dice.rolls import Roll
from rules.engine.errors import Illegal
from rules.engine.state.events import Fact
from rules.engine.state.pieces import Cue
from rules.starfinder.battle import StarfinderMove, StarfinderPlay
from rules.starfinder.crew import natural_twenty, skills
from rules.starfinder.crew.duties import Duty, tier_dc
from rules.starfinder.crew.science import has_sensors, on_sensors, sensor_check
from rules.starfinder.design import Role, Skill, Weapon
from rules.starfinder.effects import SCAN_CHECK, SENSING, EffectKind
from rules.starfinder.params import TARGET, has_contact
from rules.starfinder.scanned import DEFENSES, weapons_as_scanned
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import System
from rules.starfinder.weapons.damage import by_percentile

_SCAN = Duty(Role.SCIENCE_OFFICER, subjects=(SENSING, SCAN_CHECK))
_RESCAN = Duty(Role.SCIENCE_OFFICER, minor="quick-rescan")
_LOOK = Duty(Role.SCIENCE_OFFICER, minor="visual-identification")

Finding = tuple[str, str]
"""Its topic, which everyone is told, and the facts, which only the finder's side is."""
_UNARMED: Finding = "weapon", "none"


def _handling(ship: StarfinderShip) -> str:
    return f"speed {ship.design.speed}, {ship.design.maneuverability} maneuverability"


def _health(ship: StarfinderShip) -> str:
    screens = f"{'deflectors' if ship.design.deflector.value else 'shields'} {ship.screens}"
    armor = f", ablative armor {ship.ablative_armor}" if ship.design.ablative_armor.total else ""
    return f"hull {ship.hull} of {ship.max_hull}, {screens}{armor}"


def _weapon(weapon: Weapon) -> Finding:
    return "weapon", f"{weapon.name} ({weapon})"


def _by_sensors(ship: StarfinderShip) -> list[Finding]:
    design = ship.design
    figures = (
        (design.dt, f"DT {design.dt}"),
        (design.ct, f"CT {design.ct}"),
        (design.fortified_hull, f"fortified hull {design.fortified_hull}"),
        (design.fortification, f"bulkheads {design.fortification}%"),
        (design.countermeasures, f"countermeasures {design.countermeasures:+}"),
        (design.sensor_range, f"sensor range {design.sensor_range}"),
        (design.computer_bonus, f"computer {design.computer_bonus:+}"),
    )
    rest = ", ".join(words for figure, words in figures if figure)
    crew = f", crew of {design.complement}" if design.complement else ""
    return [
        ("class", f"{design.summary()}{crew}, {_handling(ship)}"),
        ("defenses", f"AC {ship.ac}, TL {ship.tl}, {_health(ship)}, {design.pcu} PCU"),
        *map(_weapon, weapons_as_scanned(design)),
        ("load", ", ".join(design.bays) or "no bays"),
        ("other systems", rest),
    ]


def dossier(ship: StarfinderShip) -> list[str]:
    """Of a ship in a view, which holds stand-ins for whatever is beyond what has been learned."""
    found = _by_sensors(ship)[: ship.items_known]
    return [f"{topic.capitalize()}: {facts}" for topic, facts in found]


def _report(play: StarfinderPlay, move: StarfinderMove, findings: Iterable[Finding]) -> None:
    for topic, facts in findings:
        exact = Exact(move.target, "{target}'s {topic}: {facts}.", move.ship.side)
        play.tell(Fact.FINDING, "{target}'s {topic}: found.", exact=exact, topic=topic, facts=facts)


def _learned(move: StarfinderMove) -> int:
    return move.target.learned.get(move.ship.side, 0)


def more_to_learn(move: StarfinderMove) -> Illegal | None:
    if _learned(move) < move.target.KNOWN_IN_FULL:
        return None
    return Illegal(f"Your side knows all about {move.target}.", "See it with /scope.")


def _aligned(move: StarfinderMove) -> Illegal | None:
    if move.ship.under(EffectKind.MISALIGNED):
        return Illegal(
            f"{move.ship}'s sensors are out of alignment this turn.", "Choose another action."
        )
    return None


def _scan(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    study(play, move, roll, len(move.ship.under(EffectKind.REALIGNED)))


def study(play: StarfinderPlay, move: StarfinderMove, roll: Roll, extra: int = 0) -> None:
    """A Scan, by whatever skill. A success finds `extra` items more."""
    target = move.target
    if not roll.success:
        play.headline("{who} learns nothing from a scan of {target}")
        return
    items, before = _by_sensors(target), _learned(move)
    after = before + 1 + extra + roll.margin // 5
    learned = after if after < len(items) else target.KNOWN_IN_FULL
    play.change(target, learned={**target.learned, move.ship.side: learned})
    cue(play, Cue.SCANNED, target)
    _report(play, move, items[before:after])
    play.headline("{who} scans {target}")
    natural_twenty.reward(play, move, roll, "Scan", against=target.callsign)


def _scanned_before(move: StarfinderMove) -> Illegal | None:
    if _learned(move):
        return None
    return Illegal(f"Your side has not scanned {move.target}.", "Use /crew scan.")


def _rescan(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    if roll.success:
        _report(play, move, [_by_sensors(move.target)[min(_learned(move), DEFENSES) - 1]])
    play.headline("{who} {verb} {target}", verb="rescans" if roll.success else "fails to rescan")


def _worth_a_look(move: StarfinderMove) -> bool:
    return move.target.veiled and (_LOOK.stands_in(move, System.SENSORS) or bool(on_sensors(move)))


def _look_check(move: StarfinderMove) -> Check:
    skill = skills.best_skill(move, Skill.COMPUTERS, Skill.ENGINEERING, skills.PERCEPTION)
    return _LOOK.check(move, skill, tier_dc(10, move.target), against=move.target)


def _by_eye(play: StarfinderPlay, ship: StarfinderShip, glimpsed: int) -> Finding:
    design = ship.design
    if not glimpsed:
        return "build", f"{design.size}, {_handling(ship)}"
    if glimpsed == 1:
        return "strength", f"{design.hp} HP, {design.shields.total} shield points, {design.pcu} PCU"
    return by_percentile(play, "Weapon", ship, [*map(_weapon, design.weapons)] or [_UNARMED])


def _look(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    target, side = move.target, move.ship.side
    if not roll.success:
        play.headline("{who} can make out nothing new about {target}")
        return
    glimpsed = target.glimpsed.get(side, 0)
    play.change(target, glimpsed={**target.glimpsed, side: glimpsed + 1})
    _report(play, move, [_by_eye(play, target, glimpsed)])
    play.headline("{who} takes a look at {target}")


SCAN = _SCAN.checked_action(
    "crew scan",
    "Scan",
    "Science: learn an opponent's class, defenses and weapons",
    _scan,
    check=lambda move: sensor_check(move, _SCAN),
    params=(TARGET,),
    needs=(has_contact, has_sensors, _aligned),
    lasting_limits=(more_to_learn,),
    limits=(on_sensors,),
)

MINOR = (
    _RESCAN.checked_action(
        "crew quick-rescan",
        "Quick Rescan",
        "Minor action: bring a scan up to date",
        _rescan,
        check=lambda move: sensor_check(move, _RESCAN),
        provenance=Provenance.READING,
        params=(TARGET,),
        needs=(has_contact, has_sensors),
        limits=(on_sensors, _scanned_before),
        offered_to=lambda move: _RESCAN.stands_in(move, System.SENSORS),
    ),
    _LOOK.checked_action(
        "crew visual-identification",
        "Visual Identification",
        "Minor action: make out something of an opponent by eye",
        _look,
        check=_look_check,
        provenance=Provenance.READING,
        params=(TARGET,),
        needs=(has_contact,),
        offered=_worth_a_look,
    ),
)
