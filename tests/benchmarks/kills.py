"""What SIGKILL in the middle of play costs."""

from tests.benchmarks.report import Figure
from tests.support.crashes import kill_during_play


def figures(run):
    found = kill_during_play(run.database_url(), run.count(15))
    yield Figure(
        "Announced actions through {kills} SIGKILLs".format(**found),
        "{lost} lost and {doubled} doubled, of {announced}".format(**found),
        "none lost or doubled",
        not (found["lost"] or found["doubled"] or found["dice_unaccounted"]),
        "starwars",
    )
