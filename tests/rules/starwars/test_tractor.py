import pytest

from tests.support.starwars import armed_with, fight, next_turn, range_of, refusal

BEAM = {"name": "Tractor beam", "damage": "special", "kind": "tractor"}


def held(range="short", captor_size="large"):
    return fight(range, designs={"B": armed_with(BEAM, size=captor_size)}).set("A", "tractor", "B")


@pytest.mark.parametrize(("face", "captor"), [(10, "A"), (20, "A"), (9, "")])
def test_a_hit_holds_the_target_and_rolls_nothing_more(face, captor):
    table = fight(designs={"A": armed_with(BEAM)}).act("A", "fire", [face])
    assert (table["B"].captor, table["B"].shields) == (captor, 30)


@pytest.mark.parametrize(
    ("captor_size", "resist", "escape"),
    [("tiny", 10, 20), ("large", 22, 32), ("diminutive", 6, 16)],
    ids=["the same size", "worked case", "smaller"],
)
def test_one_roll_escapes_resists_or_is_drawn_in(captor_size, resist, escape):
    def after_a_total_of(total):
        table = held(captor_size=captor_size).act("A", "fly tractor", [10], mod=total - 15).done()
        return table["A"].captor, range_of(table)

    assert after_a_total_of(escape) == ("", "short")
    assert after_a_total_of(escape - 1) == ("B", "short")
    assert after_a_total_of(resist) == ("B", "short")
    assert after_a_total_of(resist - 1) == ("B", "point-blank")


def test_a_ship_that_makes_no_attempt_is_drawn_in_as_its_turn_ends():
    assert range_of(held("medium").done()) == "short"


def test_a_ship_drawn_in_from_point_blank_is_captured():
    table = held("point-blank").act("A", "fly tractor", [1])
    assert (table["A"].status, table["A"].captor, table.battle.decided) == ("captured", "", True)


def test_a_held_ship_may_fire_but_makes_no_other_maneuver():
    table = held()
    assert "/fly tractor" in refusal(table, "A", "fly reverse")
    assert table.allows("A", "fire")


def test_there_is_one_roll_a_turn():
    table = held().act("A", "fly tractor", [20])
    assert "next turn" in refusal(table, "A", "fly tractor")
    assert "resists" in next_turn(table).act("A", "fly tractor", [20]).told()


def test_a_ship_that_escapes_acts_normally():
    table = held(captor_size="tiny").act("A", "fly tractor", [15])
    assert table.act("A", "fly speed", [], to="attack")["A"].speed == "attack"


def test_the_captor_may_let_go_at_any_time():
    assert held().act("B", "fly release", [])["A"].captor == ""


@pytest.mark.parametrize(("stat", "value"), [("hull", 0), ("ion", 10)])
def test_the_beam_fails_with_its_ship(stat, value):
    assert held().set("B", stat, value)["A"].captor == ""


def test_a_ship_is_held_by_one_beam():
    assert "already held" in refusal(held("medium").done(), "B", "fire")


@pytest.mark.parametrize(
    ("range", "fate"), [("short", "drawn in to point blank range"), ("point-blank", "captured")]
)
def test_a_seized_ship_is_told_what_failing_will_mean(range, fate):
    table = fight(range, designs={"A": armed_with(BEAM)}).act("A", "fire", [10])
    assert f"ends a turn without trying, it is {fate}." in table.told()


def test_a_ship_drawn_to_point_blank_is_told_that_capture_is_next():
    assert "trying, it is captured." in held().act("A", "fly tractor", [1]).told()
    assert "trying, it is captured." in held().done().told()


@pytest.mark.parametrize(("size", "hopeless"), [("small", False), ("medium", True)])
def test_a_seized_ship_is_told_if_no_roll_can_escape(size, hopeless):
    table = fight(designs={"A": armed_with(BEAM, size=size)}).act("A", "fire", [19])
    assert ("no roll frees B" in table.told()) == hopeless
