import re
from fractions import Fraction

import pytest

from rules.importing.reading import Draft
from rules.starfinder.design import Deflector, Maneuverability, Mount, Property, Role, Shields, Size
from rules.starfinder.importing.catalog import fit_weapon
from tests.support.stat_blocks import PETREL, noted, read


def changed(old, new, **answers):
    assert old in PETREL
    return read(PETREL.replace(old, new), **answers)


def turret(text):
    weapons = changed("railgun (1d4x10)", text).design.weapons
    return [weapon for weapon in weapons if weapon.mount is Mount.TURRET]


def test_a_clean_block_is_read_without_assumptions():
    reading = read(PETREL)
    ship = reading.design
    assert (reading.notes, reading.asks) == (("Not needed in a fight: Drift 1",), ())
    assert (ship.name, ship.tier, ship.size, ship.frame) == ("Petrel", 5, Size.MEDIUM, "transport")
    assert (ship.speed, ship.ac, ship.tl, ship.hp, ship.dt, ship.ct) == (8, 20, 18, 85, 0, 17)
    assert ship.shields == Shields(forward=25, port=15, starboard=10, aft=20)
    assert (ship.pcu, ship.sensor_range, ship.sensor_modifier) == (200, 20, 4)
    assert (ship.computer_bonus, ship.computer_nodes, ship.countermeasures) == (2, 3, 4)
    assert (ship.piloting_modifier, ship.pilot_ranks, ship.complement) == (-1, 5, 6)
    assert ship.bays == ("cargo holds (2)", "brig")


def test_crew_have_the_ranks_of_their_own_skill():
    ship = read(PETREL).design
    captain, gunners = ship.crew_in(Role.CAPTAIN), ship.crew_in(Role.GUNNER)
    assert (captain.bluff, captain.diplomacy, captain.ranks) == (11, 16, 5)
    assert (gunners.count, gunners.gunnery) == (2, 9)
    assert ship.crew_in(Role.ENGINEER) is None


def test_a_line_break_may_stand_for_any_semicolon():
    text = PETREL.replace("(4d8)", "(4d8; 10 hexes)")
    assert read(text.replace("; ", "\n")).design == read(PETREL).design


def test_markdown_with_front_matter():
    figures = re.sub(r"\b(Speed|AC|TL|HP|Shields)\b", r"**\1**", PETREL.split("\n", 2)[2])
    text = (
        "---\ntags:\nTier: 5\n---\n# Petrel\n> [!infobox|right]\n> [[petrel.png|A picture]]\n\n"
        "**Source** _Our campaign_\n\nMedium [[Frames|transport]], **Tier** 5\n"
    )
    assert read(text + figures).design == read(PETREL).design


@pytest.mark.parametrize("tier", ["1/2", "½", "0.5"])
def test_fractional_tiers(tier):
    assert changed("Tier 5", f"Tier {tier}").design.tier == Fraction(1, 2)


def test_a_missing_tier_is_asked_for_and_the_computers_is_not_taken():
    text = PETREL.replace(" Tier 5", "").replace("computer;", "computer (tier 2);")
    assert [ask.key for ask in read(text).asks] == ["tier"]
    answered = read(text, tier="7")
    assert (answered.design.tier, answered.asks) == (7, ())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("HP 85", "HP - 85"),
        ("HP 85", "Hull Points: 40/85"),
        ("light 70", "mk 2 light 70"),
        ("light 70", "light"),
        ("Shields light 70", "Shield Points: 70"),
        ("Attack (Turret)", "Turret attack"),
        ("Attack (Turret)", "Weapons (T):"),
        ("Attack (Turret)", "Turret:"),
    ],
)
def test_other_ways_to_type_a_field(old, new):
    assert changed(old, new).design == read(PETREL).design


def test_a_size_in_the_name_is_not_the_size():
    ship = changed("Petrel", "Tiny Dancer").design
    assert (ship.name, ship.size) == ("Tiny Dancer", Size.MEDIUM)


@pytest.mark.parametrize("rating", ["avrage (turn 2)", "middling (turn 2)"])
def test_a_misspelt_maneuverability(rating):
    assert changed("average (turn 2)", rating).design.maneuverability is Maneuverability.AVERAGE


@pytest.mark.parametrize("split", ["", " (forward 1, port 1, starboard 1, aft 1)"])
def test_shields_are_shared_evenly_without_a_sound_split(split):
    reading = changed(" (forward 25, port 15, starboard 10, aft 20)", split)
    assert reading.design.shields == Shields(forward=19, port=17, starboard=17, aft=17)
    assert noted(reading, "evenly")


def test_the_catalog_fills_in_a_weapon_and_printed_figures_win():
    (launcher,) = turret("Micro-missile batteries (9d6, speed 7)")
    assert (launcher.name, launcher.damage, launcher.speed) == ("Micromissile battery", "9d6", 7)
    assert (launcher.tracking, launcher.range, launcher.limited_fire) == (True, 20, 5)
    assert launcher.properties == (Property.ARRAY,)


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("linked coilguns (8d4)", ["8d4"]),
        ("linked coilguns", ["8d4"]),
        ("two coilguns (4d4)", ["4d4", "4d4"]),
        ("coilgun (4d4 – 6)", ["4d4"]),
        ("coilgn, light EMP cannon", ["4d4", "special"]),
    ],
)
def test_ways_to_list_weapons(text, damage):
    assert [weapon.damage for weapon in turret(text)] == damage


