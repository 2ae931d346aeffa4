"""Measure the bot against its goals, and print the figures as a Markdown table."""

import argparse
import os
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import report
from tests.benchmarks.run import Run

_ALONE = ("load", "siege")
"""These go by the clock on the wall."""
_IN_PAIRS = (
    "memory",
    "action",
    "panels",
    "forecasts",
    "worst",
    "commands",
    "balance",
    "variety",
    "growth",
    "waiting",
    "words",
    "posting",
    "duels",
    "kills",
)
_NAMES = (*_ALONE, *_IN_PAIRS)
_BASELINE = Path(__file__).resolve().parents[3] / "shared" / "baseline.py"


def main():
    arguments = _arguments()
    print(*report.heading(), sep="\n", flush=True)
    with TemporaryDirectory() as folder:
        run, failed = Run(arguments.length, arguments.baseline, Path(folder)), []
        for names, at_once in ((_ALONE, 1), (_IN_PAIRS, 2)):
            chosen = [name for name in names if name in (arguments.names or _NAMES)]
            # Each gets a new process, so that none inherits another's caches or memory.
            with ProcessPoolExecutor(at_once, max_tasks_per_child=1) as pool:
                for name, running in [(name, pool.submit(run.figures, name)) for name in chosen]:
                    if error := running.exception():
                        traceback.print_exception(error)
                        failed.append(name)
                    else:
                        print(*report.rows(running.result()), sep="\n", flush=True)
    if failed:
        raise SystemExit(f"These did not finish: {', '.join(failed)}")


def _arguments():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(_NAMES)}")
    for flag, length, about in (("--quick", 0.1, "a tenth of"), ("--long", 5, "five times")):
        parser.add_argument(
            flag, dest="length", action="store_const", const=length, help=f"{about} every length"
        )
    parser.add_argument(
        "--baseline",
        type=Path,
        default=os.environ.get("BASELINE", _BASELINE),
        help="the yardstick's file (default: $BASELINE, or ../shared/baseline.py)",
    )
    parser.set_defaults(length=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(_NAMES):
        parser.error(f"no benchmark is called {min(unknown)}; choose from {', '.join(_NAMES)}")
    if not arguments.baseline.is_file():
        print(f"There is no baseline at {arguments.baseline}, so no ratios are given.\n")
    return arguments


if __name__ == "__main__":
    main()
