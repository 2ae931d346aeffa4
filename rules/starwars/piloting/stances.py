"""Fighting defensively and all-out defense."""

from rules.engine.actions.action import Action, Param, Provenance, Section
from rules.engine.errors import Illegal
from rules.engine.state.events import Fact
from rules.engine.words import signed
from rules.starwars import states
from rules.starwars.battle import StarWarsAction, StarWarsMove, StarWarsPlay
from rules.starwars.crew.budget import (
    ATTACK,
    FREE,
    an_attack_action_left,
    fired,
    gunners_to_come,
    has_attack_action,
    in_step,
)
from rules.starwars.crew.checks import dodge
from rules.starwars.piloting.flying import flying_alone, powered
from rules.starwars.ship import GUNNER, PILOT, Stance, StarWarsShip

DEFENSIVE_PENALTY = -4

_NAMES = {Stance.DEFENSIVE: "fight defensively", Stance.ALL_OUT: "all-out defense"}


def _terms(ship: StarWarsShip, stance: Stance) -> str:
    price = (
        f"{signed(DEFENSIVE_PENALTY)} on attacks" if stance is Stance.DEFENSIVE else "no attacks"
    )
    return f"+{dodge(ship, stance)} Defense and {price}"


def adopt(play: StarWarsPlay, ship: StarWarsShip, stance: Stance) -> None:
    for member in (ship, *in_step(play.battle, ship)):
        play.change(member, stance=stance)
    play.tell(
        Fact.CONDITION,
        "{ship} has {terms} until its next turn.",
        ship=ship,
        terms=_terms(ship, stance),
        says=states.STANCE,
        routine=True,
    )


def not_yet_fired(move: StarWarsMove) -> Illegal | None:
    if fired(move.ship):
        return Illegal(
            f"{move.ship} has already fired this turn.", "Next turn, defend before you fire."
        )
    return None


def _a_further_stance(move: StarWarsMove) -> Illegal | None:
    if move.ship.stance in (Stance.ALL_OUT, move["stance"]):
        return Illegal(
            f"{move.ship} is already defending that well or better, until its next turn."
        )
    return None


def _cost(move: StarWarsMove) -> str:
    """All-out defense uses the attack action: a gunner's if there is one, or else the pilot's."""
    ship = move.ship
    gunners = (member for member in ship.crew if member.seat == GUNNER)
    if move["stance"] == Stance.DEFENSIVE or any(has_attack_action(ship, g) for g in gunners):
        return FREE
    return ATTACK


def _paid_for(move: StarWarsMove) -> Illegal | None:
    return an_attack_action_left(move) if _cost(move) else None


def _caution(move: StarWarsMove) -> str | None:
    if move["stance"] == Stance.ALL_OUT and move.ship.loaded and gunners_to_come(move.ship):
        return "The players at your guns lose this turn's shots."
    return None


def _defend(play: StarWarsPlay, move: StarWarsMove) -> None:
    stance = Stance(move["stance"])
    doing = "fights defensively" if stance is Stance.DEFENSIVE else "goes on all-out defense"
    gain = f"+{dodge(move.ship, stance)} Defense"
    play.deed(doing, change=gain, deed=f"{doing} for {gain}")
    adopt(play, move.ship, stance)


DEFEND: StarWarsAction = Action(
    "defend",
    "Defend",
    "Fight defensively (+2 Defense, −4 on attacks) or defend all-out (+4, no attacks)",
    Provenance.SOURCE,
    _defend,
    menu=Section.DEFEND,
    seats=(PILOT,),
    cost=_cost,
    params=(
        Param(
            "stance",
            "How much to give up for Defense",
            choices={stance.value: name for stance, name in _NAMES.items()},
            required=True,
        ),
    ),
    needs=(flying_alone, powered, not_yet_fired),
    lasting_limits=(_a_further_stance, _paid_for),
    effect=lambda move: f"{_terms(move.ship, Stance(move['stance']))} until your next turn",
    caution=_caution,
)
