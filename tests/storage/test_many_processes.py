from contextlib import closing
from functools import partial

from bot.features.turn import acting
from bot.referee.referee import retrying
from rules.engine.state.log import Cause
from storage.outbox import LEASE_SECONDS
from storage.records import Place, PostKind, Shards
from storage.store import Store
from tests.support.club import ANN, DAY, GM, HERE, Club
from tests.support.processes import in_two_processes
from tests.support.table import LoadedDice


def start_up(start, url):
    start()
    store = Store(url)
    with closing(store.database):
        return retrying(lambda: store.people.enrol(ANN)).id


def test_two_processes_that_start_together_share_one_schema(database_url):
    first, second = in_two_processes(start_up, database_url)
    assert first == second


def sweep(start, url, now):
    with closing(Club(url, LoadedDice(), now=now)) as club:
        games = club.sweeper.due_games()
        start()
        for game in games:
            retrying(partial(club.deliver, game))
        return [notice.text for notice in club.notices if notice.kind is PostKind.CALL]


def test_each_deadline_and_post_is_handled_by_one_of_two_processes(club):
    places = [HERE._replace(channel=number) for number in range(1, 5)]
    for club.place in places:
        club.fight(A=ANN, T1=None)
    club.wait(23.99)
    first, second = in_two_processes(sweep, club.url, club.began + DAY)
    assert [str(GM) in call for call in first + second] == [True] * len(places)
    for club.place in places:
        assert club.hours_of(Cause.TIMEOUT) == [24]


def test_a_process_sees_only_the_alarms_and_posts_of_its_shards(club):
    games = []
    for shard in range(3):
        # Discord's formula is (id >> 22) % count; these ids are too long for a float.
        club.place = Place(guild=((3 * 2**38 + shard + 1) << 22) - 1, channel=shard + 1)
        club.fight(A=ANN, T1=None)
        games.append(club.game.id)
    for shard in range(3):
        club.place = club.place._replace(channel=shard + 1)
        acting.done(club.seat_of(ANN))
    for ids in ((0,), (1, 2)):
        shards, expected = Shards(3, ids), {games[shard] for shard in ids}
        assert club.store.games.alarms(shards, club.now + DAY).keys() == expected
        assert club.store.outbox.alarms(shards).keys() == expected


def test_a_claimed_post_holds_back_later_ones_until_its_lease_runs_out(club):
    club.fight(A=ANN, T1=None)
    for user in (ANN, GM):
        acting.done(club.seat_of(user))
    outbox, game = club.store.outbox, club.game.id
    claimed = outbox.claim(game, club.now)
    assert outbox.claim(game, club.now + LEASE_SECONDS - 1) is None
    assert outbox.claim(game, club.now + LEASE_SECONDS).id == claimed.id
    outbox.mark_done(claimed, None)
    assert outbox.claim(game, club.now).revision == claimed.revision + 1
