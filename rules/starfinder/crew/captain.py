"""The captain's actions."""

from rules.engine.actions.action import Param
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Modifier, Roll
from rules.engine.errors import Illegal
from rules.engine.state.effects import ANY_ROLL, Effect, Until
from rules.engine.state.names import labels_of
from rules.engine.words import counted, spaced
from rules.starfinder.battle import StarfinderMove, StarfinderParam, StarfinderPlay
from rules.starfinder.crew import budget, natural_twenty, prospects, skills
from rules.starfinder.crew.duties import Duty, Mastery, tier_dc
from rules.starfinder.crew.officers import (
    OFFICER,
    able_to_act,
    officer_of,
    officer_or_seat,
    yet_to_roll,
)
from rules.starfinder.design import Role, Skill
from rules.starfinder.effects import PHASE_OF, EffectKind, Phase
from rules.starfinder.params import TARGET, for_a_character, has_contact, still_fighting

_CAPTAIN = Duty(Role.CAPTAIN)
_TAUNT = Duty(Role.CAPTAIN, push=True)
_ORDERS = Duty(Role.CAPTAIN, push=True, mastery=Mastery(skills.LEVEL, 6))
_SPEECH = Duty(Role.CAPTAIN, mastery=Mastery(skills.LEVEL, 12))


def _their_skill(move: StarfinderMove) -> str:
    return skills.skill_of(move, Role(officer_of(move).seat))


def _room_for_a_second_action(move: StarfinderMove) -> Illegal | None:
    battle, ship, officer = move.battle, move.ship, officer_of(move)
    acted = bool(budget.actions_of(ship, officer))
    if not acted and (reason := budget.why_no_action(ship, officer)):
        return reason
    if officer.seat == Role.GUNNER and not acted:
        guns = prospects.guns_with_a_shot(battle, ship)
        if len(guns) == 1:
            return Illegal(
                f"{ship} has only one weapon to fire, and it fires once.", "Choose someone else."
            )
    return None


def _someone_to_stir(move: StarfinderMove) -> Illegal | None:
    roles = (role for role, phase in PHASE_OF.items() if phase == move["phase"])
    reasons = [prospects.past_help(move, role) for role in roles]
    return Illegal(f"{reasons[0]}.", "Choose another phase.") if all(reasons) else None


def _spur(
    play: StarfinderPlay, move: StarfinderMove, roll: Roll, label: str, value: int, verb: str
) -> bool:
    """Returns whether it earned a natural 20's reward."""
    officer = f"the {spaced(move['officer'])}"
    if roll.success:
        spur = Effect(kind=EffectKind.SPURRED, label=label, value=value, applies_to=ANY_ROLL)
        play.afflict(move.ship, spur.but(member=officer_of(move).key, single_use=True))
        play.headline(
            "{who} {verb}s {officer}: +{value}",
            says=spur.state,
            verb=verb,
            officer=officer,
            value=value,
        )
    else:
        play.headline("{who} fails to {verb} {officer}", verb=verb, officer=officer)
    return natural_twenty.reward(play, move, roll, label, member=officer_of(move).key)


def _not_yet_demanded(move: StarfinderMove) -> Illegal | None:
    if officer_of(move).key in move.ship.demanded:
        return Illegal(
            f"The {spaced(move['officer'])} has had this fight's one Demand.", "Encourage them."
        )
    return None


