"""A kept ship between fights: finding it, repairing it, refitting it and parting with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from bot.features.campaign import wear
from bot.referee import kept_ships
from bot.ui.context import Context
from bot.ui.declare import Option
from bot.ui.options import kept_names
from bot.ui.who import Permission
from rules.engine.actions.action import Move
from rules.engine.actions.play import Play
from rules.engine.dice.roller import Roller
from rules.engine.errors import Illegal
from rules.engine.state.crew import Character, Member
from rules.engine.state.design import Design
from rules.engine.state.events import Event
from rules.engine.state.names import match
from rules.engine.state.ship import Ship
from rules.engine.upkeep import LOST, Repair, Work
from rules.registry import RULE_SETS
from storage.kept import KeptShip, KeptToSave, LogEntry, Occasion, Reversible
from storage.records import Seed

IDLE_DAYS = 7
_DAY = 86_400


class Done(NamedTuple):
    work: Work
    check: Event | None = None


def differences(old: Design, new: Design) -> list[str]:
    """Row by row of their cards."""
    was, now = dict(old.card()), dict(new.card())
    return [
        f"{label}: {was.get(label) or 'none'} → {now.get(label) or 'none'}"
        for label in was | now
        if was.get(label, "") != now.get(label, "")
    ]


class Dock:
    """One kept ship, for one of the people to whom it belongs."""

    def __init__(self, context: Context, kept: KeptShip) -> None:
        self._context, self._store, self.me = context, context.store, context.me
        self.kept, self.upkeep = kept, wear.upkeep_of(kept)
        self._game = self._store.games.by_id(kept.battle or 0) if kept.in_play else None
        ship = kept_ships.copies(self._game).get(kept.name) if self._game else None
        self.present = wear.crewed(kept, self._game, ship) if self._game and ship else kept
        """With the guests and GMs of its running battle, who are not on record until the end."""
        if not (keeper := self.present.keeper(self.me.id) or kept.keeper(self.me.id)):
            raise kept_ships.not_yours(kept)
        self.keeper = keeper

    def require_free(self) -> None:
        kept_ships.require_free(self._store, self.kept)

    @property
    def character(self) -> Character:
        return wear.character_of(self.kept, self.me)

    # Repairs

    @property
    def state(self) -> list[str]:
        return self.upkeep.state(wear.worn(self.kept))

    @cached_property
    def _move(self) -> Move[Any, Any]:
        """A player works with their character's figures, and a GM with the ship's own crew."""
        battle, member = wear.in_dock(self._store, self.kept), Member(seat=self.upkeep.mechanic)
        if self.keeper.seat:
            member = member.but(person=self.me.id, **self.character._asdict())
        return Move(battle, battle.ships[self.kept.ship.callsign], member, {})

    @cached_property
    def jobs(self) -> list[Repair]:
        return self.upkeep.jobs(self._move)

    @property
    def is_whole(self) -> bool:
        return not self.jobs and self.kept.ship.active

    def do(self, job: Repair) -> Done:
        self.require_free()
        battle, ship = self._move.battle, self._move.ship
        play = Play(battle, Roller(Seed.fresh().secret, loaded=self._context.referee.dice))
        if isinstance(job.work, Work):
            done = Done(job.work)
        else:
            assert job.check
            done = Done(job.work(play.check(job.check)), play.events[-1])
        return self._record(wear.bearing(self.kept, ship.but(**done.work.changes)), done)

    def restore(self) -> Done:
        """A stay in dock mends everything. The GM decides its time and price."""
        self.require_free()
        status, gms = self.kept.ship.status, [k for k in self.kept.keepers if k.gm]
        if status in LOST and gms and not self.keeper.gm:
            raise Illegal(f"{self.kept.name} was {status}. Only its GM can bring it back.")
        work = Work("is as good as new after a stay in dock")
        kept = wear.bearing(self.kept, wear.as_new(self.kept))
        return self._record(kept, Done(work), reversible=True)

    def _record(self, kept: KeptShip, done: Done, *, reversible: bool = False) -> Done:
        work, now = done.work, self._context.referee.clock()
        bill = {"minutes": work.minutes, "cost": work.cost}
        entry = LogEntry(occasion=Occasion.REPAIR, at=now, title=work.told, **bill)
        self._save(KeptToSave(kept, entry, before=self._for_the_owner() if reversible else None))
        return done

    def _for_the_owner(self) -> Ship | None:
        """The state to which the owner can go back, after someone else's change."""
        return None if self.keeper.owner else wear.worn(self.kept)

    def _save(self, change: KeptToSave) -> None:
        """No battle's copy of it is up to date from now on."""
        kept = change.kept._replace(battle=None, in_play=False)
        self._store.kept.save(change._replace(kept=kept), self._context.caller.request)

    # Refits

    def changes(self, design: Design) -> list[str]:
        """What a refit would change."""
        self.require_free()
        if design.rules != self.kept.rules:
            rules = RULE_SETS[self.kept.rules].title
            raise Illegal(
                f"{self.kept.name} is a kept {rules} ship. Import this under another name."
            )
        return differences(self.kept.ship.design, design)

    def refit(self, design: Design) -> list[str] | None:
        """Its name, crew, art, log and damage stay. None, if it is the same design."""
        changes = self.changes(design)
        if design.but(name=self.kept.name) == self.kept.ship.design:
            return None
        now, details = self._context.referee.clock(), tuple(changes)
        entry = LogEntry(occasion=Occasion.REFIT, at=now, title=design.summary(), details=details)
        refitted = wear.bearing(self.kept, wear.worn(self.kept), design)
        self._save(KeptToSave(refitted, entry, before=self._for_the_owner()))
        return changes

    # Taking back

    def reversible(self, number: int = 0) -> Reversible | None:
        """That entry or the latest. A battle settles a stay in dock, but not a refit."""
        found = self._store.kept.reversible(self.kept, number)
        settled = (
            found and found.entry.occasion is Occasion.REPAIR and Occasion.BATTLE in found.since
        )
        return None if settled else found

    def take_back(self, number: int) -> LogEntry:
        """What has been done since stays. Once there is any of that, only the owner decides."""
        self.require_free()
        if not (found := self.reversible(number)):
            raise Illegal(
                f"That has been taken back already, or {self.kept.name} has fought since."
            )
        kept, before = self.kept, found.before
        if found.since:
            kept_ships.require_owner(kept, self.me.id, "take that back now")
        if found.since and found.entry.occasion is Occasion.REFIT:
            kept = wear.bearing(kept, wear.worn(kept), before.design)
        else:
            later_refit = kept.ship.design if found.since else None
            kept = wear.bearing(kept._replace(ship=before), before, later_refit)
        self._save(KeptToSave(kept, undone=found.id))
        return found.entry

    def recall(self) -> None:
        """Take it out of a lobby, or a battle that will not be finished, as it was before."""
        if not (game := self._game):
            raise Illegal(f"{self.kept.name} is in no running battle, and is free to launch.")
        idle = self._context.referee.clock() - self._store.history.step(game, game.revision).at
        if game.battle.round and self.me.id not in game.table.gms and idle < IDLE_DAYS * _DAY:
            cure = "The GM can recall it now." if game.table.gms else "/battle end there frees it."
            raise Illegal(
                f"{self.kept.name} can be recalled once nothing has happened in that battle for"
                f" {IDLE_DAYS} days. {cure}"
            )
        self._save(KeptToSave(self.kept))


