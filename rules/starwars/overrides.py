"""What the GM can set on a ship. `links.tidy` then squares the rest of the battle with it."""

from collections.abc import Mapping

from rules.engine.actions.stats import (
    MOST_POINTS,
    Stat,
    printed_number,
    redesign,
    ship_field,
    weapons_and_number,
)
from rules.engine.errors import Illegal, Malformed
from rules.engine.state.events import Fact
from rules.engine.state.names import find_ship, fold, member_of, whole_number, yes_or_no
from rules.engine.state.positions import FRONT, REAR
from rules.engine.state.ship import Status
from rules.starwars import links, states
from rules.starwars.battle import StarWarsBattle, StarWarsPlay
from rules.starwars.design import Speed
from rules.starwars.piloting import formation, wings
from rules.starwars.scales import POINT_BLANK
from rules.starwars.ship import RangeOrders, Stance, StarWarsShip
from rules.starwars.weapons.damage import status_at

_NOTHING = ("none", "no", "nobody", "off")


def _speed(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    speed = member_of(Speed, typed, "speed")
    if speed is not Speed.STOPPED and (ship.ionized or ship.status is Status.DISABLED):
        cause = "ion to 0" if ship.ionized else "hull above 0"
        raise Illegal(f"{ship} cannot move in its present state. Set its {cause} first.")
    formation.change(play, ship, speed=speed)


def _max_speed(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    redesign(play, ship, max_speed=member_of(Speed, typed, "speed"))


def _hull(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    """It wrecks or revives the ship as need be, and raises a maximum that it exceeds."""
    hull = whole_number(typed, "Hull", -MOST_POINTS, MOST_POINTS)
    gone = ship.status in (Status.CAPTURED, Status.ESCAPED)
    status = ship.status if gone else status_at(play.battle, ship, hull)
    play.change(ship, hull=hull, status=status)
    redesign(play, ship, hull=max(hull, ship.max_hull))
    if status is not ship.status:
        play.tell(Fact.STATUS, "{ship} is {status}.", ship=ship, status=status, says=states.STATUS)


def _shields(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    shields = whole_number(typed, "Shields", 0, MOST_POINTS)
    play.change(ship, shields=shields)
    redesign(play, ship, shields=max(shields, ship.max_shields))


def _crew(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    """The printed attack totals include the crew's bonus, so they move with it."""
    bonus = whole_number(typed, "The crew bonus", -20, 40)
    weapons = tuple(
        w.but(attack=max(-99, min(99, w.attack - w.crew_bonus + bonus)), crew_bonus=bonus)
        for w in ship.design.weapons
    )
    redesign(play, ship, crew_bonus=bonus, weapons=weapons)


def _attack(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    if not ship.weapons:
        raise Illegal(f"{ship} is unarmed, so it has no attack bonus to set.")
    keys, number = weapons_and_number(typed, ship.weapon_labels)
    attack = whole_number(number, "An attack bonus", -99, 99)
    weapons = (w.but(attack=attack) if key in keys else w for key, w in ship.weapons.items())
    redesign(play, ship, weapons=tuple(weapons))


def _ion(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    dc = 0 if fold(typed) in _NOTHING else whole_number(typed, "The DC to repair", 0, 99)
    play.change(ship, ion_dc=dc)


def _stance(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    stance = None if fold(typed) in _NOTHING else member_of(Stance, typed, "stance")
    formation.change(play, ship, stance=stance)


# Links


def _linked(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> StarWarsShip | None:
    """The other end of a link, or None to cut it."""
    if fold(typed) in _NOTHING:
        return None
    other = play.battle.ships[find_ship(play.battle, typed).callsign]
    if other.callsign == ship.callsign:
        raise Malformed(f"Name a ship other than {ship}, or none.")
    return other


def _insist(play: StarWarsPlay, ship: StarWarsShip, link: str, needs: str) -> None:
    """Refuse a link that would be cut at once."""
    links.tidy(play)
    if not getattr(play.now(ship), link):
        raise Illegal(f"That cannot hold: {needs}. Set that right first.")


def _pursuit(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    quarry = _linked(play, ship, typed)
    play.change(ship, quarry=quarry.callsign if quarry else "")
    if quarry:
        formation.place(play, ship, quarry, arc=FRONT, other_arc=REAR)
        needs = "a pursuer must be able to maneuver, and its quarry be an active, visible enemy"
        _insist(play, ship, "quarry", needs)


def _tractor(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    captor = _linked(play, ship, typed)
    play.change(ship, captor=captor.callsign if captor else "")
    if captor:
        needs = "the two must be active, visible enemies, and the captor not ionized"
        _insist(play, ship, "captor", needs)


def _wing(play: StarWarsPlay, ship: StarWarsShip, typed: str) -> None:
    leader = _linked(play, ship, typed)
    wings.drop_out(play, ship)
    if leader:
        battle, ship, leader = play.battle, play.now(ship), play.now(leader)
        if refusal := wings.cannot_join(battle, ship) or wings.cannot_lead(battle, leader, ship):
            raise refusal
        formation.place(play, ship, leader, POINT_BLANK)
        wings.fall_in(play, play.change(ship, speed=leader.speed), leader)
        _insist(play, ship, "leader", "a wingman must be visible and able to maneuver")


STATS: Mapping[str, Stat[StarWarsBattle, StarWarsShip]] = {
    "speed": Stat(", ".join(Speed), _speed, typed=lambda _, ship: ship.speed),
    "hull": Stat(
        "Hull points now; 0 or less disables or destroys it",
        _hull,
        typed=lambda _, ship: str(ship.hull),
    ),
    "shields": Stat("Shield points now", _shields, typed=lambda _, ship: str(ship.shields)),
    "defense": printed_number("defense", "Defense, before speed and dodge", -99, 99),
    "armor": printed_number("armor", "The part of Defense that a ram ignores", -99, 99),
    "dr": printed_number("dr", "Damage reduction", 0, 999),
    "max-hull": printed_number("hull", "Hull points when whole", 1, MOST_POINTS),
    "max-shields": printed_number("shields", "Shield points when full", 0, MOST_POINTS),
    "max-speed": Stat(", ".join(Speed), _max_speed),
    "crew": Stat("The crew's bonus, from 0 for untrained to 12 for an ace", _crew),
    "crew-size": printed_number("crew", "Its crew, and so how many players it seats", 1, 99_999),
    "passengers": printed_number("passengers", "How many more players it seats", 0, 99_999),
    "jump": ship_field(
        "plotted", "Its successes toward a jump", lambda typed: whole_number(typed, "That", 0, 20)
    ),
    "attack": Stat("Attack bonus: 12 for every weapon, or laser 12 for one", _attack),
    "stance": Stat(
        "defensive, all-out, none", _stance, typed=lambda _, ship: ship.stance or "none"
    ),
    "surprised": ship_field("surprised", "yes, no", yes_or_no),
    "out-of-control": ship_field("out_of_control", "yes, no", yes_or_no),
    "ion": Stat(
        "The DC to clear an ion hit, or 0 for none", _ion, typed=lambda _, ship: str(ship.ion_dc)
    ),
    "pursuit": Stat(
        "The ship that it pursues, or none", _pursuit, typed=lambda _, ship: ship.quarry or "none"
    ),
    "tractor": Stat(
        "The ship whose beam holds it, or none",
        _tractor,
        typed=lambda _, ship: ship.captor or "none",
    ),
    "wing": Stat(
        "The leader of its wing, or none", _wing, typed=lambda _, ship: ship.leader or "none"
    ),
    "orders": ship_field(
        "orders",
        ", ".join(RangeOrders),
        lambda typed: member_of(RangeOrders, typed, "order"),
        private=True,
    ),
}
