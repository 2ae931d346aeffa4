"""A starship actor of Foundry VTT's Starfinder system.

Its stored AC, TL and maximum HP are placeholders, so they are derived from its items.
"""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from operator import itemgetter

from rules.engine.model import clipped_line
from rules.engine.state.figures import SPECIAL
from rules.engine.words import spaced
from rules.importing.documents import Node
from rules.importing.printed import DICE, damage, number, number_in, tidy
from rules.importing.reading import Draft, Fields
from rules.starfinder.design import Arc, Mount, Role, Size, Skill, WeaponClass
from rules.starfinder.importing import ablative, frame
from rules.starfinder.importing.catalog import fit_weapon
from rules.starfinder.importing.crew import officer, pilot_ranks

_FLAGS = {
    "broad": "broad arc",
    "tractor": "tractor beam",
    "irradiateL": "irradiate low",
    "irradiateM": "irradiate medium",
    "irradiateH": "irradiate high",
}
_SKILL_KEYS = {skill[:3]: skill for skill in Skill}
_MAX_FORMULA = 200
_MOST_FLAGS = 60
_SPARE_KINDS = ("driftengine", "crewquarter", "securitysystem")
_ARMOR_TL_PENALTY = ((15, -4), (12, -3), (9, -2), (5, -1))
_ABLATIVE_TL_PENALTY = ((520, -4), (460, -3), (120, -2), (52, -1))


class _Items:
    """An actor's items by kind, such as "frame" or "weapon". It knows which were asked for."""

    def __init__(self, actor: Node) -> None:
        self._named: defaultdict[str, list[tuple[str, Node]]] = defaultdict(list)
        self._asked: Counter[str] = Counter()
        for item in actor["items"].entries:
            kind = item["type"].keyword.removeprefix("starship")
            self._named[kind].append((item["name"].text or kind, _system(item)))

    def named(self, kind: str, most: int | None = None) -> list[tuple[str, Node]]:
        items = self._named[kind][:most]
        self._asked[kind] = max(self._asked[kind], len(items))
        return items

    def names(self, kind: str) -> list[str]:
        return [name for name, _ in self.named(kind)]

    def all(self, kind: str) -> list[Node]:
        return [item for _, item in self.named(kind)]

    def first(self, kind: str) -> Node:
        return next((item for _, item in self.named(kind, 1)), Node(None))

    def never_asked_for(self) -> list[str]:
        return [
            name for kind, items in self._named.items() for name, _ in items[self._asked[kind] :]
        ]


def is_starship(document: object) -> bool:
    """Other Foundry systems have starships too, but none with four quadrants."""
    actor = Node(document)
    return actor["type"].keyword == "starship" and bool(
        _system(actor)["quadrants"] or _Items(actor).all("frame")
    )


def read_actor(document: object, draft: Draft) -> Fields:
    actor = Node(document)
    system, items = _system(actor), _Items(actor)
    hull, computer = items.first("frame"), items.first("computer")
    tier = frame.read_tier(system["details.tier"].text, draft)
    size = frame.read_size(hull["size"].text, draft)
    maneuverability = frame.read_maneuverability(hull["maneuverability"].text, draft)
    crew = _crew(system["crew.npcData"], tier, draft)
    ranks = pilot_ranks(crew, draft)
    speed, thrust = _thrusters(items, draft)
    frame_name = next((name.lower() for name, _ in items.named("frame", 1)), "")
    bays = Counter(map(str.lower, items.names("expansionbay")))
    draft.note("AC, TL, HP and CT are derived from the ship's items, as Foundry stores none.")
    # Only its name tells an anti-hacking system, and its mark.
    anti_hacking = [name for name in items.names("securitysystem") if "hacking" in name.lower()]
    fields = {
        "name": draft.name(actor["name"].text),
        "tier": tier,
        "size": size,
        "frame": "" if "starshipframe" in frame_name else clipped_line(frame_name),
        "speed": speed,
        "maneuverability": maneuverability,
        **_defenses(system, items, 10 + ranks + frame.SIZE_MODIFIER[size], draft),
        "pilot_ranks": ranks,
        **_hull(system, items, tier, size, draft),
        "shields": _shields(system, items, draft),
        "ablative_armor": _ablative_armor(system, items, draft),
        "anti_hacking": sum(number_in(r"(\d)", name) or 1 for name in anti_hacking),
        "pcu": sum(core["pcu"].number for core in items.all("powercore")),
        **_sensors(items.first("sensor"), draft),
        "computer_bonus": computer["modifier"].number,
        "computer_nodes": computer["nodes"].number,
        "piloting_modifier": frame.HANDLING[maneuverability] + thrust,
        "complement": hull["crew.maximum"].number,
        "bays": frame.fit_bays([f"{b} ({n})" if n > 1 else b for b, n in bays.items()], draft),
        "weapons": _weapons(items, draft),
        "crew": crew,
    }
    draft.left_to_gm(items.names("specialability"))
    draft.unused([*_modifiers(actor), *_uneven_defenses(system)])
    draft.spare(
        name for kind in _SPARE_KINDS for name in items.names(kind) if name not in anti_hacking
    )
    draft.unused(items.never_asked_for())
    return fields