def test_an_unknown_weapon_keeps_what_is_printed():
    (lash,) = turret("star lash (3d6, 10 hexes, point (+9), ripper, sticky)")
    assert (lash.range, lash.point, lash.properties) == (10, 9, (Property.RIPPER,))
    assert lash.other_properties == ("sticky",)


def test_an_unknown_weapon_without_damage_is_left_out_and_named():
    assert noted(changed("railgun (1d4x10)", "star lash"), "left out “Star lash”")


def test_a_creature_is_its_own_crew():
    ship = read(
        "Void Eel Tier 6\nN Large starship aberration\nSpeed 10; Maneuverability good (turn 1)\n"
        "AC 19; TL 17\nHP 120; DT —; CT 24\nShields none\n"
        "Attack (Forward) maw +11 (6d6 plus EMP), spit +9 (3d6)\nSkills Piloting +14\n"
    ).design
    assert [weapon.attack for weapon in ship.weapons] == [11, 9]
    assert [(crew.role, crew.count) for crew in ship.crew] == [(Role.PILOT, 1), (Role.GUNNER, 2)]
    assert (ship.size, ship.pilot_ranks, ship.shields.total) == (Size.LARGE, 6, 0)


@pytest.mark.parametrize("more", ["", " It has speed 8 and CT 1."])
def test_figures_in_the_prose_below_are_not_a_second_ship(more):
    reading = read(PETREL + "Each of its drones has AC 12, TL 11 and HP 5." + more)
    assert reading.design == read(PETREL).design
    assert noted(reading, "AC 12, TL 11 and HP 5")


@pytest.mark.parametrize(
    "details", ["8d6 plus EMP", "8d6 + EMP", "8d6 with EMP", "8d6 & EMP", "8d6 EMP", "EMP plus 8d6"]
)
def test_damage_plus_a_property_keeps_both(details):
    weapon = fit_weapon("bite", Mount.FORWARD, details, Draft({}))
    assert (weapon["damage"], weapon["properties"]) == ("8d6", ["emp"])


def crewed(*lines):
    return read(PETREL + "\n".join(lines))


@pytest.mark.parametrize(
    ("line", "role", "figures"),
    [
        ("Science Officers (2) Computer +12 (4 ranks)", "science-officer", (2, 4, "computers", 12)),
        ("Engineer Enginering +9", "engineer", (1, 5, "engineering", 9)),
        ("Engineer (2 actions) +18", "engineer", (2, 5, "engineering", 18)),
        ("Engineer +18 (7 ranks)", "engineer", (1, 7, "engineering", 18)),
        ("Engineer: +18", "engineer", (1, 5, "engineering", 18)),
        ("Chief Mates (2) Acrobatics +12 (6 ranks)", "chief-mate", (2, 6, "acrobatics", 12)),
        ("Magic Officer Mysticism +11 (4 ranks)", "magic-officer", (1, 4, "mysticism", 11)),
    ],
)
def test_ways_to_print_a_crew_member(line, role, figures):
    reading = crewed(line)
    crew = reading.design.crew_in(Role(role))
    assert (crew.count, crew.ranks, figures[2], getattr(crew, figures[2])) == figures
    assert not noted(reading, "could not use")


def test_intimidation_is_intimidate():
    assert changed("Bluff", "Intimidation").design.crew_in(Role.CAPTAIN).intimidate == 11


def test_an_unknown_skill_is_named_and_its_seat_is_kept():
    reading = crewed("Science Officer Life Science +14 (5 ranks)")
    assert reading.design.crew_in(Role.SCIENCE_OFFICER).computers is None
    assert noted(reading, "Science Officer life science +14")


def test_a_second_gunner_with_other_figures_is_counted_and_named():
    reading = crewed("Gunner gunnery +6")
    assert reading.design.crew_in(Role.GUNNER).count == 3
    assert noted(reading, "gunnery +6")


SHIELDS = "Shields light 70 (forward 25, port 15, starboard 10, aft 20)"


@pytest.mark.parametrize(
    ("line", "value", "ac", "tl"),
    [
        ("Shields light deflector shields 5 (DV 5, +1 AC, +2 TL)", 5, 1, 2),
        ("Shields deflector (DV 7, +2 AC, +4 TL)", 7, 2, 4),
        ("Shields: heavy deflector 15", 15, 2, 3),
        ("Deflector Shield Medium deflector shield 12; DV 12/–", 12, 2, 2),
        ("Deflector Shields superior, defense value 18", 18, 3, 3),
    ],
)
def test_a_deflector_is_not_shield_points(line, value, ac, tl):
    reading = changed(SHIELDS, line)
    assert reading.design.deflector == Deflector(value=value, ac=ac, tl=tl)
    assert (reading.design.shields.total, reading.design.ac, reading.asks) == (0, 20, ())
    assert not noted(reading, "could not use")


