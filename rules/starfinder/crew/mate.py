"""The chief mate's actions."""

from rules.engine.actions.action import Provenance
from rules.engine.errors import Illegal
from rules.engine.state.effects import ATTACKS, Effect
from rules.starfinder.battle import StarfinderMove
from rules.starfinder.crew import officers, power, skills
from rules.starfinder.crew.duties import Duty, Mastery
from rules.starfinder.crew.favors import Favor, favor_action
from rules.starfinder.crew.officers import in_time_for
from rules.starfinder.design import Maneuverability, Role
from rules.starfinder.effects import ENGINEERING, SPEED, TURNING, EffectKind, Phase
from rules.starfinder.piloting.stunts import maneuverability

MATE = Role.CHIEF_MATE


def _ranks(least: int) -> Mastery:
    return Mastery(skills.ACROBATICS_RANKS, least, skills.ATHLETICS_RANKS)


def _could_turn_better(move: StarfinderMove) -> Illegal | None:
    if maneuverability(move.ship) is Maneuverability.PERFECT:
        return Illegal(
            f"{move.ship} has perfect maneuverability already.", "Choose another action."
        )
    return None


def _not_yet_aided(move: StarfinderMove) -> Illegal | None:
    aids = (made for made in move.ship.moves_made if made.action == "mate targeting-aid")
    if any(made.args["officer"] == move["officer"] for made in aids):
        return Illegal("That gunner has had this turn's Targeting Aid.", "Choose another.")
    return None


_HARD_TURN = Effect(kind=EffectKind.SPURRED, label="Hard Turn", value=2, applies_to=(TURNING,))
_OVERTAXED = Effect(kind=EffectKind.SPURRED, label="overtaxed", value=-2, applies_to=(ENGINEERING,))
_BAD_AID = Effect(kind=EffectKind.SPURRED, label="botched aid", value=-2, applies_to=(ATTACKS,))
_SPEED = Effect(kind=EffectKind.POWERED, label="Maximize Speed", value=2, applies_to=(SPEED,))

ACTIONS = (
    favor_action(
        Duty(MATE, push=True, once=True),
        "mate hard-turn",
        "Hard Turn",
        "Chief mate: +2 on the pilot's next turn or flip",
        10,
        Favor(_HARD_TURN.but(single_use=True), "+2 on the pilot's next turn or flip"),
        Favor(_HARD_TURN.but(value=-2, single_use=True), "−2 on the pilot's next turn or flip"),
        provenance=Provenance.HOUSE,
        needs=(_could_turn_better,),
        limits=(in_time_for(Role.PILOT),),
    ),
    favor_action(
        Duty(MATE, once=True, phase=Phase.ENGINEERING),
        "mate maintenance-panel-access",
        "Maintenance Panel Access",
        "Chief mate: the engineer powers one more system",
        10,
        Favor(
            Effect(kind=EffectKind.PANELS_OPEN, label="panels open"), "power for one more system"
        ),
        Favor(_OVERTAXED, "−2 to the engineers"),
        limits=(in_time_for(Role.ENGINEER), power.undiverted),
    ),
    favor_action(
        Duty(MATE, once=True),
        "mate manual-realignment",
        "Manual Realignment",
        "Chief mate: a Scan finds one more item",
        10,
        Favor(
            Effect(kind=EffectKind.REALIGNED, label="sensors realigned"),
            "a Scan finds one more item",
        ),
        Favor(Effect(kind=EffectKind.MISALIGNED, label="sensors misaligned"), "no Scan this turn"),
        limits=(in_time_for(Role.SCIENCE_OFFICER),),
    ),
    favor_action(
        Duty(MATE, push=True, mastery=_ranks(6), phase=Phase.ENGINEERING),
        "mate targeting-aid",
        "Targeting Aid",
        "Chief mate: no penalty for several shots (6 ranks, 1 RP)",
        15,
        Favor(
            Effect(kind=EffectKind.AIDED, label="Targeting Aid"),
            "no penalty for Fire at Will or a Broadside",
        ),
        Favor(_BAD_AID, "−2 to that gunner"),
        params=(officers.among(Role.GUNNER),),
        amounts_to=officers.officer_or_seat,
        lasting_limits=(officers.yet_to_roll, _not_yet_aided),
        limits=(officers.able_to_act,),
    ),
    favor_action(
        Duty(MATE, push=True, once=True, mastery=_ranks(12)),
        "mate maximize-speed",
        "Maximize Speed",
        "Chief mate: +2 speed this turn (12 ranks, 1 RP)",
        20,
        Favor(_SPEED, "+2 speed"),
        limits=(in_time_for(Role.PILOT),),
    ),
)
