"""Plotting a course through hyperspace, and making the jump."""

from rules.engine.actions.action import Action, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.errors import Illegal
from rules.engine.state.events import Result
from rules.engine.state.ship import Status
from rules.engine.words import counted
from rules.starwars import states
from rules.starwars.battle import StarWarsAction, StarWarsBattle, StarWarsMove, StarWarsPlay
from rules.starwars.crew.budget import ATTACK, an_attack_action_left, has_done
from rules.starwars.crew.checks import crew_check
from rules.starwars.crew.skills import ASTROGATE
from rules.starwars.piloting.flying import CAN_MANEUVER, maneuver, powered
from rules.starwars.scales import HOUSE
from rules.starwars.ship import ASTROMECH, CREW, GUNNER, PILOT, STATIONS, StarWarsShip


def legs_left(battle: StarWarsBattle, ship: StarWarsShip) -> int:
    """The successes that its course still needs."""
    return max(0, HOUSE(battle, "jump-successes") - ship.plotted)


def _has_a_hyperdrive(move: StarWarsMove) -> Illegal | None:
    if not move.ship.design.hyperdrive:
        return Illegal(f"{move.ship} has no hyperdrive.", "To escape, use /fly open.")
    return None


def _still_to_plot(move: StarWarsMove) -> Illegal | None:
    if not legs_left(move.battle, move.ship):
        return Illegal(f"{move.ship}'s course is plotted.", "Its pilot can /fly jump.")
    if has_done(move.ship, PLOT.command):
        return Illegal(
            f"{move.ship}'s course has been worked on this turn.", "Try again next turn."
        )
    return None


def _check(move: StarWarsMove) -> Check:
    return crew_check(move.ship, move.member, HOUSE(move.battle, "jump-dc"), ASTROGATE)


def _progress(move: StarWarsMove) -> str:
    """As it would stand after a success."""
    if legs_left(move.battle, move.ship) == 1:
        return "ready to jump"
    return f"{move.ship.plotted + 1} of {HOUSE(move.battle, 'jump-successes')}"


def _plot(play: StarWarsPlay, move: StarWarsMove) -> None:
    if not play.check(_check(move)).success:
        play.headline("{who} gets no further with the jump")
        return
    play.change(move.ship, plotted=move.ship.plotted + 1)
    play.headline("{who} plots the jump: {progress}", progress=_progress(move), says=states.COURSE)


def _plotted(move: StarWarsMove) -> Illegal | None:
    if legs := legs_left(move.battle, move.ship):
        return Illegal(
            f"{move.ship} needs a course before it can jump, and has "
            f"{counted(legs, 'leg')} left to plot.",
            "Each success with /station plot is one leg.",
        )
    return None


def _jump(play: StarWarsPlay, move: StarWarsMove) -> None:
    play.change(move.ship, status=Status.ESCAPED, eluded=())
    play.headline("{ship} jumps to hyperspace, and escapes", Result.SUCCESS, says=states.STATUS)


PLOT: StarWarsAction = Action(
    "station plot",
    "Plot a jump",
    "Work on a course through hyperspace, once a turn; an astromech does it for you",
    Provenance.HOUSE,
    _plot,
    menu=Section.CREW,
    seats=(ASTROMECH, *STATIONS, CREW, GUNNER, PILOT),
    cost=ATTACK,
    needs=(_has_a_hyperdrive, powered, _still_to_plot, an_attack_action_left),
    odds=lambda move: Odds.of(_check(move)),
    effect=lambda move: f"A leg of the course through hyperspace: {_progress(move)}",
)

JUMP = maneuver(
    "fly jump",
    "Jump to hyperspace",
    "Escape from everyone, once the course is plotted and no tractor beam holds you",
    Provenance.HOUSE,
    _jump,
    needs=(_has_a_hyperdrive, _plotted, *CAN_MANEUVER),
    caution=lambda move: "Your ship leaves the battle for good.",
)
