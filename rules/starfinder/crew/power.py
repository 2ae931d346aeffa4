"""The engineer's actions that divert the core's spare power."""

from collections.abc import Hashable
from dataclasses import replace
from enum import StrEnum

from rules.engine.actions.action import Param
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Roll
from rules.engine.errors import Illegal
from rules.engine.state.effects import Effect
from rules.engine.state.events import Fact
from rules.engine.state.names import labels_of
from rules.engine.words import in_words
from rules.starfinder.battle import StarfinderMove, StarfinderParam, StarfinderPlay
from rules.starfinder.crew import natural_twenty, prospects, shields, skills
from rules.starfinder.crew.duties import Duty, Mastery, harder, tier_dc
from rules.starfinder.design import Role, Skill
from rules.starfinder.effects import DIVERT_CHECK, DIVERTING, SCIENCE, SPEED, EffectKind
from rules.starfinder.params import ARC_LABELS, for_a_character

_DIVERT = Duty(Role.ENGINEER, once=True, subjects=(DIVERT_CHECK,))
_OVERPOWER = Duty(Role.ENGINEER, push=True, once=True, mastery=Mastery(skills.ENGINEERING_RANKS, 6))


class Outlet(StrEnum):
    SHIELDS = "shields"
    WEAPONS = "weapons"
    ENGINES = "engines"
    SCIENCE = "science"


_SEAT_AT = {
    Outlet.WEAPONS: Role.GUNNER,
    Outlet.ENGINES: Role.PILOT,
    Outlet.SCIENCE: Role.SCIENCE_OFFICER,
}
_BOOSTS = {
    Outlet.WEAPONS: (
        Effect(kind=EffectKind.SUPERCHARGED, label="powered weapons"),
        "damage dice that show 1 count as 2",
    ),
    Outlet.ENGINES: (
        Effect(kind=EffectKind.POWERED, label="powered engines", value=2, applies_to=(SPEED,)),
        "+2 speed",
    ),
    Outlet.SCIENCE: (
        Effect(kind=EffectKind.POWERED, label="powered science", value=2, applies_to=(SCIENCE,)),
        "+2 to science actions",
    ),
}


def _power(play: StarfinderPlay, move: StarfinderMove, roll: Roll, outlets: list[Outlet]) -> None:
    first = next((outlet for outlet in outlets if not _wasted(move, outlet)), outlets[0])
    rewarded = natural_twenty.reward(play, move, roll, f"Divert to {first}")
    for outlet in outlets:
        if outlet is Outlet.SHIELDS:
            charge = shields.overcharged if rewarded and outlet is first else shields.recharged
            shields.install(play, move.ship, charge(move.ship, move["arc"]))
        else:
            effect, gain = _BOOSTS[outlet]
            play.afflict(move.ship, effect)
            play.tell(Fact.CONDITION, "This round: {gain}.", routine=True, gain=gain)


def _gains(move: StarfinderMove, outlets: list[Outlet]) -> str:
    points = shields.recharged(move.ship, move["arc"]).total - move.ship.screens.total
    gains = (_BOOSTS[o][1] if o in _BOOSTS else f"+{points} to the shields" for o in outlets)
    return ", ".join(gains).capitalize()


def _power_check(move: StarfinderMove, duty: Duty, base: int, outlets: list[Outlet]) -> Check:
    ship = move.ship
    after = shields.recharged(ship, move["arc"]) if Outlet.SHIELDS in outlets else ship.screens
    check = duty.check(move, Skill.ENGINEERING, tier_dc(base, ship))
    return harder(check, *shields.resistance(ship, DIVERTING, after))


def _diverted(move: StarfinderMove) -> list[Outlet]:
    """With the panels open there is a second: the one named, or the first that is of use."""
    first = Outlet(move["system"])
    if not move.ship.under(EffectKind.PANELS_OPEN):
        return [first]
    if move["second"]:
        return [first, Outlet(move["second"])]
    return [first, *[o for o in Outlet if o is not first and not _wasted(move, o)][:1]]


def _room_for_a_second(move: StarfinderMove) -> Illegal | None:
    if move["second"] and not move.ship.under(EffectKind.PANELS_OPEN):
        return Illegal(
            "A second system needs the chief mate's /mate maintenance-panel-access first."
        )
    if move["second"] == move["system"]:
        return Illegal("No system can have the power twice.", "Name another as the second.")
    return None


def undiverted(move: StarfinderMove) -> Illegal | None:
    if any(made.action in ("crew divert", "crew overpower") for made in move.ship.moves_made):
        return Illegal(
            f"{move.ship}'s spare power is spoken for this turn.", "Choose another action."
        )
    return None


