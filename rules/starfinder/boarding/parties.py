"""Who is aboard to fight, who can be spared, and sending them across."""

from rules.engine.actions.recorder import Exact
from rules.engine.errors import Illegal
from rules.engine.state.boarding import BOARDED
from rules.engine.state.events import Fact
from rules.engine.state.ship import Status
from rules.starfinder import bays
from rules.starfinder.battle import BoardingParty, StarfinderBattle, StarfinderPlay
from rules.starfinder.ship import StarfinderShip

_LEAST_LIMIT = 4
_POD_SEATS = 8


def complement(ship: StarfinderShip) -> int:
    """Where the stat block gives none, it is the officers."""
    return 0 if ship.crewless else max(ship.design.complement or len(ship.crew), len(ship.people))


def defenders(battle: StarfinderBattle, ship: StarfinderShip) -> int:
    """Those who are on their feet and have not gone across. The players' characters always are."""
    away = sum(party.size for party in battle.parties_from(ship) if not party.robots)
    return max(len(ship.people), complement(ship) - ship.crew_down - away)


def spare_hands(battle: StarfinderBattle, ship: StarfinderShip) -> int:
    """Someone stays to fly, and no player's character is sent where a roll can fell them."""
    return max(0, defenders(battle, ship) - max(1, len(ship.people)))


def muster(battle: StarfinderBattle, ship: StarfinderShip, target: StarfinderShip) -> BoardingParty:
    """As many as may go: a fifth of the complement, or four."""
    most = max(complement(ship) // 5, _LEAST_LIMIT)
    return party_of(ship, target, min(most, spare_hands(battle, ship)))


def podload(
    battle: StarfinderBattle, ship: StarfinderShip, target: StarfinderShip
) -> BoardingParty:
    if (training := bays.pods(ship.design).robots) is not None:
        return party_of(ship, target, _POD_SEATS).but(training=training, robots=True)
    return party_of(ship, target, min(_POD_SEATS, spare_hands(battle, ship)))


def party_of(ship: StarfinderShip, target: StarfinderShip, size: int) -> BoardingParty:
    training = bays.training(ship.design)
    return BoardingParty(
        ship=ship.callsign, target=target.callsign, size=size, sent=size, training=training
    )


def send(play: StarfinderPlay, party: BoardingParty) -> None:
    """It joins any like party that its ship has aboard already."""
    if not party.size:
        return
    battle = play.battle
    ship, target = battle.ships[party.ship], battle.ships[party.target]
    play.tell(
        Fact.LINK,
        "{ship} puts a boarding party of {size} aboard {target}.",
        ship=ship,
        target=target,
        size=party.size,
        says=BOARDED,
    )
    alike = (p for p in battle.parties_from(ship) if p.target == party.target)
    if there := next((each for each in alike if each.robots == party.robots), None):
        party = there.but(
            size=there.size + party.size,
            sent=there.sent + party.sent,
            training=(there.training + party.training) // 2,
        )
    play.update(boarders=(*(each for each in battle.boarders if each is not there), party))


def replace(play: StarfinderPlay, old: BoardingParty, new: BoardingParty) -> None:
    """A party that has nobody left is gone."""
    parties = (new if party == old else party for party in play.battle.boarders)
    play.update(boarders=tuple(party for party in parties if party.size))


def lose(play: StarfinderPlay, party: BoardingParty, number: int) -> None:
    ship, target = play.battle.ships[party.ship], play.battle.ships[party.target]
    left = max(0, party.size - number)
    replace(play, party, party.but(size=left))
    if not party.robots:
        play.change(ship, crew_down=ship.crew_down + party.size - left)
    template = "{ship}'s boarders are down to {left}." if left else "{ship}'s boarders all fall."
    play.tell(Fact.LINK, template, ship=ship, target=target, left=left, says=BOARDED)


def strike_down(play: StarfinderPlay, ship: StarfinderShip, number: int) -> None:
    ship = play.change(ship, crew_down=play.now(ship).crew_down + number)
    exact = Exact(ship, "{ship} loses {number} of its crew, and has {left} standing.")
    left = defenders(play.battle, ship)
    words = "{ship} loses some of its crew."
    play.tell(Fact.CONDITION, words, ship=ship, exact=exact, number=number, left=left)


def recall(play: StarfinderPlay) -> None:
    """A boarding lasts while the ship is there to be taken, and both ships are in sight."""

    def goes_on(party: BoardingParty) -> bool:
        ship, target = play.battle.ships[party.ship], play.battle.ships[party.target]
        given_up = ship.status is Status.CAPTURED or ship.side == target.side
        return target.present and not (given_up or ship.hidden or target.hidden)

    if play.battle.boarders:
        play.update(boarders=tuple(filter(goes_on, play.battle.boarders)))


def why_nobody_to_send(battle: StarfinderBattle, ship: StarfinderShip) -> Illegal | None:
    if spare_hands(battle, ship):
        return None
    return Illegal(
        f"{ship} has no crew to spare for a boarding party.",
        gm_cure="If the characters go themselves, the GM plays that with /gm on-foot.",
    )
