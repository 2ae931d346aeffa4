"""The actions that a GM makes up: a skill check that costs a crew member's action."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Protocol

from rules.engine.actions.action import Action, Move, Param, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.actions.cueing import cue
from rules.engine.actions.payoffs import bestow, read_effect
from rules.engine.actions.play import Play
from rules.engine.actions.standing_orders import other_ships
from rules.engine.errors import Illegal
from rules.engine.state.battle import Battle
from rules.engine.state.crew import NPC
from rules.engine.state.events import Fact
from rules.engine.state.names import fold
from rules.engine.state.pieces import Cue, Goal, Special
from rules.engine.state.ship import Ship
from rules.engine.words import spaced

SPECIAL = "crew special"
_Move = Move[Battle, Ship]


class SpecialRules(Protocol):
    """What special actions ask of a rule set."""

    def skill_check(self, move: Move[Any, Any], skill: str, dc: int) -> Check: ...

    def within_reach(self, battle: Any, ship: Any, other: Any) -> bool: ...

    def action_cost(self, move: Move[Any, Any]) -> str: ...

    def why_no_action(self, move: Move[Any, Any]) -> Illegal | None: ...

    def damage(
        self, play: Play[Any], ship: Any, amount: int, arc: int | None, *, direct: bool, by: Any
    ) -> None: ...


def open_to(battle: Battle, ship: Ship) -> dict[str, Special]:
    """A ship's special actions, by the value that `/crew special` takes."""
    return {
        fold(special.name): special
        for special in battle.specials
        if not special.hidden
        if _is_for(special, ship)
    }


def _is_for(special: Special, ship: Ship) -> bool:
    if special.person and not ship.aboard(special.person):
        return False
    return ship.callsign in special.ships if special.ships else ship.side == special.side


def _chosen(move: _Move) -> Special:
    return open_to(move.battle, move.ship)[move["name"]]


def _names(move: _Move) -> Mapping[str, str]:
    return {key: special.name for key, special in open_to(move.battle, move.ship).items()}


def _targets(move: _Move) -> Mapping[str, str]:
    special = _chosen(move)
    payoff = read_effect(special.effect)
    if not payoff.aimed:
        return {"": ""}
    friendly = payoff.value > 0
    return {
        callsign: label
        for callsign, label in other_ships(move).items()
        if (move.battle.ships[callsign].side == move.ship.side) == friendly
        if special.near in ("", callsign)
    }


def _some_are_open(move: _Move) -> Illegal | None:
    if open_to(move.battle, move.ship):
        return None
    return Illegal(
        f"{move.ship} has no special action.", gm_cure="The GM makes one with /scenario action."
    )


def _in_its_seat(move: _Move) -> Illegal | None:
    special = _chosen(move)
    if special.person not in (NPC, move.member.person):
        return Illegal(f"{special.name} is another character's own.")
    if special.seat in ("", move.member.seat):
        return None
    return Illegal(
        f"{special.name} is for the {spaced(special.seat)}.", "Change seats with /ship board."
    )


def _not_used_up(move: _Move) -> Illegal | None:
    special = _chosen(move)
    return Illegal(f"{special.name} has no uses left.") if special.spent else None


def _near_enough(rules: SpecialRules, move: _Move) -> Illegal | None:
    special = _chosen(move)
    other = move.battle.ships.get(special.near, move.ship)
    if not other.present:
        return Illegal(f"{special.name} needs {other}, which is {other.status}.")
    if other is move.ship or rules.within_reach(move.battle, move.ship, other):
        return None
    return Illegal(f"{special.name} needs {other} within reach.", "Close on it first.")


def _check(rules: SpecialRules, move: _Move) -> Check:
    special = _chosen(move)
    return rules.skill_check(move, special.skill, special.dc)


def _promise(move: _Move) -> str:
    special = _chosen(move)
    check = f"{spaced(special.skill).capitalize()} DC {special.dc}"
    check += f" ({special.uses})" * bool(special.times)
    return f"{check}: {read_effect(special.effect)}" if special.effect else check


def _resolve(rules: SpecialRules, play: Play[Battle], move: _Move) -> None:
    special = _chosen(move)
    counting = [
        each
        for each in play.battle.objectives
        if (each.kind, each.side, fold(each.name)) == (Goal.CHECKS, move.ship.side, move["name"])
        and each.successes < each.needed
        and not each.locked
    ]
    # A tally that everyone sees would give a hidden ship away.
    tallied = special.times or not all(each.hidden for each in counting)
    if tallied or read_effect(special.effect).damage:
        play.come_out_of_hiding(move.ship)
    if special.times:
        play.battle = play.battle.with_piece(special := special.but(used=special.used + 1))
    if not play.check(_check(rules, move)).success:
        play.headline("{who} fails: {name}", name=special.name, feat=special.name, brief="fails")
        return
    tally = "".join(f" ({o.successes + 1} of {o.needed})" for o in counting if not o.hidden)
    play.headline(
        "{who} succeeds: {name}{tally}",
        name=special.name,
        tally=tally,
        feat=special.name,
        brief="succeeds{tally}",
    )
    cue(play, Cue.SUCCEEDS, special.name)
    if special.sought:
        play.battle = play.battle.with_piece(special.but(sought=special.sought - 1))
    for each in counting:
        play.battle = play.battle.with_piece(each.but(successes=each.successes + 1))
    _pay(rules, play, move, special)


def _pay(rules: SpecialRules, play: Play[Battle], move: _Move, special: Special) -> None:
    payoff = read_effect(special.effect)
    ship = play.now(move.target if payoff.aimed else move.ship)
    if payoff.subject or payoff.repair:
        bestow(play, ship, payoff, f"{SPECIAL}:{move['name']}", special.name)
    elif payoff.damage:
        amount = max(0, play.roll("Damage", payoff.damage, damage=True).total)
        play.tell(Fact.NOTE, "It strikes {target} for {points}.", target=ship, points=amount)
        arc = play.battle.arc(ship, move.ship)
        rules.damage(play, ship, amount, arc, direct=False, by=move.ship)
    elif payoff.words:
        play.tell(Fact.NOTE, "{words}", words=payoff.words)


def special_action(rules: SpecialRules) -> Action[Any, Any]:
    return Action(
        SPECIAL,
        "Special",
        "Take an action that the GM has made for this battle",
        Provenance.HOUSE,
        partial(_resolve, rules),
        menu=Section.CREW,
        cost=rules.action_cost,
        params=(
            Param("name", "Which action", options=_names),
            Param("target", "The ship that it is aimed at", options=_targets),
        ),
        needs=(_some_are_open,),
        lasting_limits=(_in_its_seat, _not_used_up),
        limits=(rules.why_no_action, partial(_near_enough, rules)),
        exists=lambda battle, ship: bool(open_to(battle, ship)),
        odds=lambda move: Odds.of(_check(rules, move)),
        effect=_promise,
    )