UNEVEN = Shields(forward=16, port=8, starboard=8, aft=8)


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        (
            "Ablative Armor Basic ablative armor 40HP (forward 16, port 8, starboard 8, aft 8)",
            "ablative_armor",
            UNEVEN,
        ),
        ("ablative armor (forward 16, port 8, starboard 8, aft 8)", "ablative_armor", UNEVEN),
        ("light ablative armor (64)", "ablative_armor", Shields.shared(64)),
        ("Reinforced Bulkheads Mk 2 bulkheads; Fortification 20", "fortification", 20),
        ("mk 3 reinforced bulkheads", "fortification", 30),
        ("reinforced bulkheads (mk 5)", "fortification", 50),
        ("Fortified Hull Nanocarbon plate", "fortified_hull", 3 * 3),
        ("pure adamantine fortified hull", "fortified_hull", 5 * 3),
        ("security (anti-hacking systems mk 2, self-destruct system)", "anti_hacking", 2),
        ("security (biometric locks)", "security", 1),
        ("security (4 anti-hacking systems)", "anti_hacking", 4),
        (r"security (anti-hacking systems \[3\])", "anti_hacking", 3),
    ],
)
def test_the_later_defenses(text, field, value):
    reading = changed("trinode computer;", f"trinode computer; {text};")
    assert reading.design == read(PETREL).design.but(**{field: value})
    assert not noted(reading, "could not use")


def test_the_modifiers_give_a_computer_that_is_not_named():
    ship = changed(", mk 2 trinode computer", "").design
    assert (ship.computer_bonus, ship.computer_nodes) == (2, 3)


def test_a_ramming_weapon_reaches_the_next_hex():
    (prow,) = turret("light ramming prow (3d4; 0 hexes)")
    assert (prow.range, prow.other_properties) == (1, ("ramming",))


def test_a_weapon_of_a_special_material_is_the_one_named_after_it():
    (launcher,) = turret("adamantine alloy light torpedo launcher (2d8+2)")
    assert (launcher.tracking, launcher.speed, launcher.damage) == (True, 16, "2d8+2")


@pytest.mark.parametrize(
    ("text", "properties"),
    [
        ("lash (2d6, Nav-Scram, teleportation (3))", ("nav scram", "teleportation 3")),
        ("titan bolter (6d8×10, rail [3d8 × 10])", ("rail 3d8x10",)),
        ("rail launcher (2d8, rail)", ("rail 1d8",)),
        ("heavy plasma mines (4d12; limited fire 5, 3 mines)", ("mine 3",)),
        ("scrambler (2d8, suspending (2))", ("suspending 2",)),
    ],
)
def test_a_later_property_has_one_spelling_and_its_printed_value(text, properties):
    assert [weapon.other_properties for weapon in turret(text)] == [properties]


def test_dice_need_no_brackets():
    assert [(weapon.name, weapon.damage) for weapon in turret("coilgun 5d4")] == [
        ("Coilgun", "5d4")
    ]


def test_special_abilities_are_named_for_the_gm():
    reading = crewed(
        "### Special Abilities",
        "**Void Song (Su)** Every 1d4 rounds it sings.",
        "**Living Starship (Ex)** It has no crew.",
    )
    assert noted(reading, "Left to the GM: Void Song; Living Starship")


def test_a_bay_whose_name_is_a_label_does_not_end_the_list():
    bays = changed("brig", "Drift booster, security office, brig").design.bays
    assert bays == ("cargo holds (2)", "drift booster", "security office", "brig")


def test_a_role_without_figures_does_not_take_those_of_the_next():
    reading = changed("Pilot Piloting", "Engineers (4)\nPilot Piloting")
    assert reading.design.crew == read(PETREL).design.crew and noted(reading, "Engineers (4)")


def test_network_nodes_add_to_the_computers():
    reading = changed("mk 2 trinode computer", "mk 2 mononode computer, mk 2 network nodes (2)")
    assert reading == read(PETREL)


def test_the_modifier_to_computers_stands_in_for_sensors_that_are_not_named():
    reading = changed("advanced long-range sensors, ", "")
    assert (reading.design.sensor_range, reading.design.sensor_modifier) == (5, 4)
    assert noted(reading, "short range at +4")


def test_an_ai_is_the_crew_only_of_a_ship_that_has_no_other():
    line = "AI Array gunnery +9 (5th level), Piloting +14 (5 ranks)"
    alone = read(PETREL.partition("Captain")[0] + line).design
    assert (alone.crew_in(Role.PILOT).piloting, alone.crew_in(Role.GUNNER).gunnery) == (14, 9)
    assert noted(crewed(line), line)


@pytest.mark.parametrize(
    "printed", ["2x bulldog (4d4 each)", "2x bulldog (4d4 damage each)", "2x bulldog Damage: 4d4"]
)
def test_words_that_say_what_the_dice_are_for_are_no_property_and_no_name(printed):
    guns = [(gun.name, gun.damage, gun.other_properties) for gun in turret(printed)]
    assert guns == [("Bulldog", "4d4", ())] * 2
