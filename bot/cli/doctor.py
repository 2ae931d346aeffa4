"""Checks of an installation. Those made here use no network and change nothing."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli import live_doctor
from bot.cli.database import explained_database_errors
from bot.cli.findings import FAILED, NOTE, OK, Finding
from bot.config import GETTING_A_TOKEN, Config, load
from bot.errors import HostError
from bot.render import picture
from rules.engine.scenario.bundled import scenarios
from rules.registry import RULE_SETS
from storage.backup import back_up
from storage.store import Store


def consult(channel: int | None) -> None:
    """Print every finding. With a channel, go on to try it on Discord."""
    failed = []

    def tell(finding: Finding) -> None:
        print(finding, flush=True)
        if finding.mark == FAILED:
            failed.append(finding.subject.lower())

    for finding in _examine():
        tell(finding)
    if channel and "settings" not in failed:
        if not (config := load()).token:
            raise HostError(f"--live needs DISCORD_TOKEN. {GETTING_A_TOKEN}")
        live_doctor.examine(config, channel, tell)
        print(f"\n{live_doctor.BY_EYE}")
    if failed:
        raise HostError(f"Put right before running the bot: {', '.join(failed)}.")


def _examine() -> Iterator[Finding]:
    try:
        config = load()
    except HostError as failure:
        yield Finding(FAILED, "Settings", str(failure))
    else:
        yield Finding(OK, "Settings", _shards(config))
        if config.token:
            yield Finding(OK, "Token", "set; only Discord can say whether it is right")
        else:
            yield Finding(
                NOTE, "Token", f"not set, and only `run` and `--live` need one. {GETTING_A_TOKEN}"
            )
        yield _attempt("Database", lambda: _database(config))
    yield _attempt("Drawing", _drawing)


def _attempt(subject: str, check: Callable[[], tuple[str, str]]) -> Finding:
    try:
        mark, detail = check()
    except (HostError, OSError) as failure:
        mark, detail = FAILED, str(failure)
    return Finding(mark, subject, detail)


def _shards(config: Config) -> str:
    if config.shard_ids:
        return f"shards {', '.join(map(str, config.shard_ids))} of {config.shard_count}"
    return "one process serves every server"


def _database(config: Config) -> tuple[str, str]:
    with explained_database_errors(config), TemporaryDirectory() as folder:
        if not config.sqlite_file:
            return NOTE, "PostgreSQL's driver is installed. The server was not contacted."
        path, copy = Path(config.sqlite_file).resolve(), Path(folder, "copy.db")
        if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise HostError(f"{path.parent} is not a folder that this user may write to.")
        if path.exists():
            if not os.access(path, os.W_OK):
                raise HostError(f"This user may not write to {path}.")
            back_up(path, copy)
        # Opening a copy rehearses the next start, migrations included.
        Store(f"sqlite:///{copy}").database.close()
    return OK, f"{path} {'opens' if path.exists() else 'will be created at the first start'}"


def _drawing() -> tuple[str, str]:
    """Needs the fonts, and every bundled ship and scenario."""
    drawn = 0
    for rules in RULE_SETS.values():
        for scenario in scenarios(rules).values():
            battle = scenario.battle(rules)
            picture.draw(battle, next(iter(battle.ships)))
            drawn += 1
    ships = sum(len(rules.fleet()) for rules in RULE_SETS.values())
    return OK, f"{ships} bundled ships read, and {drawn} scenarios drawn"
