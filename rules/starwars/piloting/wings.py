"""Joining and leaving a wing of starfighters."""

from rules.engine.actions.action import Action, Param, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.actions.standing_orders import other_ships
from rules.engine.errors import Illegal
from rules.engine.state.effects import Effect
from rules.engine.state.events import Fact
from rules.engine.state.names import titles
from rules.engine.words import in_words
from rules.starwars import states
from rules.starwars.battle import StarWarsAction, StarWarsBattle, StarWarsMove, StarWarsPlay
from rules.starwars.crew.budget import ATTACK, an_attack_action_left, fired_this_round
from rules.starwars.crew.checks import COVER, cover_for, pilot_check
from rules.starwars.design import ShipClass
from rules.starwars.piloting import formation
from rules.starwars.piloting.flying import CAN_MANEUVER, attempt, maneuver, speed_differs, too_far
from rules.starwars.piloting.pursuit import known_pursuers
from rules.starwars.scales import HOUSE, range_name
from rules.starwars.ship import PILOT, SEATS, StarWarsShip


def can_keep_formation(ship: StarWarsShip) -> bool:
    hampered = ship.out_of_control or ship.ionized or ship.captor
    return ship.active and not (ship.hidden or ship.carrier or hampered)


def cannot_join(battle: StarWarsBattle, ship: StarWarsShip) -> Illegal | None:
    if ship.design.ship_class is not ShipClass.STARFIGHTER:
        return Illegal(f"{ship} is not a starfighter, and only starfighters fly in wings.")
    if len(battle.wing(ship)) > 1:
        return Illegal(f"{ship} is already in a wing.", "It can /fly leave that one first.")
    return None


def cannot_lead(battle: StarWarsBattle, leader: StarWarsShip, ship: StarWarsShip) -> Illegal | None:
    if leader.side != ship.side or leader.design.ship_class is not ShipClass.STARFIGHTER:
        return Illegal(f"{leader} is not a starfighter of the same side.", "Name one that is.")
    if leader.leader:
        return Illegal(f"{leader} is a wingman.", f"Name its leader, {battle.lead(leader)}.")
    if not can_keep_formation(leader):
        return Illegal(f"{leader} is in no state to lead a wing.", "Name another starfighter.")
    if len(battle.wing(leader)) >= HOUSE(battle, "wing-size"):
        return Illegal(f"{leader}'s wing is full.", "Start another with a second starfighter.")
    return None


def fall_in(play: StarWarsPlay, ship: StarWarsShip, leader: StarWarsShip) -> None:
    """Take the leader's position, which moves nobody else, and its stance unless it has fired."""
    battle = play.battle
    stance = ship.stance if fired_this_round(battle, ship) else leader.stance
    play.change(
        ship,
        leader=leader.callsign,
        quarry="",
        stance=stance,
        eluded=leader.eluded,
    )
    jumps = []
    for other in battle.ships.values():
        if other.callsign != ship.callsign and battle.lead(other).callsign != leader.callsign:
            was = battle.range(ship, other)
            at = battle.positions.between(leader.callsign, other.callsign)
            play.place(ship, other, *at)
            if was != at.range and other.present and not other.hidden:
                jumps.append(f"{other} {range_name(was)} → {range_name(at.range)}")
    if jumps:
        play.tell(
            Fact.POSITION,
            "{ship} takes the wing's ranges: {jumps}.",
            ship=ship,
            jumps=", ".join(jumps),
        )


def _not_pursued(move: StarWarsMove) -> Illegal | None:
    if pursuers := known_pursuers(move):
        return Illegal(
            f"{move.ship} has {in_words(pursuers)} on its tail.", "Use /fly break before joining."
        )
    return None


def _open_to_it(move: StarWarsMove) -> Illegal | None:
    return cannot_lead(move.battle, move.other("leader"), move.ship)


def _alongside(move: StarWarsMove) -> Illegal | None:
    leader = move.other("leader")
    return too_far(move, leader) or speed_differs(move, leader)


def _check(move: StarWarsMove) -> Check:
    return pilot_check(move.battle, move.ship, HOUSE(move.battle, "wing-dc"))


def _join(play: StarWarsPlay, move: StarWarsMove) -> None:
    ship, leader = move.ship, move.other("leader")
    if not attempt(play, ship, _check(move)):
        play.deed("fails to join {target}'s wing", target=leader)
        return
    play.deed("joins {target}'s wing", target=leader, says=states.WING)
    formation.give_up_pursuit(play, ship)
    fall_in(play, ship, leader)
    play.tell(
        Fact.LINK,
        "{ship} now flies and fires with {target}, until it uses /fly leave.",
        target=leader,
        routine=not ship.people,
    )
    if fired_this_round(play.battle, ship):
        play.tell(
            Fact.NOTE,
            "Having fired, it shares neither the wing's attack nor its stance this round.",
            routine=not ship.people,
        )


