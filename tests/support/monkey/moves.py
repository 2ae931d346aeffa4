"""People who give every command, keep a fight going, and lead one feature into another."""

import random
from itertools import count

import discord

from bot.ui.declare import COMMANDS
from bot.ui.links import Link
from bot.ui.who import Who
from tests.support.monkey.hands import CALLSIGNS, Hands
from tests.support.monkey.invariants import hang_guard
from tests.support.traffic import controls_of, messages, tap_of

SWEEP_HOURS = 7
"""How often the bot looks at its clocks here, since each look takes time."""
_MOST_MOVES_IN_A_SPELL = 60
_FLEETS = {
    "starwars": ("x-wing", "fighter", "freighter", "corvette", "bomber"),
    "starfinder": ("explorer", "raider", "skiff", "destroyer"),
}
_IN_CHARGE = (Who.GM, Who.GM_IN_PERSON, Who.GM_IF_ANY, Who.GM_EVEN_AFTER, Who.HOST, Who.ENDER)
_PIECES = ("objective", "objective", "object", "terrain", "trigger", "action")
_ABOUT_A_KEPT_SHIP = ("repair", "edit", "crew", "art", "retire", "recall", "leave", "log")
_JOINING = ("joined", Link.JOIN_FIGHT)
_PLAYING = ("suggested", "confirmed", Link.RUN, Link.ANSWER)


