import gc
import os
import sys
import uuid

import pytest
from hypothesis import settings
from sqlalchemy import create_engine, make_url

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Without bytecode, every worker process that a test starts would compile the rules again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(50_000)


def pytest_collection_finish():
    """What has been imported lives for good, so the collector need not walk it."""
    gc.freeze()


@pytest.fixture
def database_url(tmp_path):
    """An empty database: SQLite, or one on the PostgreSQL server that TEST_POSTGRES_URL names."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        yield f"sqlite:///{tmp_path / 'referee.db'}"
        return
    url = make_url(server).set(drivername="postgresql+psycopg")
    name, engine = f"test_{uuid.uuid4().hex}", create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, which would idle while a test waits for a process or a timeout."""
    return os.cpu_count() + 1
