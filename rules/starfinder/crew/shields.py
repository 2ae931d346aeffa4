"""Putting points into the four shields: the engineer's recharge, the science officer's Balance."""

from dataclasses import replace

from rules.engine.actions.action import Param
from rules.engine.actions.checks import Check
from rules.engine.actions.recorder import Exact
from rules.engine.dice.rolls import Modifier, Roll
from rules.engine.errors import Illegal
from rules.engine.state.events import Fact
from rules.engine.state.names import whole_number
from rules.starfinder.battle import StarfinderMove, StarfinderPlay
from rules.starfinder.crew import natural_twenty
from rules.starfinder.crew.duties import Duty, harder, tier_dc
from rules.starfinder.design import MAX_SHIELD, Arc, Role, Shields, Skill
from rules.starfinder.effects import BALANCING, EffectKind
from rules.starfinder.params import ARC_LABELS
from rules.starfinder.ship import StarfinderShip

_BALANCE = Duty(Role.SCIENCE_OFFICER)


def rechargeable(ship: StarfinderShip) -> int:
    return recharged(ship, "").total - ship.screens.total


def recharged(ship: StarfinderShip, chosen: str) -> Shields:
    """With 5% of the core's output, in the chosen arc or else in those that have lost the most."""
    if ship.design.deflector.value:
        return _deflectors_recharged(ship, chosen)
    shields, full = ship.shields, ship.design.shields
    points = min(ship.design.pcu // 20, full.total - shields.total)
    room = {Arc(chosen): points} if chosen else {a: full.at(a) - shields.at(a) for a in Arc}
    for arc in sorted(room, key=lambda arc: -room[arc]):
        gain = max(0, min(points, room[arc], MAX_SHIELD - shields.at(arc)))
        shields, points = _adding(shields, arc, gain), points - gain
    return shields


def overcharged(ship: StarfinderShip, chosen: str) -> Shields:
    """With 10% of the core's output, whether or not there is room. Deflectors recharge twice."""
    once = ship.but(**ship.with_screens(recharged(ship, chosen)))
    twice = recharged(once, chosen)
    if ship.design.deflector.value:
        return twice
    arc = Arc(chosen or min(Arc, key=ship.shields.at))
    excess = ship.design.pcu // 10 - (twice.total - ship.shields.total)
    return _adding(twice, arc, min(excess, MAX_SHIELD - twice.at(arc)))


def bleed_off(play: StarfinderPlay, ship: StarfinderShip) -> None:
    """As a turn begins, an overcharge loses what is beyond the maximum, from the fullest arcs."""
    if not (overcharges := ship.under(EffectKind.OVERCHARGED)):
        return
    shields, full = ship.shields, ship.design.shields
    for arc in sorted(Arc, key=lambda arc: full.at(arc) - ship.shields.at(arc)):
        loss = min(shields.total - full.total, shields.at(arc) - full.at(arc))
        shields = _adding(shields, arc, -max(0, loss))
    play.lift(ship, overcharges)
    if shields != ship.shields:
        install(play, ship, shields)


def _deflectors_recharged(ship: StarfinderShip, chosen: str) -> Shields:
    """2 to one quadrant or 1 to each, and to one of them 1 more for every 150 PCU."""
    values, most = ship.deflectors, ship.design.deflector.value
    main, extra = Arc(chosen or min(Arc, key=values.at)), ship.design.pcu // 150

    def restored(gains: dict[Arc, int]) -> Shields:
        room = {arc: max(0, most - values.at(arc)) for arc in Arc}
        return values.but(**{a.value: values.at(a) + min(n, room[a]) for a, n in gains.items()})

    focused = restored({main: 2 + extra})
    spread = restored(dict.fromkeys(Arc, 1) | {main: 1 + extra})
    return focused if chosen or focused.total >= spread.total else spread


def resistance(ship: StarfinderShip, subject: str, after: Shields) -> list[Modifier]:
    """What weapons have added to the DC of leaving its shields so."""
    gaining = (arc for arc in Arc if after.at(arc) > ship.screens.at(arc))
    effects = {e: None for arc in gaining for e in ship.effects_on(subject, arc=arc)}
    return [Modifier(effect.label, effect.value) for effect in effects]


def _adding(shields: Shields, arc: Arc, points: int) -> Shields:
    return shields.but(**{arc.value: shields.at(arc) + points}) if points else shields


def install(play: StarfinderPlay, ship: StarfinderShip, shields: Shields) -> None:
    if shields != ship.screens:
        play.change(ship, **ship.with_screens(shields))
        exact = Exact(ship, "{ship}'s shields are {shields}.")
        template = "{ship}'s shields shift."
        play.tell(Fact.CONDITION, template, exact=exact, routine=True, shields=shields)


def _least(ship: StarfinderShip) -> int:
    return max(ship.screens.total // 10, bool(ship.design.deflector.value))


def balanced(ship: StarfinderShip, to: str) -> Shields:
    """With all that can be spared in one arc, or else evened out."""
    total, kept = ship.screens.total, len(Arc) * _least(ship)
    return _adding(Shields.shared(kept), Arc(to), total - kept) if to else Shields.shared(total)


def _balanced(move: StarfinderMove) -> Shields:
    if not (move["to"] and (move["source"] or move["points"])):
        return balanced(move.ship, move["to"])
    shields, to, least = move.ship.screens, Arc(move["to"]), _least(move.ship)
    strongest = max((arc for arc in Arc if arc is not to), key=shields.at)
    source = Arc(move["source"] or strongest)
    points = max(0, shields.at(source) - least)
    if move["points"]:
        points = whole_number(move["points"], "The points moved", 1, shields.total)
    return _adding(_adding(shields, source, -points), to, points)


def _shielded(move: StarfinderMove) -> Illegal | None:
    if move.ship.screens.total:
        return None
    return Illegal(
        f"{move.ship} has no shield points to balance.", "An engineer can /crew divert some."
    )


def _workable(move: StarfinderMove) -> Illegal | None:
    if not move["to"] and (move["source"] or move["points"]):
        return Illegal(
            "Name the arc that the points go to, or leave everything out to even the shields."
        )
    after, least = _balanced(move), _least(move.ship)
    if after == move.ship.screens:
        return Illegal(
            f"That leaves {move.ship}'s shields as they are.", "Name another arc to strengthen."
        )
    if move.ship.design.deflector.value and min(after.points) < 1:
        return Illegal(
            "Every deflector must end with at least 1.", "Move fewer, or /crew divert first."
        )
    if min(after.points) < least:
        return Illegal(
            f"Every arc must end with a tenth of all, which is {least}.", "Leave out the points."
        )
    if max(after.points) > MAX_SHIELD:
        return Illegal(
            f"No arc can hold more than {MAX_SHIELD:,} points.", "Move fewer, or to another arc."
        )
    return None


def _toward_danger(move: StarfinderMove) -> bool:
    battle, ship = move.battle, move.ship
    return move["to"] in ("", *(battle.quadrant(ship, other) for other in battle.contacts(ship)))


def _check(move: StarfinderMove) -> Check:
    check = _BALANCE.check(move, Skill.COMPUTERS, tier_dc(10, move.ship))
    return harder(check, *resistance(move.ship, BALANCING, _balanced(move)))


def _balance(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    if not roll.success:
        play.headline("{who} fails to balance the shields")
        return
    if natural_twenty.reward(play, move, roll, "Balance"):
        ship = move.ship
        move = replace(move, ship=ship.but(**ship.with_screens(recharged(ship, move["source"]))))
    install(play, play.now(move.ship), _balanced(move))
    deed = f"strengthens the {move['to']} shield" if move["to"] else "evens out the shields"
    play.headline("{who} {done}", done=deed)


BALANCE = _BALANCE.checked_action(
    "crew balance",
    "Balance",
    "Science: even out the shields, or strengthen one",
    _balance,
    check=_check,
    params=(
        Param("to", "The arc to strengthen", choices=ARC_LABELS, default="", listed=True),
        Param("source", "The one arc to draw on", choices=ARC_LABELS, default=""),
        Param("points", "How many to move", default="", number=True),
    ),
    needs=(_shielded,),
    limits=(_workable,),
    offered=_toward_danger,
)
