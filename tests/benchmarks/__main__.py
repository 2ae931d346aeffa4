"""Measure the bot against its goals, and print the figures as a Markdown table."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import report
from tests.benchmarks.run import Run

_ALONE = ("waiting", "picture", "action", "slash", "panels", "load", "siege", "forecasts")
_IN_PAIRS = (
    "memory",
    "growth",
    "commands",
    "worst",
    "startup",
    "duels",
    "balance",
    "variety",
    "posting",
    "kills",
    "words",
)
"""These are long, and a neighbour cannot move them across a goal, so they share the machine."""
_NAMES = (*_ALONE, *_IN_PAIRS)
_BASELINE = Path(__file__).resolve().parents[3] / "shared" / "baseline.py"


def main():
    arguments = _arguments()
    print(*report.heading(), sep="\n", flush=True)
    with TemporaryDirectory() as folder:
        run = Run(arguments.quick, arguments.baseline, Path(folder))
        for names, at_once in ((_ALONE, 1), (_IN_PAIRS, 2)):
            chosen = [name for name in names if name in (arguments.names or _NAMES)]
            # Each gets a new process, so that none inherits another's caches or memory.
            with ProcessPoolExecutor(at_once, max_tasks_per_child=1) as pool:
                for figures in pool.map(run.figures, chosen):
                    print(*report.rows(figures), sep="\n", flush=True)


def _arguments():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(_NAMES)}")
    parser.add_argument("--quick", action="store_true", help="a tenth of every length")
    parser.add_argument(
        "--baseline",
        type=Path,
        default=os.environ.get("BASELINE", _BASELINE),
        help="the yardstick's file (default: $BASELINE, or ../shared/baseline.py)",
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(_NAMES):
        parser.error(f"no benchmark is called {min(unknown)}; choose from {', '.join(_NAMES)}")
    if not arguments.baseline.is_file():
        print(f"There is no baseline at {arguments.baseline}, so no ratios are given.\n")
    return arguments


if __name__ == "__main__":
    main()
