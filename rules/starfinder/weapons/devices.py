"""The weapons that are worked and not simply fired: rams, mines, beacons and teleporters."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.engine.actions.action import Action, Param, Provenance, Section
from rules.engine.errors import Illegal
from rules.engine.state.effects import Effect, Until
from rules.engine.state.events import Fact
from rules.engine.state.names import titles, whole_number
from rules.engine.state.positions import FRONT
from rules.engine.words import counted
from rules.starfinder.battle import (
    Minefield,
    StarfinderAction,
    StarfinderBattle,
    StarfinderMove,
    StarfinderParam,
    StarfinderPlay,
)
from rules.starfinder.boarding.parties import spare_hands
from rules.starfinder.crew.computer import COMPUTER, node_free
from rules.starfinder.crew.duties import Duty
from rules.starfinder.design import Arc, Role
from rules.starfinder.effects import EffectKind
from rules.starfinder.params import TARGET, gun_of, has_contact
from rules.starfinder.piloting import movement
from rules.starfinder.piloting.helm import PILOT, not_held
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import System
from rules.starfinder.weapons import aiming, damage, free_shots, salvo
from rules.starfinder.weapons.missiles import Fate
from rules.starfinder.weapons.traits import Use

_RAM = salvo.Style(
    "Ram",
    aiming.GUNNER,
    headlines={
        **salvo.HEADLINES,
        Fate.HIT: "{ship} rams {target}{harm}",
        Fate.MISSED: "{ship} fails to ram {target}",
    },
)
_BREACH = Effect(kind=EffectKind.BREACH, label="chance to board", until=Until.TURN_ENDS)
_SIGNS = {"nearer": -1, "farther": 1}


def fitted(ship: StarfinderShip, use: Use) -> Mapping[str, str]:
    return {key: gun.label for key, gun in ship.best_guns.items() if gun.traits.use is use}


def _weapon(use: Use) -> StarfinderParam:
    return Param("weapon", "Which weapon", options=lambda move: fitted(move.ship, use))


def _has(use: Use, noun: str) -> Callable[[StarfinderMove], Illegal | None]:
    return lambda move: None if fitted(move.ship, use) else Illegal(f"{move.ship} has no {noun}.")


def _ready(move: StarfinderMove) -> Illegal | None:
    return aiming.unready(move.battle, move.ship, gun_of(move), aiming.GUNNER)


# Ramming


def _dead_ahead(move: StarfinderMove) -> Illegal | None:
    battle, ship, target = move.battle, move.ship, move.target
    if battle.arc(ship, target) != FRONT or battle.range(ship, target) > 1:
        return Illegal(
            f"To be rammed, {target} must be forward at 1 hex.", "Turn toward it and close."
        )
    return aiming.off_target(battle, ship, gun_of(move), target)


def _ramming(move: StarfinderMove) -> list[salvo.Volley]:
    return salvo.plan(move, _RAM, [salvo.Sighting(gun_of(move), move.target)])


def _ram(play: StarfinderPlay, move: StarfinderMove) -> None:
    shots = salvo.loose(play, move, _RAM, _ramming(move))
    recoil = gun_of(move).least_damage
    if recoil and all(shot.fate is Fate.MISSED for shot in shots):
        damage.deal(play, move.ship, damage.Blow(recoil, Arc.FORWARD))
    if play.now(move.target).hull < move.target.hull and spare_hands(play.battle, move.ship):
        play.renew(move.ship, _BREACH.but(against=move["target"]))
        play.tell(Fact.CONDITION, "This turn {ship} can send boarders into {target}.")


# Mines


def _lay(play: StarfinderPlay, move: StarfinderMove) -> None:
    ship, gun = move.ship, gun_of(move)
    salvo.expend(play, ship, gun)
    field = Minefield(
        layer=ship.callsign,
        weapon=gun.key,
        left=gun.traits.mines,
        gunnery=aiming.gunnery(move, gun),
        laid_in=move.battle.round,
    )
    others = [f for f in move.battle.mines if (f.layer, f.weapon) != (field.layer, field.weapon)]
    left = sum(f.left for f in move.battle.mines if f not in others)
    play.update(mines=(*others, field.but(left=left + field.left)))
    laid = counted(field.left, "beacon" if gun.traits.beacon else "mine")
    play.headline("{who} lays {laid}", kind=Fact.CREW_ACTION, says="mines", laid=laid)


# Teleporting


def _beacons(battle: StarfinderBattle, ship: StarfinderShip) -> list[tuple[Minefield, int]]:
    """Each field of them, with how far it teleports."""
    own = (field for field in battle.mines if field.layer == ship.callsign)
    return [(field, hexes) for field in own if (hexes := ship.guns[field.weapon].traits.beacon)]


def _has_beacon(move: StarfinderMove) -> Illegal | None:
    if _beacons(move.battle, move.ship):
        return None
    return Illegal(f"{move.ship} has no beacon out.", "A gunner lays them with /assist lay-mines.")


def _gripped(move: StarfinderMove) -> Mapping[str, str]:
    ships = (move.battle.ships[grip.against] for grip in move.ship.under(EffectKind.PHASING))
    return titles(ship for ship in ships if ship.present)


def _has_grip(move: StarfinderMove) -> Illegal | None:
    return None if _gripped(move) else Illegal("First hit a ship with a teleportation weapon.")


def _beacon_range(move: StarfinderMove) -> int:
    return _beacons(move.battle, move.ship)[0][1]


def _grip_range(move: StarfinderMove) -> int:
    return move.ship.against(move.target, EffectKind.PHASING)[0].value


def _jump(most: Callable[[StarfinderMove], int], move: StarfinderMove) -> int:
    hexes = whole_number(move["hexes"], "The hexes", 1, most(move)) if move["hexes"] else most(move)
    return _SIGNS[move["direction"]] * hexes


def _goes_anywhere(most: Callable[[StarfinderMove], int], move: StarfinderMove) -> Illegal | None:
    battle, ship, target = move.battle, move.ship, move.target
    if battle.range_after(ship, target, _jump(most, move)) != battle.range(ship, target):
        return None
    return Illegal(f"{target} can be no {move['direction']}.", "Choose the other direction.")


def _distances(play: StarfinderPlay, move: StarfinderMove) -> str:
    return (
        f"{move.battle.range(move.ship, move.target)} → {play.battle.range(move.ship, move.target)}"
    )


def _teleport(play: StarfinderPlay, move: StarfinderMove) -> None:
    movement.displace(play, move.target, {move.ship.callsign: _jump(_grip_range, move)})
    play.lift(move.ship, move.ship.against(move.target, EffectKind.PHASING))
    change = _distances(play, move)
    play.headline("{ship} teleports {target}: {change}", kind=Fact.CREW_ACTION, change=change)


def _recall(play: StarfinderPlay, move: StarfinderMove) -> None:
    movement.displace(play, move.ship, {move["target"]: _jump(_beacon_range, move)})
    free_shots.use_up(play, _beacons(move.battle, move.ship)[0][0])
    play.headline(
        "{ship} jumps to a beacon: {target} {change}", unaimed=True, change=_distances(play, move)
    )


_WHERE: tuple[StarfinderParam, ...] = (
    Param("direction", "Which way", choices={way: way for way in _SIGNS}),
    Param("hexes", "Less far than it can", default="", number=True),
)

ACTIONS: tuple[StarfinderAction, ...] = (
    Action(
        "helm ram",
        "Ram",
        "Attack with a ramming weapon at 1 hex, as well as acting",
        Provenance.HOUSE,
        _ram,
        menu=Section.SHOTS,
        seats=(Role.PILOT.value,),
        params=(TARGET, _weapon(Use.RAMMED), COMPUTER),
        needs=(
            _has(Use.RAMMED, "ramming weapon"),
            has_contact,
            not_held,
            lambda move: PILOT.hindrance(move.ship, System.ENGINES),
        ),
        limits=(_dead_ahead, _ready, node_free),
        exists=lambda _, ship: bool(fitted(ship, Use.RAMMED)),
        odds=lambda move: salvo.odds(move, _ramming(move)),
        reveals=True,
    ),
    Action(
        "assist lay-mines",
        "Lay Mines",
        "Gunner: lay mines for any enemy astern that closes",
        Provenance.HOUSE,
        _lay,
        menu=Section.SHOTS,
        seats=(Role.GUNNER.value,),
        cost=aiming.GUNNER.cost,
        params=(_weapon(Use.LAID),),
        needs=(_has(Use.LAID, "mines"), aiming.GUNNER.spent),
        limits=(_ready,),
        exists=lambda _, ship: bool(fitted(ship, Use.LAID)),
        caution=lambda move: salvo.price(move.ship, gun_of(move)),
        reveals=True,
    ),
    Action(
        "assist teleport",
        "Teleport",
        "Gunner: move a ship that a teleporter has just hit",
        Provenance.HOUSE,
        _teleport,
        menu=Section.SHOTS,
        seats=(Role.GUNNER.value, Role.PILOT.value),
        params=(Param("target", "Which ship", options=_gripped), *_WHERE),
        needs=(_has_grip,),
        limits=(partial(_goes_anywhere, _grip_range),),
        exists=lambda _, ship: bool(ship.under(EffectKind.PHASING)),
    ),
    Duty(Role.SCIENCE_OFFICER).action(
        "assist recall-beacon",
        "Recall Beacon",
        "Science: teleport the ship by one of its beacons",
        _recall,
        provenance=Provenance.HOUSE,
        params=(TARGET, *_WHERE),
        needs=(_has_beacon, has_contact),
        limits=(partial(_goes_anywhere, _beacon_range),),
        exists=lambda battle, ship: bool(_beacons(battle, ship)),
    ),
)
