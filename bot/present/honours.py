"""Credit to each character for what their seat did."""

from collections.abc import Sequence

from bot.present.narrator import Narrator
from bot.present.text import bold, safe
from rules.engine.state.credits import Credit
from rules.engine.words import counted
from rules.registry import RULE_SETS, Rules


def deeds(credit: Credit, rules: Rules, feats: int = 3) -> str:
    """Plain text: 2 kills, 5 hits, 143 damage, Close ×2"""
    found = [counted(credit.kills, "kill")] if credit.kills else []
    found += [counted(credit.hits, "hit")] if credit.hits else []
    found += [f"{credit.damage:,} damage"] if credit.damage else []
    for command, times in list(credit.feats.items())[:feats]:
        if action := rules.actions.get(command):
            found.append(f"{action.label} ×{times}")
    return ", ".join(found) or "held their post"


def honours(narrator: Narrator, credits: Sequence[Credit]) -> list[str]:
    def line(credit: Credit) -> str:
        name = narrator.names.character(credit.person)
        who = f"{bold(name)}, {credit.post}" if name else bold(credit.post)
        return f"- {who}: {safe(deeds(credit, RULE_SETS[narrator.seen.rules]))}"

    return list(map(line, credits))
