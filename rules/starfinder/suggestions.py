"""Which legal moves matter this turn. A cockpit opens with these."""

from collections.abc import Callable, Mapping

from rules.engine.state.positions import FRONT, REAR
from rules.starfinder.battle import StarfinderAction, StarfinderMove
from rules.starfinder.crew import shields
from rules.starfinder.design import Role
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition, System
from rules.starfinder.weapons import aiming
from rules.starfinder.weapons.firing import Mode

_TARGETS_FOR_A_GUNNER = 3


def is_suggested(move: StarfinderMove, action: StarfinderAction) -> bool:
    """A player's own seat is suggested more than each of the NPCs' seats that they also play."""
    matters = _MATTERS.get(action.command)
    if not matters:
        return True
    gunning = move.member.person and action.command == "fire"
    nearest = move.battle.contacts(move.ship)[: _TARGETS_FOR_A_GUNNER if gunning else 1]
    aimed = (other.callsign for other in nearest)
    return ("target" not in move.args or move["target"] in aimed) and bool(matters(move))


def _foe(move: StarfinderMove) -> StarfinderShip:
    return move.battle.contacts(move.ship)[0]


def _showing(move: StarfinderMove) -> int:
    contacts = move.battle.contacts(move.ship)
    return move.battle.arc(move.ship, contacts[0]) if contacts else FRONT


def _far(move: StarfinderMove) -> bool:
    """The nearest opponent is beyond some weapon's first increment."""
    distances = (move.battle.range(move.ship, o) for o in move.battle.contacts(move.ship)[:1])
    return any(d > gun.increment for d in distances for gun in move.ship.guns.values())


def _own(move: StarfinderMove) -> bool:
    return bool(move.member.person)


def _never(move: StarfinderMove) -> bool:
    return False


def _in_chase(move: StarfinderMove) -> bool:
    return bool(move.battle.chases_of(move.ship))


def _speed(move: StarfinderMove) -> bool:
    faster = int(move["to"]) > move.ship.speed
    return faster if _far(move) or _in_chase(move) else int(move["to"]) == move.ship.half_speed


def _shot(move: StarfinderMove) -> bool:
    usable = aiming.usable(move.battle, move.ship, move.target)
    best = [key for key, gun in move.ship.best_guns.items() if gun in usable]
    if move.target is not _foe(move):
        return move["mode"] == Mode.SHOOT and move["weapon"] in best[:1]
    if move["mode"] == Mode.SHOOT:
        return move["weapon"] in best[: 3 if _own(move) else 2]
    return move["weapon"] in best[:1] and (_own(move) or move["mode"] == Mode.FIRE_AT_WILL)


def _divert(move: StarfinderMove) -> bool:
    wanted = "shields" if shields.rechargeable(move.ship) else "weapons"
    return _own(move) or move["system"] == ("engines" if _in_chase(move) else wanted)


def _worst_damage(move: StarfinderMove) -> bool:
    ship = move.ship
    return move["system"] == max(ship.damaged, key=ship.state_of, default=None)


def _for_the_key_seat(move: StarfinderMove) -> bool:
    """The gunner if there is a shot, and otherwise the pilot."""
    battle, ship = move.battle, move.ship
    shot = any(aiming.usable(battle, ship, other) for other in battle.contacts(ship)[:1])
    seat = Role.GUNNER if shot and ship.seated(Role.GUNNER) and not _in_chase(move) else Role.PILOT
    return move["officer"] == seat


def _balance(move: StarfinderMove) -> bool:
    ship, contacts = move.ship, move.battle.contacts(move.ship)
    facing = move.battle.quadrant(ship, contacts[0]) if contacts else None
    return bool(
        facing and 5 * ship.screens.at(facing) < ship.screens.total and move["to"] == facing
    )


def _best_weapon(move: StarfinderMove) -> bool:
    return move["weapon"] == next(iter(move.ship.best_guns))


_MATTERS: Mapping[str, Callable[[StarfinderMove], object]] = {
    "helm speed": _speed,
    "helm close": lambda move: move.battle.range(move.ship, move.target) > 1,
    "helm back-off": lambda move: _own(move) or _in_chase(move),
    "helm flip-and-burn": lambda move: _showing(move) == REAR,
    "helm full-power": lambda move: _own(move) and _far(move),
    "helm flyby": lambda move: move["quadrant"] == "aft",
    "helm flee": lambda move: 2 * move.ship.hull < move.ship.max_hull,
    "helm glide": lambda move: move.ship.state_of(System.ENGINES) is Condition.WRECKED,
    "helm hold": _in_chase,
    "fire": _shot,
    "crew snap-shot": _best_weapon,
    "crew divert": _divert,
    "crew hold-it-together": lambda move: _own(move) and _worst_damage(move),
    "crew patch": lambda move: _worst_damage(move) and move["rush"] == "no",
    "crew quick-fix": lambda move: _own(move) and _worst_damage(move),
    "crew overpower": lambda move: _own(move) and move["without"] == "science",
    "crew encourage": _for_the_key_seat,
    "crew demand": lambda move: _own(move) and _for_the_key_seat(move),
    "crew taunt": lambda move: _own(move) and move["phase"] == "gunnery",
    "crew scan": lambda move: _own(move) or move.target.veiled,
    "crew target-system": lambda move: (
        move["system"] == "weapons" and (_own(move) or not move.target.veiled)
    ),
    "crew balance": _balance,
    "crew lock-on": _own,
    "magic scrying": lambda move: _own(move) and move.target.veiled,
    "magic eldritch-shot": lambda move: _own(move) and _far(move) and _best_weapon(move),
    "assist range-finding": lambda move: (
        _own(move) and move.member.seat == Role.CHIEF_MATE and _for_the_key_seat(move)
    ),
    "assist recall-beacon": _own,
    "magic precognition": _own,
    **dict.fromkeys(
        (
            *("mate hard-turn", "mate maintenance-panel-access", "mate manual-realignment"),
            *("mate targeting-aid", "mate maximize-speed"),
            *("magic mystic-haze", "magic psychic-currents"),
        ),
        _own,
    ),
    **dict.fromkeys(
        (
            *("helm fly", "helm barrel-roll", "helm turn-in-place", "helm gambit"),
            *("crew orders", "crew moving-speech", "crew improve-countermeasures"),
            *("crew quick-rescan", "crew visual-identification"),
            *("assist prioritize-calculation", "assist ready-weapon-system"),
            *("assist feign-disaster", "assist erratic-maneuvering"),
        ),
        _never,
    ),
}
"""An action that is not here is suggested whenever it is legal."""
