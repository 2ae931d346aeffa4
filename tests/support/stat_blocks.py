"""Made-up ships, as people would have them."""

from rules.importing.ship_file import read_ships

KESTREL = (
    "Craft: Kestrel courier; Class: Space transport; Size: Small (28 m long); "
    "Crew: 3 (Skilled +4); Maximum Speed: Attack; Defense: 23 (+1 size, +12 armor); "
    "Shield Points: 55; Hull Points: 1140; DR: 10.\n"
    "Weapon: Blaster cannons (2 fire-linked); Fire Arc: Turret; "
    "Attack Bonus: +8 (+1 size, +2 crew, +5 fire control); Damage: 4d10x2; "
    "Range Modifiers: PB +0, S -2, M/L n/a.\n"
)

PETREL = """\
Petrel Tier 5
Medium transport
Speed 8; Maneuverability average (turn 2); Drift 1
AC 20; TL 18
HP 85; DT -; CT 17
Shields light 70 (forward 25, port 15, starboard 10, aft 20)
Attack (Forward) heavy laser cannon (4d8), light torpedo launcher (2d8)
Attack (Turret) railgun (1d4x10)
Power Core Pulse Blue (200 PCU); Drift Engine Signal Basic; Systems advanced long-range \
sensors, mk 5 armor, mk 4 defenses, mk 2 trinode computer; Expansion Bays cargo holds (2), brig
Modifiers +2 to any three checks per round, +4 Computers, -1 Piloting; Complement 6
CREW
Captain Bluff +11 (4 ranks), Diplomacy +16 (5 ranks)
Gunners (2 officers, 1 crew each) gunnery +9 (5th level)
Pilot Piloting +15 (5 ranks)
"""


def item(kind, name="", **system):
    return {"type": f"starship{kind}", "name": name, "system": system}


def actor(*items, **system):
    """A Foundry actor: a tier 9 Large ship whose pilot has 9 ranks."""
    frame = item(
        "Frame",
        "Destroyer",
        size="large",
        maneuverability="poor",
        hitpoints={"base": 150, "increment": "20"},
        damageThreshold={"base": None},
    )
    pilot = {"numberOfUses": 1, "skills": {"pil": {"mod": 17, "ranks": 9}}}
    return {
        "name": "Fulmar",
        "type": "starship",
        "items": [frame, item("Thruster", speed=6, pilotingModifier=1), *items],
        "system": {
            "details": {"tier": 9},
            "quadrants": {"forward": {"ac": {"value": 10}}},
            "crew": {"npcData": {"pilot": pilot}},
        }
        | system,
    }


def read(source, **answers):
    (reading,) = read_ships(source, answers)
    return reading


def noted(reading, words):
    return any(words in note for note in reading.notes)
