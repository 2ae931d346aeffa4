"""The gunner's actions: which weapons each one fires, and at what."""

from collections.abc import Hashable, Iterable, Mapping
from enum import StrEnum

from rules.engine.actions.action import Action, Param, Provenance, Section
from rules.engine.actions.checks import Odds
from rules.engine.errors import Illegal
from rules.starfinder.battle import (
    StarfinderAction,
    StarfinderMove,
    StarfinderParam,
    StarfinderPlay,
)
from rules.starfinder.crew import budget, prospects, skills
from rules.starfinder.crew.computer import COMPUTER, node_free
from rules.starfinder.crew.duties import Duty, Mastery
from rules.starfinder.design import Arc, Role
from rules.starfinder.params import TARGET, contacts, gun_of, has_contact
from rules.starfinder.piloting import chase
from rules.starfinder.weapons import aiming, salvo
from rules.starfinder.weapons.mounts import Gun
from rules.starfinder.weapons.salvo import Sighting, Style


class Mode(StrEnum):
    SHOOT = "shoot"
    FIRE_AT_WILL = "fire-at-will"
    BROADSIDE = "broadside"
    PRECISE = "precise-targeting"


STYLES: Mapping[str, Style] = {
    Mode.SHOOT: Style("Shoot", aiming.GUNNER),
    Mode.FIRE_AT_WILL: Style("Fire at Will", Duty(Role.GUNNER, push=True), -4),
    Mode.BROADSIDE: Style(
        "Broadside", Duty(Role.GUNNER, push=True, mastery=Mastery(skills.LEVEL, 6)), -2
    ),
    Mode.PRECISE: Style(
        "Precise Targeting", Duty(Role.GUNNER, mastery=Mastery(skills.LEVEL, 12)), precise=True
    ),
}
_BOUGHT: Mapping[str, str] = {
    Mode.BROADSIDE: "The whole arc fires, at −2",
    Mode.PRECISE: "A critical, if its shield is down",
}
"""What a Resolve Point buys."""
SNAP_SHOT = Style("Snap Shot", Duty(Role.GUNNER, minor="snap-shot"), -2)


def _style(move: StarfinderMove) -> Style:
    """With no gunner aboard, anyone else's /fire is a Snap Shot."""
    mode = move.args.get("mode")
    return STYLES[mode] if mode and move.member.seat == Role.GUNNER else SNAP_SHOT


def _aims(move: StarfinderMove) -> list[Sighting]:
    first = Sighting(gun_of(move), move.target)
    mode = move.args.get("mode")
    if mode == Mode.BROADSIDE:
        return [Sighting(gun, move.target) for gun in _battery(move)]
    if mode == Mode.FIRE_AT_WILL and (second := _second(move)):
        return [first, second]
    return [first]


def _arc(move: StarfinderMove) -> Arc:
    return aiming.line_of_fire(move.battle, move.ship, gun_of(move), move.target).arc


def _battery(move: StarfinderMove) -> list[Gun]:
    arc = _arc(move)
    guns = aiming.usable(move.battle, move.ship, move.target, _style(move).duty)
    battery = [gun for gun in guns if arc in gun.arcs]
    return salvo.within_limit(move, battery)


def _second(move: StarfinderMove) -> Sighting | None:
    """Unless it is named, the best of the other weapons that can fire."""
    target = move.other("second_target") if move["second_target"] else move.target
    if move["second"]:
        return Sighting(move.ship.guns[move["second"]], target)
    usable = aiming.usable(move.battle, move.ship, target, _style(move).duty)
    others = (gun for gun in move.ship.best_guns.values() if gun.key != move["weapon"])
    return next((Sighting(gun, target) for gun in others if gun in usable), None)


def _unusable(move: StarfinderMove, aim: Sighting) -> Illegal | None:
    return aiming.unusable(move.battle, move.ship, aim.gun, aim.target, _style(move).duty)


def _armed(move: StarfinderMove) -> Illegal | None:
    if move.ship.design.weapons:
        return None
    return Illegal(f"{move.ship} has no weapons.", "Use /helm flee.")


def _at_the_guns(move: StarfinderMove) -> Illegal | None:
    if move.member.seat == Role.GUNNER or not move.ship.seated(Role.GUNNER):
        return None
    return Illegal(
        f"Fire is for {move.ship}'s gunner.", "Change seats with /ship board, or /crew snap-shot."
    )


