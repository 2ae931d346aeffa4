"""Giving any command and using any control, with arguments made up from their declarations."""

from collections import Counter

from simcord.enums import OptionType

from tests.support.images import encoded
from tests.support.table import BUTTON, walk
from tests.support.traffic import answer_to, controls_of, synced_commands, tap_of, use

CALLSIGNS = ("R1", "R2", "T1", "B1", "Z1", "K9")
_TEXT_INPUT = 4
_JUNK = (
    *("0", "-1", "999999", "1e9", "²", "all", ",", "?", "a", "None", "%s {0}", "T1", "🚀"),
    *("@everyone", "<@1>", "**_`|", "\u200b", "\u202eabc", "x" * 6000),
)
_LIKELY = {
    "callsign": CALLSIGNS,
    "dice": ("d20+5", "6d10x2", "2d20kh1", "100d1000", "1d0"),
    "effect": ("+2 attacks", "target -2 defense 2 rounds", "damage 2d6", "repair 1d8", "It hums."),
    "name": ("Red Five", "Mine", "assist", "T1"),
    "quiet": ("22-8", "off", "11-7am", "0-23:59"),
    "until": ("3d", "1h", "tomorrow", "9999-12-31"),
    "value": (
        *("0", "1", "7", "40", "999999", "yes", "no", "default", "red", "blue", "attack"),
        *("active", "disabled", "escaped", "destroyed", "automatic", "manual", "flee"),
        *("flee 50", "surrender 90", "B1"),
    ),
    "what": ("4d6", "-2 attacks 2 rounds", "nebula", "blue", "flee", "Mine"),
    "when": ("round 1", "round 2", "every 2 rounds", "R1 out", "R1 hit", "B1 hull 99"),
}
_SHIP = b"""\
Dredger Tier 2
Medium transport
Speed 4; Maneuverability poor (turn 3)
AC 13; TL 13
HP 20; DT -; CT 4
Shields basic 20 (forward 5, port 5, starboard 5, aft 5)
Attack (Aft) light particle beam (3d6)
"""
_SHEET = "Skills Pilot +9, Piloting +9, Computers +7, Repair +5"
_FILES = (_SHIP, _SHIP.replace(b"HP 20; ", b""), b"\xff\x00", b"{}", b"format = 1")


class Hands:
    def __init__(self, invariants, chance, role):
        self.invariants, self.table = invariants, invariants.table
        self.chance, self._role = chance, role
        self.commands = synced_commands(self.table)
        self.given, self.tapped = Counter(), Counter()
        self._named_in = {}
        self._handed_back = []
        """The files that the bot has given out, which people send in again."""

    def often(self, share):
        return self.chance.random() < share

    def anyone(self):
        return self.chance.choice((self.table.gm, *self.table.players))

    # Commands

    async def give(self, who, path, /, **options):
        self.given[path] += 1
        named = [value.id for value in options.values() if hasattr(value, "id")]
        if path == "me away":
            self.invariants.deputies[who.id].update(named)
        typed = " ".join(f"{k}:{str(getattr(v, 'name', v))[:40]}" for k, v in options.items())
        doing = who.slash(self.table.channel, path, **options)
        return await self._step(who, f"/{path} {typed}", doing, named)

    async def improvise(self, who, path, likely=(), **filled):
        """With what is `filled` in, the required options, and some of the others."""
        options = self.commands[path]
        share = min(0.5, 1.5 / max(1, len(options)))
        for option in (option for option in options if option["name"] not in filled):
            if option.get("required") or self.often(0.8 if option["name"] in likely else share):
                filled[option["name"]] = await self._value(who, path, option, filled)
        return await self.give(who, path, **filled)

    async def _value(self, who, path, option, filled):
        pick = self.chance.choice
        if option.get("choices"):
            return pick(option["choices"])["value"]
        match option["type"]:
            case OptionType.BOOLEAN:
                return self.often(0.5)
            case OptionType.USER:
                return self.anyone()
            case OptionType.ROLE:
                return self._role
            case OptionType.ATTACHMENT:
                return self._file(option["description"])
            case OptionType.INTEGER | OptionType.NUMBER:
                low, high = option.get("min_value", -(2**40)), option.get("max_value", 2**40)
                return pick((low, high, *(min(high, max(low, n)) for n in (0, 1, 2, 3, 5, 12))))
        texts = _JUNK if self.often(0.12) else _LIKELY.get(option["name"], ("Mine", "On my way!"))
        if option.get("autocomplete") and texts is not _JUNK:
            typed = pick(_JUNK)[:100] if self.often(0.1) else ""
            offered = await self.table.suggestions(who, path, option["name"], typed, **filled)
            texts = list(offered.values() if self.often(0.2) else offered) or texts
        return pick(texts)[: option.get("max_length")].ljust(option.get("min_length", 0), "x")

    def _file(self, wanted):
        if ("image" in wanted or "picture" in wanted) and self.often(0.8):
            return "art.png", encoded()
        returned = self._handed_back[-4:] if self.often(0.6) else ()
        return "file.txt", self.chance.choice(returned or _FILES)

    # Taps and forms

    async def tap(self, who, message, favourites=(), keenness=0.55):
        """A favourite tap, or else mostly the one that has been used least."""
        if not (controls := controls_of(message) if message else ()):
            return None
        liked = [control for control in controls if tap_of(control) in favourites]
        controls = (self.often(keenness) and liked) or controls
        weights = [1 / (1 + self.tapped[tap_of(control)]) ** 2 for control in controls]
        [control] = self.chance.choices(controls, weights)
        entry = control if control["type"] == BUTTON else self.chance.choice(control["options"])
        self.tapped[tap_of(control)] += 1
        doing = use(self.table, who, message, control, entry.get("value"))
        named = self._named_in.get(message.id, ())
        return await self._step(who, f"taps {entry['label']}", doing, named)

    async def follow(self, who, result, taps, favourites=()):
        """Go on from each answer to the next."""
        for _ in range(taps):
            if result:
                result = await self.tap(who, answer_to(self.table, result), favourites)
        return result

    async def _step(self, who, told, doing, named=()):
        """Then usually fill in the form or use the picker that it opens."""
        result = await self.invariants.step(f"{who.name} {told}", doing, who.id, named)
        if result.modal:
            answers = {box["custom_id"]: self._answer(box) for box in _boxes(result.modal)}
            doing = who.submit_modal(result, answers)
            return await self._step(who, f"submits {answers}"[:200], doing, named)
        if not (message := answer_to(self.table, result)):
            return result
        files = (file for file in message.attachments if file["filename"].endswith(".toml"))
        self._handed_back += (self.table.env.backend.cdn.get(file["url"]) for file in files)
        if any(tap_of(control) == "picked" for control in controls_of(message)):
            self._named_in[message.id] = named
            if self.often(0.8):
                return await self.tap(who, message)
        return result

    def _answer(self, box):
        if box.get("value") and self.often(0.85):
            return box["value"]
        if self.often(0.6):
            text = self.chance.choice(_LIKELY.get(box["custom_id"], (_SHIP.decode(), _SHEET, "12")))
        else:
            text = self.chance.choice(("12", *_JUNK))
        return text[: box.get("max_length", 4000)]


def _boxes(modal):
    parts = (part.get("component", part) for part in walk(modal["components"]))
    return [part for part in parts if part["type"] == _TEXT_INPUT]
