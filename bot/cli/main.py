"""The `starship-referee` command.

Each subcommand imports what it needs, so that reading a ship never waits for discord.py to load.
"""

import argparse
import json
import re
import sys
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import HostError, missing_extra
from rules.engine.errors import Refusal

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    try:
        options.pop("command")(**options)
    except (HostError, Refusal) as error:
        print(error, file=sys.stderr)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        print(cause, file=sys.stderr)
    except KeyboardInterrupt:
        return _INTERRUPTED
    else:
        return 0
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="starship-referee",
        description="A Discord bot that referees tabletop starship combat without a grid.",
        epilog="Settings come from the environment or from .env in the working directory: "
        "DISCORD_TOKEN, DATABASE_URL, SHARD_COUNT and SHARD_IDS.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, command: Callable[..., None]) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        subparser.set_defaults(command=command)
        return subparser

    add("run", _run)
    demo = add("demo", _demo)
    demo.add_argument("--seed", type=int, help="roll the same dice every time")
    demo.add_argument("--no-browser", action="store_true", help="only print the addresses")
    add("ship", _ship).add_argument("file", type=Path, help="a stat block or a ship file")
    forecast = add("forecast", _forecast)
    forecast.add_argument("rules", help="starwars or starfinder")
    which = forecast.add_mutually_exclusive_group(required=True)
    which.add_argument("scenario", nargs="?", help="a bundled scenario's key, or a file")
    which.add_argument("--list", dest="listing", action="store_true", help="print the bundled keys")
    forecast.add_argument("--fights", type=_count, default=200, help="how many (default: 200)")
    forecast.add_argument("--seed", help="roll the same dice every time")
    forecast.add_argument("--json", dest="as_json", action="store_true", help="print JSON")
    add("verify", _verify).add_argument("file", type=Path, help="from /battle export format:json")
    add("backup", _backup).add_argument(
        "file", type=Path, nargs="?", help="a new file, or a folder (default: the database's own)"
    )
    copy = add("copy", _copy)
    copy.add_argument("from_url", metavar="FROM_URL", help="written as DATABASE_URL is")
    copy.add_argument("to_url", metavar="TO_URL", help="an empty database, or a new SQLite file")
    add("doctor", _doctor).add_argument(
        "--live",
        type=_channel,
        metavar="CHANNEL",
        help="post tests in this channel: its link or id",
    )
    return parser


def _count(typed: str) -> int:
    if not (typed.isdecimal() and int(typed)):
        raise argparse.ArgumentTypeError(f"give a whole number of at least 1, not {typed!r}")
    return int(typed)


def _channel(typed: str) -> int:
    if not (
        found := re.fullmatch(r"(?:<#|https://[\w.]+/channels/\d+/)?([1-9]\d*)(?:>|/\d*)?", typed)
    ):
        raise argparse.ArgumentTypeError(
            f"{typed!r} is no channel's link or id. In Discord, choose Copy Link from its menu"
        )
    return int(found[1])


def _run() -> None:
    """Run the bot on Discord."""
    from bot.cli.run import run
    from bot.config import load

    run(load())


def _demo(seed: int | None, no_browser: bool) -> None:
    """Play in a browser, with no Discord and no token."""
    from bot.cli.database import require_sqlite

    require_sqlite()
    try:
        from bot.demo.server import demo
    except ModuleNotFoundError as error:
        if error.name != "simcord":
            raise
        raise missing_extra("The demo", "demo") from None

    demo(seed, browser=not no_browser)


def _ship(file: Path) -> None:
    """Read a ship, and print it as JSON."""
    from rules.importing.ship_file import MAX_BYTES, read_ships

    with file.open("rb") as stream:
        readings = read_ships(stream.read(MAX_BYTES + 1))
    for reading in readings:
        for remark in (*reading.notes, *(ask.question for ask in reading.asks)):
            print(f"{reading.design.name}: {remark}", file=sys.stderr)
    reports = [reading.design.report() for reading in readings]
    print(json.dumps(reports if len(reports) > 1 else reports[0], indent=2))


def _forecast(
    rules: str, scenario: str, listing: bool, fights: int, seed: str | None, as_json: bool
) -> None:
    """Have the autopilot fight a scenario many times, and say how it goes."""
    from bot.cli.forecast import forecast, read_rules
    from rules.engine.scenario.bundled import scenarios

    if listing:
        print(*scenarios(read_rules(rules)), sep="\n")
    else:
        forecast(read_rules(rules), scenario, fights, seed, as_json=as_json)


def _verify(file: Path) -> None:
    """Check a finished battle's public rolls against its seed."""
    from rules.engine.dice.audit import verify
    from rules.engine.model import one_line

    verdict = verify(file.read_bytes())
    if verdict.faults:
        raise HostError("\n".join(["The rolls do not check out:", *map(one_line, verdict.faults)]))
    print(f"Every public roll matches the seed ({verdict.rolls} checked).")
    print("Compare this with the hash that the bot posted before the rolls:")
    print(*verdict.hashes, sep="\n")


def _backup(file: Path | None) -> None:
    """Copy the SQLite database, even while the bot runs."""
    from bot.cli.database import explained_database_errors
    from bot.config import load
    from storage.backup import back_up

    config = load()
    if not config.sqlite_file:
        raise HostError("I back up SQLite only. For PostgreSQL, use pg_dump.")
    source = Path(config.sqlite_file)
    target = file or source.parent
    if target.is_dir():
        target /= f"{source.stem}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.db"
    with explained_database_errors(config):
        back_up(source, target)
    print(target)


def _copy(from_url: str, to_url: str) -> None:
    """Copy a whole database into an empty one, with the bot stopped."""
    from bot.cli.copying import copy

    copy(from_url, to_url)


def _doctor(live: int | None) -> None:
    """Check the settings, the database and the drawing; with --live, Discord too."""
    from bot.cli.doctor import consult

    consult(live)
