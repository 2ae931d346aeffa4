"""A view in words: templates, the order of play, the state of the battle, and ships."""

from collections.abc import Callable

from bot.present.text import clip, safe, small
from rules.engine.battle import Battle
from rules.engine.design import Design
from rules.engine.events import plain
from rules.engine.names import title
from rules.engine.ship import Ship
from rules.engine.turns import initiative_order
from rules.engine.words import counted, spaced
from rules.registry import RULE_SETS

ALT_TEXT = 1024

Namer = Callable[[int], str]
"""How to write a person, given their number."""


def heading(seen: Battle) -> str:
    stage = f"round {seen.round}" if seen.round else "setting up"
    return f"**{safe(seen.name or RULE_SETS[seen.rules].title)}** · {stage}"


def _condition(ship: Ship) -> str:
    facts = ship.condition() if ship.present else []
    if not ship.active and ship.status not in facts:
        facts = [ship.status, *facts]
    return ", ".join(["hidden", *facts] if ship.hidden else facts)


def ship_line(ship: Ship, *, due: bool = False) -> str:
    return f"{'► ' * due}**{safe(title(ship))}** ({safe(ship.side)}): {safe(_condition(ship))}"


def _bearings(seen: Battle, ship: Ship) -> list[tuple[Ship, str | None]]:
    """Enemies before allies, and the nearest first."""
    others = [o for o in seen.ships.values() if o.present and o.callsign != ship.callsign]
    around = seen.positions.around(ship.callsign)
    others.sort(key=lambda other: (other.side == ship.side, around[other.callsign].range))
    return [(other, RULE_SETS[seen.rules].bearing(seen, ship, other)) for other in others]


def template(seen: Battle, ship: Ship) -> list[str]:
    """All that the picture shows, so that a fight can be played without it."""
    alike: dict[str, list[str]] = {}
    for other, bearing in _bearings(seen, ship):
        ally = " (ally)" if other.side == ship.side else ""
        facts = " · ".join(filter(None, (bearing, _condition(other))))
        alike.setdefault(f"{other.name}{ally}: {facts}", []).append(other.callsign)
    contacts = (f"- **{', '.join(callsigns)}** {safe(text)}" for text, callsigns in alike.items())
    return [ship_line(ship), *contacts, *situation(seen)]


def contacts(seen: Battle, ship: Ship) -> list[str]:
    """The other sides' ships in small print, for a panel that must fit a phone."""
    alike: dict[str, list[str]] = {}
    for other, bearing in _bearings(seen, ship):
        if other.side != ship.side:
            alike.setdefault(f"{bearing} · {_condition(other)}", []).append(other.callsign)
    lines = [f"**{', '.join(callsigns)}** {safe(text)}" for text, callsigns in alike.items()]
    return [small(line) for line in (*lines, *situation(seen))]


def situation(seen: Battle) -> list[str]:
    return [safe(fact) for fact in RULE_SETS[seen.rules].situation(seen)]


def alt_text(seen: Battle, ship: Ship) -> str:
    contacts = (
        f"{other.callsign}: {bearing or 'ally'}." for other, bearing in _bearings(seen, ship)
    )
    text = f"Template of {title(ship)}: {_condition(ship)}. {' '.join(contacts)}"
    return clip(plain(text).strip(), ALT_TEXT)


def crew(ship: Ship, name: Namer) -> str:
    seats = (f"{name(member.person)} {spaced(member.seat)}" for member in ship.people)
    return ", ".join(seats) or ("open" if ship.joinable else "GM")


def status(seen: Battle, name: Namer) -> list[str]:
    """Every ship, in the order of play, with those that are due marked."""
    order = initiative_order(seen)
    lines = []
    for ship in order + [ship for ship in seen.ships.values() if ship.initiative is None]:
        rolled = "no initiative" if ship.initiative is None else f"initiative {ship.initiative}"
        lines.append(ship_line(ship, due=ship.callsign in seen.due))
        lines.append(small(f"{rolled} · {crew(ship, name)}"))
    return lines + situation(seen) or ["No ships yet: /ship launch brings yours, /gm add the GM's."]


def order_of_play(seen: Battle) -> list[str]:
    marks = dict.fromkeys(seen.acted, " ✓") | dict.fromkeys(seen.due, " ← due")
    lines = [
        f"**{ship.initiative}** {safe(title(ship))}"
        + (marks.get(ship.callsign, "") if ship.active else f" ({ship.status})")
        for ship in initiative_order(seen)
    ]
    waiting = [ship.callsign for ship in seen.ships.values() if ship.initiative is None]
    return [*lines, f"Yet to roll: {', '.join(waiting)}"] if waiting else lines


def summary(seen: Battle) -> list[str]:
    """How it ended: rounds, and each ship's fate, kills and damage."""
    sides = sorted(seen.sides_left)
    held = f" Still flying: {safe(', '.join(sides))}." if sides else ""
    ships = sorted(seen.ships.values(), key=lambda ship: (-ship.kills, -ship.damage_dealt))
    return [
        f"It lasted {counted(seen.decided_in or seen.round, 'round')}.{held}",
        *(
            f"- **{safe(title(ship))}** ({safe(ship.side)}), "
            f"{ship.health if ship.active else ship.status}"
            + f": {counted(ship.kills, 'kill')}, {ship.damage_dealt:,} damage"
            * bool(ship.damage_dealt)
            for ship in ships
        ),
    ]


def design(ship: Design) -> list[str]:
    rows = (f"**{safe(label)}:** {safe(text)}" for label, text in ship.card())
    return [f"### {safe(ship.name)}", small(RULE_SETS[ship.rules].title), *rows]