class Monkey:
    """The GM, three players, and Dan, a stranger who manages the server."""

    def __init__(self, invariants, seed, rules):
        self.invariants, self.table = invariants, invariants.table
        self.rules, table = rules, invariants.table
        self.chance = random.Random(f"{seed} {rules}")
        self.spells = self.chance.sample(("live", "post"), 2)
        """The present one is first: a GM's pace, or a fight against the bot."""
        self.spells.insert(1, "play")
        self.rounds = set()
        self.people = {who.id: who for who in (table.gm, *table.players)}
        self.players = table.players[:3]
        self._commands, self._deck = [], []
        manages = discord.Permissions(manage_guild=True)
        role = table.guild.create_role("managers", permissions=manages, mentionable=True)
        table.env.backend.get_guild(table.guild.id).members[table.dan.id].role_ids.append(role.id)
        self.hands = hands = Hands(invariants, self.chance, role)
        self._give, self._improvise, self._often = hands.give, hands.improvise, hands.often

    async def play(self, moves, commands, bystanders):
        """Make that many moves, and then give whichever of the commands has not been given."""
        self._commands, spell = sorted(commands), min(_MOST_MOVES_IN_A_SPELL, moves // 3 + 1)
        weights = {
            self._next_command: 35,
            self._fight: 20,
            self._tap_anything: 10,
            self._take_back: 4,
            self._write_a_piece: 4,
            self._keep_a_ship: 3,
            self._meddle_with_a_kept_ship: 5,
            self._board: 4,
            self._reuse_a_callsign: 1,
            self._bring_a_ship: 3,
            self._dock_or_board: 2,
            self._settle_it: 1,
            self._let_time_pass: 4,
            self._come_or_go: 2,
            self._restart: 0.5,
        }
        for move in count(1):
            if move > moves:
                self._deck = [path for path in self._commands if path not in self.hands.given]
                weights = {self._next_command: 6, self._fight: 1}
                if not self._deck:
                    return
            with hang_guard(bystanders):
                if move % spell == 0 and move <= moves:
                    await self._next_spell()
                await self._keep_a_fight_going()
                await self.chance.choices(list(weights), list(weights.values()))[0]()
            self.rounds.add((self.stored.game, self.stored.round))

    # Who

    @property
    def stored(self):
        return self.invariants.stored

    @property
    def gm(self):
        """Or the host."""
        return self.people[next(iter(self.stored.gms), self.stored.host or self.table.gm.id)]

    def _player(self):
        return self.chance.choice(self.players)

    def _someone_needed(self):
        return self.people[self.chance.choice(self.stored.asked or (self.gm.id,))]

    # Moves

    async def _next_command(self):
        self._deck = self._deck or self.chance.sample(self._commands, len(self._commands))
        # What only a GM can do is worth little while there is none.
        fitting = (p for p in self._deck if self.stored.gms or COMMANDS[p].who is not Who.GM)
        path = next(fitting, self._deck[0]) if self._often(0.9) else self._deck[0]
        self._deck.remove(path)
        likely = self.gm if COMMANDS[path].who in _IN_CHARGE else self._someone_needed()
        who = likely if self._often(0.8) else self.hands.anyone()
        await self.hands.follow(
            who, await self._improvise(who, path), self.chance.choice((0, 1, 3))
        )

    async def _fight(self):
        who = self._someone_needed()
        result = await self._give(who, "turn")
        self.invariants.check_can_act(who.id, result)
        await self.hands.follow(who, result, self.chance.randint(1, 3), _PLAYING)
        if self._often(0.5) and who.id in self.stored.asked:
            await self._give(who, "done")

    async def _tap_anything(self):
        who = self.gm if self._often(0.3) else self.hands.anyone()
        shown = [m for m in messages(self.table) if m.visible_to(who.id) and controls_of(m)]
        if shown:
            message = self.chance.choice(shown[-4:] if self._often(0.5) else shown)
            await self.hands.follow(who, await self.hands.tap(who, message), 2)

    async def _tap_the_latest(self, who, taps):
        offers = (m for m in reversed(messages(self.table)) if m.visible_to(who.id))
        offer = next((m for m in offers if any(tap_of(c) in taps for c in controls_of(m))), None)
        return await self.hands.tap(who, offer, taps, keenness=1)

    async def _take_back(self):
        if self._often(0.4):
            await self._improvise(self.gm, "gm rewind")
        else:
            await self._give(self.gm if self._often(0.7) else self.hands.anyone(), "undo")
        if self._often(0.3):
            await self._give(self.gm, "undo", redo=True)

    async def _reuse_a_callsign(self):
        ships = await self.table.suggestions(self.gm, "gm remove", "ship")
        callsign = self.chance.choice(list(ships) or CALLSIGNS)
        await self._give(self.gm, "gm remove", ship=callsign)
        await self._give(self._player(), "ship launch", ship=self._design(), callsign=callsign)
        if self._often(0.6):
            await self._give(self.gm, "gm rewind", to=str(max(1, self.stored.round)))

    async def _bring_a_ship(self):
        unseen = self.chance.choice(({}, {"hidden": True}, {"reserve": True}))
        callsign = self.chance.choice(CALLSIGNS)
        await self._give(self.gm, "gm add", ship=self._design(), callsign=callsign, **unseen)

    async def _write_a_piece(self):
        await self._improvise(self.gm, f"scenario {self.chance.choice(_PIECES)}", ("ship",))

    async def _dock_or_board(self):
        ship, other = self.chance.choices(CALLSIGNS, k=2)
        stat = "boarders" if self.rules == "starfinder" and self._often(0.4) else "carrier"
        await self._give(self.gm, "gm set", ship=ship, stat=stat, value=other)

    async def _settle_it(self):
        side, fate = (
            self.chance.choice(("red", "blue")),
            self.chance.choice(("destroyed", "escaped")),
        )
        await self._give(self.gm, "gm set", ship=side, stat="status", value=fate)

    async def _board(self):
        who = self.hands.anyone()
        if self._often(0.5):
            await self._tap_the_latest(who, _JOINING)
        else:
            await self._improvise(who, self.chance.choice(("ship board",) * 3 + ("ship leave",)))

    async def _keep_a_ship(self):
        """And sometimes take it through the dock into the next battle."""
        await self._give(self._player(), "ship keep")
        if self._often(0.5):
            await self._give(self.gm, "battle end")
            for _ in range(3):
                await self._meddle_with_a_kept_ship()
            await self._set_up()

    def _kept_ship(self):
        """Its name, and one of its keepers."""
        if not (ships := [kept for kept in self.stored.kept.values() if kept.keepers]):
            return None, None
        kept = self.chance.choice(ships)
        keepers = [who for who in self.people.values() if who.id in kept.keepers]
        return kept.name, self.chance.choice(keepers)

    async def _meddle_with_a_kept_ship(self):
        ship, keeper = self._kept_ship()
        if ship:
            who = keeper if self._often(0.7) else self.hands.anyone()
            path = f"ship {self.chance.choice(_ABOUT_A_KEPT_SHIP)}"
            await self.hands.follow(who, await self._improvise(who, path, ("file",), ship=ship), 2)

    async def _let_time_pass(self):
        hours = SWEEP_HOURS * self.chance.choice((1, 2, 4))
        await self.invariants.step(f"{hours} hours pass", self.table.env.advance_time(hours * 3600))

    async def _come_or_go(self):
        await self._improvise(self.hands.anyone(), self.chance.choice(("me away", "me back")))

    async def _restart(self):
        await self.invariants.step("the bot restarts", self.table.restart())

    # Keeping a fight going

    async def _next_spell(self):
        self.spells.append(self.spells.pop(0))
        if self.spells[0] == "play" or not self.stored.gms:
            await self._give(self.table.dan, "battle end")
        else:
            await self._give(self.gm, "battle settings", pace=self.spells[0])

    async def _keep_a_fight_going(self):
        """Each lull lasts a few moves, so that commands meet a lobby and an ended battle too."""
        stored = self.stored
        if stored.game and self._often(0.5):
            return
        if not stored.running:
            reopen = stored.gms and self.spells[0] != "play" and self._often(0.4)
            await (self._give(self.gm, "battle reopen") if reopen else self._set_up())
        elif not stored.gms:
            if self.spells[0] != "play" and self._often(0.2):
                await self._give(self.table.dan, "gm takeover")
        elif stored.decided:
            await self._give(self.gm, "gm add", ship=self._design())
            await self._give(self._player(), "ship launch", ship=self._design())
        elif not stored.round:
            await self._give(self.gm, self.chance.choice(("initiative call", "initiative close")))

    async def _set_up(self):
        if self.spells[0] == "play":
            await self._play_the_bot()
            return
        gm, (ann, ben, cat) = self.table.gm, self.players
        order = self.chance.choice(("ship", "block", "side"))
        start = {"rules": self.rules, "pace": self.spells[0], "order": order}
        if scenario := self._often(0.4):
            known = await self.table.suggestions(gm, "battle start", "scenario", rules=self.rules)
            start["scenario"] = self.chance.choice(list(known))
        await self._give(gm, "battle start", **start)
        ship, keeper = self._kept_ship()
        if ship:
            await self._give(keeper, "ship launch", ship=ship)
        if scenario:
            for player in self.players:
                await self._tap_the_latest(player, _JOINING)
            return
        await self._give(ann, "ship launch", ship=self._design(), callsign="B1")
        await self._give(ben, "ship board", ship="B1")
        await self._give(cat, "ship launch", ship=self._design())
        near = "short" if self.rules == "starwars" else "5"
        await self._give(gm, "gm add", ship=self._design(), callsign="R1", count=2, range=near)

    async def _play_the_bot(self):
        ship, keeper = self._kept_ship()
        if ship and self._often(0.6):
            await self._give(keeper, "play", ship=ship)
        elif self._often(0.4):
            await self._tap_the_latest(self._player(), ("played",))
        if not self.stored.running:
            await self._improvise(self._player(), "play", ("scenario",), rules=self.rules)
        for friend in self.chance.sample(self.players, 2):
            await self._tap_the_latest(friend, _JOINING)

    def _design(self):
        return self.chance.choice(_FLEETS[self.rules])
