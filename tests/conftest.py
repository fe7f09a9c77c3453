import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from bot.store.database import Database
from tests.postgres import Postgres, find_programs

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def lacking(what):
    """Skip for want of a program, except where .ci/run has installed them all."""
    (pytest.fail if os.environ.get("HANOI_SKIP_NOTHING") else pytest.skip)(f"{what} is not installed")


@pytest.fixture(scope="session")
def postgres():
    if not (programs := find_programs()):
        lacking("PostgreSQL")
    with closing(Postgres(programs)) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/hanoi.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database
