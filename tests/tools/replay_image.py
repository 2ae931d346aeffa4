"""Makes docs/images/replay.webp, from a bundled fight that the autopilot flies with seeded dice.

python -m tests.tools.replay_image
"""

from pathlib import Path

from bot.render.picture import Scenery
from bot.render.replay import Moment, animate
from rules.engine.scenario.bundled import scenarios
from rules.engine.state.events import Fact
from rules.engine.state.views import Viewer, view, witnessed
from rules.engine.turns import initiative
from rules.engine.words import counted
from rules.registry import RULE_SETS
from tests.support.bench import Bench
from tests.support.scenes import told

IMAGE = Path(__file__).parents[2] / "docs" / "images" / "replay.webp"
RULES, SCENARIO, SEED, SKY = "starwars", "dogfight", "3", 1
MOST_TURNS = 40


def moments():
    """The first ship's view of each turn in which anybody fires."""
    bench = Bench(RULE_SETS[RULES], SEED)
    bench.step(scenarios(bench.rules)[SCENARIO].lay_out).step(initiative.close)
    hero = next(iter(bench.battle.ships))
    for _ in range(MOST_TURNS):
        viewer = Viewer.public(bench.autopilot().battle)
        seen, events = view(bench.battle, viewer), witnessed(bench.events, viewer)
        if any(event.kind is Fact.ATTACK for event in events):
            yield Moment(seen, hero, told(seen, *events))
        if seen.decided:
            return


def main():
    fight = list(moments())
    title = scenarios(RULE_SETS[RULES])[SCENARIO].name
    caption = f"Replay · {counted(fight[-1].battle.rounds_fought, 'round')}"
    webp = animate(fight, (title, caption), Scenery(SKY, {}))
    IMAGE.write_bytes(webp)


if __name__ == "__main__":
    main()
