"""Credit to each character for what their seat did."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from bot.present.narrator import Narrator
from bot.present.text import bold, safe
from rules.engine.state.credits import Credit
from rules.engine.state.events import Fact
from rules.engine.words import counted
from rules.registry import RULE_SETS, Rules


class Record(Protocol):
    """What a character has done, in one battle or in many."""

    @property
    def kills(self) -> int: ...
    @property
    def hits(self) -> int: ...
    @property
    def damage(self) -> int: ...
    @property
    def feats(self) -> Mapping[str, int]: ...


def deeds(record: Record, rules: Rules, feats: int = 3) -> str:
    """Plain text: 2 kills, 5 hits, 143 damage

    Routine actions are counted only for someone who landed no blow, and maneuvers all together.
    """
    found = [counted(record.kills, "kill")] if record.kills else []
    found += [counted(record.hits, "hit")] if record.hits else []
    found += [f"{record.damage:,} damage"] if record.damage else []
    actions, named, flown = rules.actions, [], 0
    for feat, times in record.feats.items():
        if feat not in actions:
            named.append(f"{feat} ×{times}")
        elif not record.hits and actions[feat].menu.fact is Fact.MANEUVER:
            flown += times
        elif not record.hits:
            named.append(f"{actions[feat].label} ×{times}")
    found += [*named, *[counted(flown, "maneuver")] * bool(flown)][:feats]
    return ", ".join(found) or "held their post"


def honours(narrator: Narrator, credits: Sequence[Credit]) -> list[str]:
    def line(credit: Credit) -> str:
        name = narrator.names.character(credit.person)
        who = f"{bold(name)}, {credit.post}" if name else bold(credit.post)
        return f"- {who}: {safe(deeds(credit, RULE_SETS[narrator.seen.rules]))}"

    return list(map(line, credits))
