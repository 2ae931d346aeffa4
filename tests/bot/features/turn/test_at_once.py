"""Double taps, crews that act together, and the pings that follow."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from bot.features.turn import acting
from bot.referee import seating
from bot.referee.referee import retrying
from rules.engine.errors import Illegal
from storage.records import Pace, PostKind
from tests.support.club import ANN, BEN, CAT, GM, Club
from tests.support.table import TEXT, LoadedDice, walk
from tests.support.traffic import Tap, at_once, on_ping

pytestmark = pytest.mark.threaded

NAME = "Picket line"


async def steps(table):
    return len((await table.export())["steps"])


async def crewed(table, **start):
    """Ann flies B1 with Ben and Cat in its turrets, and it is due. Then Dan's B2, and T1."""
    await table.say(table.gm, "battle start", rules="starwars", name=NAME, **start)
    await table.say(table.ann, "ship launch", ship="corvette", callsign="B1")
    for gunner in (table.ben, table.cat):
        await table.say(gunner, "ship board", ship="B1", seat="gunner")
    await table.say(table.dan, "ship launch", ship="x-wing", callsign="B2")
    await table.say(table.gm, "gm add", ship="cruiser", callsign="T1", range="short")
    await table.begin("B1", "B2", "T1")


# Double taps. Each scene is set up, and gives the tap that will be made twice.


async def cockpit(table):
    await table.duel()
    return await table.say(table.ann, "turn")


async def a_maneuver(table):
    return Tap.on(table, table.ann, await cockpit(table), "Maneuver…", "Turn: left")


async def suggested(table):
    return Tap.on(table, table.ann, await cockpit(table), "Suggested")


async def done(table):
    return Tap.on(table, table.ann, await cockpit(table), "Done")


async def confirm(table):
    await table.duel()
    await table.say(table.gm, "gm place", ship="R5", other="T1", range="point-blank")
    panel = await table.say(table.ann, "turn")
    torpedo = next(shot for shot in panel.options("Fire…") if "torpedo" in shot)
    asking = await table.pick(table.ann, panel, "Fire…", torpedo)
    return Tap.on(table, table.ann, asking, "Confirm")


async def undo(table):
    await table.duel()
    await table.say(table.ann, "fly speed", to="attack")
    return Tap.on(table, table.ann, await table.say(table.ann, "turn"), "Undo")


async def done_under_a_result(table):
    await table.duel()
    return Tap.on(table, table.ann, await table.say(table.ann, "fly speed", to="attack"), "Done")


async def run_all(table):
    await table.duel()
    await table.say(table.ann, "done")
    return Tap.on(table, table.gm, await table.say(table.gm, "gm screen"), "Run all")


async def take_back(table):
    await table.duel()
    await table.say(table.ann, "fly speed", to="attack")
    return Tap.on(table, table.gm, await table.say(table.gm, "undo"), "Take back (GM)")


async def lobby(table, button):
    await table.say(table.gm, "battle start", rules="starwars", scenario="dogfight")
    return latest(table, button)


def latest(table, button):
    return next(post for post in reversed(table.posts) if button in post.buttons)


async def join(table):
    return Tap.on(table, table.ann, await lobby(table, "Join"), "Join")


async def begin(table):
    return Tap.on(table, table.gm, await lobby(table, "Begin"), "Begin")


async def roll(table):
    await table.tap(table.ann, await lobby(table, "Join"), "Join")
    await table.say(table.gm, "initiative call")
    return Tap.on(table, table.ann, latest(table, "Roll"), "Roll")


async def an_answer(table):
    await table.duel()
    await table.say(table.gm, "gm hazard", size="tiny", ships="R5")
    table.dice.faces = [20]
    return Tap.on(table, table.ann, latest(table, "Avoid the hazard"), "Avoid the hazard")


async def a_picker(table):
    await table.duel()
    await table.say(table.gm, "gm add", ship="fighter", callsign="T2", range="short")
    picker = await table.say(table.ann, "fly close")
    return Tap.on(table, table.ann, picker, "Pick one", next(iter(picker.options("Pick one"))))


SCENES = (
    *(a_maneuver, suggested, done, confirm, undo, done_under_a_result, run_all, take_back),
    *(join, begin, roll, an_answer, a_picker),
)


@pytest.mark.parametrize("overlapping", [True, False], ids=["overlapping", "in a row"])
@pytest.mark.parametrize("scene", SCENES)
async def test_a_double_tap_takes_one_step(table, scene, overlapping):
    tap = await scene(table)
    before = await steps(table)
    for taps in [(tap, tap)] if overlapping else [(tap,), (tap,)]:
        await at_once(table, *taps)
    assert await steps(table) == before + 1