def _demand(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    if not _spur(play, move, roll, "Demand", 4, "pressure"):
        play.change(move.ship, demanded=(*move.ship.demanded, officer_of(move).key))


def _encourage_check(move: StarfinderMove) -> Check:
    """The officer's own skill or Diplomacy, whichever is likelier to succeed."""
    dcs = {_their_skill(move): 10, Skill.DIPLOMACY: 15}
    skill = max(skills.known(move, *dcs), key=lambda skill: skills.bonus(move, skill) - dcs[skill])
    return _CAPTAIN.check(move, skill, dcs[skill])


def _encourage(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    _spur(play, move, roll, "Encourage", 2, "encourage")


def _taunt_check(move: StarfinderMove) -> Check:
    fear = 0 if move["target"] in move.ship.taunted else _fear(move)
    edges = {Skill.BLUFF: 0, Skill.INTIMIDATE: fear}
    skill = max(skills.known(move, *edges), key=lambda s: skills.bonus(move, s) + edges[Skill(s)])
    edge = Modifier("intimidating weapon", edges[Skill(skill)])
    return _TAUNT.check(move, skill, tier_dc(15, move.target), [edge], move.target)


def _fear(move: StarfinderMove) -> int:
    return sum(
        e.value for e in move.ship.due_this_turn(EffectKind.FEARED) if e.against == move["target"]
    )


def _will_listen(move: StarfinderMove) -> Illegal | None:
    if move.target.crewless:
        return Illegal(f"{move.target} is automated, and has no crew to taunt.", "Choose another.")
    if move["target"] in move.ship.taunted and not _fear(move):
        return Illegal(
            f"{move.target} has heard your taunt, and will not heed another.", "Choose another."
        )
    return None


def _taunt(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    target, phase = move.target, move["phase"]
    play.change(move.ship, taunted=tuple(dict.fromkeys((*move.ship.taunted, target.callsign))))
    if not roll.success:
        play.headline("{who} taunts {target} in vain")
        return
    rounds = play.roll("Rounds", "1d4").total
    effect = Effect(
        kind=EffectKind.TAUNTED, label="taunted", value=-2, applies_to=ANY_ROLL, phase=phase
    )
    play.afflict(target, effect.but(until=Until.TURN_ENDS, turns=rounds))
    penalty = f"−2 {phase} (−4 to push) for {counted(rounds, 'round')}"
    play.headline("{who} taunts {target}: {penalty}", says=effect.state, penalty=penalty)
    natural_twenty.reward(play, move, roll, "Taunt")


def _orders(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    officer = f"the {spaced(move['officer'])}"
    if roll.success:
        play.headline("{who} gives orders: {officer} takes two different actions", officer=officer)
        ordered = [officer_of(move).key]
        if natural_twenty.reward(play, move, roll, "Orders"):
            ordered.append(move.member.key)
        tally = play.now(move.ship).tally
        play.change(move.ship, tally=tally.but(ordered=(*tally.ordered, *ordered)))
    else:
        play.headline("{who}'s orders are lost on {officer}", officer=officer)


def _speech(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    phase = move["phase"]
    if roll.success:
        stirred = Effect(kind=EffectKind.STIRRED, label="Moving Speech", phase=phase)
        play.afflict(move.ship, stirred)
        play.headline(
            "{who} stirs the crew: {phase} checks keep the better of two rolls",
            says=stirred.state,
            phase=phase,
        )
        natural_twenty.reward(play, move, roll, "Moving Speech", phase=phase)
    else:
        play.headline("{who} fails to stir the crew")


_PHASE: StarfinderParam = Param(
    "phase",
    "Which checks; gunnery if you don't say",
    choices=labels_of(Phase),
    default=Phase.GUNNERY.value,
    listed=True,
)

ACTIONS = (
    _CAPTAIN.checked_action(
        "crew encourage",
        "Encourage",
        "Captain: +2 to a crew member's next check",
        _encourage,
        check=_encourage_check,
        params=(OFFICER,),
        amounts_to=officer_or_seat,
        lasting_limits=(yet_to_roll,),
        limits=(able_to_act,),
    ),
    _CAPTAIN.checked_action(
        "crew demand",
        "Demand",
        "Captain: +4 to a crew member's next check, once a fight",
        _demand,
        check=lambda move: _CAPTAIN.check(move, Skill.INTIMIDATE, tier_dc(15, move.ship)),
        params=(OFFICER,),
        amounts_to=officer_or_seat,
        lasting_limits=(yet_to_roll, _not_yet_demanded),
        limits=(able_to_act,),
    ),
    _TAUNT.checked_action(
        "crew taunt",
        "Taunt",
        "Captain: −2 to an opponent's checks for 1d4 rounds",
        _taunt,
        check=_taunt_check,
        params=(TARGET, _PHASE),
        needs=(has_contact,),
        lasting_limits=(still_fighting, _will_listen),
        offered=for_a_character(_PHASE),
        reveals=True,
    ),
    _ORDERS.checked_action(
        "crew orders",
        "Orders",
        "Captain: give a crew member a second action (level 6, 1 RP)",
        _orders,
        check=lambda move: _ORDERS.check(move, _their_skill(move), tier_dc(15, move.ship)),
        effect=lambda move: f"The {spaced(move['officer'])} takes two different actions",
        params=(OFFICER,),
        amounts_to=officer_or_seat,
        limits=(able_to_act, _room_for_a_second_action),
    ),
    _SPEECH.checked_action(
        "crew moving-speech",
        "Moving Speech",
        "Captain: the crew rolls twice for a phase (level 12, 1 RP)",
        _speech,
        check=lambda move: _SPEECH.check(move, Skill.DIPLOMACY, tier_dc(20, move.ship)),
        params=(_PHASE,),
        limits=(_someone_to_stir,),
        offered=for_a_character(_PHASE),
    ),
)
