"""A chase: how one begins, and every way in which it ends."""

from collections.abc import Iterable, Sequence
from functools import partial

from rules.engine.actions.action import Provenance, Section
from rules.engine.errors import Illegal
from rules.engine.state.events import Fact
from rules.engine.state.positions import FRONT, REAR
from rules.engine.state.ship import Status
from rules.engine.words import counted
from rules.starfinder import terrain
from rules.starfinder.battle import (
    HOUSE,
    Chase,
    StarfinderAction,
    StarfinderBattle,
    StarfinderMove,
    StarfinderPlay,
)
from rules.starfinder.design import Role
from rules.starfinder.piloting.helm import not_held
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons import aiming

decision = partial(
    StarfinderAction, menu=Section.MANEUVERS, seats=(Role.PILOT.value, Role.CAPTAIN.value)
)
"""Declares an action that says where a ship goes, and costs nothing."""


def active_sensor_range(battle: StarfinderBattle, ship: StarfinderShip) -> int:
    return terrain.sensed(battle, 5 * ship.design.sensor_range)


def senses(battle: StarfinderBattle, ship: StarfinderShip, other: StarfinderShip) -> bool:
    return battle.range(ship, other) <= active_sensor_range(battle, ship)


def has_in_range(battle: StarfinderBattle, ship: StarfinderShip, other: StarfinderShip) -> bool:
    """Within the first increment of a weapon that bears, and has a shot left."""
    return any(
        battle.range(ship, other) <= gun.increment
        and not aiming.out_of_shots(ship, gun)
        and not aiming.off_target(battle, ship, gun, other)
        for gun in ship.guns.values()
    )


def line_up(play: StarfinderPlay, pursuer: StarfinderShip, quarry: StarfinderShip) -> None:
    """A chase that opens an encounter finds both ships flat out, bow to stern."""
    play.place(pursuer, quarry, arc=FRONT, other_arc=REAR)
    for ship in (pursuer, quarry):
        play.change(ship, speed=ship.top_speed)


def begin(play: StarfinderPlay, pursuer: StarfinderShip, quarry: StarfinderShip) -> None:
    battle = play.battle
    pair = {pursuer.callsign, quarry.callsign}
    others = [chase for chase in battle.chases if {chase.pursuer, chase.quarry} != pair]
    distance = battle.range(pursuer, quarry)
    chase = Chase(pursuer=pursuer.callsign, quarry=quarry.callsign, distance=distance)
    play.update(chases=(*others, chase))


def measure(play: StarfinderPlay) -> None:
    """A chase that opens an encounter begins wherever the GM leaves its ships."""
    distance = play.battle.positions.range
    play.update(
        chases=tuple(c.but(distance=distance(c.pursuer, c.quarry)) for c in play.battle.chases)
    )


def end(play: StarfinderPlay, ended: Iterable[Chase]) -> None:
    over = set(ended)
    play.update(chases=tuple(chase for chase in play.battle.chases if chase not in over))


def _end_as_headlined(play: StarfinderPlay, ended: Sequence[Chase]) -> None:
    end(play, ended)
    for chase in ended:
        pursuer, quarry = play.battle.ships[chase.pursuer], play.battle.ships[chase.quarry]
        template = "{ship}'s chase of {target} is over."
        play.tell(Fact.LINK, template, ship=pursuer, target=quarry, says="chase", routine=True)


def escape(play: StarfinderPlay, ship: StarfinderShip) -> None:
    """Whatever causes it has the words that a post shows."""
    play.change(ship, status=Status.ESCAPED)
    play.tell(Fact.STATUS, "{ship} has escaped.", ship=ship, says="status", routine=True)


def ended_by_firing(
    battle: StarfinderBattle, ship: StarfinderShip, targets: Iterable[StarfinderShip]
) -> list[Chase]:
    """A shot at or from either ship ends a chase."""
    involved = {ship.callsign, *(target.callsign for target in targets)}
    return [chase for chase in battle.chases if {chase.pursuer, chase.quarry} & involved]


def end_by_firing(
    play: StarfinderPlay, ship: StarfinderShip, targets: Iterable[StarfinderShip]
) -> None:
    if chases := ended_by_firing(play.battle, ship, targets):
        _end_as_headlined(play, chases)
        play.tell(Fact.LINK, "{ship} has opened fire, which ends the chase.", ship=ship)


def slip_away(play: StarfinderPlay, quarry: StarfinderShip) -> bool:
    """A ship escapes once no enemy has it on sensors."""
    battle = play.battle
    if any(senses(battle, other, quarry) for other in battle.enemies(quarry)):
        return False
    escape(play, quarry)
    return True


def overtake(play: StarfinderPlay, pursuer: StarfinderShip) -> None:
    """A faster ship always catches a slower one.

    It can come no nearer than 1 hex, so a quarry that moves after it would otherwise be out of
    range again as every round ends.
    """
    for chase in play.battle.chases_of(pursuer):
        quarry = play.battle.ships[chase.quarry]
        if chase.pursuer == pursuer.callsign and play.battle.range(pursuer, quarry) == 1:
            end(play, [chase])
            with play.scene(pursuer, Fact.LINK, targets=[quarry]):
                play.headline("{ship} has caught {target}: the chase is now a fight", says="chase")


