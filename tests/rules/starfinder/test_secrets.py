import pytest

from rules.engine.state.views import Viewer, view
from tests.support.starfinder import duel, gun, missile, ship

BLUE = Viewer(frozenset({"blue"}))
SECRET = ship(gun("Popgun", damage="1d4"), gun("Big gun"), bays=["brig"], ac=13, hp=177)


def seen(table, callsign="Z"):
    return view(table.battle, BLUE).ships[callsign]


def test_unscanned_ships_that_differ_only_in_secrets_look_the_same():
    other = ship(missile(), tier="9", ac=30, tl=31, hp=55, dt=5, shield=3, countermeasures=4)
    assert seen(duel(z=SECRET)) == seen(duel(z=other))
    assert not {"hull", "shields", "ac", "tl"} & seen(duel()).report().keys()


def test_a_hit_gives_away_no_number_of_an_unscanned_ship():
    table = duel(z=SECRET).act("A", "fire", [19, 25])
    assert "177 → 162" in table.told()
    assert not any(number in table.told(BLUE) for number in ("177", "162", "10", "15"))


def test_odds_are_withheld_until_a_scan_shows_the_defenses():
    def shot(table):
        return next(choice for choice in table.legal("A") if choice.action.command == "fire")

    assert shot(duel(z=SECRET)).odds is None
    assert shot(duel(z=SECRET).act("A", "crew scan", [17])).odds.chance == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("total", "veiled", "weapons", "bays"),
    [
        (12, True, [], ()),
        (16, True, [], ()),
        (17, False, [], ()),
        (22, False, ["Big gun"], ()),
        (32, False, ["Big gun", "Popgun"], ("brig",)),
    ],
)
def test_a_scan_shows_one_item_and_another_for_every_five_over(total, veiled, weapons, bays):
    known = seen(duel(z=SECRET).act("A", "crew scan", [1], mod=total - 1))
    names = [weapon.name for weapon in known.design.weapons]
    assert (known.veiled, names, known.design.bays) == (veiled, weapons, bays)


def test_scans_add_up_until_all_is_known():
    table = duel(z=SECRET).act("A", "crew scan", [17]).next_round()
    assert seen(table.act("A", "crew scan", [20], mod=7)).but(items_known=0) == table["Z"]
    table.next_round().refuses("knows all", "A", "crew scan")


def test_a_scans_findings_are_for_the_scanning_side():
    table = duel(z=SECRET).act("A", "crew scan", [12])
    assert "Tier 5" in table.told(BLUE)
    assert "Tier 5" not in table.told(Viewer(frozenset({"green"})))


def test_a_scan_needs_sensors_that_reach():
    duel(distance=101).refuses("100 hexes", "A", "crew scan")
    duel(ship(sensor_range=0)).refuses("no sensors", "A", "crew scan")


def test_a_quick_rescan_follows_a_scan():
    duel().refuses("not scanned", "A", "crew quick-rescan")
    table = duel(z=SECRET).act("A", "crew scan", [17]).next_round()
    assert "hull 177" in table.act("A", "crew quick-rescan", [12]).told(BLUE)


def test_visual_identification_shows_one_item_at_a_time():
    table = duel(z=SECRET)
    for dice, fact in (([17], "speed 8"), ([17], "177 HP"), ([17, 51], "Big gun")):
        assert fact in table.act("A", "crew visual-identification", dice).told(BLUE)
        table.next_round()


def test_a_hidden_ship_does_not_show_through_a_visible_one():
    table = duel(ship(gun(properties=["array"]))).add(ship(), "X9", "red", hidden=True, range="9")
    assert "X9" not in table.act("A", "helm fly").told(BLUE)
    assert "X9" not in view(table.battle, BLUE).model_dump_json()
    assert table.act("A", "fire", [1]).headline == "A misses Z"
    assert table.done().distance("X9") == 5


def test_firing_reveals_a_ship():
    assert not duel().set("A", "hidden", "yes").act("A", "fire", [1])["A"].hidden


@pytest.mark.parametrize("mounts", [["aft"], ["aft", "port"], ["turret"]])
@pytest.mark.parametrize("row", [31, 81])
def test_the_dice_of_a_critical_do_not_count_armed_arcs_or_crew(mounts, row):
    target = ship(*(gun(mount=mount) for mount in mounts), gunners=len(mounts), shield=0)
    table = duel(z=target).set("Z", "power-core", "wrecked").act("A", "fire", [20, 1, row, 100])
    assert table.rolls[-1].total == 100


@pytest.mark.parametrize("weapons", [[], [gun()], [gun(), gun(), gun()]])
def test_the_dice_of_a_look_do_not_tell_how_many_weapons_there_are(weapons):
    table = duel(z=ship().but(weapons=ship(*weapons).weapons[: len(weapons)]))
    for dice in ([17], [17], [17, 100]):
        table.act("A", "crew visual-identification", dice).next_round()
    assert table["Z"].glimpsed == {"blue": 3}
