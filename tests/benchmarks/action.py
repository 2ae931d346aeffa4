"""A whole action at the referee, with 8 ships and with 60."""

from itertools import islice
from statistics import mean

from rules.registry import RULE_SETS
from tests.benchmarks.fights import varied_moves
from tests.benchmarks.report import beside, relative
from tests.benchmarks.run import cpu_ms


def figures(run):
    for key, rules in RULE_SETS.items():
        for afresh, measure in ((False, "An action in play"), (True, "An action, drawn afresh")):
            (usual, crowded), (with_art, _) = (
                action_ms(_plays(run, rules, art=art), run.count(600), afresh=afresh)
                for art in (False, True)
            )
            baseline = run.baseline_ms()
            yield beside(measure, usual, baseline, key, one_in=3)
            yield beside(f"{measure}, with players' art", with_art, baseline, key, one_in=3)
        yield relative("An action, drawn afresh, with 60 ships", crowded, usual, key, most=3)


def _plays(run, rules, *, art):
    return [varied_moves(run.referee(), rules, ships, art=art) for ships in (8, 60)]


def action_ms(plays, moves, *, afresh=True):
    """The mean for each stream of moves. They take turns, so that all share any disturbance."""
    times = [[] for _ in plays]
    for together in islice(zip(*plays, strict=False), moves):
        for (fight, move), taken in zip(together, times, strict=True):
            with cpu_ms(taken if move.is_action else [], afresh=afresh):
                fight.make(move)
    return [mean(taken) for taken in times]