def _system(document: Node) -> Node:
    """Older versions of Foundry call it "data"."""
    return document["system"] or document["data"]


def _modifiers(actor: Node) -> list[str]:
    """What Foundry's own modifiers add, to the actor or through its items."""
    return [
        f"the modifier {modifier['name'].text} {modifier['modifier'].text}"
        for holder in (actor, *actor["items"].entries)
        for modifier in _system(holder)["modifiers"].entries
        if modifier["enabled"].value is not False
    ]


def _uneven_defenses(system: Node) -> list[str]:
    """A ship has one AC and one TL, which are the forward quadrant's."""
    return [
        f"{bonus:+} to {name} in the {arc} quadrant"
        for key, name in (("ac.misc", "AC"), ("targetLock.misc", "TL"))
        for arc in Arc
        if (bonus := system[f"quadrants.{arc}.{key}"].number)
        if bonus != system[f"quadrants.forward.{key}"].number
    ]


def _thrusters(items: _Items, draft: Draft) -> tuple[int, int]:
    """The speed and the modifier to Piloting."""
    thrusters = items.named("thruster")
    mains = [(name, item) for name, item in thrusters if not item["isBooster"]]
    boosters = [(name, item) for name, item in thrusters if item["isBooster"]]
    main = mains[0][1] if mains else Node(None)
    if not main:
        draft.note("The ship has no thrusters, so its speed is 0.")
    draft.unused(name for name, _ in mains[1:])
    draft.unused(f"{name}, which is off" for name, item in boosters if not item["isEnabled"])
    boost = sum(item["speed"].number // 4 for _, item in boosters if item["isEnabled"])
    return main["speed"].number + boost, main["pilotingModifier"].number


def _defenses(system: Node, items: _Items, base: int, draft: Draft) -> Fields:
    armor, bow = items.first("armor"), system["quadrants.forward"]
    mark, penalty = armor["armorBonus"].number, -abs(armor["targetLockPenalty"].number)
    if not penalty and (penalty := next((p for mk, p in _ARMOR_TL_PENALTY if mark >= mk), 0)):
        draft.note(f"TL includes {penalty} for mk {mark} armor, which your Foundry sheet omits.")
    penalty += _ablative_penalty(items, draft)
    countermeasures = items.first("defensivecountermeasure")["targetLockBonus"].number
    ac = base + mark + bow["ac.misc"].number
    tl = base + countermeasures + penalty + bow["targetLock.misc"].number
    shield = items.first("shield")
    shield = shield if shield["isDeflector"] else Node(None)
    deflector = {
        "value": shield["defenseValue"].number,
        "ac": shield["armorBonus"].number,
        "tl": shield["targetLockBonus"].number,
    }
    return {
        "ac": ac + deflector["ac"],
        "tl": tl + deflector["tl"],
        "countermeasures": countermeasures,
        "deflector": deflector,
    }


def _ablative_penalty(items: _Items, draft: Draft) -> int:
    if stored := items.first("ablativearmor")["targetLockPenalty"].number:
        return -abs(stored)
    points = _ablative_points(items)
    if penalty := next((p for least, p in _ABLATIVE_TL_PENALTY if points >= least), 0):
        draft.note(f"TL includes {penalty} for ablative armor, which your Foundry sheet omits.")
    return penalty


def _hull(system: Node, items: _Items, tier: Fraction, size: Size, draft: Draft) -> Fields:
    hull = items.first("frame")
    base = hull["hitpoints.base"].number
    points = base and base + tier // 4 * hull["hitpoints.increment"].number
    stored = max(system["attributes.hp.value"].number, system["attributes.hp.max"].number)
    if not points and (points := stored):
        draft.note(f"The frame has no hull points, so I took the {points} on the ship's sheet.")
    hp = draft.require("hp", "hull points (HP)", str(points or ""), number)
    material = items.first("fortifiedhull")["criticalThresholdBonus"].number
    fortified = material * frame.size_category(size)
    return {
        "hp": hp,
        "dt": hull["damageThreshold.base"].number,
        "ct": frame.critical_threshold(hp or 0) + fortified,
        "fortified_hull": fortified,
        "fortification": items.first("reinforcedbulkhead")["fortification"].number,
    }


def _shields(system: Node, items: _Items, draft: Draft) -> Fields:
    """The quadrants hold the present points, and the item holds the maximum."""
    shield = items.first("shield")
    if shield["isDeflector"]:
        return {}
    split = {arc: system[f"quadrants.{arc}.shields.value"].number for arc in Arc}
    total = shield["shieldPoints"].number or sum(split.values())
    return frame.fit_quadrants("shield", total, split, draft)


def _ablative_armor(system: Node, items: _Items, draft: Draft) -> Fields:
    split = {arc: system[f"quadrants.{arc}.ablative.value"].number for arc in Arc}
    total = _ablative_points(items) or sum(split.values())
    return frame.fit_quadrants("ablative armor", total, split, draft) if total else {}


def _ablative_points(items: _Items) -> int:
    by_name = (
        ablative.points(clipped_line(name).lower()) for name, _ in items.named("ablativearmor", 1)
    )
    return items.first("ablativearmor")["ablativeValue"].number or next(by_name, 0) or 0


def _sensors(sensors: Node, draft: Draft) -> Fields:
    if not (reach := frame.RANGES.get(sensors["range"].keyword)):
        return frame.assume_sensors(sensors["modifier"].number, draft)
    return {"sensor_range": reach, "sensor_modifier": sensors["modifier"].number}


def _crew(roles: Node, tier: Fraction, draft: Draft) -> list[Fields]:
    crew = []
    for role in Role:
        npc = roles[re.sub("-(.)", lambda letter: letter[1].upper(), role)]
        skills = {
            skill: (entry["mod"].number, entry["ranks"].number)
            for key, skill in _SKILL_KEYS.items()
            if (entry := npc[f"skills.{key}"])
        }
        # Before gunnery had a key of its own, it was stored as the gunner's Piloting.
        if role is Role.GUNNER and Skill.GUNNERY not in skills and Skill.PILOTING in skills:
            skills[Skill.GUNNERY] = skills.pop(Skill.PILOTING)
        draft.unused(
            f"the {spaced(role)}'s skill “{key}” {entry['mod'].number:+}"
            for key, entry in npc["skills"].members
            if entry and key not in _SKILL_KEYS
        )
        officers = npc["numberOfUses"].number
        if skills or officers > 0:
            crew.append(officer(role, officers or 1, skills, tier))
    if not crew:
        draft.note("The file holds no NPC crew, and Foundry does not export characters with it.")
    return crew


def _weapons(items: _Items, draft: Draft) -> list[Fields]:
    mounted = []
    for name, item in items.named("weapon"):
        if item["mount.mounted"] and item["mount.arc"].keyword in tuple(Mount):
            mounted.append((name, item))
        else:
            draft.note(f"I left out {clipped_line(name)}, which is not mounted.")
    weapons = []
    for name, item in draft.first_weapons(mounted, itemgetter(0)):
        if bonus := item["attackBonus"].number:
            draft.unused([f"the attack bonus of {bonus:+} on {name}"])
        mount = Mount(item["mount.arc"].keyword)
        if weapon := fit_weapon(name.partition("(")[0], mount, _details(name, item, draft), draft):
            if item["class"].keyword in tuple(WeaponClass):
                weapon["weapon_class"] = item["class"].keyword
            if weapon in weapons and not weapon["tracking"]:
                draft.note(f"{weapon['name']}: Foundry marks no links, so each fires alone.")
            weapons.append(weapon)
    return weapons


def _details(name: str, weapon: Node, draft: Draft) -> str:
    """The weapon in the words of a stat block."""
    kind = weapon["weaponType"].keyword
    parts = (part["formula"].text for part in weapon["damage.parts"].entries)
    formula = tidy("+".join(filter(None, parts))[:_MAX_FORMULA])
    unread = re.sub(DICE, "", formula, count=1, flags=re.I) if damage(formula) else formula
    if re.search("[1-9]", unread):
        draft.note(f"{clipped_line(name)}: I could not use all of its damage, {formula}.")
    details = [damage(formula) or SPECIAL]
    if kind == "melee":
        details.append("1 hex")
    elif weapon["range"].keyword in frame.RANGES:
        details.append(weapon["range"].keyword)
    if kind == "tracking" and (speed := weapon["speed"].number):
        details.append(f"speed {speed}")
    if shots := weapon["capacity.max"].number:
        details.append(f"limited fire {shots}")
    for flag in weapon["special"].flags[:_MOST_FLAGS]:
        if flag == "point" and (bonus := re.search(r"\+\d{1,2}", name)):
            details.append(f"point {bonus[0]}")
        elif flag != "limited":
            details.append(_FLAGS.get(flag) or re.sub("(?=[A-Z])", " ", clipped_line(flag)))
    return ", ".join(details)
