"""Characters as players keep them. Each figure is right, or is marked as a guess."""

import pytest

from rules.engine.errors import Malformed
from rules.importing.character_file import (
    MAX_SHEET,
    SKILLS,
    read_figures,
    read_sheet,
    write_figures,
)

BONUSES = {"computers": 8, "piloting": 13}
TRAINED = BONUSES | {"computers_ranks": 2, "piloting_ranks": 6}


def guesses(sheet):
    return {key for key, figure in sheet.figures.items() if figure.doubt}


@pytest.mark.parametrize(
    "pasted",
    [
        "Skills: +8 Computers +13 Piloting",
        "Skills +5 Disguise +8 Computers +4 Profession +13 Piloting +1 Sleight of Hand",
        "+8 Computers (Int) +13 Piloting (Dex)",
        "8 Computers 13 Piloting",
        "+ 8 Computers 3+2+3\n+13-Piloting 4+6+2+1 Theme",
        "Trained skills\n+8\nComputers\n+13\nPiloting",
        "Skills\n+8\nComputers\n+13\nPiloting",
        "Computers +8 Disguise +5 Piloting +13 Profession +4",
        "Computers +8 / Piloting +13",
        "[+8] Computers\n[+13] Piloting",
        "+8: Computers\n+13 - Piloting",
        "1. Computers 8\n2. Piloting 13",
        "Computers - 8\nPiloting — +13",
        "Computers........8\nPiloting.........13",
        "Computers (+8), Piloting (+13)",
        "Comp +8 | Pilot +13",
        "Computers*+8; __Piloting__ +13",
        "[b]Computers[/b] +8\n[dice=Piloting]1d20 + 13[/dice]",
        "Computers: 1d20+8\nPiloting: d20 + 13",
        "Computers\nInt\n+8\nPiloting\nDex\n+13",
        "Computers\tPiloting\n+8\t+13",
        "Computers Int 8 = 3 + 2 + 3\nPiloting Dex 13 = 4 + 6 + 3",
        "Computers 2 + 3 + 3 = 8\nPiloting 6+3+4=13",
        "Computers +8 (+10 to hack), Piloting +13 (+15 when racing)",
        "Science Officer: Computers +8\nPilot: Piloting +13",
        "Captain +8 Computers\nPilot +13 Piloting",
        "Computers +8, Knowledge (engineering) +4, Profession: pilot +6, Piloting +13",
        "Scout 3 / Pilot 2\nComputers 8, Piloting 13",
        "Duros Noble 2/Ace Pilot 4\nComputer Use +8, Pilot +13\nSkill Emphasis (Pilot) +3",
        "Computers +8\nPiloting +13\nShe has a +2 bonus to Piloting checks in a storm.",
    ],
)
def test_bonuses_are_read_without_a_guess(pasted):
    sheet = read_sheet(pasted)
    assert (sheet.skills, guesses(sheet), sheet.unclear) == (BONUSES, set(), [])


@pytest.mark.parametrize(
    "layout",
    [
        "({total}) {name} = {ranks} ranks + 3 class + {mod} {ability}",
        "+{total} {name} = {ranks} ranks + 3 class + {mod} {ability}",
        "{total} {name} ({ranks} ranks)",
        "+{total} {name} {ranks} ranks",
        "{name} ({ranks} ranks, theme) +{total}",
        "{name} [{ranks} ranks] ({ability}): +{total}",
        "{name} +{total} ({ranks} ranks + 3 class + {mod} {ability})",
        "{name} +{total} [+{ranks} ranks, +3 class, +{mod} {ability}]",
        "{name} +{total} (ranks {ranks}, class 3, {ability} {mod})",
        "{name} +{total} ({mod} {ability} + {ranks}r + 3 CS)",
        "{name} +{total} = {ranks} (ranks) + 3 (class) + {mod} ({ability})",
        "{name} {total} = {ranks} ranks + 3 trained + {mod} hotshot",
        "{name}: {ranks} ranks + 3 class + {mod} {ability} = +{total}",
        "{name}: {ranks} ranks, +3 class, +{mod} {ability}, total +{total}",
        "{name} ({ranks} ranks + 3 class + {mod} {ability} = {total})",
        "{name} Total: {total} Ranks: {ranks} Class: 3 Ability: {mod}",
        "{name} Ranks: {ranks} Total: {total}",
        "{name} {total} ranks {ranks} class 3 misc {mod}",
        "{name} | +{total} | {ranks} ranks",
        "[x] {name} ({ability}) +{total}, {ranks} rks",
        "{name}\n+{total}\nRanks: {ranks}",
        "Skill Total Ranks Class Ability\n{name} {total} {ranks} 3 {mod}",
        "Skill Name\tKey\tSkill Mod\tAbility Mod\tRanks\tMisc\n"
        "{name}\t{ability}\t{total}\t{mod}\t{ranks}\t3",
        "Skill      Ranks   Ability   Total\n{name} ({ability})   {ranks}   +{mod}   +{total}",
        "| CS | Skill | Ranks | Bonus |\n|--|--|--|--|\n|  | {name} | {ranks} | +{total} |",
    ],
)
def test_a_bonus_is_told_from_its_ranks_and_other_parts(layout):
    lines = [
        layout.format(name="Computers", total=8, ranks=2, mod=3, ability="Int"),
        layout.format(name="Piloting", total=13, ranks=6, mod=4, ability="Dex"),
    ]
    sheet = read_sheet("\n".join(lines))
    assert (sheet.skills, guesses(sheet), sheet.unclear) == (TRAINED, set(), [])


