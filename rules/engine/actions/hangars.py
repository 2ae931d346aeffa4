"""Ships that are docked aboard a carrier: they have no turn and no position until they launch."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Protocol

from rules.engine.actions.action import Action, Move, Param, Provenance, Section
from rules.engine.actions.play import Play
from rules.engine.actions.standing_orders import other_ships
from rules.engine.errors import Illegal
from rules.engine.state.battle import Answer, Battle
from rules.engine.state.events import Fact
from rules.engine.state.outcome import outcome
from rules.engine.state.positions import LEFT, RIGHT
from rules.engine.state.ship import DOCKED, Control, Ship, Status, Tactic

LAUNCH = "launch"
"""The kind of question that a docked crew is asked."""

_AFLOAT = (Status.ACTIVE, Status.DISABLED)

_Move = Move[Battle, Ship]


class HangarRules(Protocol):
    """What hangars ask of a rule set."""

    flying_command: str
    alongside: int

    def has_position(self, ship: Any, other: Any) -> bool: ...

    def action_cost(self, move: Move[Any, Any]) -> str: ...

    def why_no_action(self, move: Move[Any, Any]) -> Illegal | None: ...


def dock(play: Play[Battle], ship: Ship, carrier: Ship) -> None:
    """A hangar that holds only hidden ships is a secret too."""
    play.change(ship, carrier=carrier.callsign, hidden=ship.hidden or carrier.hidden)
    if carrier.hidden or not ship.hidden:
        play.change(carrier, has_hangar=True)


def undock(rules: HangarRules, play: Play[Battle], ship: Ship) -> None:
    """It takes its carrier's place among the other ships, and acts from the next round."""
    battle, carrier = play.battle, play.battle.ships[ship.carrier]
    for callsign, at in battle.positions.around(carrier.callsign).items():
        if callsign != ship.callsign:
            play.place(ship, battle.ships[callsign], *at)
    play.place(ship, carrier, rules.alongside, LEFT, RIGHT)
    play.change(ship, carrier="", reserve=ship.reserve or carrier.in_reserve)
    if battle.round and ship.callsign not in (*battle.acted, *battle.due):
        play.update(acted=(*battle.acted, ship.callsign))


def launch(rules: HangarRules, play: Play[Battle], ship: Ship) -> None:
    """At a trigger's word or the autopilot's."""
    with play.scene(ship, Fact.ARRIVAL, action=_launching(rules)):
        _take_off(rules, play, ship)


def _take_off(rules: HangarRules, play: Play[Battle], ship: Ship) -> None:
    """What leaves a carrier is seen if the carrier is."""
    carrier = play.change(play.battle.ships[ship.carrier], has_hangar=True)
    undock(rules, play, play.change(ship, hidden=carrier.hidden, reserve=False))
    play.headline("{ship} launches from {target}", target=carrier, says=DOCKED)


def ready(battle: Battle, ships: Iterable[Ship]) -> list[Ship]:
    """Those that can launch now, of these ships and of those that they carry."""
    named = {ship.callsign for ship in ships}
    docked = (ship for ship in battle.ships.values() if ship.carrier and ship.active)
    return [
        ship
        for ship in docked
        if named & {ship.callsign, ship.carrier} and not battle.ships[ship.carrier].in_reserve
    ]


def willing(battle: Battle, ships: Iterable[Ship]) -> list[Ship]:
    """Those that a trigger can launch: none that has come back beaten."""
    return [ship for ship in ready(battle, ships) if not ship.has_had_enough(ship.tactic)]


def tidy(play: Play[Battle]) -> None:
    """A docked ship shares its carrier's escape or end, and is hidden while that is."""
    battle = play.battle
    for ship in battle.ships.values():
        if ship.carrier:
            carrier = battle.ships[ship.carrier]
            status = (
                carrier.status if ship.status in _AFLOAT and not carrier.active else ship.status
            )
            if ship.people and status is not ship.status:
                play.tell(Fact.NOTE, "{ship} is still aboard {target}.", ship=ship, target=carrier)
            play.change(ship, status=status, hidden=ship.hidden or carrier.hidden)
    for question in battle.questions:
        if question.kind == LAUNCH and not battle.ships[question.ship].carrier:
            play.close(question)


def begin_round(rules: HangarRules, play: Play[Battle]) -> None:
    """Players in a hangar are asked whether to launch, and the autopilot launches its own."""
    battle = play.battle
    docked = ready(battle, battle.ships.values())
    for ship in docked if docked and not outcome(battle) else ():
        if ship.people:
            _offer_launch(rules, play, ship)
        elif battle.control_of(ship) is Control.AUTOMATIC and _is_eager(battle, ship):
            launch(rules, play, ship)


def holds_the_round(battle: Battle) -> bool:
    """A round in which nobody has had a turn waits for the players who were asked to launch."""
    asked = (battle.ships[each.ship] for each in battle.questions if each.kind == LAUNCH)
    played = (
        ship.done and not ship.lurking for ship in map(battle.ships.__getitem__, battle.acted)
    )
    return any(ship.people and not ship.hidden for ship in asked) and not any(played)


