"""Fair turns, and the limits on what is opened in another process."""

import asyncio
import os
import signal
import time

import pytest

from bot.jobs import queue as job_queue
from bot.jobs.queue import LONG, UPLOADS, JobQueue
from bot.jobs.subprocesses import Failed
from rules.engine.errors import Illegal, Malformed
from rules.importing.reading import Incomplete
from rules.importing.ship_file import read_ships
from tests.support import work


@pytest.fixture
def queue():
    queue = JobQueue()
    yield queue
    queue.close()


async def take_turns(queue, lane, people):
    """The order in which these people's jobs begin, and the most that ran at once."""
    began, running, most = [], [], 0

    async def job(person):
        nonlocal most
        async with queue.turn(lane, person):
            began.append(person)
            running.append(person)
            most = max(most, len(running))
            for _ in range(5):
                await asyncio.sleep(0)
            running.remove(person)

    await asyncio.gather(*map(job, people))
    return began, most


async def test_a_latecomer_goes_before_anyones_second_job(queue):
    began, most = await take_turns(queue, UPLOADS, [1, 1, 1, 2, 2, 2, 3, 4])
    assert began[:4] == [1, 2, 3, 4] and most == UPLOADS.places


async def test_one_person_takes_one_place(queue):
    assert await take_turns(queue, LONG, [1, 1]) == ([1, 1], 1)


async def test_one_job_too_many_is_refused_and_leaves_nothing_behind(queue):
    with pytest.raises(Illegal, match="under way"):
        await take_turns(queue, LONG, [1] * (LONG.most_each + 1))
    while queue.must_wait(LONG, 1):
        await asyncio.sleep(0)
    assert not (queue._jobs or queue._own)


async def test_an_upload_does_not_wait_for_forecasts(queue):
    async with queue.turn(LONG, 1), queue.turn(LONG, 2), queue.turn(LONG, 3):
        assert queue.must_wait(LONG, 4) and not queue.must_wait(UPLOADS, 1)


async def test_nobody_waits_longer_than_discord_does(queue, monkeypatch):
    monkeypatch.setattr(job_queue, "_LONGEST_WAIT_SECONDS", 0)
    async with queue.turn(LONG, 1):
        with pytest.raises(Illegal, match="too busy"):
            await take_turns(queue, LONG, [1])


async def test_a_refusal_arrives_with_its_fields_and_its_process_is_used_again(queue):
    block = "Craft: Wren\nClass: Starfighter\nHyperdrive: x1\nCrew: 1\nSize: Tiny"
    with pytest.raises(Incomplete) as here:
        read_ships(block)
    process = await queue.opened(os.getpid)

    there = (await queue.opened(read_ships, block)).refusal()

    assert (type(there), str(there), there.asks) == (Incomplete, str(here.value), here.value.asks)
    assert await queue.opened(os.getpid) == process != os.getpid()


@pytest.mark.parametrize(
    "call", [(time.sleep, 600), (work.hoard,), (bytes, 5 * 2**20)], ids=["time", "memory", "result"]
)
async def test_work_past_a_limit_is_refused_and_its_process_is_gone(queue, monkeypatch, call):
    process = await queue.opened(os.getpid)
    monkeypatch.setattr(job_queue, "OPENING_SECONDS", 0.1 if time.sleep in call else 60)
    assert isinstance((await queue.opened(*call)).refusal(), Malformed)
    with pytest.raises(ProcessLookupError):
        os.kill(process, 0)


async def test_a_frozen_process_that_takes_no_input_is_killed(queue, monkeypatch):
    os.kill(await queue.opened(os.getpid), signal.SIGSTOP)
    with monkeypatch.context() as hurried:
        hurried.setattr(job_queue, "OPENING_SECONDS", 0.1)
        assert (await queue.opened(len, bytes(10**6))).kind is Malformed
    assert await queue.opened(len, "abc") == 3


async def test_a_fault_is_not_blamed_on_the_file(queue):
    with pytest.raises(Failed):
        await queue.opened(int, "one")
