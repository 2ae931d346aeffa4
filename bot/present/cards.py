"""A view in words: a ship's surroundings, the order of play, the state of the battle, and ships."""

from collections.abc import Iterable
from itertools import groupby

from bot.present.alike import likewise, listed, together
from bot.present.naming import Namer
from bot.present.text import clip, safe, small
from rules.engine.state.battle import Battle, Question
from rules.engine.state.design import Design
from rules.engine.state.names import title
from rules.engine.state.ship import Ship
from rules.engine.state.verdict import heroes_side, verdict
from rules.engine.turns.order_of_play import initiative_order
from rules.engine.words import counted, in_words, spaced
from rules.registry import RULE_SETS

ALT_TEXT = 1024


def battle_name(seen: Battle) -> str:
    return seen.name or RULE_SETS[seen.rules].title


def heading(seen: Battle) -> str:
    stage = f"round {seen.shown_round}" if seen.round else "setting up"
    return f"**{safe(battle_name(seen))}** · {stage}"


def _condition(ship: Ship) -> str:
    facts = ship.condition() if ship.present or ship.active else []
    facts = [ship.whereabouts, *facts] if ship.active and ship.carrier else facts
    facts += ["automated"] * (ship.uncrewed and ship.crewless and ship.active)
    if not ship.active and ship.status not in facts:
        facts = [ship.status, *facts]
    return ", ".join(["hidden", *facts] if ship.hidden else facts)


def _state(ship: Ship) -> str:
    return f"({safe(ship.side)}): {safe(_condition(ship))}"


def ship_line(ship: Ship, *, due: bool = False) -> str:
    return f"{'► ' * due}**{safe(title(ship))}** {_state(ship)}"


def roster(seen: Battle) -> list[str]:
    """Every ship in small print, those that are due first."""
    due = [seen.ships[callsign] for callsign in seen.due]
    others = (ship for ship in seen.ships.values() if ship.callsign not in seen.due)

    def words(ship: Ship) -> str:
        names = clip(", ".join(member.name for member in ship.people if member.name), 80)
        return _state(ship) + (f" · {safe(names)}" if names else "")

    lines = (*(f"► {line}" for line in listed(due, words)), *listed(others, words))
    return [small(line) for line in (*lines, *situation(seen))]


def _around(seen: Battle, ship: Ship) -> list[Ship]:
    """Enemies before allies, wrecks last of each, and the nearest first."""
    around = seen.positions.around(ship.carrier or ship.callsign)
    return sorted(
        (other for other in seen.ships.values() if other.present and other.callsign in around),
        key=lambda o: (o.side == ship.side, not o.active, around[o.callsign].range),
    )


def bearing(seen: Battle, ship: Ship, other: Ship) -> str | None:
    """A docked ship sees things from its carrier."""
    ship = seen.ships.get(ship.carrier, ship)
    return None if ship is other else RULE_SETS[seen.rules].bearing(seen, ship, other)


def surroundings(seen: Battle, ship: Ship) -> list[str]:
    """All that the picture shows, so that a fight can be played without it."""

    def words(other: Ship) -> str:
        ally = " (ally)" if other.side == ship.side else ""
        facts = " · ".join(filter(None, (bearing(seen, ship, other), _condition(other))))
        return safe(f"{other.name}{ally}: {facts}")

    others = (f"- **{keys}** {text}" for keys, text in together(_around(seen, ship), words))
    own = (question for question in seen.questions if question.ship == ship.callsign)
    return [ship_line(ship), *others, *situation(seen), *asked(own)]


def dossiers(seen: Battle, ship: Ship) -> list[str]:
    """What is known of a ship and of those around it, such as by a scan."""
    rules = RULE_SETS[seen.rules]
    known = together([ship, *_around(seen, ship)], lambda s: " · ".join(rules.dossier(seen, s)))
    return [small(f"**{callsigns}** {safe(facts)}") for callsigns, facts in known if facts]


def contacts(seen: Battle, ship: Ship) -> list[str]:
    """The other sides' ships in small print, for a panel that must fit a phone."""

    def words(other: Ship) -> str:
        state = _condition(other) if other.active else other.status
        return safe(f"{bearing(seen, ship, other)} · {state}")

    enemies = (other for other in _around(seen, ship) if other.side != ship.side)
    lines = [f"**{keys}** {text}" for keys, text in together(enemies, words)]
    return [small(line) for line in (*lines, *situation(seen))]


