"""Long work in another process."""

from dataclasses import replace
from functools import partial

import pytest

from bot.jobs.queue import LONG
from bot.ui.declare import TAPS
from bot.ui.reply import Job, Reply
from tests.support import work

pytestmark = pytest.mark.threaded


@pytest.fixture
def start(table, monkeypatch):
    """Has the help's menu answer with a job."""

    async def start(task, seconds=60, public=False, who=table.ann):
        job = Job(task, lambda number: Reply(f"Result {number}"), seconds)

        def handler(_context, _page: int, _topic: str):
            return Reply("Working", job=job, public=public)

        monkeypatch.setitem(TAPS, "helped", replace(TAPS["helped"], handler=handler))
        shown = await table.say(who, "help")
        topic = next(iter(shown.options("Other topics…")))
        return await table.pick(who, shown, "Other topics…", topic)

    return start


@pytest.mark.parametrize("public", [False, True])
async def test_each_result_is_edited_into_the_reply(table, start, public):
    shown = await start(partial(work.count, 3), public=public)
    assert shown.text == "Result 3" and shown.private != public
    assert sum(request.method == "PATCH" for request in table.env.http_requests) == 3


@pytest.mark.faulty
@pytest.mark.parametrize("task", [work.crash, work.hang, work.freeze])
async def test_a_crash_or_a_hang_costs_only_that_job(start, task):
    await start(partial(work.count, 1))
    shown = await start(task, seconds=1)
    assert "could not finish" in shown and "Result 1" in shown
    assert (await start(partial(work.count, 1))).text == "Result 1"


async def test_one_persons_jobs_refuse_nobody_else(table, start, monkeypatch):
    counting, queue = partial(work.count, 1), table.env.bot._queue
    monkeypatch.setitem(queue._jobs, (LONG, table.ann.id), LONG.most_each)
    assert "under way" in await start(counting)
    assert (await start(counting, who=table.ben)).text == "Result 1"
