"""Putting people into an event's sentence. The log holds their numbers, and never their names."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, Self

from bot.present.text import safe
from rules.engine.state.battle import Battle
from rules.engine.state.events import Event, Fact, ShipRef
from rules.engine.state.ship import Ship
from rules.engine.words import in_words

Namer = Callable[[int], str]
"""How to write a person, given their number."""

_REFERENCE = re.compile(r"(\{\{|\}\})|\{(ship|who|target)\}('s)?")
"""The syntax of a wording: a doubled brace, or a reference that may be possessive."""


class Names(NamedTuple):
    character: Namer
    """Empty for an NPC, and for someone who is forgotten."""
    player: Namer
    """The person behind a character, who may stand in for another."""
    quote: Callable[[str], str] = safe
    ships: Mapping[int, Ship] = {}
    """Those that the reader knows of, by id."""

    @classmethod
    def among(
        cls, seen: Battle, character: Namer, player: Namer, quote: Callable[[str], str] = safe
    ) -> Self:
        return cls(character, player, quote, {ship.id: ship for ship in seen.ships.values()})

    def sentence(
        self,
        event: Event,
        *,
        who: str = "",
        pronoun: bool = False,
        introduced: bool = False,
        known: Collection[int] = (),
    ) -> str:
        """Whoever did it is named once, and so is a ship's one flier where it matters.

        `who` is another word for its crew member, a `pronoun` stands for its target, and an NPC
        ship that is `introduced` has its name after its callsign. A target whose id is `known`
        goes by its callsign alone.
        """
        template = self.quote(event.template)
        fields = {found[2] for found in _REFERENCE.finditer(template)}
        subject, plain = _stands_for_the_doer(event, fields), event.names
        doer = self.character(event.member.person) if event.member else ""
        if not doer and subject == "ship" and (event.deed or event.weapons or event.roll):
            doer = self._pilot(event.actor)
        prominent = event.headline or event.kind is Fact.STATUS
        owners = {"ship": [event.actor] if event.actor else [], "target": list(event.targets)}
        seen: set[str] = set()

        def filled(found: re.Match[str]) -> str:
            brace, field, possessive = found[1], found[2], found[3] or ""
            if brace:
                return brace[0]
            first = field not in seen
            seen.add(field)
            if field == "who" and who:
                return who + possessive
            if field == "target" and pronoun:
                return "its" if possessive else "it"
            if doer and field == subject and first:
                bare = possessive or not plain["ship"] or {"ship", "who"} <= fields
                return doer + possessive if bare else f"{doer} ({self.quote(plain['ship'])})"
            named = (
                first and not possessive and not (doer and field == "ship" and subject in fields)
            )
            if prominent and named and owners.get(field):
                words = in_words(
                    s.callsign if field == "target" and s.id in known else self._owned(s)
                    for s in owners[field]
                )
                return words + self._introduction(event) * (introduced and field == "ship")
            return self.quote(plain[field]) + possessive

        return _REFERENCE.sub(filled, template)

    def is_flown(self, event: Event) -> bool:
        """Whether a person's name, and not a ship's, is the subject of its deed."""
        person = event.member.person if event.member else 0
        return bool(self.character(person) or self._pilot(event.actor))

    def _pilot(self, ref: ShipRef | None) -> str:
        """The named NPC who flies a ship that no player does."""
        ship = self.ships.get(ref.id) if ref and not ref.flown_by else None
        return self.quote(ship.pilot_name) if ship and not ship.people else ""

    def _owned(self, ship: ShipRef) -> str:
        owner = self.character(ship.flown_by) or self._pilot(ship)
        return f"{owner}'s {ship.callsign}" if owner else ship.callsign

    def _introduction(self, event: Event) -> str:
        ship = self.ships.get(event.actor.id) if event.actor else None
        acts = event.deed or event.weapons or event.kind is Fact.ARRIVAL
        return f" {self.quote(ship.name)}" if ship and acts else ""


def _stands_for_the_doer(event: Event, fields: set[str]) -> str:
    """Without a {who}, the ship of a deed or a roll stands for its crew member."""
    deed = event.roll is not None or (event.headline and event.kind is not Fact.TURN_END)
    return "ship" if deed and "who" not in fields else "who"
