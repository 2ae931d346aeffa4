"""`starship-referee copy`: moving to another database."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID

from bot.cli.database import require_driver
from bot.config import Config, parse
from bot.errors import HostError
from storage.copying import copy_database
from storage.database import Database
from storage.errors import Conflict, NotCopied, TooNew, Unavailable


def copy(from_url: str, to_url: str) -> None:
    source, target = _read("FROM_URL", from_url), _read("TO_URL", to_url)
    if source.database == target.database:
        raise HostError("FROM_URL and TO_URL are the same database.")
    if source.sqlite_file and not Path(source.sqlite_file).is_file():
        raise HostError(f"There is no database at {source.sqlite_file}.")
    with ExitStack() as on_failure:
        if target.sqlite_file and not (file := Path(target.sqlite_file)).exists():
            # It will hold people's ids and the seeds of unfinished battles.
            file.touch(mode=0o600)
            on_failure.callback(file.unlink)
        try:
            rows = _copy_showing_progress(source, target)
        except (NotCopied, TooNew, Unavailable, Conflict) as error:
            cause = source.redact(target.redact(str(error) or str(error.__cause__))).strip()
            raise HostError(f"Nothing was copied. {cause}") from None
        on_failure.pop_all()
    print(f"Copied and checked {rows:,} rows. Set DATABASE_URL to the copy, and start the bot.")


def _read(name: str, url: str) -> Config:
    if not url.strip():
        raise HostError(f"{name} is empty.")
    try:
        config = parse({"DATABASE_URL": url})
    except HostError as error:
        raise HostError(str(error).replace("DATABASE_URL", name)) from None
    require_driver(config)
    return config


def _copy_showing_progress(source: Config, target: Config) -> int:
    columns = "{task.description}", BarColumn(), MofNCompleteColumn()
    bars, tasks = Progress(*columns, console=Console(file=sys.stderr)), dict[str, TaskID]()

    def show(table: str, done: int, total: int) -> None:
        if table not in tasks:
            tasks[table] = bars.add_task(table, total=total)
        bars.update(tasks[table], completed=done)

    reading, writing = Database(source.database_url), Database(target.database_url)
    with bars, closing(reading), closing(writing):
        copy_database(reading, writing, show)
    return int(sum(task.completed for task in bars.tasks))
