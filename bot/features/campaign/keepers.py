"""Whom a kept ship's commands and taps are for. Each names the ship in its `ship` argument."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.features.campaign.dock import Dock
from bot.referee import kept_ships
from bot.ui.context import Context
from bot.ui.declare import Option
from bot.ui.who import Permission


def dock_of(context: Context, ship: int | str) -> Dock:
    """By its number in a tap, or by a typed name."""
    if isinstance(ship, int):
        return Dock.by_id(context.referee, context.caller, ship)
    return Dock.named(context.referee, context.caller, ship)


@dataclass(frozen=True)
class _Keepers(Permission):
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


KEPT_SHIP = Option(
    "ship",
    "One of your kept ships",
    required=True,
    complete=lambda context: kept_ships.names(context.referee, context.caller),
)
