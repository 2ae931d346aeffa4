"""Who a battle's GMs are."""

from bot.referee.commit import Committed
from bot.referee.lifecycle import note
from bot.referee.viewpoint import Viewpoint, enrolled
from rules.engine.errors import Illegal
from storage.records import Person

MAX_GMS = 8


def add_gm(viewpoint: Viewpoint, person: Person) -> Committed:
    if person.id in viewpoint.table.gms:
        raise Illegal("They are a GM of this battle already.")
    gms = (*viewpoint.table.gms, person.id)
    if len(gms) > MAX_GMS:
        raise Illegal(f"A battle can have {MAX_GMS} GMs. Remove one first.")
    return note(viewpoint, "The battle has a new co-GM", gms=gms)


def remove_gm(viewpoint: Viewpoint, person: Person) -> Committed:
    gms = viewpoint.table.gms
    if person.id not in gms:
        raise Illegal("They are not a GM of this battle.")
    if person.id == gms[0]:
        raise Illegal("The first GM cannot be removed, but can hand the battle over.")
    return note(viewpoint, "A co-GM steps down", gms=tuple(gm for gm in gms if gm != person.id))


def hand_over(viewpoint: Viewpoint, person: Person) -> Committed:
    first, *others = viewpoint.table.gms
    if viewpoint.me.id != first:
        raise Illegal("Only the first GM can hand the battle over.")
    return note(
        viewpoint, "The GM hands the battle over", gms=tuple(dict.fromkeys((person.id, *others)))
    )


def take_over(viewpoint: Viewpoint) -> Committed:
    viewpoint = enrolled(viewpoint)
    gms = tuple(dict.fromkeys((viewpoint.me.id, *viewpoint.table.gms)))[:MAX_GMS]
    return note(viewpoint, "A server manager takes over as GM", gms=gms)
