"""How much there is to read: the words and messages that a round leaves in the channel.

Everyone has a character of two names, and taps Take turn and then Suggested until they are done.
The GM taps Run. Hulls are raised so that every ship lasts.
A word is whatever stands between spaces, but for the mark of small print.
"""

import asyncio
from statistics import mean

from tests.benchmarks.report import Figure, under
from tests.support.table import LoadedDice, open_table

HEROES = "Kira Venn", "Doc Harlan", "Tam Orrin", "Isk Bol", "Juno Pell", "Rook Adair"
FIGHTERS = {"starwars": ("x-wing", "fighter"), "starfinder": ("raider", "skiff")}
FREIGHTERS = {"starwars": "freighter", "starfinder": "explorer"}
CLOSE = {"starwars": "short", "starfinder": "6"}
ROUNDS = 3


def words(posts):
    return sum(word != "-#" for post in posts for word in post.text.split())


async def heroes(table, count):
    people = [table.guild.add_member(table.env.create_user(f"p{n}")) for n in range(count)]
    for person, name in zip(people, HEROES, strict=False):
        await table.say(person, "me crew", name=name, piloting=9, gunnery=7)
    return people


async def take_turn(table, person):
    panel = await table.tap(person, table.call, "Take turn")
    for _ in range(8):
        if not (label := next((b for b in ("Confirm", "Suggested") if b in panel.buttons), None)):
            return
        panel = await table.tap(person, panel, label)


async def run_npcs(table):
    screen = await table.say(table.gm, "gm screen")
    await table.tap(table.gm, screen, next(b for b in screen.buttons if b.startswith("Run")))


async def play_rounds(table, people, rounds=ROUNDS):
    """The posts that each round leaves, once the next has been called."""
    for ship in (await table.export())["ships"]:
        for stat in ("max-hull", "hull"):
            await table.say(table.gm, "gm set", ship=ship, stat=stat, value="5000")
    await table.begin(*(await table.export())["ships"])
    played = []
    for _ in range(rounds):
        first = table.call.message.id
        for person in people:
            await take_turn(table, person)
        await run_npcs(table)
        last = table.call.message.id
        played.append([post for post in table.posts if first <= post.message.id < last])
    return played


async def four_against_six(table, rules, rounds=ROUNDS):
    hero, foe = FIGHTERS[rules]
    await table.say(table.gm, "battle start", rules=rules)
    people = await heroes(table, 4)
    for person in people:
        await table.say(person, "ship launch", ship=hero)
    await table.say(table.gm, "gm add", ship=foe, count=6, range=CLOSE[rules])
    return await play_rounds(table, people, rounds)


async def crew_of_six(table, rules):
    await table.say(table.gm, "battle start", rules=rules)
    first, *others = people = await heroes(table, 6)
    await table.say(first, "ship launch", ship=FREIGHTERS[rules], callsign="LP")
    for person in others:
        await table.say(person, "ship board", ship="LP")
    assert len((await table.export())["ships"]["LP"]["people"]) == len(people)
    await table.say(table.gm, "gm add", ship=FIGHTERS[rules][1], range=CLOSE[rules])
    return await play_rounds(table, people[::-1])


async def played(battle, rules, seed):
    async with open_table("sqlite://", LoadedDice(seed)) as table:
        return await battle(table, rules)


def figures(run):
    seeds, found = range(run.count(2)), []
    for rules in FIGHTERS:
        dogfights, crews = (
            [posts for seed in seeds for posts in asyncio.run(played(battle, rules, seed))]
            for battle in (four_against_six, crew_of_six)
        )
        found += [
            _spread("Six fighters' turn", [words(posts[-1:]) for posts in dogfights], 120, rules),
            _spread("A round of a crew of six", list(map(words, crews)), 250, rules),
            under("A round of four against six", max(map(len, dogfights)), 6, "messages", rules),
        ]
    return found


def _spread(measure, counts, most, rules):
    value = f"{mean(counts):.0f} words ({min(counts)} to {max(counts)})"
    return Figure(measure, value, f"≤ {most} words", max(counts) <= most, rules)
