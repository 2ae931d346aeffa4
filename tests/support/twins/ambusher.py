"""The GM's secret steps. None of them attacks, or shows a ship."""

import random
import re

from tests.support.twins.script import CALLSIGNS

_QUIET_ACTIONS = {
    "starwars": [("fly speed", {"to": "attack"}), ("fly turn", {"direction": "left"})],
    "starfinder": [("helm evade", {})],
}
_CONSEQUENCES = (("damage", "1d4"), ("effect", "-2 attacks 2 rounds"), ("side", "green"))
_QUIET_ORDERS = re.compile("speed|turn|close|open|evade", re.IGNORECASE)


class Ambusher:
    def __init__(self, world, seed, *, reserves):
        self.world, self.table, self.setup = world, world.table, world.setup
        self.chance = random.Random(f"secret {seed} {world.start}")
        self.steps = 0
        self._calm = self.chance.choice((0, 2, 6))
        """The moves before the first ship comes: at once, in the lobby, or during the fight."""
        self._reserves, self._unseen_at = reserves, 0
        self.sprung_at = None
        """Where in the record a reserve came early, which rightly parts the worlds."""

    async def meddle(self):
        if self._reserves and await self._is_sprung():
            return
        self._calm -= 1
        if self._calm >= 0 or (self.steps and self.chance.random() < 0.4):
            return
        record = await self.table.export()
        hidden = [key for key, ship in record["ships"].items() if ship["name"] == "Lurker"]
        if not hidden or (len(hidden) < 3 and self.chance.random() < 0.25):
            path, options = self._arrival(record)
        elif self.chance.random() < 0.25:
            path, options = self._piece(self.chance.choice(hidden))
        else:
            path, options = await self._step_on(self.chance.choice(hidden), list(record["ships"]))
        await self._give(path, options)
        if len((await self.table.export())["steps"]) > len(record["steps"]):
            self.steps += 1
            undoable = path.startswith(("gm ", "initiative ", "scenario "))
            if undoable and self.chance.random() < 0.2:
                await self._give("undo", {})

    async def _is_sprung(self):
        seen = await self.table.suggestions(self.table.dan, "scope", "ship")
        if self.sprung_at is None and any("Lurker" in label for label in seen.values()):
            self.sprung_at = self._unseen_at
        self._unseen_at = len(self.world.record.received)
        return self.sprung_at is not None

    async def _give(self, path, options):
        await self.table.gm.slash(self.table.channel, path, **options)
        self.world.note(f"in secret /{path} {options}", secret=True)

    def _arrival(self, record):
        pick = self.chance.choice
        free = [callsign for callsign in CALLSIGNS if callsign not in record["ships"]]
        return "gm add", {
            "ship": self.setup["theirs"],
            "name": "Lurker",
            pick(("hidden", "reserve")) if self._reserves else "hidden": True,
            "side": pick(("red", "red", "blue", "green")),
            "range": pick(self.setup["ranges"]),
            **pick([{"count": 2}, *({"callsign": callsign} for callsign in free)]),
        }

    def _piece(self, ship):
        hidden = {"name": "Secret", "hidden": True}
        consequence = dict(zip(("then", "what"), self.chance.choice(_CONSEQUENCES), strict=True))
        comes = "arrive" if self._reserves else "reveal"
        return self.chance.choice(
            [
                ("scenario trigger", {"when": "round 99", "then": comes, "ship": ship}),
                ("scenario trigger", {"when": "every round", "ship": ship, **consequence}),
                ("scenario objective", {"kind": "destroy", "ship": ship, **hidden}),
                ("scenario trigger", {"when": f"{ship} hull 50", "then": "surrender"}),
                ("scenario action", {"skill": "computers", "dc": 10, **hidden}),
                # The GM's ships rightly play for a hidden objective of their own side.
                ("scenario objective", {"kind": "survive", "amount": 99, "side": "blue", **hidden}),
                ("scenario object", hidden),
                ("scenario terrain", {"kind": "storm", "hidden": True}),
            ]
        )

    async def _step_on(self, ship, ships):
        pick, total = self.chance.choice, self.chance.choice((-5, 8, 15, 22, 60))
        plans = await self.table.suggestions(self.table.gm, "orders queue", "maneuver", ship=ship)
        quiet = [plan for plan, label in plans.items() if _QUIET_ORDERS.match(label)]
        path, options = pick(
            [
                ("initiative set", {"total": total}),
                ("gm set", {"stat": "initiative", "value": str(total)}),
                ("gm set", {"stat": "hull", "value": "9"}),
                ("gm set", {"stat": "side", "value": pick(("red", "blue"))}),
                ("gm set", {"stat": "carrier", "value": pick((*ships, "none"))}),
                ("gm place", {"other": pick(ships), "range": pick(self.setup["ranges"])}),
                ("gm damage", {"amount": pick((2, 500))}),
                ("gm effect", {"name": "Jammed", "value": -2, "rounds": 2}),
                ("gm hazard", {"size": "tiny"}),
                ("gm remove", {}),
                ("ship keep", {"name": f"Ghost {self.steps}"}),
                *[("orders queue", {"maneuver": pick(quiet)} if quiet else {})] * 3,
                *_QUIET_ACTIONS[self.world.rules],
            ]
        )
        return path, {"ships" if path == "gm hazard" else "ship": ship, **options}
