"""A stat block's weapon entries, each of which becomes one weapon or a battery of them."""

import re
from operator import itemgetter
from typing import NamedTuple

from rules.engine.model import clipped_line
from rules.engine.state.design import MAX_WEAPONS
from rules.engine.state.figures import SPECIAL
from rules.importing.printed import COUNT, NOTHING, count, damage, number, number_in
from rules.importing.reading import Draft, Fields
from rules.importing.statblock import Block
from rules.starwars.design import LAUNCHED, TURRET, Arc, WeaponKind
from rules.starwars.importing.layout import part

_DETAILS = ("arc", "attack", "quality", "damage", "ranges")
_ARC_WORDS = {
    Arc.FRONT: r"\b(?:front|forward|fore)\b",
    Arc.RIGHT: r"\b(?:right|starboard)\b",
    Arc.REAR: r"\b(?:rear|back|aft)\b",
    Arc.LEFT: r"\b(?:left|port)\b",
}
_RANGES = {"p": "point_blank", "s": "short", "m": "medium", "l": "long"}
_RANGE_TERM = re.compile(
    rf"({NOTHING}(?! \d))|([+-]? ?\d{{1,3}})"
    r"|(?<![a-z])(pb|point.blank|short|medium|long|[sml])(?![a-z])"
)
_SHOTS = rf"\b({COUNT}) (?:[a-z]{{1,20}} )?(?:torpedo|missile|bomb|rocket|mine|shot|round|charge)"
_SEPARATE = re.compile(
    rf"\(({COUNT})(?:\)| (?:batter|set|pair|turret|mount))"
    rf"|^({COUNT}) (?!.*(?:link|\())"
)
_QUOTED = 200
_NAME_LENGTH = 40  # Leaves room for the arcs that tell a battery's mounts apart.


class _Mounts(NamedTuple):
    arcs: tuple[Arc, ...]
    guns: int


def read_weapons(block: Block, crew_bonus: int, draft: Draft) -> list[Fields]:
    entries = draft.first_weapons(_entries(block, draft), itemgetter("name"))
    batteries = [
        (weapon, _mounts(weapon["name"], entry.get("arc", ""), _guns(entry["name"]), draft))
        for place, entry in enumerate(entries, 1)
        if (weapon := _weapon(entry, f"weapon{place}", crew_bonus, draft))
    ]
    if sum(mount.guns for _, mounts in batteries for mount in mounts) > MAX_WEAPONS:
        draft.note_all(
            f"There are over {MAX_WEAPONS} guns, so each battery fires once in each arc",
            (f"{w['name']} ({sum(m.guns for m in mounts)})" for w, mounts in batteries),
        )
        batteries = [(w, [_Mounts(m.arcs, 1) for m in mounts]) for w, mounts in batteries]
    guns = [gun for weapon, mounts in batteries for gun in _battery(weapon, mounts)]
    return draft.first_weapons(guns, itemgetter("name"))


def _entries(block: Block, draft: Draft) -> list[dict[str, str]]:
    entries: list[dict[str, str]] = []
    for key, _, value in block.fields:
        if key == "weapon":
            entries.append({"name": value})
        elif key in _DETAILS:
            if not entries or key in entries[-1]:
                entries.append({"name": ""})
            entries[-1][key] = value
    described = []
    for entry in entries:
        if entry.keys() & {"attack", "damage"}:
            described.append(entry)
        elif not re.fullmatch(rf"(?:{NOTHING}\D*)?", printed := _printed(entry), re.I):
            draft.note(f"I left out “{printed}”, which has no attack or damage.")
    return described


def _printed(entry: dict[str, str]) -> str:
    return clipped_line("; ".join(filter(None, entry.values())), _QUOTED)


def _guns(name: str) -> int | None:
    """The guns that fire apart: "Blasters (2)" or "Two blasters", but not "(2 fire-linked)"."""
    found = _SEPARATE.search(name.lower())
    return count(found[1] or found[2]) if found else None


def _weapon(entry: dict[str, str], key: str, crew_bonus: int, draft: Draft) -> Fields | None:
    words = entry["name"].partition("(")[0]
    if _guns(entry["name"]):
        words = re.sub(rf"^{COUNT} (.)", lambda found: found[1].upper(), words, flags=re.I)
    name = clipped_line(words, _NAME_LENGTH) or "Weapon"
    kind = _kind(name)
    bonus = entry.get("attack") or entry.get("quality", "").rpartition("(")[2]
    attack = draft.find(f"{key}.attack", f"attack bonus for {name}", bonus, number)
    printed = SPECIAL if kind is WeaponKind.TRACTOR else entry.get("damage", "")
    dice = draft.find(f"{key}.damage", f"damage for {name}", printed, damage)
    if attack is None or dice is None:
        draft.note(f"I left out “{_printed(entry)}”: I can't read its attack bonus or damage.")
        return None
    if dice == SPECIAL and kind is not WeaponKind.TRACTOR:
        draft.note(f"{name}: its damage is special, so its effect is left to the GM.")
    if speed := part("speed", bonus):
        attack -= speed
        draft.note(f"{name}: the attack is {attack:+} without the printed {speed:+} for speed.")
    # A bare total includes the crew. A missile's quality never does.
    bare_total = "attack" in entry and "(" not in bonus
    return {
        "name": name,
        "attack": attack,
        "crew_bonus": crew_bonus if bare_total else part("crew", bonus) or 0,
        "damage": dice,
        "ranges": _ranges(name, entry.get("ranges", ""), draft),
        "ammunition": _ammunition(name, entry["name"].lower(), draft),
        "kind": kind,
    }


