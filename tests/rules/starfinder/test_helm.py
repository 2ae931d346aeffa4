import pytest

from rules.engine.actions.action import Request
from rules.engine.errors import Ambiguous
from rules.engine.moves.following import follow
from rules.engine.planning.orders import Orders
from rules.engine.state.crew import NPC
from tests.support.starfinder import duel, gun, ship

ACE = ship(ranks=12)


@pytest.mark.parametrize(
    ("action", "showing", "dice", "distance"),
    [
        ("fly", "forward", (), 12),
        ("fly", "aft", (), 28),
        ("fly", "port", (), 20),
        ("close", "forward", (), 12),
        ("close", "starboard", (), 16),
        ("hold", "forward", (), 20),
        ("glide", "forward", (), 16),
        ("back-off", "aft", [17], 28),
        ("back-off", "port", [17], 24),
        ("back-off", "aft", [16], 21),
        ("evade", "forward", [17], 12),
        ("evade", "forward", [1], 12),
        ("barrel-roll", "forward", [17], 16),
        ("barrel-roll", "forward", [1], 16),
        ("flip-and-burn", "forward", [1], 16),
    ],
)
def test_distance_changes_when_the_turn_ends(action, showing, dice, distance):
    table = duel(distance=20, showing=showing, speed=8).act("A", f"helm {action}", dice)
    assert table.distance() == 20
    assert table.done().distance() == distance


def test_the_headline_shows_the_coming_change():
    table = duel(distance=12).act("A", "helm close")
    assert table.headline == "A closes on Z: 12 → 8 at end of turn"


def test_distance_is_never_less_than_one():
    assert duel(distance=2).act("A", "helm fly").done().distance() == 1


def test_a_pilot_who_does_nothing_holds():
    assert duel().done().distance() == 10


def test_a_ship_fires_from_the_old_distance_on_its_new_facing():
    table = duel(ship(gun(mount="port")), distance=12)
    table.act("A", "helm turn", [15], direction="starboard").act("A", "fire", [1])
    assert table.modifiers == {"range": -2}


def test_facing_decides_which_maneuvers_are_open():
    duel(showing="forward").refuses("forward arc", "A", "helm back-off")
    duel(showing="aft").refuses("aft arc", "A", "helm close")


@pytest.mark.parametrize(
    ("action", "args", "slow", "fast"),
    [
        ("turn", {"direction": "port"}, 15, 17),
        ("flip-and-burn", {}, 22, 30),
        ("turn-in-place", {"arc": "aft"}, 22, 30),
        ("back-off", {}, 17, 17),
        ("barrel-roll", {}, 17, 17),
        ("evade", {}, 17, 17),
        ("gambit", {"arc": "aft"}, 27, 27),
    ],
)
def test_the_dcs_at_tier_five(action, args, slow, fast):
    for speed, dc in ((4, slow), (5, fast), (8, fast)):
        table = duel(ACE, showing="port", speed=speed).act("A", f"helm {action}", [1], **args)
        assert table.rolls[0].target == dc


def test_a_fractional_tier_is_multiplied_and_then_rounded_down():
    assert duel(ship(tier="1/2")).act("A", "helm evade", [10]).rolls[0].target == 10
    table = duel(ship(tier="1/2"), speed=8).act("A", "helm flip-and-burn", [10])
    assert table.rolls[0].target == 16  # 15 + 3 × 1/2


def test_braking_first_does_not_avoid_the_harder_dc():
    table = duel(speed=8).act("A", "helm speed", to=4).act("A", "helm turn", [1], direction="port")
    assert table.rolls[0].target == 17


def test_speed_changes_by_half_the_maximum_in_a_turn():
    table = duel(speed=8)
    table.refuses("from 4 to 8", "A", "helm speed", to=0)
    table.refuses("0 to 8", "A", "helm speed", to=9)
    table.act("A", "helm speed", (), to=6).act("A", "helm speed", (), to=4)
    table.refuses("no further", "A", "helm speed", to=3)
    assert table.act("A", "helm fly").done().distance() == 6
    duel(speed=0).refuses("from 0 to 4", "A", "helm speed", to=8)


@pytest.mark.parametrize(
    ("direction", "cycle"),
    [("starboard", "port aft starboard forward"), ("port", "starboard aft port forward")],
)
def test_turning_cycles_through_the_arcs(direction, cycle):
    table = duel()
    for arc in cycle.split():
        assert table.act("A", "helm turn", [15], direction=direction).showing() == arc
        table.next_round()


@pytest.mark.parametrize(("die", "showing"), [(17, "starboard"), (16, "forward")])
def test_a_turn_moves_half_speed_on_the_old_facing(die, showing):
    table = duel(speed=8).act("A", "helm turn", [die], direction="port").done()
    assert (table.showing(), table.distance(), table["A"].speed) == (showing, 6, 4)


def test_a_turn_may_move_less_than_half_speed():
    duel().refuses("0 to 4", "A", "helm turn", direction="port", hexes=5)
    assert duel().act("A", "helm turn", [15], direction="port", hexes=1).done().distance() == 9


