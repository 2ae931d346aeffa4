"""The first /play of each rule set, played by its best tap over a slow network."""

import asyncio
from statistics import mean
from typing import NamedTuple

from rules.registry import RULE_SETS
from tests.benchmarks.report import Figure, under
from tests.support.network import Call, slow_network
from tests.support.table import LoadedDice, open_table

_FIGHTS = 4
_BEST_FIRST = ("Confirm", "Whole turn", "Suggested", "Done")
_MOST_TAPS = 400
_COUNTED_CALLS_A_SECOND = 50
_SECONDS_A_TURN = 20
"""How long a player at a live table is taken to think."""


class Tap(NamedTuple):
    round: int
    label: str
    at: float
    calls: list[Call]
    goes_on: bool
    """The next tap is on the answer to this one, and not on a post that follows."""

    @property
    def is_move(self):
        return self.label in _BEST_FIRST and any(call.counted for call in self.calls)

    @property
    def until_player_sees(self):
        answer = next(call for call in self.calls if not (call.counted or call.defers))
        return answer.ended - self.at

    @property
    def until_table_sees(self):
        return next(call for call in self.calls if call.counted).ended - self.at

    @property
    def wait(self):
        """Until the next tap can be made: on the answer, or on the last new post."""
        posts = (call for call in self.calls if call.counted and call.method == "POST")
        last = [] if self.goes_on else [call.ended - self.at for call in posts]
        return max([self.until_player_sees, *last])


def figures(run):
    for rules in RULE_SETS:
        seeds = range(run.count(_FIGHTS))
        fights = [asyncio.run(fight(run.database_url(), rules, seed)) for seed in seeds]
        yield from _opening(rules, [[t for t in taps if t.round <= 3] for taps in fights])
        yield from _waits(rules, fights)
        yield from _capacity(rules, [tap for taps in fights for tap in taps])


def _opening(rules, fights):
    def each_fight(amount):
        return mean(sum(amount(call) for tap in taps for call in tap.calls) for taps in fights)

    tapped = mean(sum(tap.label != "/play" for tap in taps) for taps in fights)
    yield under("Three rounds: taps after `/play`", tapped, 7, "taps", rules)
    yield under("Three rounds: deferred", each_fight(lambda c: c.defers), 0, "replies", rules)
    yield under("Three rounds: uploaded", each_fight(lambda c: c.size) / 1000, 750, "KB", rules)
    sent = [[f for tap in taps for call in tap.calls for f in call.files] for taps in fights]
    again = mean(len(files) - len(set(files)) for files in sent)
    yield Figure(
        "Three rounds: pictures, and of those sent before",
        f"{mean(map(len, sent)):.1f}, {again:.1f}",
        rules=rules,
    )
    calls = f"{each_fight(lambda _: 1):.1f}, {each_fight(lambda call: call.counted):.1f}"
    yield Figure("Three rounds: calls, and of those counted", calls, rules=rules)


def _waits(rules, fights):
    taps = [tap for taps in fights for tap in taps]
    moves = [tap for tap in taps if tap.is_move]
    for measure, seconds in {
        "Until the player sees a tap's answer": [tap.until_player_sees for tap in taps],
        "Until the player sees a move": [tap.until_player_sees for tap in moves],
        "Until the table sees a move": [tap.until_table_sees for tap in moves],
        "Until the next tap can be made": [tap.wait for tap in taps],
    }.items():
        yield Figure(measure, f"{1000 * mean(seconds):.0f} ms", rules=rules)
    waited = sum(tap.wait for tap in taps) / len(fights)
    rounds = mean(taps[-1].round for taps in fights)
    length = f"{len(taps) / len(fights):.1f} taps, {rounds:.1f} rounds"
    yield Figure("The wait in a whole fight", f"{waited:.1f} s ({length})", rules=rules)


def _capacity(rules, taps):
    counted = sum(call.counted for tap in taps for call in tap.calls)
    a_move = counted / sum(tap.is_move for tap in taps)
    a_turn = counted / sum(tap.label == "Take turn" for tap in taps)
    uploaded = sum(call.size for tap in taps for call in tap.calls) / counted
    for measure, value in {
        "Counted calls: a move; a turn with the enemy's reply": f"{a_move:.1f}; {a_turn:.1f}",
        "One token serves": f"{_COUNTED_CALLS_A_SECOND / a_move:.0f} moves a second",
        f"Live battles, at a turn in {_SECONDS_A_TURN} s": (
            f"{_COUNTED_CALLS_A_SECOND * _SECONDS_A_TURN / a_turn:.0f}"
        ),
        "The uplink that they need": f"{_COUNTED_CALLS_A_SECOND * uploaded * 8e-6:.0f} Mbit/s",
    }.items():
        yield Figure(measure, value, rules=rules)


async def fight(url, rules, seed):
    """Every tap of one fight, from the command to the victory card."""
    async with open_table(url, LoadedDice(seed)) as table, slow_network() as network:
        taps, ann, round_ = [], table.ann, 1

        async def timed(label, action):
            at, before = network.now, len(network.calls)
            shown = await action
            taps.append(Tap(round_, label, at, network.calls[before:], bool(_best(shown))))
            return shown

        shown = await timed("/play", table.say(ann, "play", rules=rules))
        games = table.env.bot.referee.store.games
        while not (game := games.in_channel(table.channel.id)).battle.decided:
            assert len(taps) < _MOST_TAPS, shown
            round_, label = game.battle.round, _best(shown)
            if not label:
                shown, label = table.call, "Take turn"
            shown = await timed(label, table.tap(ann, shown, label))
        return taps


def _best(shown):
    offered = shown.buttons if shown.private else ()
    return next((label for label in _BEST_FIRST if label in offered), None)
