"""Sending boarders across, leading them, and fighting them off."""

from collections.abc import Mapping
from functools import partial

from rules.engine.actions.action import Param, Provenance, Section
from rules.engine.actions.checks import Check, Odds
from rules.engine.dice.rolls import Modifier
from rules.engine.errors import Illegal
from rules.engine.state.effects import Effect
from rules.engine.state.names import titles
from rules.engine.words import signed, spaced
from rules.starfinder.battle import (
    HOUSE,
    StarfinderAction,
    StarfinderBattle,
    StarfinderMove,
    StarfinderPlay,
)
from rules.starfinder.boarding import parties
from rules.starfinder.crew import budget
from rules.starfinder.crew.computer import COMPUTER, node_free
from rules.starfinder.crew.duties import attempt
from rules.starfinder.design import Role
from rules.starfinder.effects import EffectKind
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons import aiming
from rules.starfinder.weapons.damage import CRITICAL_TABLE

KEY_ABILITY = "key_ability"

_ANY_OFFICER = tuple(
    role.value
    for role in (
        *(Role.CHIEF_MATE, Role.CAPTAIN, Role.MAGIC_OFFICER, Role.SCIENCE_OFFICER),
        *(Role.ENGINEER, Role.GUNNER, Role.PILOT),
    )
)
"""Those who can best be spared come first."""
_any_officer = partial(
    StarfinderAction, menu=Section.CREW, seats=_ANY_OFFICER, cost=budget.own_action
)


def _key_ability(move: StarfinderMove) -> int:
    return move.member.skills.get(KEY_ABILITY, HOUSE(move.battle, "key-ability"))


# Boarding


def _rammed(ship: StarfinderShip) -> list[str]:
    return [breach.against for breach in ship.under(EffectKind.BREACH)]


def boardable(battle: StarfinderBattle, ship: StarfinderShip) -> Mapping[str, str]:
    anchored = (held.callsign for held, _ in aiming.anchors_of(battle, ship))
    others = (battle.ships[callsign] for callsign in (*_rammed(ship), *anchored))
    return titles(other for other in others if other.present)


def _has_a_way_in(move: StarfinderMove) -> Illegal | None:
    if not boardable(move.battle, move.ship):
        return Illegal(
            f"{move.ship} has no way aboard another ship.",
            "Anchor one, ram its hull, or /fire a breaching pod.",
        )
    return parties.why_nobody_to_send(move.battle, move.ship)


def _securing(move: StarfinderMove) -> Check | None:
    """The shot that draws an anchored ship fast. A ram has made its own way in."""
    if move["target"] in _rammed(move.ship):
        return None
    anchors = aiming.anchors_of(move.battle, move.ship)
    key = next(anchor.weapon for held, anchor in anchors if held.callsign == move["target"])
    return aiming.attack(move, aiming.GUNNER, move.ship.guns[key], move.target, Modifier("", 0))


def _in_the_seat(move: StarfinderMove) -> Illegal | None:
    if move.member.seat == Role.GUNNER or move["target"] in _rammed(move.ship):
        return None
    return Illegal("It takes a gunner to secure an anchored ship.", "Leave it to them.")


def _can_cross(move: StarfinderMove) -> Illegal | None:
    if move["target"] in _rammed(move.ship):
        return None
    if move.battle.range(move.ship, move.target) > 1:
        return Illegal(f"To be boarded, {move.target} must be at 1 hex.", "Close on it first.")
    return budget.why_not_again(move.ship, move.ship.moves_made, BOARD.command)


def _board(play: StarfinderPlay, move: StarfinderMove) -> None:
    ship, check = move.ship, _securing(move)
    if check and not attempt(play, move, check).success:
        play.headline("{who} fails to secure {target} for boarding")
        return
    play.lift(ship, ship.against(move.target, EffectKind.BREACH))
    parties.send(play, parties.muster(move.battle, ship, move.target))
    play.headline("{who} sends boarders into {target}", feat="boarding")


BOARD = _any_officer(
    "assist board",
    "Board",
    "Send boarders into a ship that you have anchored or rammed",
    Provenance.LATER,
    _board,
    params=(
        Param("target", "Which ship", options=lambda move: boardable(move.battle, move.ship)),
        COMPUTER,
    ),
    needs=(_has_a_way_in, budget.an_action_left),
    limits=(_in_the_seat, _can_cross, node_free),
    exists=lambda battle, ship: bool(boardable(battle, ship)),
    odds=lambda move: Odds.of(check) if (check := _securing(move)) else None,
    effect=lambda move: f"Sends {parties.muster(move.battle, move.ship, move.target).size} across",
    reveals=True,
)