async def test_a_double_tap_on_confirm_spends_one_torpedo(table):
    tap = await confirm(table)
    await at_once(table, tap, tap)
    assert list((await table.export())["ships"]["R5"]["ammunition"].values()) == [5]


async def test_a_double_tap_on_done_spares_the_same_players_next_ship(table):
    await table.say(table.gm, "battle start", rules="starwars")
    for callsign in ("R1", "R2"):
        await table.say(table.ann, "ship launch", ship="x-wing", callsign=callsign)
    await table.say(table.gm, "gm add", ship="fighter", callsign="T1")
    await table.begin("R1", "R2", "T1")
    tap = Tap.on(table, table.ann, await table.say(table.ann, "turn"), "Done")
    await at_once(table, tap, tap)
    assert (await table.export())["due"] == ["R2"]


# Several people at once


async def test_players_who_join_together_get_a_ship_each_and_one_lobby_shows_them_all(table):
    shown = await lobby(table, "Join")
    await at_once(table, *(Tap.on(table, who, shown, "Join") for who in table.players))
    flown = [list(await table.suggestions(who, "done", "ship")) for who in table.players]
    assert sorted(flown) == [["R1"], ["R2"], ["R3"], ["R4"]]
    (board,) = [post for post in table.posts if "Begin" in post.buttons]
    assert all(f"<@{who.id}>" in board for who in table.players)


async def test_a_crew_that_taps_roll_together_rolls_once_for_its_ship(table):
    await table.say(table.gm, "battle start", rules="starwars")
    await table.say(table.ann, "ship launch", ship="corvette", callsign="B1")
    await table.say(table.ben, "ship board", ship="B1")
    await table.say(table.gm, "gm add", ship="fighter")
    await table.say(table.gm, "initiative call")
    call, before = latest(table, "Roll"), await steps(table)
    await at_once(table, *(Tap.on(table, who, call, "Roll") for who in (table.ann, table.ben)))
    assert await steps(table) == before + 1


async def aimed(table, gunner, turret):
    panel = await table.say(gunner, "turn")
    return Tap.on(table, gunner, panel, "Fire…", f"Fire: T1, {turret} turbolaser")


@pytest.mark.parametrize("overlapping", [True, False], ids=["overlapping", "in a row"])
async def test_panels_that_a_crew_opened_together_each_act_in_one_post(table, overlapping):
    await crewed(table)
    taps = [
        Tap.on(table, table.ann, await table.say(table.ann, "turn"), "Maneuver…", "Turn: left"),
        await aimed(table, table.ben, "Dorsal"),
        await aimed(table, table.cat, "Ventral"),
    ]
    before = await steps(table)
    for group in [taps] if overlapping else [[tap] for tap in taps]:
        await at_once(table, *group)
    assert await steps(table) == before + 3
    (post,) = [post for post in table.posts if "turbolaser" in post]
    assert "dorsal" in post and "ventral" in post


async def test_of_two_gunners_who_tap_one_job_together_one_does_it(table):
    await crewed(table)
    await table.say(table.gm, "gm set", ship="B1", stat="shields", value="0")
    panels = {gunner: await table.say(gunner, "turn") for gunner in (table.ben, table.cat)}
    taps = [
        Tap.on(table, who, panel, "Crew action…", "Restore shields")
        for who, panel in panels.items()
    ]
    before = await steps(table)
    await at_once(table, *taps)
    assert await steps(table) == before + 1


async def test_a_shot_whose_odds_the_pilot_has_since_worsened_is_not_fired(table):
    await crewed(table)
    tap = await aimed(table, table.ben, "Dorsal")
    await table.say(table.ann, "fly close", target="T1")
    before = await table.export()
    await at_once(table, tap)
    assert await table.export() == before


# Pings


@pytest.fixture
def pings(table):
    heard = []
    on_ping(table, heard.append)
    return heard


def pinged(pings):
    """Everyone who was notified since the last look, once for each time."""
    users = sorted(user for message in pings for user in message.ping_user_ids)
    pings.clear()
    return users


def ids(*people):
    return sorted(who.id for who in people)


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_everyone_is_pinged_once_when_due_or_by_post_as_the_round_begins(table, pings, pace):
    await crewed(table, pace=pace, order="ship")
    crew = table.players[:3]
    everyone = (*table.players, table.gm)
    called = {"live": ((), (), [table.dan], [table.gm], crew), "post": ((), (), (), (), everyone)}
    assert pinged(pings) == ids(*called[pace][-1])
    for who, next_up in zip(everyone, called[pace], strict=True):
        await table.say(who, "done")
        assert pinged(pings) == ids(*next_up)