def review(play: StarfinderPlay) -> None:
    """As a round ends: has each pursuer caught its quarry, or lost it?"""
    for chase in play.battle.chases:
        battle = play.battle
        pursuer, quarry = battle.ships[chase.pursuer], battle.ships[chase.quarry]
        if not quarry.active:
            continue
        with play.scene(pursuer, Fact.LINK, targets=[quarry]):
            if has_in_range(battle, pursuer, quarry):
                end(play, [chase])
                play.headline(
                    "{ship} has {target} in weapon range: the chase is now a fight", says="chase"
                )
            elif not senses(battle, pursuer, quarry):
                end(play, [chase])
                gone = ", which escapes" if slip_away(play, quarry) else ""
                play.headline("{ship}'s sensors lose {target}{gone}", says="chase", gone=gone)
            else:
                _carry_on(play, chase, pursuer, quarry)


def _carry_on(
    play: StarfinderPlay, chase: Chase, pursuer: StarfinderShip, quarry: StarfinderShip
) -> None:
    distance = play.battle.range(pursuer, quarry)
    stalled = chase.stalled + 1 if distance == chase.distance else 0
    later = chase.but(distance=distance, stalled=stalled)
    play.update(chases=tuple(later if c == chase else c for c in play.battle.chases))
    if stalled and stalled % HOUSE(play.battle, "stalled-chase-rounds") == 0:
        play.headline(
            "{ship} has not gained on {target} for {rounds}", rounds=counted(stalled, "round")
        )
        play.tell(
            Fact.NOTE,
            "GM: either ship can /helm end-chase, or you can rule the quarry lost with"
            " /gm set stat:chase value:lost.",
            for_gm=True,
        )


def _can_flee(move: StarfinderMove) -> Illegal | None:
    ship = move.ship
    if move.battle.chases_of(ship):
        return Illegal(
            f"{ship} is in a chase already.", "Back Off to get away, or /helm end-chase."
        )
    if ship.hidden:
        return Illegal(
            f"Nobody can chase {ship} while it is hidden.",
            gm_cure="The GM can rule that it has escaped.",
        )
    return None


def _flee(play: StarfinderPlay, move: StarfinderMove) -> None:
    battle, ship = move.battle, move.ship
    if slip_away(play, ship):
        play.headline("{ship} is beyond every enemy's sensors, and escapes")
        return
    pursuer = next(o for o in battle.enemies(ship) if senses(battle, o, ship))
    begin(play, pursuer, ship)
    play.headline("{ship} flees, and {target} gives chase", target=pursuer, says="chase")
    if has_in_range(battle, pursuer, ship):
        play.tell(
            Fact.NOTE,
            "The chase ends with this round if {ship} is still in {target}'s weapon range.",
            target=pursuer,
        )


def _in_chase(move: StarfinderMove) -> Illegal | None:
    if move.battle.chases_of(move.ship):
        return None
    return Illegal(f"{move.ship} is not in a chase.", "A ship starts one with /helm flee.")


def _end_chase(play: StarfinderPlay, move: StarfinderMove) -> None:
    battle, ship = move.battle, move.ship
    chases = battle.chases_of(ship)
    _end_as_headlined(play, chases)
    if battle.is_pursued(ship):
        play.headline("{ship} stops running: the chase is now a fight")
        return
    escapes = ""
    for quarry in (battle.ships[chase.quarry] for chase in chases):
        rest = (o for o in battle.enemies(quarry) if o.callsign != ship.callsign)
        if play.battle.chases_of(quarry) or any(has_in_range(battle, o, quarry) for o in rest):
            play.tell(Fact.NOTE, "{target} has yet to shake off another opponent.", target=quarry)
        else:
            escape(play, quarry)
            escapes += f", and {quarry} escapes"
    play.headline("{ship} gives up the chase{escapes}", escapes=escapes)


def _surrender(play: StarfinderPlay, move: StarfinderMove) -> None:
    play.change(move.ship, status=Status.CAPTURED)
    play.headline("{ship} surrenders", says="status")


def _cornered(move: StarfinderMove) -> bool:
    battle, ship = move.battle, move.ship
    trapped = battle.is_pursued(ship) or battle.beam_on(ship) is not None
    return ship.callsign in battle.due and (trapped or 3 * ship.hull <= ship.max_hull)


def _price_of_ending(move: StarfinderMove) -> str:
    if move.battle.is_pursued(move.ship):
        return "Ends the chase: you stop running, and it is a fight"
    return "Ends the chase, and lets the quarry go"


def _price_of_surrender(move: StarfinderMove) -> str:
    return "Gives up the ship" + (
        ", and ends the chase" if move.battle.chases_of(move.ship) else ""
    )


ACTIONS: tuple[StarfinderAction, ...] = (
    decision(
        "helm flee",
        "Flee",
        "Run from the fight, with the nearest opponent in chase",
        Provenance.READING,
        _flee,
        needs=(_can_flee, not_held),
    ),
    decision(
        "helm end-chase",
        "End the chase",
        "Let your quarry go, or stop running and fight",
        Provenance.SOURCE,
        _end_chase,
        needs=(_in_chase,),
        caution=_price_of_ending,
        out_of_turn=True,
    ),
    decision(
        "helm surrender",
        "Surrender",
        "Yield, and leave the fight as a captured ship",
        Provenance.SOURCE,
        _surrender,
        offered_to=_cornered,
        caution=_price_of_surrender,
        out_of_turn=True,
        reveals=True,
    ),
)
