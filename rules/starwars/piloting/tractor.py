"""Tractor beams: being held, pulling against the beam, and being drawn in."""

from rules.engine.actions.action import Action, Param, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.errors import Illegal
from rules.engine.state.events import Fact, Result
from rules.engine.state.names import titles
from rules.engine.state.ship import Status
from rules.starwars import states
from rules.starwars.battle import StarWarsAction, StarWarsBattle, StarWarsMove, StarWarsPlay
from rules.starwars.crew.budget import a_maneuver_left, has_done, maneuvers_left
from rules.starwars.crew.checks import pilot_check
from rules.starwars.design import Size
from rules.starwars.piloting import formation
from rules.starwars.piloting.flying import in_control, maneuver, powered
from rules.starwars.scales import POINT_BLANK, larger_by, range_name
from rules.starwars.ship import GUNNER, PILOT, StarWarsShip

_RESIST_DC, _ESCAPE_DC, _DC_FOR_EACH_STEP = 10, 20, 4


def dcs_by_size(held: Size, captor: Size) -> tuple[int, int]:
    """To resist and to escape: harder against a larger captor, and easier against a smaller."""
    size = _DC_FOR_EACH_STEP * larger_by(captor, held)
    return _RESIST_DC + size, _ESCAPE_DC + size


def _dcs(ship: StarWarsShip, captor: StarWarsShip) -> tuple[int, int]:
    return dcs_by_size(ship.design.size, captor.design.size)


def seize(play: StarWarsPlay, captor: StarWarsShip, ship: StarWarsShip) -> None:
    play.change(ship, captor=captor.callsign)
    resist, escape = _dcs(ship, captor)
    play.tell(
        Fact.LINK,
        "{ship} is held in the beam: DC {resist} to resist it, DC {escape} to escape.",
        ship=ship,
        target=captor,
        resist=resist,
        escape=escape,
        says=states.HOLD,
    )
    if not pilot_check(play.battle, ship, escape).chance:
        play.tell(
            Fact.NOTE,
            "For now no roll frees {ship}, but disabling or ionizing {target} would.",
            ship=ship,
            target=captor,
        )
    _warn(play, ship)


def _at_stake(battle: StarWarsBattle, ship: StarWarsShip) -> str:
    distance = battle.range(ship, battle.ships[ship.captor])
    if distance == POINT_BLANK:
        return "captured"
    return f"drawn in to {range_name(distance - 1)} range"


def _warn(play: StarWarsPlay, ship: StarWarsShip) -> None:
    """Say what is at stake in the next roll of a ship that is still held."""
    ship = play.now(ship)
    if ship.active:
        play.tell(
            Fact.NOTE,
            "If {ship} fails to resist, or ends a turn without trying, it is {fate}.",
            ship=ship,
            fate=_at_stake(play.battle, ship),
        )


def may_pull(ship: StarWarsShip) -> bool:
    """Whether a held ship can still make this turn's roll, if need be after regaining control."""
    untried = bool(ship.captor) and not (ship.ionized or has_done(ship, PULL.command))
    return untried and maneuvers_left(ship, ship.pilot) > ship.out_of_control


def done_caution(battle: StarWarsBattle, ship: StarWarsShip) -> str | None:
    if not may_pull(ship):
        return None
    return f"{ship} will be {_at_stake(battle, ship)}, unless it resists with /fly tractor."


def reel_in(play: StarWarsPlay, ship: StarWarsShip) -> None:
    """As a held ship's turn ends, unless it has already made its roll."""
    if ship.captor and not has_done(ship, PULL.command):
        _draw_in(play, ship)
        _warn(play, ship)


def _draw_in(play: StarWarsPlay, ship: StarWarsShip) -> None:
    """One step nearer, or from point blank aboard."""
    captor = play.battle.ships[ship.captor]
    distance = play.battle.range(ship, captor)
    if distance > POINT_BLANK:
        formation.place(play, ship, captor, distance - 1)
        play.headline(
            "{ship} draws {target} in: {change}",
            Result.SUCCESS,
            kind=Fact.POSITION,
            ship=captor,
            target=ship,
            change=f"{range_name(distance)} → {range_name(distance - 1)}",
        )
        return
    play.change(ship, status=Status.CAPTURED, captor="")
    play.headline(
        "{target} is captured by {ship}",
        Result.KILL,
        kind=Fact.STATUS,
        ship=captor,
        target=ship,
        says=states.STATUS,
    )
    template = "{ship}'s beam is free again."
    play.tell(Fact.LINK, template, ship=captor, target=ship, says=states.HOLD, routine=True)


def _held(move: StarWarsMove) -> Illegal | None:
    if not move.ship.captor:
        return Illegal(
            f"No tractor beam holds {move.ship}.", "To use a beam of your own, /fire it."
        )
    if has_done(move.ship, PULL.command):
        return Illegal(
            f"{move.ship} has made this turn's roll against the beam.", "Try again next turn."
        )
    return None


def _to_escape(move: StarWarsMove) -> Check:
    _, escape = _dcs(move.ship, move.battle.ships[move.ship.captor])
    return pilot_check(move.battle, move.ship, escape)._replace(target_name="escape DC")


def _to_resist(move: StarWarsMove) -> Check:
    resist, _ = _dcs(move.ship, move.battle.ships[move.ship.captor])
    return pilot_check(move.battle, move.ship, resist)


def _pull(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, captor = move.ship, move.battle.ships[move.ship.captor]
    resist, _ = _dcs(ship, captor)
    result = play.check(_to_escape(move))
    if result.success:
        play.change(ship, captor="")
        play.headline("{ship} escapes {target}'s tractor beam", target=captor, says=states.HOLD)
    elif result.total >= resist:
        play.headline(
            "{ship} resists {target}'s tractor beam, and keeps its distance", target=captor
        )
        play.tell(
            Fact.NOTE, "That meets the resist DC {resist}, but {ship} is still held.", resist=resist
        )
    else:
        _draw_in(play, ship)
        play.tell(Fact.NOTE, "That misses the resist DC {resist} too.", resist=resist)
        _warn(play, ship)


def _holding(move: StarWarsMove) -> Illegal | None:
    if not move.battle.captives(move.ship):
        return Illegal(
            f"{move.ship} holds nothing in a tractor beam, so there is nothing to release."
        )
    return None


def _captives(move: StarWarsMove) -> dict[str, str]:
    return titles(move.battle.captives(move.ship))


def _release(play: StarWarsPlay, move: StarWarsMove) -> None:
    play.change(move.target, captor="")
    play.headline("{ship} releases {target} from its tractor beam", says=states.HOLD)


PULL = maneuver(
    "fly tractor",
    "Resist or escape the beam",
    "Pull against a tractor beam: one roll, to keep your distance or to break free",
    Provenance.SOURCE,
    _pull,
    needs=(_held, powered, in_control, a_maneuver_left),
    odds=lambda move: Odds.of(_to_resist(move)),
    effect=lambda move: f"Keeps your distance, with {_to_escape(move).chance:.0%} to break free",
)

RELEASE: StarWarsAction = Action(
    "fly release",
    "Release",
    "Let a ship go from your tractor beam, as a free action and even out of turn",
    Provenance.HOUSE,
    _release,
    menu=Section.CREW,
    seats=(PILOT, GUNNER),
    params=(Param("target", "The ship to let go", options=_captives),),
    needs=(_holding,),
    out_of_turn=True,
)
