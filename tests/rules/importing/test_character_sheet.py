import pytest

from rules.engine.errors import Malformed
from rules.importing.character_file import read_sheet

PILOT = {"piloting": 12, "piloting_ranks": 5, "computers": -1}


@pytest.mark.parametrize(
    "pasted",
    [
        "Skills Computers -1, Piloting +12 (5 ranks)",
        "\ufeffSKILLS\r\n\r\nCOMPUTER USE −1; PILOT +12, 5 ranks\r\n",
        "**Piloting** (Dex): + 12 (ranks: 5)\n• Computers (Int) = –1",
        "- Piloting (5 ranks) +12\n- Computers: -1",
        "piloting 12\npiloting_ranks 5\ncomputers -1",
        "+12 Piloting (5 ranks)\n-1 Computers",
        "Piloting\n+12 (5 ranks)\nComputers\n-1",
        "Piloting,12\nComputers,-1\nRanks in Piloting,5",
        "Skill\tRanks\tTotal\tAbility\nPiloting\t5\t12\t4\nComputers\t\t-1\t-1",
        "| Skill | Total | Ranks |\n|---|---|---|\n| Piloting | +12 | 5 |\n| Computers | -1 | |",
        '```csv\n"Total","Skill","Ranks"\n"12.0","Piloting","5"\n"-1","Computers",""\n```',
        "Piloting 12 5 3 4\nComputers -1\nPiloting 5 ranks",
    ],
)
def test_a_sheet_reads_the_same_however_it_is_laid_out(pasted):
    assert read_sheet(pasted).skills == PILOT


def test_a_star_wars_stat_block():
    sheet = read_sheet(
        "Kira Venn: Female Human Scout 4/Ace Pilot 2; Init +3 (Dex); Defense 17; "
        "Atk +5/+0 melee (1d3+1, punch) or +7/+2 ranged (3d6, blaster); FP 3.\n"
        "Skills: Astrogate +8, Pilot +14, Repair +6, Spot +5.\n"
        "Feats: Skill Emphasis (Pilot), Starship Operation (space transport, starfighter)."
    )
    assert (sheet.name, sheet.unclear) == ("Kira Venn", [])
    assert sheet.skills == {
        "initiative": 3,
        "gunnery": 7,
        "force_points": 3,
        "astrogate": 8,
        "piloting": 14,
        "engineering": 6,
        "starfighter_feat": 1,
    }
    assert "Spot +5" in sheet.unused


def test_a_starfinder_stat_block():
    sheet = read_sheet(
        "Isk Bol CR 5\nKasatha mechanic 5\n"
        "Init +2; Senses darkvision 60 ft.; Perception +11\nHP 65 RP 4\n"
        "Fort +4; Ref +6\nRanged laser pistol +10 (2d4+5 F)\nSkills Engineering +16 (5 ranks)"
    )
    assert sheet.name == "Isk Bol"
    assert sheet.skills == {
        "level": 5,
        "initiative": 2,
        "perception": 11,
        "resolve": 4,
        "gunnery": 10,
        "fortitude": 4,
        "engineering": 16,
        "engineering_ranks": 5,
    }


@pytest.mark.parametrize("title", ["Skills", "Character sheet", "Piloting"])
def test_a_heading_is_no_name(title):
    assert read_sheet(f"{title}\nBluff +3").name == ""


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("Piloting +12, Pilot +9", "several figures (9 and 12)"),
        ("Piloting 12 5 1", "several figures"),
        ("Piloting +120", "from -20 to 99, not 120"),
    ],
)
def test_a_doubtful_figure_is_left_out_with_the_reason(pasted, why):
    sheet = read_sheet(f"{pasted}\nBluff +3")
    assert sheet.skills == {"bluff": 3} and why in sheet.unclear[0]


def test_text_without_a_skill_is_refused():
    with pytest.raises(Malformed, match="no skill"):
        read_sheet("Spot +4")


@pytest.mark.parametrize(
    ("pasted", "gunnery"),
    [
        ("Piloting +11 (5 ranks)\nBAB +3, Dex +3", 8),
        ("Piloting (Dex) +5 (2 ranks)\nBase Attack Bonus: +4\nDexterity: 17 (+3)", 7),
        ("Pilot +11 (8 ranks); Base Attack +3; Dex 9", 2),
        ("Skill,Total,Ranks\nPiloting,12,5\nBAB,3,\nDex,14,", 7),
        ("Total,Skill\n12,Piloting\n3,BAB\n2,Dex", 5),
        ("Gunnery +9, BAB +3, Dex +3", 9),
    ],
)
def test_gunnery_is_worked_out_unless_it_is_given(pasted, gunnery):
    sheet = read_sheet(pasted)
    assert (sheet.skills["gunnery"], sheet.unclear) == (gunnery, [])


def test_half_of_gunnery_asks_for_the_other_half():
    sheet = read_sheet("Piloting +11, BAB +3")
    assert (sheet.skills, sheet.unused) == ({"piloting": 11}, []) and "Dex" in sheet.unclear[0]


def test_a_skill_whose_figure_cannot_be_read_is_named():
    sheet = read_sheet("Piloting +11\nComputers (1)")
    assert (sheet.skills, sheet.unused) == ({"piloting": 11}, ["Computers (1)"])