def situation(seen: Battle) -> list[str]:
    held = [str(seen.on_foot)] if seen.on_foot else []
    carriers = ((ship, seen.carried_by(ship)) for ship in seen.ships.values() if ship.has_hangar)
    hangars = [f"{ship} carries {in_words(docked)}" for ship, docked in carriers if docked]
    return [safe(fact) for fact in (*held, *hangars, *RULE_SETS[seen.rules].situation(seen))]


def progress(seen: Battle) -> list[str]:
    """How the objectives stand, in one line."""
    facts = " · ".join(map(safe, seen.progress()))
    return [clip(facts, 280)] if facts else []


def asked(questions: Iterable[Question]) -> list[str]:
    alike = (((q.wording, q.target), q.ship, q.text) for q in questions)
    return [safe(text) for text in likewise(alike)]


def alt_text(seen: Battle, ship: Ship) -> str:
    def words(other: Ship) -> str:
        fate = "" if other.active else f", {other.status}"
        return f"{other.callsign}: {bearing(seen, ship, other) or 'ally'}{fate}."

    contacts = map(words, _around(seen, ship))
    text = f"Map around {title(ship)}: {_condition(ship)}. {' '.join(contacts)}"
    return clip(text.strip(), ALT_TEXT)


def crew(ship: Ship, name: Namer) -> str:
    seats = (
        f"{safe(member.name) or name(member.person)} {spaced(member.seat)}"
        for member in ship.people
    )
    return ", ".join(seats) or (
        "free to join" if ship.joinable else safe(ship.pilot_name) or "NPC crew"
    )


def status(seen: Battle, name: Namer) -> list[str]:
    """Every ship, in the order of play, with those that are due marked."""
    order = initiative_order(seen)
    lines = []
    for ship in order + [ship for ship in seen.ships.values() if ship.initiative is None]:
        rolled = "no initiative" if ship.initiative is None else f"initiative {ship.initiative}"
        lines.append(ship_line(ship, due=ship.callsign in seen.due))
        lines += [] if ship.is_object else [small(f"{rolled} · {crew(ship, name)}")]
    lines += (*situation(seen), *progress(seen), *asked(seen.questions))
    return lines or ["No ships yet. Type /turn to bring one."]


def order_of_play(seen: Battle) -> list[str]:
    marks = dict.fromkeys(seen.acted, " ✓") | dict.fromkeys(seen.due, " ← to act")

    def place(ship: Ship) -> tuple[int | None, str, str]:
        mark = marks.get(ship.callsign, "") if ship.active else f" ({ship.status})"
        return ship.initiative, ship.name, mark

    lines = []
    for (total, name, mark), ships in groupby(initiative_order(seen), place):
        lines.append(f"**{total}** {', '.join(s.callsign for s in ships)} {safe(name)}{mark}")
    waiting = [
        ship.callsign
        for ship in seen.ships.values()
        if ship.initiative is None and not ship.is_object
    ]
    return [*lines, f"Yet to roll: {', '.join(waiting)}"] if waiting else lines


def ending(seen: Battle) -> str:
    """Plain text: "Victory for Red Five"."""
    return (seen.decided and verdict(seen, seen.winner)) or "The battle ends"


def summary(seen: Battle) -> list[str]:
    """How it ended: rounds, and each ship's fate, kills and damage."""
    sides = sorted(seen.sides_left)
    held = f" Still flying: {safe(', '.join(sides))}." if sides and not seen.decided else ""
    first = heroes_side(seen) or seen.winner

    def rank(ship: Ship) -> tuple[bool, str, int, int]:
        return ship.side != first, ship.side, -ship.kills, -ship.damage_dealt

    ships = sorted(seen.ships.values(), key=rank)
    return [
        f"It lasted {counted(seen.rounds_fought, 'round')}.{held}",
        *map(small, progress(seen)),
        *(f"- {line}" for line in listed(ships, _record)),
    ]


def _record(ship: Ship) -> str:
    kills = f"{counted(ship.kills, 'kill')}, " if ship.kills else ""
    score = f": {kills}{ship.damage_dealt:,} damage dealt" if ship.damage_dealt or kills else ""
    flown = f", flown by {safe(ship.pilot_name)}" * bool(ship.pilot_name and not ship.people)
    return f"({safe(ship.side)}){flown}, {ship.health if ship.active else ship.status}{score}"


def design(ship: Design) -> list[str]:
    rows = (f"**{safe(label)}:** {safe(text)}" for label, text in ship.card())
    return [f"### {safe(ship.name)}", small(RULE_SETS[ship.rules].title), *rows]
