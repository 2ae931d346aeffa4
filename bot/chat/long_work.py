"""Long work: it waits its turn, and each of its results is edited into the reply."""

import logging
from contextlib import aclosing, suppress
from dataclasses import replace

from bot.chat.sending import Send
from bot.chat.wire import NETWORK_ERRORS
from bot.jobs.queue import LONG, JobQueue
from bot.ui.reply import Reply
from rules.engine.errors import Refusal

log = logging.getLogger(__name__)

_WAITING = "-# This waits its turn, and will begin by itself."
_UNFINISHED = "⚠ I could not finish this. The battle is untouched; try again in a minute."


def admitted(queue: JobQueue, person: int, reply: Reply) -> Reply:
    """A reply with a job, as it is first shown."""
    queue.require_room(LONG, person)
    if queue.must_wait(LONG, person):
        return replace(reply, text=f"{reply.text}\n{_WAITING}")
    return reply


async def run(queue: JobQueue, person: int, shown: Reply, edit: Send) -> None:
    """Run the job of the reply that is shown. A failure is told above the last result."""
    job, notice = shown.job, _UNFINISHED
    assert job
    try:
        replies = queue.results(job.work, job.seconds, job.show)
        async with queue.turn(LONG, person), aclosing(replies):
            async for shown in replies:
                await edit(shown)
        return
    except Refusal as refusal:
        shown, notice = Reply(str(refusal)), ""
    except NETWORK_ERRORS as error:
        log.warning("A job was given up: %s", error)
    except Exception:
        if not queue.stopping:
            log.exception("A job failed")
    with suppress(*NETWORK_ERRORS):
        await edit(replace(shown, notice=notice))
