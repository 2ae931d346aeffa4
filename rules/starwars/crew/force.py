"""Force points: a hero's dice on every d20 roll until their next turn."""

from rules.engine.actions.action import Action, Provenance, Section
from rules.engine.errors import Illegal
from rules.engine.state.effects import ANY_ROLL, Effect
from rules.engine.words import counted
from rules.starwars.battle import StarWarsAction, StarWarsMove, StarWarsPlay
from rules.starwars.crew.skills import FORCE_DICE, FORCE_POINTS
from rules.starwars.scales import HOUSE

_FORCE = Effect(kind="force", label="Force", applies_to=ANY_ROLL)


def _points_left(move: StarWarsMove) -> int:
    """A change of ship gives none back."""
    pool = move.member.skills.get(FORCE_POINTS, HOUSE(move.battle, "force-points"))
    spent = sum(ship.force_spent.get(move.member.key, 0) for ship in move.battle.ships.values())
    return max(0, pool - spent)


def _dice(move: StarWarsMove) -> int:
    return move.member.skills.get(FORCE_DICE, HOUSE(move.battle, "force-dice"))


def _a_hero(move: StarWarsMove) -> Illegal | None:
    if not move.member.person:
        return Illegal(
            "Only a player's character has Force points.",
            gm_cure="The GM can give a bonus with mod.",
        )
    return None


def _once_a_round(move: StarWarsMove) -> Illegal | None:
    if any(effect.member == move.member.key for effect in move.ship.under(_FORCE.kind)):
        return Illegal("You have spent a Force point this round.", "It lasts until your next turn.")
    return None


def _a_point_left(move: StarWarsMove) -> Illegal | None:
    if not _points_left(move):
        return Illegal(
            "You have no Force points left.", "/me crew force_points sets how many you start with."
        )
    return None


def _caution(move: StarWarsMove) -> str:
    left = _points_left(move)
    point = "your last Force point" if left == 1 else f"one of {counted(left, 'Force point')}"
    return f"Spends {point}: +{_dice(move)}d6 on your d20 rolls until your next turn."


def _spend(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, key = move.ship, move.member.key
    play.change(ship, force_spent={**ship.force_spent, key: ship.force_spent.get(key, 0) + 1})
    play.afflict(ship, _FORCE.but(d6=_dice(move), member=key))
    play.headline(
        "{who} calls on the Force: +{dice}d6 on each roll",
        dice=_dice(move),
        says=_FORCE.state,
    )


CALL_ON_THE_FORCE: StarWarsAction = Action(
    "crew force",
    "Force point",
    "Spend a Force point, as a free action: add your Force dice to your rolls until your next turn",
    Provenance.HOUSE,
    _spend,
    menu=Section.CREW,
    needs=(_a_hero, _once_a_round, _a_point_left),
    caution=_caution,
)
