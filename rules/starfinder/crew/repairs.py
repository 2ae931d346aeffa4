"""The engineer's actions that mend a damaged system."""

from rules.engine.actions.action import Param
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Roll
from rules.engine.errors import Illegal
from rules.engine.state.effects import Effect
from rules.engine.state.names import labels_of
from rules.engine.words import counted
from rules.starfinder.battle import StarfinderMove, StarfinderParam, StarfinderPlay, system_state
from rules.starfinder.crew import natural_twenty, prospects, skills
from rules.starfinder.crew.duties import SYSTEM_OF, Duty, Mastery, tier_dc
from rules.starfinder.design import Role, Skill
from rules.starfinder.effects import CONDITION, EffectKind
from rules.starfinder.ship import StarfinderShip
from rules.starfinder.systems import Condition, Fault, System
from rules.starfinder.weapons import aiming

_HOLD = Duty(Role.ENGINEER, once=True, repairs=True)
_PATCH = Duty(Role.ENGINEER, repairs=True)
_QUICK_FIX = Duty(Role.ENGINEER, once=True, mastery=Mastery(skills.ENGINEERING_RANKS, 12))

_GLITCH = Fault(severity=Condition.GLITCHING)


def _system(move: StarfinderMove) -> System:
    return System(move["system"])


def _anything_damaged(move: StarfinderMove) -> Illegal | None:
    if move.ship.faults or move.ship.damaged:
        return None
    return Illegal(f"{move.ship} has no damaged system.", "Divert power instead.")


def _impaired(move: StarfinderMove) -> Illegal | None:
    if move.ship.state_of(_system(move)):
        return None
    return Illegal(
        f"Nothing is wrong with {move.ship}'s {_system(move).words}.", "Choose a damaged system."
    )


def _yet_to_be_used(move: StarfinderMove) -> Illegal | None:
    """A point weapon fires between the ship's turns, so it is never too late to bring one back."""
    ship, system = move.ship, _system(move)
    guns = (gun for gun in ship.guns.values() if gun.traits.intercepts is not None)
    points = (aiming.system_of(ship, gun) for gun in guns)
    if ship.state_of(system) is Condition.WRECKED and system in points:
        return None
    if system is System.POWER_CORE and ship.state_of(system) > Condition.GLITCHING:
        users = [*SYSTEM_OF, Role.GUNNER]
    else:
        users = [role for role in SYSTEM_OF if SYSTEM_OF[role] is system] or [Role.GUNNER]
    if all(prospects.past_help(move, role) for role in users):
        return Illegal(
            f"Nobody is left to use {ship}'s {system.words} this turn.", "/crew patch lasts longer."
        )
    return None


def needs_a_patch(ship: StarfinderShip, system: System) -> bool:
    """Whether it has critical damage that nobody has patched."""
    return system in ship.faults and not ship.faults[system].patched


def _pulses(move: StarfinderMove) -> list[Effect]:
    """The steps by which EMP hits have worsened the system."""
    return [
        pulse for pulse in move.ship.under(EffectKind.SCRAMBLED) if pulse.system == move["system"]
    ]


def _has_fault(move: StarfinderMove) -> Illegal | None:
    fault = move.ship.faults.get(_system(move))
    if (fault and fault.patched < fault.severity) or _pulses(move):
        return None
    return Illegal(
        f"{move.ship} has no lasting damage to its {_system(move).words}.", "Choose another system."
    )


def _unpatched(move: StarfinderMove) -> Illegal | None:
    if needs_a_patch(move.ship, _system(move)) or _pulses(move):
        return None
    return Illegal(
        f"One patch is all that the {_system(move).words} can take.", "Try Hold It Together."
    )


def _to_patch(move: StarfinderMove) -> Fault:
    """Critical damage comes first. After that, each EMP hit is a glitch of its own."""
    ship, system = move.ship, _system(move)
    return ship.faults[system] if needs_a_patch(ship, system) else _GLITCH


def _report_repair(play: StarfinderPlay, move: StarfinderMove, template: str) -> None:
    system = _system(move)
    change = f"{move.ship.state_of(system).word} → {play.now(move.ship).state_of(system).word}"
    play.headline(template, says=system_state(system), system=system.words, change=change)


def _set_fault(play: StarfinderPlay, move: StarfinderMove, fault: Fault) -> None:
    play.change(move.ship, faults={**move.ship.faults, _system(move): fault})


