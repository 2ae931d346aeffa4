"""A whole action at the referee, with 8 ships and with 60."""

from itertools import islice
from statistics import mean

from rules.registry import RULE_SETS
from tests.benchmarks.fights import varied_moves
from tests.benchmarks.report import Figure, beside, relative
from tests.benchmarks.run import cpu_ms


def figures(run):
    for key, rules in RULE_SETS.items():
        plays = [varied_moves(run.referee(), rules, art=art) for art in (False, True)]
        plays.append(varied_moves(run.referee(), rules, ships=60))
        usual, with_art, crowded = action_ms(plays, run.count(240))
        if baseline := run.baseline_ms():
            yield Figure("The baseline", f"{baseline:.1f} ms", rules=key)
        yield beside("An action with its picture", usual, baseline, key, most=1 / 3)
        yield beside("An action, with players' art", with_art, baseline, key, most=1 / 3)
        yield relative("An action, with 60 ships", crowded, usual, key, most=3)


def action_ms(plays, moves):
    """The mean for each stream of moves. They take turns, so that all share any disturbance."""
    times = [[] for _ in plays]
    for together in islice(zip(*plays, strict=False), moves):
        for (fight, move), taken in zip(together, times, strict=True):
            with cpu_ms(taken if move.is_action else []):
                fight.make(move)
    return [mean(taken) for taken in times]
