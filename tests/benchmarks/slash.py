"""A whole action through the slash command, with simcord and without it, and through a tap."""

import asyncio
from itertools import islice
from statistics import mean

from bot.ui.declare import COMMANDS, OptionType
from rules.registry import RULE_SETS
from storage.records import Place
from tests.benchmarks.fights import Fight, varied_moves
from tests.benchmarks.offline import offline_client, send
from tests.benchmarks.report import Figure, beside
from tests.benchmarks.run import cpu_ms
from tests.support.table import open_table

_EACH = 30


def figures(run):
    for key, rules in RULE_SETS.items():
        seeds = range(run.count(10))
        whole = mean(asyncio.run(_through_simcord(run, rules, seeds)))
        ours = mean(asyncio.run(_through_the_client(run, rules, seeds)))
        baseline = run.baseline_ms()
        yield beside("A slash command, with simcord's CPU", whole, baseline, key, one_in=4)
        yield Figure(
            "Of that, simcord and discord.py's parsing", f"{whole - ours:.1f} ms", rules=key
        )
        yield beside("A slash command, without those", ours, baseline, key, one_in=4)
        tapped = mean(asyncio.run(_by_tapping(run, rules, seeds)))
        yield beside("A tap in play and its post, with simcord's CPU", tapped, baseline, key)


async def _through_simcord(run, rules, seeds):
    times = []
    async with open_table(run.database_url()) as table:
        for person, move in _moves_at(table, rules, seeds):
            options = _typed(move)
            with cpu_ms(times if move.is_action else []):
                result = await person.slash(table.channel, move.command, **options)
            assert result.response.attachments or not move.is_action, move
    return times


async def _by_tapping(run, rules, seeds):
    """Players take what is suggested, and the GM's moves are not timed."""
    times = []
    async with open_table(run.database_url()) as table:
        for person, move in _moves_at(table, rules, seeds):
            panel = await table.say(person, "turn")
            if person is table.gm or "Suggested" not in panel.buttons:
                await table.say(person, move.command, **_typed(move))
                continue
            with cpu_ms(times, afresh=False):
                panel = await table.tap(person, panel, "Suggested")
            if "Confirm" in panel.buttons:
                times.pop()
                await table.tap(person, panel, "Confirm")
    return times


def _moves_at(table, rules, seeds):
    """Each battle has a new channel, so that simcord's history stays short."""
    people = {person.id: person for person in (table.gm, *table.players)}
    for seed in seeds:
        table.channel = table.guild.create_text_channel(f"battle-{seed}")
        place = Place(table.guild.id, table.channel.id)
        fight = Fight(table.env.bot.referee, rules, seed, place, list(people)).muster().begin()
        for move in islice(fight.moves(), _EACH):
            yield people[move.user], move


async def _through_the_client(run, rules, seeds):
    times = []
    async with offline_client(run.database_url()) as client:
        for fight, move in varied_moves(client.referee, rules, each=_EACH, seeds=seeds):
            with cpu_ms(times if move.is_action else []):
                await send(client, fight.place, move)
    return times


def _typed(move):
    numbers = {o.name for o in COMMANDS[move.command].options if o.kind is OptionType.NUMBER}
    return {name: int(text) if name in numbers else text for name, text in move.options.items()}
