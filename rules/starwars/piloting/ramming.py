"""Ramming, as a maneuver or as the free action that ends a charge."""

from rules.engine.actions.action import Provenance
from rules.engine.actions.checks import Check, Odds
from rules.engine.errors import Illegal
from rules.engine.state.battle import Answer
from rules.engine.state.events import Attempt, Fact, Means, Result
from rules.starwars.battle import FREE_RAM, StarWarsMove, StarWarsPlay, hostile, target_param
from rules.starwars.crew.budget import FREE, MANEUVER, a_maneuver_left
from rules.starwars.crew.checks import defense, pilot_check
from rules.starwars.piloting import collisions
from rules.starwars.piloting.flying import FREE_TO_FLY, maneuver, too_far, under_way
from rules.starwars.ship import StarWarsShip
from rules.starwars.weapons import damage


def offer_free_ram(play: StarWarsPlay, ship: StarWarsShip, target: StarWarsShip) -> None:
    args = {"target": target.callsign}
    template = "{ship} may ram {target} as a free action. Both ships would take the damage."
    answers = (Answer(label="Decline"), Answer(label="Ram", action=RAM.command, args=args))
    play.ask(ship, FREE_RAM, template, answers, target=target, fleeting=True)


def _free(move: StarWarsMove) -> bool:
    return move.battle.free_ram(move.ship) == move["target"]


def _offered_or_affordable(move: StarWarsMove) -> Illegal | None:
    return None if move.battle.free_ram(move.ship) else a_maneuver_left(move)


def _at_point_blank(move: StarWarsMove) -> Illegal | None:
    return too_far(move, move.target)


def _paid_for(move: StarWarsMove) -> Illegal | None:
    return None if _free(move) else a_maneuver_left(move)


def _check(move: StarWarsMove) -> Check:
    """A Pilot check against Defense without its armor bonus."""
    battle, ship, target = move.battle, move.ship, move.target
    needed, reasons = defense(battle, target, ship)
    return pilot_check(battle, ship, needed - target.design.armor)._replace(
        target_name="unarmored Defense", against=target, to_hit=True, target_modifiers=reasons
    )


def _odds(move: StarWarsMove) -> Odds:
    battle, ship, target, check = move.battle, move.ship, move.target, _check(move)
    times = collisions.multiplier(battle, target, ship.design.size)
    dealt = damage.expected(collisions.dice(battle, ship, target), times, target.design.dr)
    return Odds.of(check, check.chance * dealt)


def _caution(move: StarWarsMove) -> str:
    dice = collisions.dice(move.battle, move.ship, move.target)
    times = collisions.multiplier(move.battle, move.ship, move.target.design.size)
    worse = f", multiplied by {times} as the smaller ship" if times > 1 else ""
    return f"If it hits, you too take {dice} damage{worse}."


def _ram(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, target = move.ship, move.target
    if not play.check(_check(move)).success:
        missed = [Attempt(target.id, Result.MISS, Means.RAM)]
        play.deed("tries to ram {target}, and misses", kind=Fact.ATTACK, attempts=missed)
        return
    rolled = collisions.roll_damage(play, ship, target)
    dealt = collisions.take(play, target, rolled, ship.design.size, attacker=ship)
    collisions.take(play, ship, rolled, target.design.size, headlined=False)
    struck = [damage.as_attempt(play, target, Result.HIT, Means.RAM)]
    facts = {"kind": Fact.ATTACK, "deed": "rams {target}", "attempts": struck}
    damage.headline(play, "{ship} rams {target}", target, dealt, None, **facts)


RAM = maneuver(
    "fly ram",
    "Ram",
    "Fly into a ship at point blank; its armor is no help to it, and you both take damage",
    Provenance.SOURCE,
    _ram,
    cost=lambda move: FREE if _free(move) else MANEUVER,
    params=(target_param("The ship to ram"),),
    needs=(*FREE_TO_FLY, _offered_or_affordable, under_way),
    lasting_limits=(hostile,),
    limits=(_at_point_blank, _paid_for),
    odds=_odds,
    caution=_caution,
    reveals=True,
)
