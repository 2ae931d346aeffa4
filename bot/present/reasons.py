"""Why a seat cannot do what its menus leave out."""

from bot.present.alike import likewise
from bot.present.text import safe, small
from rules.engine.actions import Menu
from rules.engine.battle import Battle
from rules.engine.choice import Choice
from rules.engine.events import MENTION
from rules.engine.legal import near_misses, survey
from rules.engine.ship import Ship
from rules.registry import Rules


def why_not(rules: Rules, seen: Battle, ship: Ship, by: int | None) -> list[str]:
    """First what hangs on an enemy's position, which a maneuver can mend; the rest in small."""
    barred: dict[str, list[str]] = {}
    for action in rules.actions.values():
        missed = near_misses(action, seen, ship, by) if action.menu is Menu.SHOTS else ()
        for reason in likewise(r for r in missed if _names_an_enemy(r, seen, ship)):
            barred[reason] = [action.label]
    for entry in survey(rules, seen, ship, by):
        if not isinstance(entry, Choice):
            barred.setdefault(entry[1], []).append(entry[0].label)
    pressing, others = [], []
    for reason, labels in barred.items():
        line = f"**{safe(', '.join(labels))}:** {safe(reason)}"
        if _names_an_enemy(reason, seen, ship):
            pressing.append(f"- {line}")
        else:
            others.append(small(line))
    return [*pressing, *others] or ["Every action is open to you."]


def _names_an_enemy(reason: str, seen: Battle, ship: Ship) -> bool:
    return any(seen.ships[callsign].side != ship.side for callsign in MENTION.findall(reason))