def scramble(rules: HangarRules, play: Play[Battle]) -> None:
    """With no ship in space to take a turn, the hangars empty."""
    battle = play.battle
    for ship in ready(battle, (s for s in battle.ships.values() if not s.hidden)):
        launch(rules, play, ship)
    tidy(play)


def _is_eager(battle: Battle, ship: Ship) -> bool:
    """It has not come aboard to hide, and does not wait for a trigger."""
    scripted = (each.ships for each in battle.triggers if each.then == LAUNCH)
    awaited = any({ship.callsign, ship.carrier}.intersection(named) for named in scripted)
    hiding = ship.tactic is Tactic.FLEE or ship.has_had_enough(ship.tactic)
    return not (awaited or ship.reserve or hiding)


def _offer_launch(rules: HangarRules, play: Play[Battle], ship: Ship) -> None:
    """Whoever flies for an absent player does not take a battered ship out again."""
    if unanswered := play.battle.question(ship, LAUNCH):
        play.close(unanswered)  # Only a new question is called.
    answers = [Answer(label="Launch", action=_launching(rules)), Answer(label="Stay aboard")]
    play.ask(
        ship,
        LAUNCH,
        "{ship} is docked aboard {target}. Launch now, to fly from the next round?",
        answers if _is_eager(play.battle, ship) and not ship.hull_at(50) else answers[::-1],
        target=play.battle.ships[ship.carrier],
    )


def _launching(rules: HangarRules) -> str:
    return f"{rules.flying_command} launch"


def _can_launch(move: _Move) -> Illegal | None:
    battle, ship = move.battle, move.ship
    if not ship.carrier:
        return Illegal(f"{ship} is not docked aboard a carrier.", "Fly on.")
    if not battle.round:
        return Illegal(
            "The fight has not begun.", gm_cure="The GM can /gm set its carrier to none."
        )
    if not ready(battle, [ship]):
        return Illegal(f"{ship.carrier} has yet to arrive.", gm_cure="The GM can /gm reveal it.")
    if ship.callsign in battle.acted:
        return Illegal(f"{ship} docked in this round.", "It can launch in the next.")
    return None


def _launch(rules: HangarRules, play: Play[Battle], move: _Move) -> None:
    _take_off(rules, play, move.ship)
    play.tell(Fact.NOTE, "It flies from the next round.")


def hangars_for(battle: Battle, ship: Ship) -> list[Ship]:
    """No carrier goes inside another."""
    others = (other for other in battle.ships.values() if other.has_hangar and not ship.has_hangar)
    return [other for other in others if other.side == ship.side and other.active and other.present]


def _carriers(move: _Move) -> Mapping[str, str]:
    labels = other_ships(move)
    return {other.callsign: labels[other.callsign] for other in hangars_for(move.battle, move.ship)}


def _has_a_berth(move: _Move) -> Illegal | None:
    if hangars_for(move.battle, move.ship):
        return None
    return Illegal(
        f"No ship of {move.ship}'s side has a hangar for it.",
        gm_cure="The GM can /gm set a ship's hangar to yes.",
    )


def _can_dock(rules: HangarRules, move: _Move) -> Illegal | None:
    battle, ship, carrier = move.battle, move.ship, move.other("carrier")
    if rules.has_position(ship, carrier) and battle.range(ship, carrier) > rules.alongside:
        return Illegal(f"{carrier} is too far off to dock with.", "Close on it first.")
    if battle.is_held(ship):
        return Illegal(f"{ship} is held fast, and cannot dock.", "Break free first.")
    if hunted := next((each for each in (ship, carrier) if battle.is_pursued(each)), None):
        return Illegal(f"{hunted} is under pursuit.", "It must shake that off before a docking.")
    return None


def _dock(play: Play[Battle], move: _Move) -> None:
    dock(play, move.ship, move.other("carrier"))
    play.headline("{ship} docks aboard {target}", says=DOCKED)


def hangar_actions(rules: HangarRules, pilot: str) -> tuple[Action[Any, Any], ...]:
    return (
        Action(
            _launching(rules),
            "Launch",
            "Leave the carrier's hangar, to fly from the next round",
            Provenance.HOUSE,
            partial(_launch, rules),
            menu=Section.MANEUVERS,
            seats=(pilot,),
            needs=(_can_launch,),
            exists=lambda battle, ship: bool(ship.carrier),
            out_of_turn=True,
        ),
        Action(
            f"{rules.flying_command} dock",
            "Dock",
            "Land in a friendly carrier's hangar, safe from attack",
            Provenance.HOUSE,
            _dock,
            menu=Section.MANEUVERS,
            seats=(pilot,),
            cost=rules.action_cost,
            params=(Param("carrier", "Which carrier", options=_carriers),),
            needs=(_has_a_berth, rules.why_no_action),
            limits=(partial(_can_dock, rules),),
            exists=lambda battle, ship: bool(hangars_for(battle, ship)),
        ),
    )
