"""Getting on a ship's tail, and shaking off those on one's own."""

from rules.engine.actions.action import Provenance
from rules.engine.dice.rolls import Modifier
from rules.engine.errors import Illegal
from rules.engine.state.events import Fact, Result
from rules.engine.state.positions import FRONT, REAR
from rules.starwars import states
from rules.starwars.battle import StarWarsMove, StarWarsPlay, hostile, target_param
from rules.starwars.piloting import formation
from rules.starwars.piloting.contests import EDGE, Contest, Rival
from rules.starwars.piloting.flying import CAN_MANEUVER, maneuver, speed_differs, too_far, under_way
from rules.starwars.piloting.formation import out_of_arc
from rules.starwars.piloting.standing_orders import note_intent
from rules.starwars.scales import POINT_BLANK, SHORT, faster_by
from rules.starwars.ship import StarWarsShip


def pursuit_range(ship: StarWarsShip) -> int:
    return SHORT if ship.capital else POINT_BLANK


def _still_flying(move: StarWarsMove) -> Illegal | None:
    if move.target.is_object:
        return Illegal(f"{move.target} is an object, and going nowhere.", "Name a ship.")
    if not move.target.active:
        return Illegal(
            f"{move.target} is {move.target.status}, and going nowhere.", "Name another ship."
        )
    return None


def _a_new_quarry(move: StarWarsMove) -> Illegal | None:
    ship, target = move.ship, move.target
    if ship.quarry == target.callsign:
        return Illegal(f"{ship} is already pursuing {target}.", "Fire on it, or name another ship.")
    if move.battle.lead(target) in move.battle.on_tail(ship):
        return Illegal(f"{target} is on your tail.", "Shake it off with /fly break first.")
    return None


def _lined_up(move: StarWarsMove) -> Illegal | None:
    return too_far(move, move.target, pursuit_range(move.ship)) or out_of_arc(move, (FRONT,))


def _speeds_matched(move: StarWarsMove) -> Illegal | None:
    return speed_differs(move, move.target)


def _to_establish(move: StarWarsMove) -> Contest:
    """The target gains +5 if it is aware of the attempt."""
    target = move.battle.lead(move.target)
    aware = not (target.surprised or move.ship.hidden)
    return Contest.between(move.battle, move.ship, [Rival(target, Modifier("aware", EDGE * aware))])


def _establish(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, target = move.ship, move.target
    note_intent(play, ship, [target], away=False)
    if _to_establish(move).lost_to(play):
        play.deed("fails to get on {target}'s tail", Result.FAILURE)
        return
    formation.give_up_pursuit(play, ship)
    formation.place(play, ship, target, arc=FRONT, other_arc=REAR)
    play.change(ship, quarry=target.callsign)
    play.deed("gets on {target}'s tail", Result.SUCCESS, says=states.PURSUIT)


def known_pursuers(move: StarWarsMove) -> list[StarWarsShip]:
    return [pursuer for pursuer in move.battle.on_tail(move.ship) if not pursuer.hidden]


def _pursued(move: StarWarsMove) -> Illegal | None:
    if not known_pursuers(move):
        return Illegal(
            f"Nobody is pursuing {move.ship}.", "To get away from a ship, use /fly open."
        )
    return None


def _to_break(move: StarWarsMove) -> Contest:
    """The pursuer gains +5, and the pursued +5 for each step between their speeds."""
    rivals = [
        Rival(other, Modifier("pursuer", EDGE), EDGE * abs(faster_by(move.ship.speed, other.speed)))
        for other in known_pursuers(move)
    ]
    return Contest.between(move.battle, move.ship, rivals, edge="speed gap")


def _break(play: StarWarsPlay, move: StarWarsMove) -> None:
    pursuers = known_pursuers(move)
    hanging_on = _to_break(move).lost_to(play)
    shaken_off = [pursuer for pursuer in pursuers if pursuer.callsign not in hanging_on]
    if not shaken_off:
        play.deed("fails to shake off {target}", Result.FAILURE, target=pursuers)
        return
    play.deed("shakes off {target}", Result.SUCCESS, target=shaken_off, says=states.PURSUIT)
    for pursuer in pursuers:
        if pursuer.callsign in hanging_on:
            play.tell(Fact.NOTE, "{target} stays on its tail.", target=pursuer)
        else:
            play.change(pursuer, quarry="")


PURSUE = maneuver(
    "fly pursue",
    "Pursue",
    "Get on the tail of a ship just ahead at your speed, and ignore its speed when you fire",
    Provenance.SOURCE,
    _establish,
    params=(target_param("The ship to pursue"),),
    needs=(*CAN_MANEUVER, under_way),
    lasting_limits=(hostile, _still_flying),
    limits=(_a_new_quarry, _lined_up, _speeds_matched),
    odds=lambda move: _to_establish(move).odds,
)

BREAK = maneuver(
    "fly break",
    "Break pursuit",
    "Shake off your pursuers; it is easier the more your speed differs from theirs",
    Provenance.SOURCE,
    _break,
    needs=CAN_MANEUVER,
    limits=(_pursued,),
    odds=lambda move: _to_break(move).odds,
)
