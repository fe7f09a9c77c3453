"""The connection to the database: opening it, migrating it, and running transactions off the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, OperationalError

from bot.engine.errors import Refusal

log = logging.getLogger(__name__)
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_POSTGRES_THREADS = 4  # SQLite has one writer, so it gets one thread
_LONGEST_QUEUE_SECONDS = 8
_ATTEMPTS = 20
_ON_CONNECT = {
    # FULL: a move that was shown survives a power cut too. secure_delete: a forgotten id is overwritten.
    "sqlite": [
        f"PRAGMA {pragma}"
        for pragma in ("busy_timeout=2000", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
    ],
    "postgresql": ["SET lock_timeout = '2s'"],
}
_MIGRATION_LOCK = {
    "sqlite": ["BEGIN IMMEDIATE"],
    "postgresql": ["SET LOCAL lock_timeout = 0", f"SELECT pg_advisory_xact_lock({int.from_bytes(b'hanoi')})"],
}


class CannotOpen(Exception):
    """Why the database is of no use, in one line that holds no password."""


class Conflict(Exception):
    """Someone else wrote first. The transaction is run again."""


class Unavailable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "I cannot reach my storage just now. Your game is safe: try again in a moment, or see where it stands "
            "with `/hanoi board`. Look-ups such as `/hanoi solve` still work."
        )


class Database:
    def __init__(self, url: str) -> None:
        """Connect, and bring the schema up to date."""
        self.engine = _engine(url)
        self._is_sqlite = self.engine.dialect.name == "sqlite"
        try:
            self._migrate()
        except DBAPIError as error:
            raise CannotOpen(f"cannot be opened: {self._cause(error)}") from None
        finally:
            self.engine.dispose()
        self._threads = ThreadPoolExecutor(1 if self._is_sqlite else _POSTGRES_THREADS, "database")

    async def run(
        self,
        work: Callable[Concatenate[Connection, Arguments], Value],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Value:
        """Run `work` as one transaction, which is committed by the time this returns."""
        queued = time.perf_counter()

        def transact() -> Value:
            for _ in range(_ATTEMPTS):
                # Behind a stuck database, each would otherwise wait out the time-outs of all before it.
                if time.perf_counter() - queued > _LONGEST_QUEUE_SECONDS:
                    break
                with suppress(Conflict, IntegrityError), self.engine.begin() as connection:
                    return work(connection, *args, **kwargs)
            log.warning("The database is too busy")
            raise Unavailable

        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, transact)
        except OperationalError as error:
            log.warning("The database is unavailable: %s", self._cause(error))
            raise Unavailable from None

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds what has just been erased."""
        if self._is_sqlite:
            await self.run(lambda connection: connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all())

    def close(self) -> None:
        self._threads.shutdown()
        self.engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "bot.store:migrations")
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        with self.engine.begin() as connection:
            for statement in _MIGRATION_LOCK[self.engine.dialect.name]:
                connection.exec_driver_sql(statement)
            if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
                raise CannotOpen("holds data from a newer release of hanoi-bot. Upgrade, or restore an older backup.")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
        if self._is_sqlite:
            # The mode stays with the file. If it is locked, another process is setting it too.
            with suppress(OperationalError), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    def _cause(self, error: DBAPIError) -> str:
        cause = str(error.orig).strip().partition("\n")[0]
        return cause.replace(self.engine.url.password, "***") if self.engine.url.password else cause


def _engine(text: str) -> Engine:
    try:
        url = make_url(text)
        if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
            Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
            engine = create_engine(url, hide_parameters=True)
        elif url.drivername in ("postgresql", "postgres", "postgresql+psycopg"):
            if "@" in (url.host or ""):  # the rest of the password would be reported as the host
                raise CannotOpen("has an @ in its password, which must be written %40.")
            patience = {"connect_timeout": "5", "tcp_user_timeout": "10000"}
            url = url.set(drivername="postgresql+psycopg", query={**patience, **url.query})
            engine = create_engine(url, hide_parameters=True, pool_size=_POSTGRES_THREADS, pool_pre_ping=True)
        else:
            raise ArgumentError
    except (ArgumentError, ValueError):
        raise CannotOpen("must look like sqlite:///data/hanoi.db or postgresql://user:password@host/name.") from None
    except ImportError:
        raise CannotOpen('needs the PostgreSQL driver. In the project\'s folder: pip install ".[postgres]"') from None
    except OSError as error:
        raise CannotOpen(f"cannot be opened: {error}") from None

    @event.listens_for(engine, "connect")
    def set_up(driver_connection: Any, _: object) -> None:
        for statement in _ON_CONNECT[engine.dialect.name]:
            driver_connection.execute(statement)
        driver_connection.commit()

    return engine
