"""A battle's record as one viewer may have it: JSON that can be checked, or a Markdown story."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from pydantic_core import to_json

from bot.present import cards
from bot.present.honours import honours
from bot.present.naming import Names
from bot.present.narrator import Narrator
from bot.present.text import safe
from rules.engine.dice.audit import Seal
from rules.engine.model import FORMAT
from rules.engine.state.battle import Battle
from rules.engine.state.credits import credits_of_all
from rules.engine.state.events import Event, Fact
from rules.engine.state.log import Step, taken_back
from rules.registry import RULE_SETS


def as_json(
    narrator: Narrator,
    steps: Sequence[Step],
    rounds: Sequence[Battle],
    seals: Sequence[Seal],
    drawn: int,
) -> str:
    """`rounds` are the viewer's battle as each round began."""
    seen, names, voided = narrator.seen, narrator.names, taken_back(steps)
    record = {
        "format": FORMAT,
        "rules": seen.rules,
        "name": seen.name,
        **_state(seen),
        "rounds": list(map(_state, rounds)),
        "dice": [seal.model_dump() for seal in seals],
        "drawn": drawn,
        "steps": [_step(s, names, undone=s.revision in voided) for s in steps if s.events],
    }
    return to_json(record).decode()


def _state(seen: Battle) -> dict[str, Any]:
    rules = RULE_SETS[seen.rules]
    return {
        "round": seen.round,
        "due": seen.due,
        "ships": {
            callsign: {
                "name": ship.name,
                "side": ship.side,
                "status": ship.status,
                "health": ship.health,
                "initiative": ship.initiative,
                "people": [{"seat": m.seat, "character": m.name or None} for m in ship.people],
                **ship.report(),
            }
            for callsign, ship in seen.ships.items()
        },
        "positions": [
            {"from": key, "to": to, "range": rules.range_value(at.range), "arc": rules.arcs[at.arc]}
            for key, ship in seen.ships.items()
            for to, at in seen.positions.around(key).items()
            if rules.has_position(ship, seen.ships[to])
        ],
        **seen.report(),
    }


def _step(step: Step, names: Names, *, undone: bool) -> dict[str, Any]:
    return {
        "at": datetime.fromtimestamp(step.at, UTC).isoformat(timespec="seconds"),
        "round": step.round,
        "cause": step.cause,
        "undone": undone,
        "say": step.say,
        "events": [_event(event, names) for event in step.events if event.wording],
    }


def _event(event: Event, names: Names) -> dict[str, Any]:
    facts = {
        "text": names.sentence(event),
        "kind": event.kind,
        "actor": event.actor and event.actor.callsign,
        "character": event.member and names.character(event.member.person),
        "targets": [target.callsign for target in event.targets],
        "outcome": event.outcome,
        "roll": event.roll and event.roll.model_dump(mode="json", exclude_defaults=True),
        "secret": event.secret,
    }
    return {key: value for key, value in facts.items() if value}


def as_markdown(narrator: Narrator, steps: Sequence[Step], seals: Sequence[Seal]) -> str:
    seen, voided = narrator.seen, taken_back(steps)
    blocks = [f"# {safe(cards.battle_name(seen))}", "## Setting up"]
    for step in steps:
        rounds = [event for event in step.events if event.kind is Fact.ROUND]
        told = narrator.in_full([step.but(events=tuple(e for e in step.events if e not in rounds))])
        lines = list(map(_standard_markdown, told))
        if step.revision in voided:
            lines, rounds = [f"~~{line}~~" for line in lines], []
        blocks += ["  \n".join(lines)] if lines else []
        blocks += (f"## {event.text}" for event in rounds)
    blocks += ["## Where things stand", *[f"**{safe(cards.ending(seen))}**"] * seen.decided]
    blocks.append("\n".join(cards.summary(seen)))
    if credited := honours(narrator, credits_of_all(seen, steps)):
        blocks += ["## The crew", "\n".join(credited)]
    return "\n\n".join([*blocks, "## Dice", *map(seal_line, seals)]) + "\n"


def _standard_markdown(line: str) -> str:
    """Small print is Discord's own, and a quotation would swallow the lines after it."""
    return f"*{line[3:]}*" if line.startswith("-# ") else line.removeprefix("> ")


def seal_line(seal: Seal) -> str:
    return f"Dice hash `{seal.hash}`" + (f", seed `{seal.seed}`" if seal.seed else "")