def _unspent(move: StarfinderMove) -> Illegal | None:
    return (aiming.GUNNER if move.member.seat == Role.GUNNER else SNAP_SHOT.duty).spent(move)


def _mode_allowed(move: StarfinderMove) -> Illegal | None:
    mode = move["mode"]
    if mode != Mode.SHOOT and move.member.seat != Role.GUNNER:
        return Illegal(f"{STYLES[mode].label} is for a gunner.", "Take that seat with /ship board.")
    if mode != Mode.FIRE_AT_WILL and (move["second"] or move["second_target"]):
        return Illegal(
            "Only Fire at Will takes a second weapon.", "Add mode:fire-at-will, or leave it out."
        )
    return _style(move).duty.untrained(move) or _same_mode_again(move)


def _same_mode_again(move: StarfinderMove) -> Illegal | None:
    """The captain's Orders give two different actions, and each mode of fire is one."""
    if not (earlier := budget.actions_of(move.ship, move.member)):
        return None
    alike = (made for made in earlier if made.args.get("mode", Mode.SHOOT) == move["mode"])
    return budget.why_not_again(move.ship, alike, FIRE.command)


def _fit_for_target(move: StarfinderMove) -> Illegal | None:
    gun = gun_of(move)
    return (
        aiming.not_for_firing(gun)
        or aiming.untrackable(gun, move.target)
        or aiming.spent(move.battle, move.ship, gun)
    )


def _on_target(move: StarfinderMove) -> Illegal | None:
    return aiming.off_target(move.battle, move.ship, gun_of(move), move.target)


def _bears(move: StarfinderMove) -> bool:
    return aiming.can_hit(move.battle, move.ship, gun_of(move), move.target)


def _ready(move: StarfinderMove) -> Illegal | None:
    return aiming.unready(move.battle, move.ship, gun_of(move), _style(move).duty)


def _enough_weapons(move: StarfinderMove) -> Illegal | None:
    if move["mode"] == Mode.BROADSIDE and _arc(move) not in gun_of(move).arcs:
        return Illegal(
            f"A Broadside fires only the weapons mounted toward {move.target}.", "Name one of them."
        )
    if move["mode"] != Mode.FIRE_AT_WILL:
        return None
    second = _second(move)
    if not second or second.gun.key == move["weapon"]:
        return Illegal(
            "Fire at Will needs two different weapons that can fire.", "Shoot with one instead."
        )
    return _unusable(move, second) if move["second"] else None


def _leaves_gunners_a_shot(move: StarfinderMove) -> Illegal | None:
    """Every player at the guns has a claim to one weapon, and no more until the rest have fired."""
    battle, ship, gunner = move.battle, move.ship, move.member
    if not gunner.person or (move["mode"] == Mode.SHOOT and not budget.actions_of(ship, gunner)):
        return None
    others = (m for m in budget.yet_to_act(ship, Role.GUNNER) if m.person != gunner.person)
    if not (waiting := sum(not budget.actions_of(ship, member) for member in others)):
        return None
    taken = {aim.gun.key for aim in _aims(move)}
    left = {gun.key for gun in prospects.guns_with_a_shot(battle, ship)}
    if len(left - taken) >= waiting or (len(taken) == 1 and not budget.actions_of(ship, gunner)):
        return None
    return Illegal(
        f"That would leave another of {ship}'s gunners with no shot.",
        "Fire fewer weapons, or wait until they are done.",
    )


def _what_it_amounts_to(move: StarfinderMove) -> Hashable:
    """Of two like weapons in one mount, either will do."""
    aims = sorted((gun.likeness, target.callsign) for gun, target in _aims(move))
    return move.args.get("mode"), *aims


def _only_by_snapping(move: StarfinderMove, guns: Iterable[Gun]) -> bool:
    """Aboard a ship with no gunner, Fire lists these shots."""
    ship = move.ship
    systems = (aiming.system_of(ship, gun) for gun in guns)
    return bool(ship.seated(Role.GUNNER)) and SNAP_SHOT.duty.stands_in(move, *systems)


def odds(move: StarfinderMove) -> Odds:
    return salvo.odds(move, salvo.plan(move, _style(move), _aims(move)))


