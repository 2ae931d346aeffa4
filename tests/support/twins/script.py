"""What the GM and the players do in the open."""

import random

from bot.ui.declare import COMMANDS
from bot.ui.who import Who
from tests.support.table import BUTTON
from tests.support.traffic import answer_to, controls_of, synced_commands, use
from tests.support.twins.record import Record

_HOUR = 3600
CALLSIGNS = ("K1", "K2", "B2", "B3", "R3", "Z1")
_KEPT = "Wren"
_OBJECTIVES = (
    {"kind": "destroy", "ship": "red"},
    {"kind": "survive", "amount": 9},
    {"kind": "protect", "ship": "blue"},
    {"kind": "escape", "ship": "red", "side": "red"},
)
_SETUPS = {
    "starwars": {"ours": "freighter", "theirs": "fighter", "ranges": ("short", "medium")},
    "starfinder": {"ours": "explorer", "theirs": "raider", "ranges": ("4", "9")},
}


def _looks():
    """What any onlooker can ask with no arguments. A replay takes too long to draw."""
    asked = (c for c in COMMANDS.values() if c.who in (Who.READER, Who.ONLOOKER))
    bare = {c.path for c in asked if not any(option.required for option in c.options)}
    return sorted(bare - {"battle replay"} | {"orders show", "me waiting", "ship list"})


async def _leave_alone():
    pass


