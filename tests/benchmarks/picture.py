"""A picture of eight ships."""

from itertools import islice
from statistics import mean

from bot.render.picture import draw
from rules.registry import RULE_SETS
from tests.benchmarks.fights import varied_moves
from tests.benchmarks.report import Figure, beside, under
from tests.benchmarks.run import cpu_ms


def figures(run):
    for key, rules in RULE_SETS.items():
        times, sizes = [], []
        for fight, move in islice(varied_moves(run.referee(), rules), run.count(600)):
            fight.make(move)
            seen = fight.viewpoint.public.seen
            with cpu_ms(times):
                sizes.append(len(draw(seen, move.options["ship"])))
        baseline = run.baseline_ms()
        if baseline:
            yield Figure("The baseline", f"{baseline:.1f} ms", rules=key)
        yield beside("A picture, 8 ships", mean(times), baseline, key, one_in=5)
        yield under("The largest picture", max(sizes) / 1000, 120, "KB", key)