def _caution(move: StarfinderMove) -> str | None:
    costs = [salvo.price(move.ship, gun) for gun, _ in _aims(move)]
    ending = "Ends the chase for the whole crew" if ends_a_chase(move) else None
    return "; ".join(filter(None, [ending, *costs, _style(move).duty.caution(move)])) or None


def ends_a_chase(move: StarfinderMove) -> bool:
    if not move.battle.chases:
        return False
    targets = (other for aim in _aims(move) for other in salvo.swept(move.battle, move.ship, *aim))
    return bool(chase.ended_by_firing(move.battle, move.ship, targets))


def _fire(play: StarfinderPlay, move: StarfinderMove) -> None:
    style = _style(move)
    style.duty.pay(play, move)
    salvo.loose(play, move, style, salvo.plan(move, style, _aims(move)))


def _weapons(move: StarfinderMove) -> dict[str, str]:
    return {key: gun.label for key, gun in move.ship.best_guns.items()}


def _leading_weapons(move: StarfinderMove) -> Mapping[str, str]:
    """Once a move is complete, its weapon's label names the others that fire at its target."""
    labels = _weapons(move)
    if "second" in move.args and not move.args.get("second_target") and (aims := _aims(move)):
        first, *others = (aim.gun.label for aim in aims)
        rest = others if len(others) < 2 else [f"{len(others)} more"]
        labels[move["weapon"]] = " + ".join((first, *rest))
        if _style(move) is SNAP_SHOT:
            labels[move["weapon"]] += f", {SNAP_SHOT.label}"
    return labels


def _second_weapons(move: StarfinderMove) -> Mapping[str, str]:
    """Once a move is complete, it is named apart only if it has a target of its own."""
    labels, apart = _weapons(move), move.args.get("second_target")
    if "second" not in move.args:
        return labels
    return {key: f"with {label}" if apart else "" for key, label in labels.items()}


_WEAPON: StarfinderParam = Param(
    "weapon", "Which weapon", options=_leading_weapons, promising=_bears
)

FIRE: StarfinderAction = Action(
    "fire",
    "Fire",
    "Fire a weapon at a ship in its arc and range",
    Provenance.CORE,
    _fire,
    menu=Section.SHOTS,
    seats=tuple(dict.fromkeys(role.value for role in (Role.GUNNER, Role.PILOT, *Role))),
    cost=lambda move: _style(move).duty.cost,
    params=(
        TARGET,
        _WEAPON,
        Param(
            "mode",
            "one weapon, two, a broadside or a precise shot",
            choices={str(mode): style.label for mode, style in STYLES.items()},
            default=Mode.SHOOT.value,
            listed=True,
        ),
        Param("second", "Fire at Will's other weapon", options=_second_weapons, default=""),
        Param("second_target", "That weapon's own target", options=contacts, default=""),
        COMPUTER,
    ),
    needs=(_at_the_guns, _unspent, _armed, has_contact),
    lasting_limits=(_mode_allowed, _fit_for_target),
    limits=(_on_target, _ready, _enough_weapons, _leaves_gunners_a_shot, node_free),
    amounts_to=_what_it_amounts_to,
    offered=lambda move: move["mode"] != Mode.BROADSIDE or len(_aims(move)) > 1,
    odds=odds,
    effect=lambda move: _BOUGHT.get(move["mode"], ""),
    caution=_caution,
    reveals=True,
)

SNAP: StarfinderAction = Action(
    "crew snap-shot",
    SNAP_SHOT.label,
    "Minor action: fire one weapon at −2 when no gunner acts",
    Provenance.CORE,
    _fire,
    menu=Section.SHOTS,
    cost=SNAP_SHOT.duty.cost,
    params=(TARGET, _WEAPON, COMPUTER),
    needs=(SNAP_SHOT.duty.spent, _armed, has_contact),
    lasting_limits=(_fit_for_target,),
    limits=(_on_target, _ready, node_free),
    amounts_to=_what_it_amounts_to,
    offered_to=lambda move: _only_by_snapping(move, move.ship.guns.values()),
    offered=lambda move: _only_by_snapping(move, [gun_of(move)]),
    odds=odds,
    caution=_caution,
    reveals=True,
)

ACTIONS = (FIRE, SNAP)