@pytest.mark.parametrize(
    ("pasted", "key", "value"),
    [
        ("Shoot: +6", "gunnery", 6),
        ("Lock On +9", "computers", 9),
        ("Hold It Together (DC 17): +7", "engineering", 7),
        ("Barrel roll +10", "piloting", 10),
        ("Captain (Diplomacy +8)", "diplomacy", 8),
        ("Science Officer +8 Computers", "computers", 8),
        ("Quick Reflexes +2 initiative", "initiative", 2),
        ("Bluff and Diplomacy +6", "bluff", 6),
        ("Stealth 2 (+9)", "stealth", 9),
        ("Mysticism: +4 Wis, +1 rank, +3 class", "mysticism", 8),
        ("HP 30 Melee fist +5 (1d3) Ranged ion emitter +8 (1d6) Str +1", "gunnery", 8),
        ("Enginering +7", "engineering", 7),
        ("Piloting +11 (4)", "piloting_ranks", 4),
        ("Piloting: 4 ranks + 3 class + 2 Dex", "piloting", 9),
        ("Piloting +11/+13", "piloting", 11),
        ("Piloting 12 5 4", "piloting", 12),
        ("Piloting +11\nRacial traits: +2 Piloting", "piloting", 11),
        ("Melee baton +12 (1d4+6)\nRanged arc pistol +9 (1d6+4 E)", "gunnery", 9),
        ("Ranged grenade +5 (explode [15 ft., 1d6]) or\n. . dart gun +8 (1d4)", "gunnery", 8),
        ("Atk +6 melee (1d4, knife) or +9/+4 ranged (3d6, blaster)", "gunnery", 9),
        ("Azimuth laser rifle: +7 (1d8+3 F)", "gunnery", 7),
    ],
)
def test_a_guess_is_marked_as_one(pasted, key, value):
    sheet = read_sheet(pasted)
    assert (sheet.skills[key], guesses(sheet)) == (value, {key})


@pytest.mark.parametrize(
    ("pasted", "skills"),
    [
        (
            "Init: +2 | Perc: +7 | BAB: +4 | Dex 14",
            {"initiative": 2, "perception": 7, "gunnery": 6},
        ),
        ("Init +1 BAB +3 Dex +4", {"initiative": 1, "gunnery": 7}),
        ("SP 12/20 HP 22/22 RP 2/5 | Fort +3 Ref +5", {"resolve": 5, "fortitude": 3}),
        ("Str 10 (+0); Dex 18 (+4)\nBase Atk +3; Grp +3", {"gunnery": 7}),
        ("STR\tDEX\tCON\n10\t16\t12\nBase Attack +6/+1", {"gunnery": 9}),
        ("EAC 14 = 10 + 2 armor + Dex 2; Max Dex +2\nDEX 18\nBAB 2", {"gunnery": 6}),
        ("Gunnery: BAB 3 + Dex 4 = +7", {"gunnery": 7}),
        ("Ranged +6, BAB +3, Dex 16\nPiloting 5 ranks +11", {"gunnery": 8, "piloting": 11}),
        ("Female ysoki outlaw operative 3/soldier 2", {"level": 5}),
        ("4th-level mystic\nLevel 1 Spells: 3/3", {"level": 4}),
        ("Shoot +4\nGunnery +7", {"gunnery": 7}),
    ],
)
def test_a_header_line_gives_all_its_figures(pasted, skills):
    sheet = read_sheet(pasted)
    assert {key: v for key, v in sheet.skills.items() if "ranks" not in key} == skills
    assert not guesses(sheet)


def test_each_figure_has_the_words_that_it_came_from():
    sheet = read_sheet("Init +2 | BAB +4 | Dex 14\nSkills: +8 Computers +13 Piloting")
    assert {key: figure.words for key, figure in sheet.figures.items()} == {
        "initiative": "Init +2",
        "gunnery": "BAB +4, Dex 14",
        "computers": "+8 Computers",
        "piloting": "+13 Piloting",
    }


@pytest.mark.parametrize("shift", [0, 1, 2])
def test_figures_that_we_wrote_are_read_back(shift):
    skills = {key: shift % 2 if s.flag else max(s.low, shift * 9 - 9) for key, s in SKILLS.items()}
    assert read_figures(write_figures(skills)) == read_sheet(write_figures(skills)).skills == skills


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("Name: Odo Finch Race: Vesk", "Odo Finch"),
        ("About Odo Finch", "Odo Finch"),
        ("Captain Odo - vesk envoy", "Captain Odo"),
        ("Captain: Diplomacy +4", ""),
        ("Class: Scout 3", ""),
    ],
)
def test_the_name_is_told_from_what_stands_around_it(top, name):
    assert read_sheet(f"{top}\nPiloting +9").name == name


@pytest.mark.parametrize("total", ["", "n/a", "(1)"])
def test_ranks_do_not_pass_for_a_total_that_cannot_be_read(total):
    sheet = read_sheet(f"Skill,Total,Ranks\nPiloting,{total},4")
    assert sheet.skills == {"piloting_ranks": 4} and sheet.unclear


def test_ranks_without_a_bonus_are_remarked_on():
    assert "no bonus" in read_sheet("Piloting (4 ranks)").unclear[0]


def test_an_overlong_sheet_is_refused():
    with pytest.raises(Malformed, match="20,000"):
        read_sheet("Piloting +3" + " " * MAX_SHEET)
