import pytest
from PIL import ImageSequence

from bot.render.picture import PLAIN
from bot.render.replay import MOST_MOMENTS, Moment, animate, in_runs
from tests.support.effort import only_in_a_long_run
from tests.support.images import opened
from tests.support.scenes import melee


@pytest.mark.parametrize("steps", [0, 1, MOST_MOMENTS, MOST_MOMENTS + 1, 1000])
def test_every_step_is_in_one_moment_however_long_the_fight(steps):
    runs = in_runs(range(steps))
    assert [step for run in runs for step in run] == [*range(steps)]
    assert all(runs) and len(runs) == min(steps, MOST_MOMENTS)


@only_in_a_long_run
def test_the_longest_and_busiest_replay_is_within_3_mb_and_30_seconds():
    fights = [melee("starfinder", seed, 30) for seed in range(MOST_MOMENTS)]
    moments = [Moment(fight, next(iter(fight.ships)), ()) for fight in fights]
    webp = animate(moments, ("Title", "Caption"), PLAIN)
    frames = ImageSequence.all_frames(opened(webp))
    assert len(frames) == 1 + MOST_MOMENTS
    assert sum(frame.info["duration"] for frame in frames) <= 30_000
    assert len(webp) <= 3_000_000
