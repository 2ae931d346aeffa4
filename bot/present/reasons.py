"""Why a seat cannot do what its menus leave out."""

from bot.present.alike import likewise
from bot.present.text import safe, small
from rules.engine.actions.action import Section
from rules.engine.moves.legal import Barred, near_misses, survey
from rules.engine.moves.search import Search
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Part
from rules.engine.state.ship import Ship
from rules.registry import Rules


def why_not(rules: Rules, seen: Battle, ship: Ship, part: Part, *, gm: bool = True) -> list[str]:
    """First what hangs on an enemy's position, which a maneuver can mend; the rest in small.

    Without a `gm`, no cure is offered that would need one.
    """

    def against_an_enemy(barred: Barred) -> bool:
        return barred.target is not None and barred.target.side != ship.side

    pressing: dict[str, list[str]] = {}
    others: dict[str, list[str]] = {}
    for action in (action for action in rules.actions.values() if action.menu is Section.SHOTS):
        missed = filter(against_an_enemy, near_misses(action, seen, ship, part))
        alike = ((b.refusal.grounds, str(b.target), b.refusal.told(gm=gm)) for b in missed)
        for reason in likewise(alike):
            pressing[reason] = [action.label]
    for barred in survey(rules, seen, ship, part):
        if isinstance(barred, Barred):
            group = pressing if against_an_enemy(barred) else others
            group.setdefault(barred.refusal.told(gm=gm), []).append(barred.action.label)
    lines = [*(f"- {line}" for line in _lines(pressing)), *map(small, _lines(others))]
    return lines or ["Every action is open to you."]


def why_no_shot(rules: Rules, seen: Battle, ship: Ship, part: Part) -> list[str]:
    """For a seat with no shot on offer: a word only if an enemy's position is the cause."""
    for action in (action for action in rules.actions.values() if action.menu is Section.SHOTS):
        search = Search(seen, ship, action, part)
        targets = search.barred.targets if not list(search.legal({})) and search.barred else ()
        if any(target.side != ship.side for target in targets):
            return [small(f"No shot yet: {safe(search.refusal.told(gm=False))}")]
    return []


def _lines(reasons: dict[str, list[str]]) -> list[str]:
    return [f"**{safe(', '.join(labels))}:** {safe(reason)}" for reason, labels in reasons.items()]
