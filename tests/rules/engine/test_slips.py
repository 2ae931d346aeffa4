"""A slip makes nothing new in silence, and no piece is written that could never count."""

import pytest

from rules.engine.errors import Malformed
from rules.importing.scenario_file import set_up

SHIPS = """
name = "Slips"
add = [
    {ship = "SHIP", callsign = "B1", side = "blue"},
    {ship = "SHIP", callsign = "T1", count = 2},
    {ship = "SHIP", callsign = "Z1", count = 2, reserve = true, side = "pirates"},
    MORE
]
object = [{name = "Probe", callsign = "P1"}, {name = "Dock", callsign = "D1", side = "blue"}]
"""
SLICE = 'action = [{name = "Slice the lock", skill = "piloting", dc = 9}]\n'


def laid_out(lines="", side="red", rules="starwars"):
    ship = {"starwars": "fighter", "starfinder": "raider"}[rules]
    ships = SHIPS.replace("MORE", f'{{ship = "SHIP", callsign = "N1", side = "{side}"}}')
    return set_up(f'rules = "{rules}"{ships.replace("SHIP", ship)}{lines}', {}).battle


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "blue") for typed in ("blue.", "bleu", "blu", "bluee", "Blue team", "glue")),
        ("ｂｌｕｅ", "blue"),
        *(("rde", "red"), ("nuetral", "neutral"), ("pirate", "pirates")),
    ],
)
def test_a_side_that_is_nearly_another_is_asked_about(typed, meant):
    with pytest.raises(Malformed, match=f"number 4: .* mean {meant}"):
        laid_out(side=typed)
    assert laid_out(side=f"+{typed}").ships["N1"].side == typed.lower()


@pytest.mark.parametrize("side", ["green", "red 2", "rebels", " Blue ", "pirates"])
def test_any_other_side_is_taken_as_it_is(side):
    assert laid_out(side=side).ships["N1"].side == side.strip().lower()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('set = [{ship = "T1", stat = "side", value = "blue,"}]', "mean blue"),
        ('objective = [{kind = "survive", amount = 3, side = "players"}]', "No side"),
        ('action = [{name = "A", skill = "piloting", dc = 9, side = "red."}]', "No side"),
        ('trigger = [{when = "T1 out", then = "flee", ship = "T1"}]', "too late"),
        ('trigger = [{when = "T1 out", then = "surrender", ship = "T1"}]', "too late"),
        ('trigger = [{when = "Z1 hull 50", then = "arrive", ship = "Z1"}]', "too late"),
        ('trigger = [{when = "Z1 out", then = "arrive", ship = "Z1, Z2"}]', "until it arrives"),
        (
            'trigger = [{when = "Z1 out", then = "arrive", ship = "Z2"},'
            '{when = "Z2 out", then = "arrive", ship = "Z1"}]',
            "number 2: .* until it arrives",
        ),
        ('trigger = [{when = "round 2", then = "flee", ship = "P1"}]', "could not flee"),
        ('objective = [{kind = "destroy", ship = "B1"}]', "blue's own"),
        (
            'objective = [{kind = "destroy", ship = "P1"}, {kind = "protect", ship = "P1"}]',
            "together with",
        ),
        ('action = [{name = "A", skill = "piloting", dc = 9, ship = "P1"}]', "is an object"),
        ('action = [{name = "A", skill = "piloting", dc = 9, effect = "damge 2d6"}]', "effect"),
        (SLICE + 'objective = [{kind = "checks", amount = 2, name = "Slice the lokc"}]', "mean"),
        (SLICE + 'objective = [{kind = "checks", amount = 2, name = "Hack"}]', "called “Hack”"),
        (SLICE + 'objective = [{kind = "checks", amount = 2, side = "red"}]', "of red's"),
    ],
)
def test_a_piece_that_could_never_count_is_refused(lines, cause):
    with pytest.raises(Malformed, match=cause):
        laid_out(lines)


@pytest.mark.parametrize(
    "lines",
    [
        'trigger = [{when = "T1 out", then = "flee", ship = "red"}]',
        'trigger = [{when = "T1 hull 50", then = "flee"}]',
        'trigger = [{when = "Z1 out", then = "arrive", ship = "Z2"}]',
        'objective = [{kind = "destroy", ship = "B1", side = "red"}]',
        'objective = [{kind = "survive", amount = 3, side = "+gold"}]',
        'objective = [{kind = "checks", amount = 2, name = "+Hack"}]',
        'objective = [{kind = "reach", ship = "D1"}]',
    ],
)
def test_its_sound_neighbour_is_written(lines):
    assert len(laid_out(lines).pieces) == 1


@pytest.mark.parametrize(
    "lines",
    [
        'objective = [{kind = "reach", ship = "D1"}]',
        'action = [{name = "Dock", skill = "piloting", dc = 9, near = "D1"}]',
    ],
)
def test_an_ally_cannot_be_reached_where_allies_have_no_distance(lines):
    with pytest.raises(Malformed, match="no distance"):
        laid_out(lines, rules="starfinder")


def test_mistyped_rules_are_named():
    with pytest.raises(Malformed, match="no rules called “starwas"):
        set_up(f'rules = "starwas"{SHIPS.replace("MORE", "")}', {})
