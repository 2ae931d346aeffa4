"""By post everyone is called once, as the round begins, whether they are due or not."""

from collections.abc import Iterator

from bot.referee.scheduling import waiting
from bot.referee.viewpoint import Viewpoint
from rules.engine.state.crew import NPC
from rules.engine.turns.order_of_play import still_to_come
from storage.records import Awaited, Pace, Table, Wait


def kept_up(viewpoint: Viewpoint) -> Table:
    """After a step. The round's first turn call brings the call to all who are still to come."""
    table, battle, revision = viewpoint.table, viewpoint.battle, viewpoint.game.revision
    fresh = [w for w in table.waits if w.kind is Awaited.TURN and w.revision == revision]
    if table.pace is not Pace.POST or battle.decided or table.ended:
        return table.but(ahead=())
    if fresh and table.round_called != battle.round:
        return table.but(round_called=battle.round, ahead=tuple(_to_come(viewpoint)))
    ahead = [wait for wait in table.ahead if wait.number == battle.round]
    told = {(wait.ship, wait.part, wait.person) for wait in ahead}
    again = {orders.seat for orders in table.orders if orders.call_me}
    called = [
        w for w in fresh if (w.ship, w.part, w.person) in told and (w.ship, w.part) not in again
    ]
    return table.but(
        waits=tuple(wait.but(called=True) if wait in called else wait for wait in table.waits),
        ahead=tuple(wait for wait in ahead if wait.ship not in (*battle.due, *battle.acted)),
    )


def _to_come(viewpoint: Viewpoint) -> Iterator[Wait]:
    """Also those who have chosen already, or the call would tell who has."""
    for ship in still_to_come(viewpoint.public.seen):
        for part in ship.parts:
            person = viewpoint.player_of(part)
            unattended = part == NPC and waiting.is_automatic(
                viewpoint, viewpoint.battle.ships[ship.callsign]
            )
            if not (unattended or viewpoint.is_away(person)):
                yield Wait(
                    kind=Awaited.PLAN,
                    number=viewpoint.battle.round,
                    ship=ship.callsign,
                    part=part,
                    person=person,
                    revision=viewpoint.game.revision,
                    since=viewpoint.now,
                )


def announced(table: Table, revision: int) -> list[Wait]:
    """Whom that step's round call is for. Whoever was due then has had a turn call."""
    due = {wait.person for wait in table.waits if wait.revision == revision}
    return [wait for wait in table.ahead if wait.revision == revision and wait.person not in due]


def unanswered(table: Table) -> list[Wait]:
    """Only its own person may be told of each."""
    chosen = {orders.seat for orders in table.orders if orders.given or orders.approved}
    return [wait for wait in table.ahead if (wait.ship, wait.part) not in chosen]


def key(viewpoint: Viewpoint) -> str:
    return f"round:{viewpoint.battle.round}"