def _in_a_wing(move: StarWarsMove) -> Illegal | None:
    if len(move.battle.wing(move.ship)) == 1:
        return Illegal(f"{move.ship} is not in a wing.", "Join one with /fly wing.")
    return None


def has_flown(battle: StarWarsBattle, leader: StarWarsShip) -> bool:
    """Whether a wing has begun its turn of this round."""
    acting = leader.callsign in battle.due and any(made.cost for made in leader.moves_made)
    return acting or leader.callsign in battle.acted


def _leave(play: StarWarsPlay, move: StarWarsMove) -> None:
    """A player who has flown with the wing this round gets no second turn by leaving it."""
    battle, ship = play.battle, move.ship
    play.deed("leaves its wing")
    drop_out(play, ship, routine=True)
    if ship.leader and ship.callsign not in battle.acted and has_flown(battle, battle.lead(ship)):
        play.tell(Fact.NOTE, "It has flown with the wing this round, so that is its turn.")
        if ship.callsign in battle.due:
            play.change(ship, done=tuple(ship.parts))
        else:
            play.update(acted=(*battle.acted, ship.callsign))


def drop_out(play: StarWarsPlay, ship: StarWarsShip, *, routine: bool = False) -> None:
    """Afterwards the ship has one position from all who are left: the farthest that it had."""
    battle = play.battle
    rest = [member for member in battle.wing(ship) if member.callsign != ship.callsign]
    play.battle = battle.out_of_wing(ship.callsign)
    if rest:
        template = "{ship} drops out of its wing."
        play.tell(Fact.LINK, template, ship=ship, target=rest, says=states.WING, routine=routine)
    if len(rest) > 1:
        at = max(battle.positions.between(ship.callsign, member.callsign) for member in rest)
        formation.place(play, ship, rest[0], *at)
        if not ship.leader:
            play.tell(Fact.LINK, "{ship} takes the lead of the wing.", ship=rest[0])


def _a_wingman(move: StarWarsMove) -> Illegal | None:
    if not move.ship.leader:
        return Illegal(
            f"{move.ship} does not fly in another ship's wing.", "Join one with /fly wing."
        )
    return None


def _wingmates(move: StarWarsMove) -> dict[str, str]:
    wing = move.battle.wing(move.ship)
    return titles(mate for mate in wing if mate.callsign != move.ship.callsign)


def _uncovered(move: StarWarsMove) -> Illegal | None:
    if cover_for(move.battle, move.target):
        return Illegal(f"{move.target} is already covered.", "Cover another, or use /crew assist.")
    return None


def _cover(play: StarWarsPlay, move: StarWarsMove) -> None:
    bonus = HOUSE(play.battle, "cover-bonus")
    cover = Effect(kind=COVER, label="covering", value=bonus, against=move["target"])
    play.afflict(move.ship, cover)
    play.headline("{ship} covers {target}: +{bonus} Defense", bonus=bonus, says=cover.state)


JOIN = maneuver(
    "fly wing",
    "Join wing",
    "Form up on a friendly starfighter at point blank and your own speed",
    Provenance.SOURCE,
    _join,
    params=(Param("leader", "The starfighter that leads the wing", options=other_ships),),
    needs=(lambda move: cannot_join(move.battle, move.ship), *CAN_MANEUVER),
    lasting_limits=(_open_to_it,),
    limits=(_not_pursued, _alongside),
    odds=lambda move: Odds.of(_check(move)),
    reveals=True,
)

LEAVE: StarWarsAction = Action(
    "fly leave",
    "Leave wing",
    "Fly on your own again, as a free action and even out of turn",
    Provenance.HOUSE,
    _leave,
    menu=Section.MANEUVERS,
    seats=(PILOT,),
    needs=(_in_a_wing,),
    out_of_turn=True,
)

COVER_A_WINGMATE: StarWarsAction = Action(
    "fly cover",
    "Cover",
    "As a wingman, add to a wingmate's Defense until your next turn",
    Provenance.HOUSE,
    _cover,
    menu=Section.CREW,
    cost=ATTACK,
    seats=SEATS,
    params=(Param("target", "The wingmate to cover", options=_wingmates),),
    needs=(_a_wingman, an_attack_action_left),
    limits=(_uncovered,),
    effect=lambda move: f"+{HOUSE(move.battle, 'cover-bonus')} to its Defense until your next turn",
)
