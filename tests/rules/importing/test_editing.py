import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.errors import Illegal, Malformed, Refusal
from rules.engine.state.design import MAX_WEAPONS
from rules.importing.editing import Editor, entries
from rules.importing.ship_file import FORMS, write_ship
from rules.registry import RULE_SETS
from tests.support.effort import effort
from tests.support.stat_blocks import KESTREL, PETREL, read

SHIPS = [design for rules in RULE_SETS.values() for design in rules.fleet().values()]
STAR_WARS, STARFINDER = read(KESTREL).design, read(PETREL).design


def editors(design):
    forms = FORMS[design.rules]
    yield Editor(forms, design)
    for roster in forms.rosters:
        for index in range(len(entries(design, roster))):
            yield Editor(forms, design, roster, index)


def typed(editor, section, **changes):
    return editor.filled(section, {box.path: box.text for box in editor.boxes(section)} | changes)


def paths(fields):
    return {
        f"{key}.{inner}" if inner else key
        for key, value in fields.items()
        for inner in (value if isinstance(value, dict) else [""])
    }


@pytest.mark.parametrize("design", [STAR_WARS, STARFINDER], ids=FORMS)
def test_every_field_has_one_box_in_a_form_that_discord_can_show(design):
    forms = FORMS[design.rules]
    parts = [(design, forms), *((entries(design, k)[0], r) for k, r in forms.rosters.items())]
    for part, declared in parts:
        boxes = [path for labels in declared.sections.values() for path in labels]
        unboxed = {"rules", "same_battery", *forms.rosters}
        assert sorted(boxes) == sorted(paths(part.model_dump()) - unboxed)
    for editor in editors(design):
        for boxes in map(editor.boxes, editor.sections):
            assert len(boxes) <= 5 and all(len(box.label) <= 100 for box in boxes)


@pytest.mark.parametrize("design", SHIPS, ids=lambda design: design.name)
def test_a_form_that_is_sent_back_as_it_came_changes_nothing(design):
    for editor in editors(design):
        assert all(typed(editor, section) == design for section in editor.sections)


def test_boxes_take_what_people_type():
    ship = Editor(FORMS["starwars"], STAR_WARS)
    gun = Editor(FORMS["starwars"], STAR_WARS, "weapons", 0)
    assert (
        typed(ship, "Name and class", ship_class=" Space Transport").ship_class == "space-transport"
    )
    assert typed(ship, "Crew and drive", hyperdrive="Yes").hyperdrive
    assert typed(ship, "Defenses", shields="").shields == 0
    (changed,) = typed(gun, "Attack", attack="−2", damage="5D10 × 2", arcs="Left, right").weapons
    assert (changed.attack, changed.damage, changed.arcs) == (-2, "5d10x2", ("left", "right"))
    assert typed(gun, "Attack", arcs="Turret").weapons[0].is_turret
    (changed,) = typed(gun, "Ranges", **{"ranges.short": "n/a", "ranges.long": "+1"}).weapons
    assert str(changed.ranges) == "point blank +0, long +1"


def test_a_list_takes_lines_or_commas_and_a_property_gets_its_one_spelling():
    gun = Editor(FORMS["starfinder"], STARFINDER, "weapons", 0)
    changed = typed(gun, "Properties", other_properties="Rail (1d8), Nav-Scram\nmine 3")
    assert changed.weapons[0].other_properties == ("rail 1d8", "nav scram", "mine 3")


@pytest.mark.parametrize(
    ("roster", "section", "boxes", "words"),
    [
        ("", "Hull", {"hp": "lots"}, "“Hull Points (HP)” must be a whole number."),
        ("", "Shields", {"shields.aft": "-1"}, "“Aft Shield Points” must be at least 0."),
        ("", "AC and TL", {"ac": " ", "tl": "100"}, "“AC” is missing. “TL” can be at most 99."),
        ("weapons", "Tracking and shots", {"linked": "maybe"}, "“Linked” must be yes or no."),
        (
            "weapons",
            "Properties",
            {"properties": "line, lime"},
            "“Core properties” must be 'array'",
        ),
        ("weapons", "Attack", {"damage": "big"}, "“Damage, such as 4d8” is wrong"),
    ],
)
def test_a_mistake_is_named_by_its_label(roster, section, boxes, words):
    with pytest.raises(Malformed) as refusal:
        typed(Editor(FORMS["starfinder"], STARFINDER, roster, 0), section, **boxes)
    assert str(refusal.value).startswith(words)


def test_a_full_roster_takes_no_more():
    full = STAR_WARS.but(weapons=STAR_WARS.weapons * MAX_WEAPONS)
    adding = Editor(FORMS["starwars"], full, "weapons")
    with pytest.raises(Illegal, match="no room for another weapon"):
        typed(adding, "Attack", name="Laser", attack="4", damage="2d10")


BOXES = [
    (editor, section, box.path)
    for design in (STAR_WARS, STARFINDER)
    for editor in editors(design)
    for section in editor.sections
    for box in editor.boxes(section)
]


@settings(derandomize=True, max_examples=effort(150, 2000), deadline=None, database=None)
@given(st.sampled_from(BOXES), st.text(max_size=8) | st.sampled_from(["7", "no", ",", "9" * 99]))
def test_any_text_gives_a_sound_ship_or_a_refusal(box, text):
    editor, section, path = box
    try:
        design = typed(editor, section, **{path: text})
    except Refusal as refusal:
        assert 10 < len(str(refusal)) < 400
    else:
        assert type(design).model_validate(design.model_dump(mode="json")) == design
        assert write_ship(design)
