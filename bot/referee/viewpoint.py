"""A battle as one person finds it: who they are, what they see, and for whom they may act."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from bot.referee.referee import Caller, Referee
from rules.engine.errors import Ambiguous, Illegal
from rules.engine.model import cached_property
from rules.engine.state.battle import Battle
from rules.engine.state.crew import EVERY_PART, NPC, Part
from rules.engine.state.names import find_ship, title
from rules.engine.state.ship import Ship
from rules.engine.state.views import GM, Viewer, view
from rules.registry import RULE_SETS, Rules
from storage.people import STRANGER
from storage.records import Game, Person, Profile, Table, Wait
from storage.store import Store

NOBODY = Person(STRANGER, 0)


class Seat(NamedTuple):
    ship: Ship
    part: Part
    """The GM may play every part."""

    @property
    def as_player(self) -> bool:
        return self.part != EVERY_PART

    @property
    def own_part(self) -> Part:
        """The part whose orders this seat gives: for the GM, the NPCs'."""
        return self.part if self.as_player else NPC


@dataclass(frozen=True)
class Viewpoint:
    referee: Referee
    game: Game
    me: Person
    now: float
    caller: Caller | None = None
    """None when the clock or the autopilot acts."""
    loaded: Mapping[int, Person] = field(default_factory=dict)
    """People who have been read already."""

    @property
    def store(self) -> Store:
        return self.referee.store

    @property
    def battle(self) -> Battle:
        return self.game.battle

    @property
    def table(self) -> Table:
        return self.game.table

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.battle.rules]

    @cached_property
    def is_gm(self) -> bool:
        """Or stands in for one."""
        return self.me.id in self.table.gms or self.me.id == self.gm_on_duty

    @property
    def host(self) -> int:
        """Who moves on a battle with no GM: of those with a seat, the one who came first."""
        seated = (person for person in self.table.characters if person in self.cast)
        return NPC if self.table.gms else next(seated, NPC)

    def at(self, game: Game) -> "Viewpoint":
        """The same viewpoint at a later state."""
        return Viewpoint(self.referee, game, self.me, self.now, self.caller, self.people)

    def awaiting(self, waits: tuple[Wait, ...]) -> "Viewpoint":
        return self.at(self.game._replace(table=self.table.but(waits=waits)))

    @cached_property
    def cast(self) -> set[int]:
        return cast_of(self.game)

    @cached_property
    def people(self) -> Mapping[int, Person]:
        """The GMs, the crews and their deputies."""
        people = self._read(self.cast)
        deputies = {self._deputy(person.profile) for person in people.values()} - {NPC, *people}
        return people | self._read(deputies)

    def _read(self, numbers: set[int]) -> dict[int, Person]:
        known = {number: self.loaded[number] for number in sorted(numbers & self.loaded.keys())}
        return known | self.store.people.by_ids(others) if (others := numbers - {*known}) else known

    def profile(self, person: int) -> Profile:
        return self.people.get(person, NOBODY).profile

    def is_away(self, person: int) -> bool:
        return self.profile(person).away_until > self.now

    def _deputy(self, profile: Profile) -> int:
        away = profile.away_until > self.now
        return profile.deputies.get(self.game.place.guild, NPC) if away else NPC

    def deputy_of(self, person: int) -> int:
        """Who is here to stand in for someone who is away, or NPC."""
        deputy = self._deputy(self.profile(person))
        return deputy if deputy in self.people and not self.is_away(deputy) else NPC

    @property
    def gm_on_duty(self) -> int:
        """A GM who is here, or else a GM's deputy, but never a player: GMs see every secret."""
        gms = self.table.gms
        here = (gm for gm in gms if not self.is_away(gm))
        deputies = (d for gm in gms if (d := self.deputy_of(gm)) and d not in self.cast)
        return next(chain(here, deputies, gms), NPC)

    def player_of(self, part: int) -> int:
        """Who is asked to play a part: its person, their deputy, or the GM on duty."""
        return self.deputy_of(part) or part if part in self.people else self.gm_on_duty

    @cached_property
    def parts(self) -> list[int]:
        """The people whose seats I play, myself first."""
        absent = (p for p in self.people if p != self.me.id and self.player_of(p) == self.me.id)
        return [self.me.id, *absent]

    @cached_property
    def viewer(self) -> Viewer:
        return self.viewer_in(self.battle)

    def viewer_in(self, battle: Battle) -> Viewer:
        """Of an earlier state, I know what the seats that I had then showed me."""
        return GM if self.is_gm else Viewer.of_player(battle, *self.parts)

    @cached_property
    def seen(self) -> Battle:
        return view(self.battle, self.viewer)

    @cached_property
    def public(self) -> "Viewpoint":
        """The battle as the channel sees it."""
        return Viewpoint(self.referee, self.game, NOBODY, self.now, loaded=self.people)

    def as_drawn(self, revision: int) -> Battle | None:
        """The battle as it was when a panel was drawn, unless that panel is out of date for me.

        Other people's steps in the same turn leave it in date, and so does all that I cannot see.
        """
        game, history = self.game, self.store.history
        if revision == game.revision:
            return game.battle
        if history.step(game, revision).turn != game.battle.turn:
            return None
        since = [s for s in history.steps(game, revision + 1) if s.seen_by(self.viewer).events]
        if any(s.back_to or (s.person == self.me.id and s.cause.undoable) for s in since):
            return None
        then = history.battle_after(game, revision)
        shown = view(then, self.viewer).ships
        passed_on = any(shown.get(key, ship).id != ship.id for key, ship in self.seen.ships.items())
        return None if passed_on else then

    def seats(self) -> list[Seat]:
        """Every seat in which I may act."""
        seats = []
        for ship in self.battle.ships.values():
            parts = [part for part in self.parts if ship.aboard(part)]
            open_parts = [part for part in parts if part not in ship.done]
            if self.is_gm and not open_parts:
                seats.append(Seat(ship, EVERY_PART))
            elif parts:
                seats.append(Seat(ship, (open_parts or parts)[0]))
        return seats

    def is_due(self, seat: Seat) -> bool:
        return seat.ship.callsign in self.battle.due and seat.part not in seat.ship.done

    def likely_seats(self, answering: str = "") -> list[Seat]:
        """What a command with no ship may mean: asked before due, mine before the GM's."""
        seats = self.seats()
        if not seats:
            cure = "/gm add" if self.is_gm else "/ship launch or /ship board"
            raise Illegal(f"You have no ship in this battle. Get one with {cure}.")
        asked = [q.ship for q in self.battle.questions for a in q.answers if a.action == answering]
        return (
            [seat for seat in seats if answering and seat.ship.callsign in asked]
            or [seat for seat in seats if seat.as_player and self.is_due(seat)]
            or [seat for seat in seats if self.is_due(seat)]
            or [seat for seat in seats if seat.as_player and seat.ship.active]
            or seats
        )

    def seat(self, typed: str = "", *, answering: str = "") -> Seat:
        """My seat on the named ship; with no name, the one that is plainly meant."""
        if typed:
            ship = find_ship(self.seen, typed)
            for seat in self.seats():
                if seat.ship.callsign == ship.callsign:
                    return seat
            or_gm = " or the GM" if self.table.gms else ""
            raise Illegal(f"Only {ship}'s crew{or_gm} can act for it. Try /ship board.")
        likely = self.likely_seats(answering)
        if len(likely) > 1:
            options = [(seat.ship.callsign, title(seat.ship)) for seat in likely]
            raise Ambiguous("For which ship?", "ship", options)
        return likely[0]


