"""Putting people into an event's sentence. The log holds their numbers, and never their names."""

from collections.abc import Callable
from itertools import zip_longest
from string import Formatter
from typing import NamedTuple

from bot.present.text import safe
from rules.engine.state.events import Event, Fact, ShipRef
from rules.engine.words import in_words

Namer = Callable[[int], str]
"""How to write a person, given their number."""


class Names(NamedTuple):
    character: Namer
    """Empty for an NPC, and for someone who is forgotten."""
    player: Namer
    """The person behind a character, who may stand in for another."""
    quote: Callable[[str], str] = safe

    def sentence(self, event: Event) -> str:
        """Whoever did it is named once, and so is a ship's one flier where it matters."""
        if "{" not in event.wording and "}" not in event.wording:
            return self.quote(event.wording)
        doer = self.character(event.member.person) if event.member else ""
        prominent = event.headline or event.kind is Fact.STATUS
        pieces = list(Formatter().parse(self.quote(event.wording)))
        fields = {field for _, field, _, _ in pieces}
        subject = _stands_for_the_doer(event, fields)
        plain = event.names
        owners = {"ship": [event.actor] if event.actor else [], "target": list(event.targets)}
        words = []
        for (text, field, _, _), following in zip_longest(pieces, pieces[1:]):
            words.append(text)
            if not field:
                continue
            possessive = following is not None and following[0].startswith("'s")
            if doer and field == subject:
                bare = possessive or not plain["ship"] or {"ship", "who"} <= fields
                words.append(doer if bare else f"{doer} ({self.quote(plain['ship'])})")
                subject, owners["ship"] = "", []
            elif prominent and owners.get(field) and not possessive:
                words.append(in_words(map(self._owned, owners[field])))
            else:
                words.append(self.quote(plain[field]))
            owners[field] = []
        return "".join(words)

    def _owned(self, ship: ShipRef) -> str:
        owner = self.character(ship.flown_by)
        return f"{owner}'s {ship.callsign}" if owner else ship.callsign


def _stands_for_the_doer(event: Event, fields: set[str | None]) -> str:
    """Without a {who}, the ship of a deed or a roll stands for its crew member."""
    deed = event.roll is not None or (event.headline and event.kind is not Fact.TURN_END)
    return "ship" if deed and "who" not in fields else "who"