class World:
    def __init__(self, table, seed, rules, pace, order):
        self.table, self.rules, self.setup = table, rules, _SETUPS[rules]
        self.start = {"rules": rules, "pace": pace, "order": order}
        self.chance = random.Random(f"{seed} {rules} {pace} {order}")
        self.commands = synced_commands(table)
        self.record = Record(table)
        self.note = self.record.note
        self.meddle = _leave_alone
        """Awaited between the open moves."""

    async def play(self, moves):
        table = self.table
        await self._give(table.gm, "battle start", **self.start)
        setting_up = (
            self._crew_up,
            self._bring_enemies,
            self._probe,
            self._set_a_task,
            self._call,
            self._close,
        )
        weights = {
            self._take_a_turn: 12,
            self._act_and_regret: 2,
            self._probe: 3,
            self._look: 2,
            self._complete: 2,
            self._override: 3,
            self._let_time_pass: 1,
            self._come_or_go: 1,
        }
        fighting = self.chance.choices(list(weights), list(weights.values()), k=moves)
        for move in (*setting_up, *fighting, self._win, self._look, self._end):
            await self.meddle()
            await move()
        await self._fly_it_again()

    # Doing

    async def _give(self, who, path, /, **options):
        result = await who.slash(self.table.channel, path, **options)
        self.note(f"{who.name} /{path} {options}")
        return result

    async def _tap(self, who, result, favourites=()):
        message = answer_to(self.table, result)
        controls = controls_of(message) if message else []
        liked = [control for control in controls if control.get("label") in favourites]
        if not controls:
            return result
        control = self.chance.choice(liked if liked and self.chance.random() < 0.5 else controls)
        entry = control if control["type"] == BUTTON else self.chance.choice(control["options"])
        result = await use(self.table, who, message, control, entry.get("value"))
        self.note(f"{who.name} taps {entry['label']}")
        return result

    async def _record(self):
        """The battle as a stranger exports it."""
        record = await self.table.export(self.table.dan)
        self.note("dan exports")
        return record

    def _player(self):
        return self.chance.choice(self.table.players[:3])

    async def _someone_due(self):
        """A ship that is due, and the players who fly it."""
        ship = self.chance.choice((await self._record())["due"] or ["B1"])
        crew = [
            who
            for who in self.table.players[:3]
            if ship in await self.table.suggestions(who, "done", "ship")
        ]
        return ship, crew

    # The open script

    async def _crew_up(self):
        table = self.table
        await self._give(table.ann, "ship launch", ship=self.setup["ours"], callsign="B1")
        await self._give(table.ann, "ship keep", name=_KEPT)
        await self._give(table.ben, "ship board", ship="B1", seat="gunner")

    async def _bring_enemies(self):
        theirs, near = self.setup["theirs"], self.setup["ranges"][0]
        await self._give(self.table.gm, "gm add", ship=theirs, count=2, range=near)

    async def _set_a_task(self):
        for objective in self.chance.sample(_OBJECTIVES, self.chance.choice((0, 1, 1, 2))):
            await self._give(self.table.gm, "scenario objective", **objective)

    async def _come_or_go(self):
        who = self.chance.choice((self.table.gm, self.table.ann, self.table.ben))
        await self._give(who, "me away", until="1d")
        await self.table.env.advance_time(_HOUR)
        await self._give(who, "me back")

    async def _call(self):
        await self._give(self.table.gm, "initiative call")
        await self._give(self.table.ann, "initiative roll")

    async def _close(self):
        await self._give(self.table.gm, "initiative close")

    async def _take_a_turn(self):
        ship, crew = await self._someone_due()
        if not crew:
            path, options = self.chance.choice(
                [("gm run", {}), ("gm run", {"ship": ship}), ("done", {"ship": ship})]
            )
            await self._give(self.table.gm, path, **options)
        for who in crew:
            result = await self._give(who, "turn", ship=ship)
            for _ in range(self.chance.randint(0, 2)):
                result = await self._tap(who, result, ("Suggested", "Confirm"))
            await self._give(who, "done", ship=ship)

    async def _act_and_regret(self):
        """Secret steps may fall between the deed and the undo, as they may before any move."""
        ship, crew = await self._someone_due()
        who = self.chance.choice(crew or [self._player()])
        await self._give(who, "done", ship=ship)
        await self.meddle()
        await self._give(who, "undo")

    async def _probe(self):
        callsign, ours = self.chance.choice(CALLSIGNS), self.setup["ours"]
        side = self.chance.choice(("blue", "blue", "green"))
        path, options = self.chance.choice(
            [
                ("ship launch", {"ship": ours, "callsign": callsign, "side": side}),
                ("ship launch", {"ship": ours}),
                ("ship board", {"ship": callsign}),
                ("ship board", {"ship": "B1"}),
                ("scope", {"ship": callsign}),
                ("fire", {"target": callsign}),
                ("undo", {}),
            ]
        )
        await self._give(self.table.cat, path, **options)

    async def _look(self):
        who = self._player()
        for path in self.chance.sample(_looks(), 3):
            await self._give(who, path)

    async def _complete(self):
        who = self._player()
        completed = [
            (path, option["name"])
            for path, options in sorted(self.commands.items())
            for option in options
            if option.get("autocomplete")
        ]
        for path, option in self.chance.sample(completed, 8):
            offered = await self.table.suggestions(who, path, option)
            self.note(f"{who.name} completes /{path} {option}:", offered)

    async def _override(self):
        record, gm = await self._record(), self.table.gm
        ship = self.chance.choice(list(record["ships"]))
        path, options = self.chance.choice(
            [
                ("gm damage", {"ship": ship, "amount": 3}),
                ("gm add", {"ship": self.setup["theirs"]}),
                ("gm hazard", {"size": "tiny"}),
                ("gm skip", {}),
                ("gm rewind", {"to": str(record["round"])}),
                ("initiative set", {"ship": ship, "total": self.chance.randint(1, 30)}),
                ("scope", {"ship": ship, "share": True}),
            ]
        )
        await self._give(gm, path, **options)
        if len((await self._record())["steps"]) == len(record["steps"]) + 1 and path != "gm rewind":
            await self._give(gm, self.chance.choice(("undo", "battle status")))

    async def _let_time_pass(self):
        hours = self.chance.choice((13, 25))
        await self.table.env.advance_time(hours * _HOUR)
        self.note(f"{hours} hours pass")

    async def _win(self):
        for callsign, ship in (await self._record())["ships"].items():
            if ship["side"] != "blue":
                destroyed = {"ship": callsign, "stat": "status", "value": "destroyed"}
                await self._give(self.table.gm, "gm set", **destroyed)

    async def _end(self):
        await self._give(self.table.gm, "battle end")
        for form in ("json", "markdown"):
            await self._give(self.table.ann, "battle export", format=form)

    async def _fly_it_again(self):
        ann = self.table.ann
        for path in ("ship log", "ship crew", "ship repair", "play"):
            await self._give(ann, path, ship=_KEPT)
        await self._give(ann, "battle history")
