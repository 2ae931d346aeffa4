"""`starship-referee copy`. The other database is PostgreSQL where TEST_POSTGRES_URL is set."""

import gzip
from contextlib import closing

import pytest
from sqlalchemy import event, inspect

from bot.cli.main import main
from storage import database
from storage.copying import copy_database
from storage.database import Database
from storage.errors import NotCopied
from storage.store import Store
from tests.storage.test_releases import plays_on, releases
from tests.support.club import ANN, DAN, Club
from tests.support.database import everything_in
from tests.support.effort import effort
from tests.support.table import LoadedDice
from tests.tools.release_fixture import RELEASES


@pytest.fixture
def file_url(tmp_path):
    return lambda name: f"sqlite:///{tmp_path / name}"


@pytest.fixture
def small(file_url):
    with closing(Club(file_url("small.db"))) as club:
        club.fight(A=ANN, T1=None)
    return club.url


@pytest.fixture
def refusal(capsys):
    def of(source, target):
        assert main(["copy", source, target]) == 1
        return capsys.readouterr().err

    return of


def tables_in(url):
    with closing(Database(url)) as opened:
        return inspect(opened.engine).get_table_names()


@pytest.mark.parametrize("release", releases("db")[: effort(1, None)])
def test_a_release_s_database_goes_there_and_back_and_plays_on(
    release, tmp_path, database_url, file_url, club_of
):
    original = gzip.decompress((RELEASES / f"{release}.db.gz").read_bytes())
    (source := tmp_path / "old.db").write_bytes(original)
    assert main(["copy", file_url("old.db"), database_url]) == 0
    assert source.read_bytes() == original
    assert main(["copy", database_url, file_url("back.db")]) == 0
    assert (tmp_path / "back.db").stat().st_mode & 0o777 == 0o600

    migrated_in_place = sorted(everything_in(club_of(release).store).splitlines())
    for url, rules in ((database_url, "starwars"), (file_url("back.db"), "starfinder")):
        with closing(Club(url, LoadedDice())) as club:
            assert sorted(everything_in(club.store).splitlines()) == migrated_in_place
            plays_on(club, rules)


def test_a_forgotten_person_s_number_is_not_given_again(small, database_url, file_url):
    with closing(Club(small)) as club:
        club.store.people.forget(forgotten := club.person(DAN))
    assert main(["copy", small, database_url]) == 0
    assert main(["copy", database_url, file_url("back.db")]) == 0
    for url in (database_url, file_url("back.db")):
        with closing(Club(url)) as club:
            assert club.person(DAN).id == forgotten.id + 1


def test_a_target_is_empty_until_it_has_a_row(small, database_url, refusal):
    Store(database_url).database.close()
    assert main(["copy", small, database_url]) == 0
    assert "not empty" in refusal(small, database_url)
    with closing(Club(database_url)) as club:
        assert club.due == {"A"}


def test_a_database_in_use_is_refused(
    small, database_url, file_url, refusal, monkeypatch, tmp_path
):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.1)
    with closing(Club(database_url)) as running:
        assert running.game is None
        assert "source is in use" in refusal(database_url, file_url("new.db"))
        assert "target is in use" in refusal(small, database_url)
    assert not (tmp_path / "new.db").exists()


def test_what_does_not_read_back_leaves_the_target_empty(small, database_url):
    with closing(Database(small)) as source, closing(Database(database_url)) as target:

        @event.listens_for(target.engine, "after_cursor_execute")
        def spoil(_connection, cursor, statement, *_):
            if statement.startswith("INSERT INTO step"):
                cursor.connection.execute("UPDATE step SET say = 'x' WHERE revision = 2")

        with pytest.raises(NotCopied, match="step"):
            copy_database(source, target, lambda *_: None)
    assert tables_in(database_url) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no database at"), ("", "not a Starship Referee"), ("Milk. " * 99, "not a database")],
)
def test_a_bad_source_gives_its_cause(content, cause, tmp_path, file_url, database_url, refusal):
    if content is not None:
        (tmp_path / "bad.db").write_text(content)
    assert cause in refusal(file_url("bad.db"), database_url)
    assert tables_in(database_url) == []


def test_a_bad_url_is_named_without_its_password(small, refusal, tmp_path):
    assert "TO_URL is not a URL" in refusal(small, "referee.db")
    assert "same" in refusal(small, small)
    assert "hunter2" not in refusal(small, f"postgresql://me:hunter2@/db?host={tmp_path}")
