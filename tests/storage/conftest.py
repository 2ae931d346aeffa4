import gzip
import shutil
from contextlib import ExitStack, closing
from functools import cache

import pytest

from storage.store import Store
from tests.bot.conftest import club
from tests.support.club import Club
from tests.support.table import LoadedDice
from tests.tools.release_fixture import RELEASES

__all__ = ["club"]


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """Gives a release's database as today's code leaves it on opening it."""

    @cache
    def file_of(release):
        file = tmp_path_factory.mktemp("release") / "referee.db"
        file.write_bytes(gzip.decompress((RELEASES / f"{release}.db.gz").read_bytes()))
        Store(f"sqlite:///{file}").database.close()
        return file

    return file_of


@pytest.fixture
def club_of(migrated, tmp_path):
    """Gives a club on its own copy of a release's database."""
    with ExitStack() as stack:

        def opened(release):
            file = shutil.copy(migrated(release), tmp_path / f"{release}.db")
            return stack.enter_context(closing(Club(f"sqlite:///{file}", LoadedDice())))

        yield opened
