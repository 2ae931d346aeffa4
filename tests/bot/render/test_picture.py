from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image

from bot.jobs import uploads
from bot.present.cards import alt_text
from bot.render.paint import template
from bot.render.paint.badges import SIGNS
from bot.render.picture import Scenery, compose, draw, jpeg, painted, poster, warm_up
from bot.render.scene import Mark
from rules.engine.state.battle import Trail
from rules.engine.state.crew import Member
from rules.engine.state.events import Attempt, Event, Fact, Means, Result, ShipRef
from rules.engine.state.pieces import Goal, Objective
from rules.engine.state.positions import FRONT, LEFT, REAR, RIGHT, Position
from rules.engine.state.ship import NEUTRAL, Status
from rules.engine.state.terrain import Region, Terrain
from tests.support.effort import effort
from tests.support.images import encoded, opened
from tests.support.scenes import RULES, attack, battle, changed, melee, ship, told

PLAYER = Member(seat="pilot", person=1)
ART = Scenery(0, {1: encoded("lime", (192, 192), "JPEG")})


@pytest.fixture(params=RULES)
def rules(request):
    return request.param


def duel(rules, distance=2, arc=FRONT, shown=FRONT, side="red", **changes):
    enemy = ship(rules, "R1", side)
    return battle(ship(rules, "B1", "blue"), (enemy, distance, arc, shown), **changes)


def from_first(fight, *events):
    return draw(fight, next(iter(fight.ships)), told(fight, *events))


@pytest.mark.parametrize("ships", [8, 25, 60])
@pytest.mark.parametrize("seed", range(4))
def test_the_busiest_picture_is_under_120_kb(rules, seed, ships):
    fight = melee(rules, seed, ships).but(terrain=Terrain(kind=Region.ASTEROIDS, severity="severe"))
    first, *others = fight.ships
    picture = from_first(fight, *(attack(fight, key, first, Result.HIT) for key in others))
    assert opened(picture).format == "JPEG"
    assert len(picture) < 120_000


@pytest.mark.parametrize("ships", [1, 2, 25, 60])
def test_every_ship_has_a_picture_of_its_own(rules, ships):
    fight = melee(rules, ships, ships)
    viewers = list(fight.ships)[: effort(6, ships)]
    assert len({draw(fight, callsign) for callsign in viewers}) == len(viewers)


@pytest.mark.parametrize("callsign", ["B1", "R1"])
def test_each_fate_looks_different(rules, callsign):
    fight = duel(rules)
    news = Event(kind=Fact.STATUS, actor=ShipRef.of(fight.ships[callsign]))
    pictures = {from_first(changed(fight, callsign, status=status), news) for status in Status}
    assert len(pictures) == len(Status)


def test_each_state_has_a_sign_that_needs_no_colour():
    assert {*SIGNS} == {*Mark, *Status} - {Status.ACTIVE}
    assert len({(sign.strokes, sign.solids) for sign in SIGNS.values()}) == len(SIGNS)


def test_what_every_rule_set_has_shows(rules):
    plain = duel(rules)
    variants = [
        plain,
        plain.but(round=4),
        duel(rules, distance=3),
        duel(rules, arc=LEFT),
        duel(rules, shown=RIGHT),
        duel(rules, side="pirates"),
        duel(rules, side=NEUTRAL),
        duel(rules, trail=Trail(ship="B1", was={"R1": Position(2, REAR, FRONT)})),
        duel(rules, trail=Trail(ship="R1", was={"B1": Position(2, FRONT, LEFT)})),
        duel(rules, objectives=(Objective(id=1, kind=Goal.SURVIVE, side="blue", amount=5),)),
        *(duel(rules, terrain=Terrain(kind=region)) for region in Region),
        changed(plain, "B1", hull=20),
        changed(plain, "B1", name="Moth"),
        changed(plain, "R1", hull=plain.ships["R1"].hull - 1),
        changed(plain, "R1", hull=1),
        changed(plain, "R1", is_object=True),
        changed(plain, "R1", hidden=True),
        changed(plain, "R1", design=ship(rules, "R1", "red", "cruiser").design),
    ]
    assert len(set(map(from_first, variants))) == len(variants)


def test_no_objective_goes_uncounted(rules):
    goals = [Objective(id=n, kind=Goal.SURVIVE, side="blue", amount=n) for n in range(1, 8)]
    assert len({from_first(duel(rules, objectives=tuple(goals[:n]))) for n in range(8)}) == 8


def test_every_shot_that_is_told_shows(rules):
    fight = duel(rules)
    hit, miss = (attack(fight, "B1", "R1", result) for result in (Result.HIT, Result.MISS))
    volleys = [
        (),
        (hit,),
        (miss,),
        (hit, miss),
        (hit, hit),
        (hit.but(outcome=Result.CRITICAL),),
        *(
            (hit.but(attempts=(Attempt(hit.targets[0].id, Result.HIT, means),)),)
            for means in {*Means} - {Means.BEAM}
        ),
        (attack(fight, "R1", "B1", Result.HIT),),
    ]
    assert len({from_first(fight, *events) for events in volleys}) == len(volleys)


def test_shots_are_under_the_round_in_which_they_were_fired(rules):
    fight = duel(rules, round=4)
    shot, new_round = attack(fight, "B1", "R1", Result.HIT), Event(kind=Fact.ROUND)
    tellings = (shot, new_round), (new_round, shot), (shot, new_round, shot), (new_round,)
    rounds = [compose(fight, "B1", told(fight, *events)).round for events in tellings]
    assert rounds == ["3", "4", "3–4", "4"]


