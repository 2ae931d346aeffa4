"""Hazards: the GM puts one in a ship's path, and its pilot avoids it or takes the hit."""

from collections.abc import Sequence

from rules.engine.actions.action import Action, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.errors import Illegal
from rules.engine.state.battle import Answer
from rules.engine.state.events import Fact
from rules.starwars.battle import HAZARD, Hazard, StarWarsAction, StarWarsMove, StarWarsPlay
from rules.starwars.crew.checks import pilot_check
from rules.starwars.piloting import collisions
from rules.starwars.piloting.flying import suffer
from rules.starwars.scales import larger_by
from rules.starwars.ship import PILOT, StarWarsShip
from rules.starwars.weapons import damage

_BASE_DC, _DC_FOR_EACH_STEP = 10, 5


def dc_to_avoid(ship: StarWarsShip, hazard: Hazard) -> int:
    """10, and 5 more for each step of difference in size after the first."""
    steps = abs(larger_by(hazard.size, ship.design.size))
    return _BASE_DC + _DC_FOR_EACH_STEP * max(0, steps - 1)


def put_in_path(play: StarWarsPlay, ships: Sequence[StarWarsShip], hazard: Hazard) -> None:
    if not ships:
        raise Illegal("No ship is there to meet a hazard. Name at least one.")
    for ship in ships:
        if not ship.present:
            raise Illegal(f"{ship} is {ship.status}. Leave it out.")
        if earlier := play.battle.hazard(ship):
            raise Illegal(f"{ship} still faces {earlier.name}. Wait for its /fly avoid.")
    # Naming a hidden ship would hide the headline from everybody else.
    named = [ship for ship in ships if not ship.hidden] or list(ships)
    play.headline(
        "Hazard ahead of {target}: {hazard}", kind=Fact.OVERRIDE, target=named, hazard=hazard
    )
    for ship in ships:
        with play.scene(ship):
            if ship.active and not ship.is_object:
                _ask(play, ship, hazard)
            else:
                dealt = _crash(play, ship, hazard)
                damage.headline(play, "{ship} cannot avoid it, and is hit", ship, dealt)


def _ask(play: StarWarsPlay, ship: StarWarsShip, hazard: Hazard) -> None:
    template = "{ship} faces {hazard}: avoid it at DC {dc}, or take the hit."
    answers = [Answer(label=action.label, action=action.command) for action in (AVOID, COLLIDE)]
    about = {"name": hazard.name, "size": hazard.size.value}
    play.ask(
        ship, HAZARD, template, answers, about=about, hazard=hazard, dc=dc_to_avoid(ship, hazard)
    )


def _crash(play: StarWarsPlay, ship: StarWarsShip, hazard: Hazard) -> int:
    return collisions.take(play, ship, collisions.roll_damage(play, ship), hazard.size)


def _in_its_path(move: StarWarsMove) -> Illegal | None:
    if not move.battle.hazard(move.ship):
        return Illegal(
            f"Nothing lies in {move.ship}'s path.", gm_cure="The GM places hazards with /gm hazard."
        )
    return None


def _hazard(move: StarWarsMove) -> Hazard:
    hazard = move.battle.hazard(move.ship)
    assert hazard, "it is a precondition"
    return hazard


def _face(play: StarWarsPlay, move: StarWarsMove) -> Hazard:
    """The hazard, whose question is now answered."""
    if question := move.battle.question(move.ship, HAZARD):
        play.close(question)
    return _hazard(move)


def _check(move: StarWarsMove) -> Check:
    return pilot_check(move.battle, move.ship, dc_to_avoid(move.ship, _hazard(move)))


def _avoid(play: StarWarsPlay, move: StarWarsMove) -> None:
    steer_around(play, move.ship, _face(play, move), _check(move))


def steer_around(
    play: StarWarsPlay, ship: StarWarsShip, hazard: Hazard, check: Check, *, routine: bool = False
) -> None:
    """`routine` is for a success."""
    result = play.check(check)
    if result.success:
        play.deed("avoids {hazard}", hazard=hazard, routine=routine)
        return
    dealt = _crash(play, ship, hazard)
    suffer(play, ship, result)
    damage.headline(play, "{ship} hits {hazard}", ship, dealt, hazard=hazard)


def _collide(play: StarWarsPlay, move: StarWarsMove) -> None:
    hazard = _face(play, move)
    dealt = _crash(play, move.ship, hazard)
    template = "{ship} holds its course, and hits {hazard}"
    damage.headline(play, template, move.ship, dealt, hazard=hazard)


AVOID: StarWarsAction = Action(
    "fly avoid",
    "Avoid the hazard",
    "Steer around the hazard in your path, as a free action and even out of turn",
    Provenance.SOURCE,
    _avoid,
    menu=Section.MANEUVERS,
    seats=(PILOT,),
    needs=(_in_its_path,),
    odds=lambda move: Odds.of(_check(move)),
    out_of_turn=True,
)

COLLIDE: StarWarsAction = Action(
    "fly collide",
    "Take the hit",
    "Fly through the hazard in your path, and trust to your shields and hull",
    Provenance.SOURCE,
    _collide,
    menu=Section.MANEUVERS,
    seats=(PILOT,),
    needs=(_in_its_path,),
    caution=lambda move: "Your ship takes collision damage, with no roll to avoid it.",
    out_of_turn=True,
)
