"""Killing a real process in the middle of play, and counting what that cost."""

import random
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import count

from bot.features.turn import acting
from rules.engine import autopilot
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.log import Cause
from storage.errors import Repeated
from tests.support.club import ANN, GM, Club
from tests.support.processes import CONTEXT


def kill_during_play(url, times):
    """Play on an empty database through this many SIGKILLs. `lost` and `doubled` should be 0."""
    with closing(Club(url)) as club:
        club.fight(A=ANN, T1=None)
        for ship in ("A", "T1"):
            club.set(ship, "dr", 999)  # So that the fight never ends.
    chance, announced = random.Random(1), []
    for _ in range(times):
        # The request that got no answer is sent again, as an impatient player would.
        announced += _play_until_killed(url, len(announced), chance)
    with closing(Club(url)) as club:
        saved = Counter(int(step.say) for step in club.steps(Cause.ACTION))
        rolls = [event.roll for step in club.steps() for event in step.events if event.roll]
        return {
            "kills": times,
            "announced": len(announced),
            "lost": len(set(announced) - saved.keys()),
            "doubled": saved.total() - len(saved),
            "dice_unaccounted": club.game.table.drawn - sum(len(roll.faces) for roll in rolls),
        }


def _play_until_killed(url, first, chance):
    ear, mouth = CONTEXT.Pipe(duplex=False)
    child = CONTEXT.Process(target=_play, args=(url, first, mouth), daemon=True)
    child.start()
    mouth.close()
    with ear:
        heard = [ear.recv() for _ in range(chance.randint(1, 4))]
        time.sleep(chance.uniform(0, 0.02))
        child.kill()
        child.join()
        with suppress(EOFError):
            while True:
                heard.append(ear.recv())
    return heard


def _play(url, first, mouth):
    club = Club(url)
    for number in count(first):
        with suppress(Repeated):
            _take_a_step(club.seat_of(GM, request=f"request {number}"), say=str(number))
        mouth.send(number)
        club.deliver(club.game.id)


def _take_a_step(viewpoint, say):
    ship = viewpoint.battle.ships[viewpoint.battle.due[0]]
    if choice := autopilot.suggest(viewpoint.rules, viewpoint.battle, ship, EVERY_PART):
        acting.act(viewpoint, choice.action.command, choice.args, ship=ship.callsign, say=say)
    else:
        acting.done(viewpoint, ship.callsign, say)