async def test_a_block_is_pinged_together_and_not_again_as_it_thins(table, pings):
    await crewed(table, order="block")
    assert pinged(pings) == ids(*table.players)
    for who in table.players:
        await table.say(who, "done")
    assert pinged(pings) == ids(table.gm)


async def test_a_crew_that_finishes_together_has_the_next_ship_pinged_once(table, pings):
    await crewed(table, order="ship")
    taps = [Tap.on(table, who, await table.say(who, "turn"), "Done") for who in table.players[:3]]
    pings.clear()
    await at_once(table, *taps, *taps)
    assert (await table.export())["due"] == ["B2"]
    assert pinged(pings) == ids(table.dan)


async def test_a_restart_and_looking_around_ping_nobody(table, pings):
    await crewed(table, pace="post")
    pings.clear()
    await table.restart()
    for command in ("turn", "battle status", "battle recap", "initiative show"):
        await table.say(table.ann, command)
    await table.say(table.ann, "roll", dice="d20", reason=f"<@{table.gm.id}> @everyone")
    await table.env.advance_time(120)
    assert pings == []


async def test_every_kind_of_ping_is_plain_content_that_names_the_battle(table, pings):
    """Discord's push notification shows a message's content, and none of its components."""
    await table.say(table.gm, "battle start", rules="starwars", name=NAME, pace="post")
    await table.say(table.gm, "battle settings", reminder_hours=0.1)
    await table.say(table.ann, "ship launch", ship="x-wing", callsign="R5")
    await table.say(table.gm, "gm add", ship="fighter", callsign="T1")
    await table.say(table.gm, "initiative call")
    await table.begin("R5", "T1")
    await table.env.advance_time(600)
    await table.say(table.ann, "done")
    await table.say(table.gm, "gm hazard", size="tiny", ships="R5")

    initiative, turn, reminder, choice = [m for m in pings if table.ann.id in m.ping_user_ids]
    for message in (initiative, turn, reminder, choice):
        assert NAME in message.content and f"<@{table.ann.id}>" in message.content
        assert all(part["type"] != TEXT for part in walk(message.components))


# True races: every thread has loaded the same revision before any of them writes.


@pytest.fixture
def club(database_url):
    opened = Club(database_url, LoadedDice())
    opened.start(pace=Pace.LIVE)
    opened.add("B1", ANN, "corvette")
    opened.add("T1", None, "cruiser", range="short")
    for gunner in (BEN, CAT):
        opened.do(gunner, seating.board, "B1", "gunner")
    opened.begin("B1", "T1")
    opened.notices.clear()
    yield opened
    opened.close()


def race(club, *deeds):
    """Each deed is a user and a use case. Gives whether each was allowed."""
    loaded = Barrier(len(deeds))

    def run(user, use_case):
        first = [club.seat_of(user)]
        loaded.wait()
        try:
            retrying(lambda: use_case(first.pop() if first else club.seat_of(user)))
        except Illegal:
            return False
        return True

    with ThreadPoolExecutor(len(deeds)) as threads:
        allowed = list(threads.map(run, *zip(*deeds, strict=True)))
    club.deliver(club.game.id)
    return allowed


def test_a_crew_that_races_to_finish_loses_no_part_and_calls_once(club):
    assert race(club, *((user, acting.done) for user in (ANN, BEN, CAT))) == [True] * 3
    assert (club.battle.round, club.due) == (1, {"T1"})
    assert [n.pinged for n in club.notices if n.kind is PostKind.CALL and n.pinged] == [{GM}]


def test_a_gunner_who_races_to_finish_on_four_devices_ends_only_their_own_part(club):
    def stand_down(sitting):
        return acting.done(sitting, "B1")

    assert sorted(race(club, *[(BEN, stand_down)] * 4)) == [False, False, False, True]
    assert club.awaited == {ANN, CAT}


def test_of_two_who_race_for_the_pilots_seat_one_gets_it(club):
    def take_the_helm(sitting):
        return seating.board(sitting, "B1", "pilot")

    club.do(ANN, seating.leave)
    assert sorted(race(club, (BEN, take_the_helm), (CAT, take_the_helm))) == [False, True]
    assert sorted(member.seat for member in club.battle.ships["B1"].people) == ["gunner", "pilot"]