def dock_of(context: Context, ship: int | str) -> Dock:
    """By its number in a tap, or by a typed name."""
    guild = context.caller.place.guild
    if isinstance(ship, int):
        return Dock(context, kept_ships.by_id(context.store, guild, ship))
    if kept := context.store.kept.named(guild, ship):
        return Dock(context, kept)
    if not (mine := kept_names(context)):
        raise Illegal("You have no kept ship here. Keep one from a battle with /ship keep.")
    return dock_of(context, match(ship, {name: name for name in mine}, "ship", "kept ship"))


def own_dock(context: Context, name: str) -> Dock | None:
    """Of the caller's kept ship of exactly this name."""
    kept = context.store.kept.named(context.caller.place.guild, name)
    return Dock(context, kept) if kept and kept.keeper(context.me.id) else None


@dataclass(frozen=True)
class _Keepers(Permission):
    """Each command or tap names the ship in its `ship` argument."""

    owner: bool = False
    or_gm: bool = False

    def check(self, context: Context, given: Mapping[str, Any]) -> None:
        dock = dock_of(context, given["ship"])
        if self.owner and not (self.or_gm and dock.keeper.gm):
            who = "owner or its GM" if self.or_gm else "owner"
            kept_ships.require_owner(dock.kept, dock.me.id, "do that", who)


KEEPER = _Keepers()
OWNER = _Keepers(owner=True)
OWNER_OR_GM = _Keepers(owner=True, or_gm=True)


KEPT_SHIP = Option("ship", "One of your kept ships", required=True, complete=kept_names)