def _kind(name: str) -> WeaponKind:
    words = re.findall("[a-z]+", name.lower())
    return next((kind for kind in WeaponKind if kind in words), WeaponKind.NORMAL)


def _ranges(name: str, text: str, draft: Draft) -> dict[str, int]:
    """In "PB/S +0, M/L n/a" a value belongs to all the ranges named since the last one."""
    modifiers: dict[str, int] = {}
    waiting: list[str] = []
    for _, modifier, distance in _RANGE_TERM.findall(text.lower()):
        if distance:
            waiting.append(_RANGES[distance[0]])
            continue
        if modifier:
            modifiers = dict.fromkeys(waiting, int(modifier.replace(" ", ""))) | modifiers
        waiting = []
    if not modifiers:
        draft.note(f"{name}: I found no range modifiers, and assumed point blank +0, short +0.")
    return modifiers or {"point_blank": 0, "short": 0}


def _ammunition(name: str, text: str, draft: Draft) -> int | None:
    """Two launchers with "3 torpedoes each" hold 6."""
    launchers, _, load = text.partition("(")
    found = re.search(_SHOTS, load) or re.search(rf"\b({COUNT}) each", load)
    if not found:
        if LAUNCHED.search(launchers):
            draft.note(f"{name}: no ammunition is given, so it never runs out.")
        return None
    tubes = re.search(rf"\b{COUNT}\b", f"{launchers} {load[: found.start()]}")
    each = tubes and re.search(r"\b(?:each|per|apiece)\b", load)
    return count(found[1]) * (count(tubes[0]) if tubes and each else 1) or None


def _mounts(name: str, text: str, guns: int | None, draft: Draft) -> list[_Mounts]:
    """With numbers, "2 turret, 1 front" is a battery. Without, each gun covers every arc."""
    text = text.lower()
    numbers_follow = _arcs(re.split(r"\d", text)[0])
    groups = re.findall(r"\D+\d*" if numbers_follow else r"\d+\D*", text) or [text]
    mounts = [
        _Mounts(arcs, number_in(r"(\d{1,6})", group) or 1)
        for group in groups
        if (arcs := _arcs(group))
    ]
    if "partial" in text and not any(re.search(words, text) for words in _ARC_WORDS.values()):
        draft.note(f"{name}: I assumed that a partial turret covers every arc but the rear.")
    if not mounts:
        draft.note(f"{name}: I found no fire arc, and assumed the front.")
        mounts = [_Mounts((Arc.FRONT,), 1)]
    if guns and not re.search(r"\d", text):
        return [_Mounts(mounts[0].arcs, guns)]
    if guns and guns != (placed := sum(mount.guns for mount in mounts)):
        draft.note(f"{name}: I took the {placed} that its fire arcs give, and not {guns}.")
    return mounts


def _arcs(text: str) -> tuple[Arc, ...]:
    named = tuple(arc for arc, words in _ARC_WORDS.items() if re.search(words, text))
    if "partial" in text:
        return named or (Arc.FRONT, Arc.RIGHT, Arc.LEFT)
    return TURRET if re.search(r"turret|\ball\b|\bany\b", text) else named


def _battery(weapon: Fields, mounts: list[_Mounts]) -> list[Fields]:
    """A weapon for each gun, among which the entry's ammunition is shared."""
    guns = [mount.arcs for mount in mounts for _ in range(mount.guns)]
    if len(guns) == 1:
        return [weapon | {"arcs": guns[0]}]
    battery = []
    for index, arcs in enumerate(guns):
        label = "turret" if arcs == TURRET else "/".join(arcs)
        if guns.count(arcs) > 1:
            label += f" {guns[: index + 1].count(arcs)}"
        gun = {"name": clipped_line(f"{weapon['name']} ({label})"), "same_battery": index > 0}
        if weapon["ammunition"]:
            share, spare = divmod(weapon["ammunition"], len(guns))
            gun["ammunition"] = max(1, share + (index < spare))
        battery.append(weapon | gun | {"arcs": arcs})
    return battery
