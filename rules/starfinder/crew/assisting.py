"""The open crew actions, which need no check and which anyone may take as their action."""

from collections.abc import Callable
from typing import Any

from rules.engine.actions.action import Action, Move, Param, Provenance, Section
from rules.engine.errors import Illegal
from rules.engine.state.effects import ANY_ROLL, Effect, Until, helped
from rules.engine.state.events import Fact
from rules.engine.words import in_words, spaced
from rules.starfinder.battle import (
    StarfinderAction,
    StarfinderMove,
    StarfinderParam,
    StarfinderPlay,
)
from rules.starfinder.crew import budget, officers, skills
from rules.starfinder.crew.duties import attempt, skill_check, tier_dc
from rules.starfinder.crew.favors import Favor
from rules.starfinder.design import Role, Skill
from rules.starfinder.effects import ALONGSIDE, COMPUTING, SENSING, EffectKind, for_next_turn
from rules.starfinder.params import ANY_WEAPON, gun_of, like_weapons
from rules.starfinder.piloting import flyby
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.weapons import aiming

_SPARE_HANDS = (Role.CHIEF_MATE, Role.MAGIC_OFFICER)
_SEATS = (*_SPARE_HANDS, Role.CAPTAIN, Role.SCIENCE_OFFICER, Role.ENGINEER, Role.GUNNER, Role.PILOT)
"""Of several that a person plays, the one who is missed least takes it."""

_BY: StarfinderParam = Param(
    "by", "Which of your seats takes it", {s.value: spaced(s) for s in _SEATS}, default=""
)


def _open(
    command: str,
    label: str,
    summary: str,
    resolve: Callable[[StarfinderPlay, StarfinderMove], None],
    *params: StarfinderParam,
    needs: tuple[Callable[[StarfinderMove], Illegal | None], ...] = (),
    lasting_limits: tuple[Callable[[StarfinderMove], Illegal | None], ...] = (),
    **details: Any,
) -> StarfinderAction:
    def fresh(move: StarfinderMove) -> Illegal | None:
        ship = move.ship
        again = budget.why_not_again(ship, ship.moves_made, command)
        return again or budget.why_no_action(ship, move.member)

    return Action(
        command,
        label,
        summary,
        Provenance.LATER,
        resolve,
        menu=Section.CREW,
        assisting=True,
        seats=tuple(seat.value for seat in _SEATS),
        cost=budget.own_action,
        params=(*params, _BY),
        needs=(*needs, fresh),
        lasting_limits=(_by_that_seat, _no_help_waiting, *lasting_limits),
        offered_to=lambda move: bool(move.member.person) or move.member.seat in _SPARE_HANDS,
        **details,
    )


def _by_that_seat(move: StarfinderMove) -> Illegal | None:
    if move["by"] in ("", move.member.seat):
        return None
    return Illegal(f"You play no {spaced(move['by'])} who can still act.", "Name another seat.")


def _no_help_waiting(move: StarfinderMove) -> Illegal | None:
    """An NPC who has been helped keeps their action for the check, unless they are named."""
    member = move.member
    if move["by"] or member.person or member.key not in helped(move.ship.effects):
        return None
    return Illegal(
        f"The {spaced(member.seat)} has help waiting.", f"Give it up with by:{member.seat}."
    )


def _someone_else(move: StarfinderMove) -> Illegal | None:
    if officers.officer_of(move) == move.member:
        return Illegal(
            "That would take the action that it is meant to help.", "Choose someone else."
        )
    return officers.yet_to_roll(move)


def _helping(favor: Favor) -> Callable[[StarfinderPlay, StarfinderMove], None]:
    def resolve(play: StarfinderPlay, move: StarfinderMove) -> None:
        says, officer = favor.grant(play, move), spaced(move["officer"])
        play.headline(
            "{who} {words} the {officer}: +1", says=says, words=favor.words, officer=officer
        )

    return resolve


def _prioritize(play: StarfinderPlay, move: StarfinderMove) -> None:
    """The node is set aside at once, or whoever rolled first would have it."""
    tally = move.ship.tally
    play.change(move.ship, tally=tally.but(nodes=tally.nodes + 1))
    _helping(Favor(_PRIORITY.but(single_use=True), "frees the computer for"))(play, move)


def _has_node(move: StarfinderMove) -> Illegal | None:
    if move.ship.under(EffectKind.HACKED):
        return Illegal(
            f"{move.ship}'s computer is hacked.", "A science officer can /assist clear that."
        )
    if move.ship.tally.nodes < move.ship.design.computer_nodes:
        return None
    return Illegal(
        f"{move.ship} has no computer node free this turn.", "Try /assist range-finding."
    )


