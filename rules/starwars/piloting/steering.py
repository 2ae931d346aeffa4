"""The maneuvers that concern one ship alone: turn, reverse, change speed and regain control."""

from collections.abc import Callable

from rules.engine.actions.action import Param, Provenance
from rules.engine.actions.checks import Check, Odds
from rules.engine.errors import Illegal
from rules.engine.state.effects import ATTACKS, DEFENSE, PILOTING
from rules.engine.state.names import labels_of
from rules.engine.state.positions import FRONT
from rules.engine.words import in_words, signed
from rules.starwars import states, terrain
from rules.starwars.battle import StarWarsMove, StarWarsPlay
from rules.starwars.crew.budget import a_maneuver_left
from rules.starwars.crew.checks import pilot_check
from rules.starwars.design import Speed
from rules.starwars.piloting import formation
from rules.starwars.piloting.flying import CAN_MANEUVER, attempt, maneuver, powered
from rules.starwars.piloting.formation import after_turning
from rules.starwars.scales import HOUSE, faster_by, speed_name

MOST_SPEED_STEPS = 3

_TURNS = {"left": formation.LEFT_TURN, "right": formation.RIGHT_TURN}


def _check(move: StarWarsMove, dc: str) -> Check:
    return pilot_check(move.battle, move.ship, HOUSE(move.battle, dc))


def _odds(dc: str) -> Callable[[StarWarsMove], Odds]:
    return lambda move: Odds.of(_check(move, dc))


def _come_about(play: StarWarsPlay, move: StarWarsMove, dc: str, quarters: int) -> bool:
    if succeeded := attempt(play, move.ship, _check(move, dc)):
        formation.rotate(play, play.battle.wing(move.ship), quarters)
        formation.give_up_pursuit(play, move.ship)
    return succeeded


def _then_ahead(move: StarWarsMove, quarters: int) -> str:
    battle, ship = move.battle, move.ship
    pursuers = {pursuer.callsign for pursuer in battle.on_tail(ship)}
    ahead = [
        enemy
        for enemy in battle.enemies(ship)
        if battle.lead(enemy).callsign not in pursuers
        and after_turning(battle.arc(ship, enemy), quarters) == FRONT
    ]
    return f"Brings {in_words(ahead)} to the front" if ahead else "Leaves no enemy in front"


def _turn(play: StarWarsPlay, move: StarWarsMove) -> None:
    turned = _come_about(play, move, "turn-dc", _TURNS[move["direction"]])
    play.deed(f"{'turns' if turned else 'fails to turn'} {move['direction']}")


def _reverse(play: StarWarsPlay, move: StarWarsMove) -> None:
    turned = _come_about(play, move, "reverse-dc", formation.REVERSAL)
    play.deed("reverses direction" if turned else "fails to reverse direction")


def _speed_steps(move: StarWarsMove) -> int:
    return faster_by(Speed(move["to"]), move.ship.speed)


def _a_new_speed(move: StarWarsMove) -> Illegal | None:
    if not _speed_steps(move):
        return Illegal(
            f"{move.ship} is already at {speed_name(move.ship.speed)}.", "Choose another speed."
        )
    return None


def _within_maximum(move: StarWarsMove) -> Illegal | None:
    """A ship that the GM has set above its maximum can still slow down."""
    for ship in move.battle.wing(move.ship) if _speed_steps(move) > 0 else ():
        limit = ship.design.max_speed
        if faster_by(Speed(move["to"]), limit) > 0:
            return Illegal(f"{ship}'s maximum speed is {limit}.", "Choose that or a lower one.")
    return None


def _within_three_steps(move: StarWarsMove) -> Illegal | None:
    if abs(_speed_steps(move)) > MOST_SPEED_STEPS:
        return Illegal(
            "One maneuver changes speed by at most three steps.", "Choose a nearer speed first."
        )
    return None


def _speed_check(move: StarWarsMove) -> Check | None:
    check = _check(move, f"speed-{abs(_speed_steps(move))}-dc")
    return check if check.target else None


def _speed_odds(move: StarWarsMove) -> Odds | None:
    check = _speed_check(move)
    return Odds.of(check) if check else None


def _at_that_speed(move: StarWarsMove) -> str:
    tables = {"Defense": DEFENSE, "attacks": ATTACKS, "Pilot checks": PILOTING}
    values = {
        name: HOUSE(move.battle, f"{subject}-{move['to']}") for name, subject in tables.items()
    }
    facts = [f"{name} {signed(value)}" for name, value in values.items()]
    if (dc := terrain.asteroid_dc(move.battle, Speed(move["to"]), move.ship.side)) is not None:
        ship = move.ship.but(speed=Speed(move["to"]))
        facts.append(f"{pilot_check(move.battle, ship, dc).chance:.0%} to clear the asteroids")
    return ", ".join(facts)


def _change_speed(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, speed, check = move.ship, Speed(move["to"]), _speed_check(move)
    if check and not attempt(play, ship, check):
        play.deed(
            "fails to change speed, and stays at {speed}",
            speed=speed_name(ship.speed),
            deed="fails to change from {speed}",
        )
        return
    formation.change(play, ship, speed=speed)
    verb = "speeds up" if _speed_steps(move) > 0 else "slows down"
    deed = "comes to a stop" if speed is Speed.STOPPED else f"{verb} to {speed_name(speed)}"
    play.deed(verb, change=f"{ship.speed} → {speed}", deed=deed, routine=True)


def _out_of_control(move: StarWarsMove) -> Illegal | None:
    if not move.ship.out_of_control:
        return Illegal(f"{move.ship} is under control, so there is nothing to regain.")
    return None


def _recover(play: StarWarsPlay, move: StarWarsMove) -> None:
    recovered = attempt(play, move.ship, _check(move, "recover-dc"))
    play.change(move.ship, out_of_control=not recovered)
    if recovered:
        play.deed("regains control", says=states.CONTROL)
    else:
        play.deed("fails to regain control")


TURN = maneuver(
    "fly turn",
    "Turn",
    "Turn 90°: every other ship moves one arc the opposite way on your template",
    Provenance.SOURCE,
    _turn,
    params=(Param("direction", "Which way", choices={way: way for way in _TURNS}, required=True),),
    needs=CAN_MANEUVER,
    odds=_odds("turn-dc"),
    effect=lambda move: _then_ahead(move, _TURNS[move["direction"]]),
)

REVERSE = maneuver(
    "fly reverse",
    "Reverse direction",
    "Turn right around: every other ship moves two arcs on your template",
    Provenance.SOURCE,
    _reverse,
    needs=CAN_MANEUVER,
    odds=_odds("reverse-dc"),
    effect=lambda move: _then_ahead(move, formation.REVERSAL),
)

CHANGE_SPEED = maneuver(
    "fly speed",
    "Change speed",
    "Speed up or slow down by as many as three steps",
    Provenance.SOURCE,
    _change_speed,
    params=(Param("to", "The new speed", choices=labels_of(Speed), required=True),),
    needs=CAN_MANEUVER,
    lasting_limits=(_a_new_speed, _within_maximum, _within_three_steps),
    odds=_speed_odds,
    effect=_at_that_speed,
)

RECOVER = maneuver(
    "fly recover",
    "Regain control",
    "Bring a ship that is out of control back in hand",
    Provenance.SOURCE,
    _recover,
    needs=(_out_of_control, powered, a_maneuver_left),
    odds=_odds("recover-dc"),
)
