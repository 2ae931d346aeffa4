"""The crew's work: assisting, restoring shields and clearing an ion hit."""

from rules.engine.actions.action import Action, Param, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.actions.recorder import Exact
from rules.engine.errors import Illegal
from rules.engine.state.effects import ANY_ROLL, ATTACKS, PILOTING, Effect, Until
from rules.starwars import states
from rules.starwars.battle import StarWarsAction, StarWarsMove, StarWarsPlay
from rules.starwars.crew.budget import ATTACK, an_attack_action_left, has_done, left_to_players
from rules.starwars.crew.checks import crew_check
from rules.starwars.scales import HOUSE
from rules.starwars.ship import (
    ASTROMECH,
    COPILOT,
    CREW,
    ENGINEER,
    GUNNER,
    PILOT,
    SENSOR_OPERATOR,
    SHIELD_OPERATOR,
    STATIONS,
    StarWarsShip,
)

_HELPERS = (CREW, GUNNER, *STATIONS)
_HANDS = (CREW, COPILOT, SENSOR_OPERATOR, GUNNER, PILOT)
"""Who lends a hand with work that is not their own, those who are least missed first."""

_ASSIST = "assist"
_TASKS = {
    "any": ("next roll", ANY_ROLL),
    "piloting": ("next Pilot check", (PILOTING,)),
    "attack": ("next attack", (ATTACKS,)),
}


def assisted(ship: StarWarsShip) -> bool:
    return bool(ship.under(_ASSIST))


def _check(move: StarWarsMove, dc: str) -> Check:
    return crew_check(move.ship, move.member, HOUSE(move.battle, dc))


def _helped(move: StarWarsMove) -> StarWarsShip:
    """A wingman helps its leader."""
    return move.battle.lead(move.ship)


def _hands_free(move: StarWarsMove) -> Illegal | None:
    if move.member.seat == PILOT and not move.ship.leader:
        return Illegal(
            f"Assist is for {move.ship}'s crew or gunner, or for a wingman.", "Fly or fire instead."
        )
    return None


def _no_help_waiting(move: StarWarsMove) -> Illegal | None:
    if assisted(ship := _helped(move)):
        return Illegal(f"{ship} has an assist waiting.", "Assist again once that roll is made.")
    return None


def _a_roll_to_help(move: StarWarsMove) -> Illegal | None:
    """An assist lasts through the next turn, so it is never too late for one."""
    if move["task"] == "attack" and not _helped(move).loaded:
        return Illegal(f"{_helped(move)} has nothing to fire.", "Assist with another roll.")
    return None


def _assist_effect(move: StarWarsMove) -> str:
    bonus, task = HOUSE(move.battle, "assist-bonus"), _TASKS[move["task"]][0]
    return f"+{bonus} on {_helped(move)}'s {task}"


def _assist(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, (_, rolls) = _helped(move), _TASKS[move["task"]]
    if not play.check(_check(move, "assist-dc")).success:
        play.headline("{who} fails to assist")
        return
    assist = Effect(
        kind=_ASSIST,
        label="assist",
        value=HOUSE(play.battle, "assist-bonus"),
        applies_to=rolls,
        single_use=True,
        until=Until.TURN_ENDS,
        turns=play.battle.turn_ends_to_next(ship),
    )
    play.afflict(ship, assist)
    play.headline("{who} assists: {help}", help=_assist_effect(move), says=assist.state)


def _shielded(move: StarWarsMove) -> Illegal | None:
    if not move.ship.max_shields:
        return Illegal(f"{move.ship}'s design has no shields, so there is nothing to restore.")
    return None


def why_no_shields(ship: StarWarsShip) -> Illegal | None:
    """One try a turn, or a capital ship's idle gunners would keep its shields full."""
    if ship.shields >= ship.max_shields:
        return Illegal(f"{ship}'s shields are full, so there is nothing to restore.")
    if has_done(ship, RESTORE_SHIELDS.command):
        return Illegal(f"{ship}'s shields have been worked on this turn.", "Try again next turn.")
    return None


def _restored(move: StarWarsMove) -> int:
    ship = move.ship
    points = max(1, ship.max_shields * HOUSE(move.battle, "shields-percent") // 100)
    return min(ship.max_shields, ship.shields + points)


def _restore_shields(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship = move.ship
    if not play.check(_check(move, "shields-dc")).success:
        play.deed("fails to restore the shields")
        return
    shields = play.change(ship, shields=_restored(move)).shields
    exact = Exact(ship, "{ship} restores the shields: {was} → {now}")
    play.headline("{ship} restores the shields", exact=exact, was=ship.shields, now=shields)


def _ionized(move: StarWarsMove) -> Illegal | None:
    if not move.ship.ionized:
        return Illegal(f"{move.ship} is not ionized.", "To mend the hull, use /station patch.")
    return None


def _to_repair(move: StarWarsMove) -> Check:
    """The DC tells how much got past the shields, so it is one of the ship's own numbers."""
    return crew_check(move.ship, move.member, move.ship.ion_dc)._replace(against=move.ship)


def _repair(play: StarWarsPlay, move: StarWarsMove) -> None:
    if play.check(_to_repair(move)).success:
        play.change(move.ship, ion_dc=0)
        play.deed(
            "clears the ion hit, and can move and fire again",
            deed="clears the ion hit",
            says=states.IONIZED,
        )
    else:
        play.deed("fails to clear the ion hit")


HELP: StarWarsAction = Action(
    "crew assist",
    "Assist",
    "Spend your action to give one of your ship's rolls a bonus",
    Provenance.HOUSE,
    _assist,
    menu=Section.CREW,
    assisting=True,
    seats=(*_HELPERS, PILOT),
    cost=ATTACK,
    params=(
        Param(
            "task",
            "The roll to help with",
            choices={key: task for key, (task, _) in _TASKS.items()},
            default="any",
            listed=True,
        ),
    ),
    needs=(_hands_free, an_attack_action_left, _no_help_waiting, left_to_players(*_HELPERS)),
    lasting_limits=(_a_roll_to_help,),
    odds=lambda move: Odds.of(_check(move, "assist-dc")),
    effect=_assist_effect,
)

RESTORE_SHIELDS: StarWarsAction = Action(
    "crew shields",
    "Restore shields",
    "Spend an attack action to win back some of your shields",
    Provenance.HOUSE,
    _restore_shields,
    menu=Section.CREW,
    seats=(SHIELD_OPERATOR, ENGINEER, *_HANDS),
    cost=ATTACK,
    needs=(_shielded, an_attack_action_left),
    limits=(lambda move: why_no_shields(move.ship),),
    odds=lambda move: Odds.of(_check(move, "shields-dc")),
    effect=lambda move: f"Shields {move.ship.shields} → {_restored(move)}",
)

REPAIR: StarWarsAction = Action(
    "crew repair",
    "Repair",
    "Spend an attack action to get an ionized ship moving and firing again",
    Provenance.HOUSE,
    _repair,
    menu=Section.CREW,
    seats=(ENGINEER, ASTROMECH, SHIELD_OPERATOR, *_HANDS),
    cost=ATTACK,
    needs=(_ionized, an_attack_action_left),
    odds=lambda move: Odds.of(_to_repair(move)),
)
