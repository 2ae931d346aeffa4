"""The actions that a GM makes up: a skill check that costs a crew member's action."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple, Protocol

from rules.engine.actions.action import Action, Move, Param, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.actions.play import Play
from rules.engine.actions.recorder import Exact
from rules.engine.actions.standing_orders import other_ships
from rules.engine.dice.formula import parse
from rules.engine.errors import Illegal, Malformed
from rules.engine.state.battle import Battle
from rules.engine.state.effects import COMMON_SUBJECTS, Effect, Until
from rules.engine.state.events import Fact
from rules.engine.state.names import fold, match
from rules.engine.state.pieces import Goal, Special
from rules.engine.state.ship import Ship
from rules.engine.words import counted, signed, spaced

SPECIAL = "crew special"
EFFECT_FORMS = "+2 attacks, target -2 defense 2 rounds, damage 2d6 or repair 1d8"

_BONUS = re.compile(
    r"(?P<target>target )?(?P<value>[+-]\d{1,2}) (?:to )?(?P<subject>[a-z]+)"
    r"(?: (?:for )?(?P<rounds>[1-9]\d?) rounds?)?"
)
_DICE = re.compile(r"(damage|repair) (d?\d[\dd +-]*)|(d?\d[\dd +-]*) (damage|repair)")

_Move = Move[Battle, Ship]


class Payoff(NamedTuple):
    """What a success does. Words that are none of these are told as they stand."""

    value: int = 0
    subject: str = ""
    rounds: int = 1
    damage: str = ""
    repair: str = ""
    aimed: bool = False
    """It falls on another ship."""
    words: str = ""

    def __str__(self) -> str:
        if self.subject:
            bonus = f"{signed(self.value)} {self.subject} for {counted(self.rounds, 'round')}"
            return f"its target takes {bonus}" if self.aimed else bonus
        if self.damage:
            return f"{self.damage} damage to its target"
        return f"repairs {self.repair} hull" if self.repair else self.words


@lru_cache
def read_effect(typed: str) -> Payoff:
    text = typed.casefold().replace("−", "-")
    if bonus := _BONUS.fullmatch(text):
        subject = match(bonus["subject"], {s: s for s in COMMON_SUBJECTS}, "effect", "roll")
        rounds, aimed = int(bonus["rounds"] or 1), bool(bonus["target"])
        return Payoff(int(bonus["value"]), subject, rounds, aimed=aimed)
    if dice := _DICE.fullmatch(text):
        formula = dice[2] or dice[3]
        parse(formula)  # Bad dice are refused now, and not in the fight.
        return Payoff(repair=formula) if "repair" in text else Payoff(damage=formula, aimed=True)
    if re.match(r"(target )?[+-]\d", text):
        raise Malformed(f"I cannot read the effect “{typed}”. Write it as {EFFECT_FORMS}.")
    return Payoff(words=typed)


class Rules(Protocol):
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
        if (ship.callsign in special.ships if special.ships else ship.side == special.side)
    }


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
    if special.seat in ("", move.member.seat):
        return None
    return Illegal(
        f"{special.name} is for the {spaced(special.seat)}.", "Change seats with /ship board."
    )


def _near_enough(rules: Rules, move: _Move) -> Illegal | None:
    special = _chosen(move)
    other = move.battle.ships.get(special.near, move.ship)
    if not other.present:
        return Illegal(f"{special.name} needs {other}, which is {other.status}.")
    if other is move.ship or rules.within_reach(move.battle, move.ship, other):
        return None
    return Illegal(f"{special.name} needs {other} within reach.", "Close on it first.")


def _check(rules: Rules, move: _Move) -> Check:
    special = _chosen(move)
    return rules.skill_check(move, special.skill, special.dc)


def _promise(move: _Move) -> str:
    special = _chosen(move)
    check = f"{spaced(special.skill).capitalize()} DC {special.dc}"
    return f"{check}: {read_effect(special.effect)}" if special.effect else check


def _resolve(rules: Rules, play: Play[Battle], move: _Move) -> None:
    special = _chosen(move)
    counting = [
        each
        for each in play.battle.objectives
        if (each.kind, each.side, fold(each.name)) == (Goal.CHECKS, move.ship.side, move["name"])
        and each.successes < each.needed
    ]
    # A tally that everyone sees would give a hidden ship away.
    if read_effect(special.effect).damage or not all(each.hidden for each in counting):
        play.come_out_of_hiding(move.ship)
    if not play.check(_check(rules, move)).success:
        play.headline("{who} fails: {name}", name=special.name)
        return
    play.headline("{who} succeeds: {name}", name=special.name, feat=special.name)
    for each in counting:
        play.battle = play.battle.with_piece(each.but(successes=each.successes + 1))
        if not each.hidden:
            template = "That is {done} of {needed}."
            play.tell(Fact.FINDING, template, done=each.successes + 1, needed=each.needed)
    _pay(rules, play, move, special)


def _pay(rules: Rules, play: Play[Battle], move: _Move, special: Special) -> None:
    payoff = read_effect(special.effect)
    ship = play.now(move.target if payoff.aimed else move.ship)
    if payoff.subject:
        given = Effect(
            kind=f"{SPECIAL}:{move['name']}",
            label=special.name,
            value=payoff.value,
            applies_to=(payoff.subject,),
            until=Until.TURN_ENDS if payoff.aimed else Until.TURN_STARTS,
            turns=payoff.rounds,
        )
        play.renew(ship, given)
        bonus = payoff._replace(aimed=False)
        play.tell(Fact.CONDITION, "{ship} has {bonus}.", ship=ship, bonus=bonus)
    elif payoff.damage:
        amount = max(0, play.roll("Damage", payoff.damage, damage=True).total)
        play.tell(Fact.NOTE, "It strikes {target} for {points}.", target=ship, points=amount)
        arc = play.battle.arc(ship, move.ship)
        rules.damage(play, ship, amount, arc, direct=False, by=move.ship)
    elif payoff.repair:
        mended = min(max(0, play.roll("Repair", payoff.repair).total), ship.max_hull - ship.hull)
        play.change(ship, hull=ship.hull + mended)
        exact = Exact(ship, "{ship} regains {points} hull.")
        play.tell(Fact.NOTE, "{ship} mends its hull.", ship=ship, points=mended, exact=exact)
    elif payoff.words:
        play.tell(Fact.NOTE, "{words}", words=payoff.words)


def special_action(rules: Rules) -> Action[Any, Any]:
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
        lasting_limits=(_in_its_seat,),
        limits=(rules.why_no_action, partial(_near_enough, rules)),
        exists=lambda battle, ship: bool(open_to(battle, ship)),
        odds=lambda move: Odds.of(_check(rules, move)),
        effect=_promise,
    )