def cast_of(game: Game) -> set[int]:
    """The GMs and the crews."""
    crews = [member.person for ship in game.battle.ships.values() for member in ship.people]
    return {*game.table.gms, *crews}


def load_for_caller(referee: Referee, caller: Caller, *, ended_too: bool = False) -> Viewpoint:
    """Load the battle of the caller's channel."""
    game, people = referee.store.games.with_people_in(caller.place.channel)
    if not game:
        raise Illegal("There is no battle in this channel. Start one with /battle start or /play.")
    if game.table.ended and not ended_too:
        cure = "/battle start, or as its GM /battle reopen" if game.table.gms else "/play"
        raise Illegal(f"This battle has ended. Use {cure}.")
    # Most callers are among the battle's people, which spares a query.
    known = (person for person in people.values() if person.discord_id == caller.user)
    me = next(known, None) or referee.store.people.find(caller.user)
    return Viewpoint(referee, game, me, referee.clock(), caller, people)


def load_unattended(referee: Referee, game: int) -> Viewpoint | None:
    """Load a battle on nobody's behalf."""
    found, people = referee.store.games.with_people(game)
    return found and Viewpoint(referee, found, NOBODY, referee.clock(), loaded=people)


def enrolled(viewpoint: Viewpoint) -> Viewpoint:
    """The same viewpoint, with its caller stored if they were a stranger."""
    if viewpoint.me.id != STRANGER:
        return viewpoint
    return replace(viewpoint, me=viewpoint.store.people.enrol(viewpoint.me.discord_id))


def load_by_id(referee: Referee, caller: Caller, game: int) -> Viewpoint:
    """The caller's own view of one of this channel's battles, whether or not it has ended."""
    found = referee.store.games.by_id(game)
    if not found or found.place != caller.place:
        raise Illegal("That battle is no longer on record here. /battle history lists the others.")
    return Viewpoint(
        referee, found, referee.store.people.find(caller.user), referee.clock(), caller
    )