def test_a_shot_follows_its_ship_and_not_the_callsign(rules):
    fight = duel(rules)
    shot = attack(fight, "B1", "R1", Result.HIT)
    assert compose(fight.relinked({"R1": "R7"}), "B1", told(fight, shot)).shots[0].target == "R7"
    assert not compose(changed(fight, "R1", id=9), "B1", told(fight, shot)).shots


def test_a_wreck_is_drawn_only_while_it_is_news(rules):
    wreck = changed(duel(rules), "R1", hull=0, status=Status.DESTROYED)
    assert from_first(wreck) == from_first(wreck.without("R1"))
    assert from_first(wreck, attack(wreck, "B1", "R1", Result.HIT)) != from_first(wreck)


def test_the_alt_text_tells_a_wreck_from_a_foe(rules):
    fight = changed(duel(rules), "R1", hull=0, status=Status.DISABLED)
    assert alt_text(fight, fight.ships["B1"]).endswith(", disabled.")


def test_a_hull_below_zero_reads_as_the_words_do(rules):
    fight = changed(duel(rules), "B1", hull=-9)
    assert compose(fight, "B1").corners[2].value == f"−9/{fight.ships['B1'].max_hull}"


def test_stand_in_numbers_are_never_printed(rules):
    def with_hull(hull, veiled):
        return from_first(changed(duel(rules), "B1", hull=hull, veiled=veiled))

    assert with_hull(31, veiled=False) != with_hull(32, veiled=False)
    assert with_hull(31, veiled=True) == with_hull(32, veiled=True)


@pytest.mark.parametrize("hidden", [False, True])
def test_art_shows_unless_its_ship_is_hidden(rules, hidden):
    fight = changed(duel(rules), "R1", art=1, hidden=hidden)
    assert (draw(fight, "B1", (), ART) == draw(fight, "B1")) is hidden


@pytest.mark.parametrize("status", [Status.ACTIVE, Status.DISABLED])
def test_art_is_grey_once_its_ship_is_out_of_the_fight(rules, status):
    drawn = draw(changed(duel(rules), "B1", art=1, status=status), "B1", (), ART)
    red, green, _ = opened(drawn).getpixel((450, 480))
    assert green - red == pytest.approx(255 * (status is Status.ACTIVE), abs=15)


def test_a_crowd_stacks_a_player_s_ship_last_and_greys_its_wrecks(rules):
    skiffs = [(ship(rules, f"R{n}", "red"), 0, FRONT, FRONT) for n in range(40)]
    fight = changed(battle(ship(rules, "B1", "blue"), *skiffs), "R39", people=(PLAYER,))
    *_, stack = compose(fight, "B1").chart.dial.spots
    assert len(stack.keys) > 1 and "R39" not in stack.keys
    assert from_first(changed(fight, stack.keys[0], status=Status.DISABLED)) != from_first(fight)


@pytest.mark.parametrize("name", ["紅の豚", "紅の豚 2", "Mk II النسر", "🚀"])
def test_a_name_that_cannot_be_lettered_gives_way_to_the_callsign(rules, name):
    assert compose(changed(duel(rules), "B1", name=name), "B1").title == "Ship B1"


@pytest.mark.parametrize("name", ["Тень 2", "Αργώ", "Ἀργώ", "Zoe\u0308", "Nguyễn", "Moth 🚀"])
def test_a_name_that_can_be_lettered_is_the_title(rules, name):
    assert compose(changed(duel(rules), "B1", name=name), "B1").title == name


@pytest.mark.parametrize("size", [(600, 300), (600, 120), (300, 600)])
def test_a_token_shows_long_art_to_its_corners(rules, size):
    def green_pixels(corner):
        art = Image.new("RGB", size, "white")
        x, y = (round(0.85 * side) * far for side, far in zip(size, corner, strict=True))
        art.paste("lime", (x, y, x + round(0.15 * size[0]), y + round(0.15 * size[1])))
        art.save(upload := BytesIO(), "PNG")
        scenery = Scenery(0, {1: uploads.token(upload.getvalue())})
        scene = compose(changed(duel(rules), "B1", art=1), "B1")
        middle = template.paint(scene, *scenery).crop((390, 420, 510, 540))
        return sum(n for n, (r, g, b) in middle.getcolors(120**2) if g > 2 * max(r, b) + 100)

    assert all(green_pixels(corner) for corner in ((0, 0), (0, 1), (1, 0), (1, 1)))


def test_on_a_poster_the_largest_ship_leads(rules):
    ships = [ship(rules, "B1", "blue"), ship(rules, "B2", "blue", "cruiser")]
    fight = battle(ships[0], (ships[1], 1, FRONT, FRONT))
    assert len({jpeg(poster(fight, order, ("", ""), ())) for order in (ships, ships[::-1])}) == 1


def test_each_battle_has_a_sky_of_its_own(rules):
    assert len({draw(duel(rules), "B1", (), Scenery(sky, {})) for sky in range(20)}) == 20


def test_threads_and_warm_caches_change_nothing(rules):
    fights = [melee(rules, seed, 12) for seed in range(100, 116)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(from_first, fights))
    warm_up()
    painted.cache_clear()
    assert together == [from_first(fight) for fight in fights]


def test_a_change_that_does_not_show_is_not_painted_again(rules):
    fight = duel(rules)
    assert from_first(changed(fight, "B1", kills=1)) is from_first(fight)


def test_replaced_art_shows_at_once(rules):
    fight = changed(duel(rules), "R1", art=1)
    replaced = ART._replace(art={1: encoded("red", (192, 192), "JPEG")})
    assert draw(fight, "B1", (), ART) != draw(fight, "B1", (), replaced)