@pytest.mark.parametrize(
    ("action", "die", "shift"),
    [
        ("back-off", 13, 0),
        ("back-off", 12, -4),
        ("barrel-roll", 13, 0),
        ("barrel-roll", 12, -4),
        ("evade", 17, 2),
        ("evade", 13, 0),
        ("evade", 12, -2),
    ],
)
def test_a_stunt_shifts_defenses_until_the_next_turn(action, die, shift):
    table = duel(showing="port").act("A", f"helm {action}", [die]).done()
    assert (table["A"].ac, table["A"].tl) == (12 + shift, 14 + shift)
    assert (table.done()["A"].ac, table["A"].tl) == (12, 14)


def test_backing_off_and_failing_by_six():
    table = duel(distance=20, showing="port", speed=8).act("A", "helm back-off", [11]).done()
    assert (table.distance(), table["A"].ac) == (21, 8)


def test_a_barrel_roll_swaps_guns_and_shields():
    table = duel(ship(gun(mount="starboard")), showing="port")
    table.refuses("port arc", "A", "fire")
    table.act("A", "helm barrel-roll", [17]).act("A", "fire", [1]).done().act("Z", "fire", [12, 3])
    assert (table["A"].shields.starboard, table["A"].shields.port) == (7, 10)


def test_flip_and_burn():
    table = duel(distance=20, speed=8).act("A", "helm flip-and-burn", [20], mod=10).done()
    assert (table.showing(), table["A"].speed, table.distance()) == ("aft", 4, 16)
    assert duel().act("A", "helm flip-and-burn", [20]).showing() == "forward"


@pytest.mark.parametrize(("handling", "ac"), [("clumsy", 8), ("poor", 10), ("average", 12)])
def test_turn_in_place(handling, ac):
    for mod, after in ((2, ("port", 0, 10)), (1, ("forward", 4, 6))):
        table = duel(ship(maneuverability=handling))
        table.act("A", "helm turn-in-place", [20], mod=mod, arc="port").done()
        assert (table.showing(), table["A"].speed, table.distance()) == after
        assert table["A"].ac == ac


def test_full_power_moves_further_and_makes_the_next_turn_harder():
    duel().refuses("6 ranks in Piloting", "A", "helm full-power")
    table = duel(ship(ranks=6), distance=20).act("A", "helm full-power", ()).next_round()
    assert table.distance() == 8
    assert table.act("A", "helm turn", [1], direction="port").rolls[0].target == 24
    assert table.next_round().act("A", "helm turn", [1], direction="port").rolls[0].target == 15


@pytest.mark.parametrize(("mod", "showing", "distance"), [(7, "aft", 9), (6, "forward", 6)])
def test_a_gambit_turns_or_else_flies_and_costs_resolve_either_way(mod, showing, distance):
    table = duel(ACE).set("A", "resolve", 1)
    table.act("A", "helm gambit", [20], mod=mod, arc="aft", hexes=1).next_round()
    assert (table.showing(), table.distance()) == (showing, distance)
    table.refuses("Resolve Point", "A", "helm gambit", arc="aft")


def test_a_gambit_needs_twelve_ranks():
    duel(ship(ranks=11)).refuses("12 ranks", "A", "helm gambit", arc="aft")


def test_damaged_engines():
    table = duel().set("A", "engines", "malfunctioning")
    table.refuses("cannot push", "A", "helm evade")
    table.set("A", "engines", "wrecked").refuses("glide", "A", "helm fly")
    table.refuses("wrecked", "A", "helm speed", to=2)
    assert table.act("A", "helm glide").done().distance() == 6


def test_a_disabled_ship_drifts_at_half_speed_and_does_nothing_else():
    table = duel().set("Z", "hull", 0)
    table.refuses("disabled", "Z", "helm fly")
    assert table.done().distance() == 6


def test_a_maneuver_moves_and_turns_the_ship_for_every_opponent():
    table = duel(showing="port", speed=8).add(ship(), "Y", "red").place("A", "Y", 10, "aft")
    table.act("A", "helm close").next_round()
    assert (table.distance("Z"), table.distance("Y")) == (6, 14)
    table.act("A", "helm turn", [17], direction="port")
    assert (table.showing("Z"), table.showing("Y")) == ("forward", "port")


def test_a_target_is_asked_for_only_when_it_makes_a_difference():
    table = duel().add(ship(), "Y", "red")
    assert table.choice("helm close")["target"] == "Z"
    with pytest.raises(Ambiguous):
        table.place("A", "Y", arc="port").act("A", "helm close")


def test_allies_have_no_distance():
    table = duel().add(ship(), "B", "blue")
    assert table.rules.bearing(table.battle, table["A"], table["B"]) is None


@pytest.mark.parametrize(
    ("action", "args"), [("helm turn", {"direction": "port"}), ("helm gambit", {"arc": "aft"})]
)
def test_a_queued_maneuver_of_too_many_hexes_spends_nothing(action, args):
    too_far = Request(action, args | {"hexes": "5"})
    orders = Orders(
        ship="A",
        part=NPC,
    )
    table = duel(ACE).step(
        lambda play: follow(play, orders, [too_far], Request("helm fly")), dice=()
    )
    assert [made.action for made in table["A"].moves_made] == ["helm fly"]
    assert table["A"].resolve_spent == {}
