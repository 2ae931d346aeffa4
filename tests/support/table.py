"""A gaming table on a simulated Discord, with the real bot at it."""

import json
import random
from contextlib import asynccontextmanager
from unittest.mock import patch

import simcord

from bot.app import create_bot
from bot.ui.asking import fitted
from tests.support.database import already_migrated

BUTTON, SELECT, TEXT = 2, 3, 10


class LoadedDice:
    """Shows the faces that a test has queued, and otherwise seeded ones."""

    def __init__(self, seed=1):
        self.faces = []
        self.rolled = 0
        self._random = random.Random(seed)

    def roll(self, sides):
        self.rolled += 1
        return self.faces.pop(0) if self.faces else self._random.randint(1, sides)


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


class Shown:
    """A message as a person reads and taps it."""

    refused = None
    """The kind of refusal that it tells, if it answers a request that was turned down."""

    def __init__(self, message):
        self.message = message
        components = [c if isinstance(c, dict) else c.to_dict() for c in message.components]
        self.parts = list(walk(components))
        texts = (part["content"] for part in self.parts if part["type"] == TEXT)
        self.text = message.content or "\n".join(texts)
        self.private = message.flags.ephemeral
        self.attachments = message.attachments
        self.buttons = {p["label"]: p["custom_id"] for p in self.parts if p["type"] == BUTTON}
        self.menus = {p["placeholder"]: p for p in self.parts if p["type"] == SELECT}

    def options(self, prompt):
        """A menu's entries, by label."""
        return {option["label"]: option for option in self.menus[prompt]["options"]}

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text}\n{list(self.buttons)} {list(self.menus)}"


class Table:
    def __init__(self, env, url, dice):
        self.env, self.url, self.dice = env, url, dice
        self._refusals = []
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("space")
        names = ("gm", "ann", "ben", "cat", "dan")
        people = [self.guild.add_member(env.create_user(name)) for name in names]
        self.gm, *self.players = people
        self.ann, self.ben, self.cat, self.dan = self.players

    async def say(self, who, command, /, **options):
        return await self._ask(who.slash(self.channel, command, **options))

    async def tap(self, who, shown, label):
        return await self._ask(who.click(shown.message, custom_id=shown.buttons[label]))

    async def pick(self, who, shown, prompt, label):
        value, menu = shown.options(prompt)[label]["value"], shown.menus[prompt]["custom_id"]
        return await self._ask(who.select(shown.message, [value], custom_id=menu))

    async def _ask(self, interaction):
        self._refusals.clear()
        answer = self.answer_to(await interaction)
        answer.refused = next(iter(self._refusals), None)
        return answer

    def note_refusal(self, refusal, *circumstances):
        self._refusals.append(type(refusal))
        return fitted(refusal, *circumstances)

    def answer_to(self, result):
        """The response, or the message that stands in for it: a follow-up, or a post apart."""
        answer = Shown((result.followups or [result.response])[-1])
        if "I post it separately" in answer:
            later = (post for post in self.posts if post.message.id > answer.message.id)
            return next(later, answer)
        return answer

    async def suggestions(self, who, command, option, typed="", /, **filled):
        choices = await who.autocomplete(self.channel, command, option, typed, **filled)
        return {choice["value"]: choice["name"] for choice in choices}

    @property
    def posts(self):
        """Every public message, as it now stands."""
        return [Shown(m) for m in self.channel.history() if not m.flags.ephemeral]

    @property
    def call(self):
        """The latest turn call."""
        calls = (post for post in reversed(self.posts) if "Take turn" in post.buttons)
        return next(call for call in calls if "Reminder" not in call)

    async def download(self, who, command, /, **options):
        return await (await self.say(who, command, **options)).attachments[0].read()

    async def export(self, who=None):
        return json.loads(await self.download(who or self.gm, "battle export", format="json"))

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(create_bot(self.url, self.dice))
        old.referee.store.database.close()

    async def begin(self, *order):
        """Start round 1 with the ships in this order."""
        for place, callsign in enumerate(order):
            await self.say(self.gm, "initiative set", ship=callsign, total=90 - place)
        return await self.say(self.gm, "initiative close")

    async def duel(self, **start):
        """Ann's X-wing R5 against the GM's T1, at short range, with R5 to act."""
        await self.say(self.gm, "battle start", rules="starwars", **start)
        await self.say(self.ann, "ship launch", ship="x-wing", callsign="R5", name="Red Five")
        await self.say(self.gm, "gm add", ship="x-wing", callsign="T1", range="short")
        await self.begin("R5", "T1")


@asynccontextmanager
async def open_table(url, dice=None):
    bot = create_bot(already_migrated(url), dice)
    async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
        try:
            table = Table(env, url, dice)
            with patch("bot.ui.asking.fitted", table.note_refusal):
                yield table
        finally:
            env.bot.referee.store.database.close()
