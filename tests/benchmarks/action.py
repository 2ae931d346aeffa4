"""A whole action at the referee, with 8 ships and with 60."""

from itertools import islice
from statistics import mean

from rules.registry import RULE_SETS
from tests.benchmarks.fights import varied_moves
from tests.benchmarks.report import beside, relative
from tests.benchmarks.run import cpu_ms


def figures(run):
    for key, rules in RULE_SETS.items():
        (in_play, _), (usual, crowded) = (
            action_ms(_plays(run, rules), run.count(600), afresh=afresh) for afresh in (False, True)
        )
        with_art, _ = action_ms(_plays(run, rules, art=True), run.count(600))
        baseline = run.baseline_ms()
        yield beside("An action in play", in_play, baseline, key, one_in=5)
        yield beside("An action, with every picture drawn afresh", usual, baseline, key, one_in=5)
        yield beside("The same with four players' own art", with_art, baseline, key, one_in=5)
        yield relative("The same with 60 ships and no art", crowded, usual, key, most=3)


def _plays(run, rules, *, art=False):
    return [varied_moves(run.referee(), rules, ships, art=art) for ships in (8, 60)]


def action_ms(plays, moves, *, afresh=True):
    """The mean for each stream of moves. They take turns, so that all share any disturbance."""
    times = [[] for _ in plays]
    for together in islice(zip(*plays, strict=False), moves):
        for (fight, move), taken in zip(together, times, strict=True):
            with cpu_ms(taken if move.is_action else [], afresh=afresh):
                fight.make(move)
    return [mean(taken) for taken in times]