def _not_yet_readied(move: StarfinderMove) -> Illegal | None:
    ship, gun = move.ship, gun_of(move)
    if any(effect.weapon == gun.key for effect in ship.under(EffectKind.READIED)):
        return Illegal(f"{gun.label} is readied already.", "Choose another weapon.")
    return aiming.spent(move.battle, ship, gun)


def _readiness(ship: StarfinderShip) -> int:
    return 2 if ship.design.tier >= 6 else 1


def _ready(play: StarfinderPlay, move: StarfinderMove) -> None:
    readied = for_next_turn(EffectKind.READIED, "weapon readied")
    play.afflict(move.ship, readied.but(value=_readiness(move.ship), weapon=move["weapon"]))
    play.headline("{who} readies a weapon for next turn", says=readied.state)


def _juke(play: StarfinderPlay, move: StarfinderMove) -> None:
    erratic = Effect(kind=EffectKind.ERRATIC, label="Erratic Maneuvering", value=1)
    play.afflict(move.ship, erratic)
    play.headline("{who} jukes the ship: +1 AC and TL against a Flyby", says=erratic.state)


def _ruse_unused(move: StarfinderMove) -> Illegal | None:
    if move.ship.feigned:
        return Illegal(
            f"{move.ship} has feigned this fight's one disaster.", "Choose another action."
        )
    return None if move.battle.enemies(move.ship) else Illegal(f"{move.ship} has no enemy to fool.")


def _feign(play: StarfinderPlay, move: StarfinderMove) -> None:
    ship = play.change(move.ship, feigned=True)
    wary = Effect(kind=EffectKind.FOOLED, label="fooled", value=-2, applies_to=(SENSING, ALONGSIDE))
    fooled = [enemy for enemy in play.battle.enemies(ship) if not _sees_through(play, enemy, ship)]
    for enemy in fooled:
        play.afflict(enemy, wary.but(against=ship.callsign, until=Until.REMOVED))
    play.headline("{who} feigns disaster, and fools {whom}", whom=in_words(fooled or ["nobody"]))
    if fooled:
        play.tell(
            Fact.CONDITION, "{target}: −2 to scan it, lock on or fly beside it.", target=fooled
        )


def _sees_through(play: StarfinderPlay, ship: StarfinderShip, feigner: StarfinderShip) -> bool:
    judges = ship.seated(Role.CAPTAIN) or ship.seated(Role.SCIENCE_OFFICER) or ship.crew[:1]
    moves = (Move(play.battle, ship, judge, {}) for judge in judges)
    move = max(moves, key=lambda move: skills.bonus(move, Skill.COMPUTERS))
    check = skill_check(move, Skill.COMPUTERS, tier_dc(10, feigner))
    return attempt(play, move, check._replace(against=feigner)).success


_RANGED = Effect(kind=EffectKind.SPURRED, label="Range Finding", value=1, applies_to=ANY_ROLL)
_PRIORITY = Effect(kind=EffectKind.SPURRED, label="priority", value=1, applies_to=(COMPUTING,))

ACTIONS = (
    _open(
        "assist range-finding",
        "Range Finding",
        "Anyone: +1 for a gunner, pilot or science officer",
        _helping(Favor(_RANGED.but(single_use=True), "finds the range for")),
        officers.among(Role.GUNNER, Role.PILOT, Role.SCIENCE_OFFICER),
        amounts_to=officers.officer_or_seat,
        lasting_limits=(_someone_else,),
        limits=(officers.able_to_act,),
    ),
    _open(
        "assist prioritize-calculation",
        "Prioritize Calculation",
        "Anyone: +1 to the computer's bonus on one check",
        _prioritize,
        officers.OFFICER,
        amounts_to=officers.officer_or_seat,
        needs=(_has_node,),
        lasting_limits=(_someone_else,),
        limits=(officers.able_to_act,),
    ),
    _open(
        "assist ready-weapon-system",
        "Ready Weapon System",
        "Anyone: a weapon that rests now does more damage next turn",
        _ready,
        ANY_WEAPON,
        amounts_to=like_weapons,
        lasting_limits=(_not_yet_readied,),
        effect=lambda move: f"+{_readiness(move.ship)} damage next turn, if it rests in this one",
    ),
    _open(
        "assist feign-disaster",
        "Feign Disaster",
        "Anyone, once a fight: −2 to enemies' Scan and Lock On",
        _feign,
        needs=(_ruse_unused,),
        reveals=True,
    ),
    _open(
        "assist erratic-maneuvering",
        "Erratic Maneuvering",
        "Anyone: +1 AC and TL against a Flyby",
        _juke,
        needs=(flyby.in_play,),
        exists=lambda battle, _: flyby.allowed(battle),
    ),
)