def _wasted(move: StarfinderMove, outlet: Outlet) -> str | None:
    if outlet is not Outlet.SHIELDS:
        return prospects.past_help(move, _SEAT_AT[outlet])
    if not shields.rechargeable(move.ship):
        return f"{move.ship}'s shields can take no more power"
    return None


def _of_use(move: StarfinderMove) -> Illegal | None:
    reason = _wasted(move, Outlet(move["system"]))
    return Illegal(f"{reason}.", "Divert the power elsewhere.") if reason else None


def _ever_of_use(move: StarfinderMove) -> Illegal | None:
    """Before a plan is carried out, full shields may be hit and a target may come in range."""
    design, outlet = move.ship.design, Outlet(move["system"])
    if outlet is Outlet.SHIELDS:
        fitted = bool(move.ship.full_screens.total)
    elif outlet is Outlet.WEAPONS:
        fitted = bool(design.weapons)
    else:
        fitted = bool(move.ship.seated(_SEAT_AT[outlet]))
    return None if fitted else _of_use(move)


def _overpowered(move: StarfinderMove) -> list[Outlet]:
    return [o for o in Outlet if o != move["without"] or move.ship.under(EffectKind.PANELS_OPEN)]


def _outdoes_diverting(move: StarfinderMove) -> Illegal | None:
    useful = [outlet for outlet in _overpowered(move) if not _wasted(move, outlet)]
    if len(useful) > 1:
        return None
    if useful:
        return Illegal(
            f"Only the {useful[0]} can still use the power.", "/crew divert costs no Resolve Point."
        )
    return Illegal(
        "None of those three can still use the power this turn.", "Choose another action."
    )


def _may_recharge_there(move: StarfinderMove) -> bool:
    return not move["arc"] or move["system"] == Outlet.SHIELDS


def _worth_listing(move: StarfinderMove) -> bool:
    """The second system is of use too, unless none could be."""
    second = move["second"] and Outlet(move["second"])
    others = (outlet for outlet in Outlet if outlet != move["system"])
    return not (second and _wasted(move, second)) or all(_wasted(move, o) for o in others)


def _what_is_powered(move: StarfinderMove) -> Hashable:
    outlets = frozenset(_diverted(move))
    return outlets, Outlet.SHIELDS in outlets and shields.recharged(move.ship, move["arc"]).points


def _divert(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    if roll.success:
        _power(play, move, roll, _diverted(move))
    play.headline(
        "{who} {verb} power to {system}",
        verb="diverts" if roll.success else "fails to divert",
        system=in_words(_diverted(move)),
    )


def _overpower(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    if not roll.success:
        play.headline("{who} fails to overpower the core")
        return
    _power(play, move, roll, _overpowered(move))
    play.headline("{who} overpowers {systems}", systems=in_words(_overpowered(move)))


_ARC: StarfinderParam = Param("arc", "The shield to recharge", choices=ARC_LABELS, default="")
_WITHOUT: StarfinderParam = Param(
    "without",
    "The one left out; science if you don't say",
    choices={outlet.value: f"all but {outlet}" for outlet in Outlet},
    default=Outlet.SCIENCE.value,
    listed=True,
)
_QUADRANT: StarfinderParam = replace(_ARC, listed=True, promising=_may_recharge_there)
_SECOND: StarfinderParam = Param(
    "second",
    "Another, with the panels open",
    labels_of(Outlet),
    default="",
    listed=True,
    promising=lambda move: bool(move["second"]) == bool(move.ship.under(EffectKind.PANELS_OPEN)),
)

DIVERT = _DIVERT.checked_action(
    "crew divert",
    "Divert",
    "Engineer: boost shields, weapons, engines or science",
    _divert,
    check=lambda move: _power_check(move, _DIVERT, 10, _diverted(move)),
    params=(Param("system", "Where the power goes", choices=labels_of(Outlet)), _QUADRANT, _SECOND),
    amounts_to=_what_is_powered,
    offered=_worth_listing,
    effect=lambda move: _gains(move, _diverted(move)),
    needs=(undiverted,),
    lasting_limits=(_ever_of_use,),
    limits=(_of_use, _room_for_a_second),
)

OVERPOWER = _OVERPOWER.checked_action(
    "crew overpower",
    "Overpower",
    "Engineer: divert to three systems at once (6 ranks, 1 RP)",
    _overpower,
    check=lambda move: _power_check(move, _OVERPOWER, 15, _overpowered(move)),
    params=(_WITHOUT, _ARC),
    effect=lambda move: _gains(move, _overpowered(move)),
    needs=(undiverted,),
    limits=(_outdoes_diverting,),
    offered=for_a_character(_WITHOUT),
)
