"""Which moment a card recalls."""

import pytest

from bot.present.turning_point import turning_point
from rules.engine.state.log import Cause, Step
from tests.support.starfinder import Table, gun, ship


@pytest.mark.parametrize(("fate", "revision"), [("captured", 2), ("disabled", 1)])
def test_the_pod_that_takes_a_ship_outweighs_a_harder_hit(fate, revision):
    ours = ship(gun(), bays=["breaching pod"], complement=20)
    table = Table(ours, ship(shield=0)).place("A", "Z", 4).begin("A")
    shot = table.act("A", "fire", dice=(19, 6), weapon="laser").events
    pod = table.done().done().act("A", "fire", dice=(14, 1), weapon="breaching-pod").events
    steps = [
        Step(revision=n, cause=Cause.ACTION, at=0, round=n, turn=n, head=n, events=events)
        for n, events in enumerate((shot, pod), 1)
    ]
    point = turning_point(table.set("Z", "status", fate).battle, steps)
    assert point.beat.step.revision == revision