def _end_a_pulse(play: StarfinderPlay, move: StarfinderMove) -> None:
    """The one that would last the longest. Another may be just like it, and stays."""
    effects = list(play.now(move.ship).effects)
    effects.remove(max(_pulses(move), key=lambda pulse: pulse.turns))
    play.change(move.ship, effects=tuple(effects))


def _hold_it_together(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    if roll.success:
        lasting = natural_twenty.reward(play, move, roll, "Hold It Together")
        rounds = play.roll("Rounds", "1d4").total if lasting else 1
        held = Effect(
            kind=EffectKind.HELD_TOGETHER, label="held together", value=-2, applies_to=(CONDITION,)
        )
        play.afflict(move.ship, held.but(system=move["system"], turns=rounds))
        span = f"for {rounds} rounds" if rounds > 1 else "this round"
        _report_repair(play, move, "{who} holds the {system} together: {change} " + span)
    else:
        play.headline("{who} cannot hold the {system} together", system=_system(move).words)


def _rushing(move: StarfinderMove) -> bool:
    """Haste saves one action, so it does nothing for the last."""
    fault = _to_patch(move)
    return move["rush"] == "yes" and fault.severity - fault.work > 1


def _patch_check(move: StarfinderMove) -> Check:
    base = 5 + 5 * _to_patch(move).severity + 5 * _rushing(move)
    return _PATCH.check(move, Skill.ENGINEERING, tier_dc(base, move.ship))


def _patch(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    system, fault = _system(move), _to_patch(move)
    work = fault.work + 1 + _rushing(move)
    if not roll.success:
        play.headline("{who} makes no headway on the {system}", system=system.words)
    elif work < fault.severity:
        _set_fault(play, move, fault.but(work=work))
        to_go = counted(fault.severity - work, "action")
        play.headline(
            "{who} works on the {system}: {to_go} to go", system=system.words, to_go=to_go
        )
    else:
        if needs_a_patch(move.ship, system):
            _set_fault(play, move, fault.but(work=0, patched=1))
        else:
            _end_a_pulse(play, move)
        _report_repair(play, move, "{who} patches the {system}: {change} for this fight")
    natural_twenty.reward(play, move, roll, "Patch", system=system.value)


def _quick_fix(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
    if roll.success:
        if fault := move.ship.faults.get(_system(move)):
            _set_fault(play, move, fault.but(work=0, patched=int(fault.severity)))
        play.lift(move.ship, _pulses(move))
        _report_repair(play, move, "{who} fixes the {system}: {change} for an hour")
        natural_twenty.reward(play, move, roll, "Quick Fix")
    else:
        play.headline("{who} finds no quick fix for the {system}", system=_system(move).words)


_SYSTEM: StarfinderParam = Param("system", "Which system", options=lambda _: labels_of(System))
_PACES = {"yes": "in a rush", "no": "with care"}

HOLD_IT_TOGETHER = _HOLD.checked_action(
    "crew hold-it-together",
    "Hold It Together",
    "Engineer: a system is two steps better this round",
    _hold_it_together,
    check=lambda move: _HOLD.check(move, Skill.ENGINEERING, tier_dc(15, move.ship)),
    params=(_SYSTEM,),
    needs=(_anything_damaged,),
    lasting_limits=(_impaired,),
    limits=(_yet_to_be_used,),
)

PATCH = _PATCH.checked_action(
    "crew patch",
    "Patch",
    "Engineer: work to make a system one step better",
    _patch,
    check=_patch_check,
    params=(
        _SYSTEM,
        Param("rush", "+5 DC saves an action", _PACES, default="no", listed=True),
    ),
    needs=(_anything_damaged,),
    lasting_limits=(_has_fault, _unpatched),
    amounts_to=lambda move: (move["system"], _rushing(move)),
)

QUICK_FIX = _QUICK_FIX.checked_action(
    "crew quick-fix",
    "Quick Fix",
    "Engineer: clear a system's damage (12 ranks, 1 RP)",
    _quick_fix,
    check=lambda move: _QUICK_FIX.check(move, Skill.ENGINEERING, tier_dc(20, move.ship)),
    params=(_SYSTEM,),
    needs=(_anything_damaged,),
    lasting_limits=(_has_fault,),
)