# Leading


def _boarded(move: StarfinderMove) -> Mapping[str, str]:
    return titles(move.battle.ships[party.target] for party in move.battle.parties_from(move.ship))


def _has_boarders_out(move: StarfinderMove) -> Illegal | None:
    if _boarded(move):
        return None
    return Illegal(f"{move.ship} has no boarding party out.", "Send one with /assist board.")


def _leaderless(move: StarfinderMove) -> Illegal | None:
    if all(p.lead for p in move.battle.parties_from(move.ship) if p.target == move["target"]):
        return Illegal("Those boarders have a leader for their next attack.", "Do something else.")
    return None


def _lead(play: StarfinderPlay, move: StarfinderMove) -> None:
    out = move.battle.parties_from(move.ship)
    party = next(each for each in out if each.target == move["target"] and not each.lead)
    parties.replace(play, party, party.but(lead=_key_ability(move), system=move["system"]))
    play.headline(
        "{who} leads the boarders in {target}: {bonus} to their next attack",
        bonus=signed(_key_ability(move)),
    )


LEAD = _any_officer(
    "assist lead-boarders",
    "Lead boarders",
    "Add your key ability to their attack, and pick its sabotage",
    Provenance.LATER,
    _lead,
    params=(
        Param("target", "Aboard which ship", options=_boarded),
        Param(
            "system",
            "What they go for",
            choices={row: spaced(row) for row in CRITICAL_TABLE},
            default="",
            listed=True,
        ),
    ),
    needs=(_has_boarders_out, budget.an_action_left),
    limits=(_leaderless,),
    exists=lambda battle, ship: bool(battle.parties_from(ship)),
)


# Defending


def _is_boarded(move: StarfinderMove) -> Illegal | None:
    if not move.battle.parties_aboard(move.ship):
        return Illegal(f"{move.ship} has no boarders aboard.", "Choose another action.")
    if move.ship.crewless:
        return Illegal(f"{move.ship} is automated, and has nobody to fight them.")
    return budget.why_not_again(move.ship, move.ship.moves_made, SUBDUE.command)


def _subdue(play: StarfinderPlay, move: StarfinderMove) -> None:
    one = move["against"] == "one"
    bonus = _key_ability(move) // (1 if one else 2)
    effect = Effect(kind=EffectKind.RALLIED, label="crew rallied", value=bonus, single_use=one)
    play.renew(move.ship, effect)
    play.headline(
        "{who} leads the crew against the boarders: {bonus} to resist {attacks}",
        says=effect.state,
        bonus=signed(bonus),
        attacks="their next attack" if one else "each attack",
    )


SUBDUE = _any_officer(
    "assist subdue-boarders",
    "Subdue boarders",
    "Resist one boarding attack by key ability, or all by half",
    Provenance.LATER,
    _subdue,
    params=(
        Param(
            "against",
            "Which attacks",
            choices={"one": "the next attack", "all": "every attack"},
            default="one",
            listed=True,
        ),
    ),
    needs=(_is_boarded, budget.an_action_left),
    offered=lambda move: move["against"] == "one" or len(move.battle.parties_aboard(move.ship)) > 1,
    exists=lambda battle, ship: bool(battle.parties_aboard(ship)),
)


def _is_spent(move: StarfinderMove) -> Illegal | None:
    if move.ship.under(EffectKind.UNGUARDED):
        return None
    return Illegal(f"{move.ship} has no spent antipersonnel weapon.", "Choose another action.")


def _reload(play: StarfinderPlay, move: StarfinderMove) -> None:
    [spent] = move.ship.under(EffectKind.UNGUARDED)
    play.lift(move.ship, [spent])
    play.headline("{who} reloads the antipersonnel weapon", says=spent.state)


RELOAD = _any_officer(
    "assist reload",
    "Reload",
    "Ready the antipersonnel weapon for the next boarding attack",
    Provenance.LATER,
    _reload,
    needs=(_is_spent, budget.an_action_left),
    exists=lambda _, ship: bool(ship.under(EffectKind.UNGUARDED)),
)

ACTIONS = (BOARD, SUBDUE, LEAD, RELOAD)
