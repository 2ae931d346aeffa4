"""What most of the later books' actions come to: a check, and an effect on the ship."""

from typing import Any, NamedTuple

from rules.engine.actions.action import Provenance
from rules.engine.actions.checks import Check
from rules.engine.dice.rolls import Roll
from rules.engine.state.effects import Effect
from rules.starfinder.battle import StarfinderAction, StarfinderMove, StarfinderPlay
from rules.starfinder.crew import natural_twenty, skills
from rules.starfinder.crew.duties import Duty, tier_dc
from rules.starfinder.crew.officers import officer_of
from rules.starfinder.design import Role, Skill

_BOTCH = -10


class Favor(NamedTuple):
    effect: Effect
    """It goes to the move's officer or weapon, if the move names one."""
    words: str
    seat: Role | None = None
    """Whose it is, where another's check could otherwise use it up."""

    def grant(self, play: StarfinderPlay, move: StarfinderMove) -> str:
        """Returns what its headline `says`."""
        play.afflict(move.ship, self.effect.but(**self.scope(move)))
        return self.effect.state

    def scope(self, move: StarfinderMove) -> dict[str, str]:
        member = officer_of(move).key if "officer" in move.args else ""
        if self.seat:
            member = move.ship.seated(self.seat)[0].key
        return {"member": member, "weapon": move.args.get("weapon", "")}

    def wider_scope(self, move: StarfinderMove) -> dict[str, str]:
        """Of a natural 20's reward. One officer's favor goes to all, against the nearest ship."""
        if "officer" not in move.args:
            return self.scope(move)
        contacts = move.battle.contacts(move.ship)
        return {"against": contacts[0].callsign if contacts else ""}


def favor_action(
    duty: Duty,
    command: str,
    label: str,
    summary: str,
    dc: int,
    favor: Favor,
    botch: Favor | None = None,
    **details: Any,
) -> StarfinderAction:
    """The `dc` is before the ship's tier. The `botch` comes of a failure by 10 or more."""

    def check(move: StarfinderMove) -> Check:
        skill = skills.skill_of(move, duty.role)
        extra = [skills.laboratory(move)] if skill == Skill.MYSTICISM else []
        return duty.check(move, skill, tier_dc(dc, move.ship), extra)

    def resolve(play: StarfinderPlay, move: StarfinderMove, roll: Roll) -> None:
        verb, result = ("uses", favor) if roll.success else ("botches", botch)
        if result and not _BOTCH < roll.margin < 0:
            says = result.grant(play, move)
            template = "{who} {verb} {label}: {words}"
            play.headline(template, says=says, verb=verb, label=label, words=result.words)
            natural_twenty.reward(play, move, roll, label, **favor.wider_scope(move))
        else:
            play.headline("{who} fails at {label}", label=label)

    details = {"provenance": Provenance.LATER} | details
    return duty.checked_action(
        command,
        label,
        summary,
        resolve,
        check=check,
        effect=lambda _: favor.words[0].upper() + favor.words[1:],
        exists=lambda _, ship: bool(ship.seated(duty.role)),
        **details,
    )
