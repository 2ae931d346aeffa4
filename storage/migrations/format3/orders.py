"""Queued orders of format 2 had four slots, which are now one list."""

from storage.migrations.format3.stored import table_of, text_of

_SLOTS = ("maneuver", "second", "third", "shot")


def list_orders(table_state: str) -> str:
    table = table_of(table_state)
    every = [*table.get("orders", ()), *(orders for _, orders in table.get("carried_out", ()))]
    for orders in every:
        orders["moves"] = [move for slot in _SLOTS if (move := orders.pop(slot, None))]
    return text_of(table) if every else table_state
