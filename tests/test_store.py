"""Every test here runs on SQLite and on PostgreSQL."""

import asyncio
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import create_engine, event, insert, select, text

from bot.engine import game as engine
from bot.engine.game import Denied, Mode, Settings
from bot.engine.position import Step
from bot.engine.rules import CLASSIC, rules_for
from bot.store import games, records, tables
from bot.store.database import CannotOpen, Database
from tests.brute_force import recursion, replay

ADA, BEN, CLEO = USERS = [1_300_000_000_000_000_000 + n for n in (1, 2, 3)]
SCOPE, CHANNEL, SECOND = 77, 88, 1000
PLAIN = Settings(2, CLASSIC, Mode.open, per_turn=1, turn_seconds=60, scramble=False, picture=True)
ids = count(2**62)


def new_game(settings=PLAIN, user=ADA, now=0):
    return engine.begin(next(ids), settings, settings.opening(Random(now)), 3, user, now)


def moving(source, target, user=ADA, now=0):
    return partial(engine.play, steps=[Step(source, target)], user=user, now=now)


async def finish(database, settings=PLAIN, user=ADA, seconds=1, scope=SCOPE):
    await database.run(games.start, CHANNEL, scope, new_game(settings, user))
    for _, source, target in recursion(settings.disks):
        await database.run(games.change, CHANNEL, moving(source, target, user, seconds * SECOND))


def everything(connection):
    return [connection.execute(select(table)).all() for table in tables.metadata.sorted_tables]


def test_random_play_by_several_people(database):
    puzzles = st.sampled_from([CLASSIC, rules_for("adjacent", 3), rules_for("cyclic", 3), rules_for("classic", 4)])
    any_settings = st.builds(
        Settings,
        st.integers(2, 4),
        puzzles,
        st.sampled_from(Mode),
        st.integers(1, 3),
        st.just(60),
        st.booleans(),
        st.just(True),
    )
    users = st.sampled_from(USERS)

    def stored(work, *arguments):
        with database.engine.begin() as connection:
            return work(connection, *arguments)

    class Table(RuleBasedStateMachine):
        """`self.game` is played in memory with its whole history, beside the stored one."""

        @initialize(settings=any_settings)
        def start(self, settings):
            self.now, self.channel = 0, next(ids)
            self.game = new_game(settings)
            self.opening, self.moves = self.game.position.places, []
            stored(games.start, self.channel, SCOPE, self.game)

        def apply(self, action):
            try:
                after = action(self.game)
            except Denied:
                with pytest.raises(Denied):
                    stored(games.change, self.channel, action)
                return False
            stored(games.change, self.channel, action)
            assert after.version >= self.game.version
            self.game = after
            if after.solved:
                assert stored(records.find, after.id) == after.result
                self.start(after.settings)
            return not after.solved

        @rule(moves=st.lists(st.tuples(users, st.integers(0, 5)), min_size=1, max_size=4))
        def move(self, moves):
            for user, choice in moves:
                legal = list(self.game.settings.rules.legal_moves(self.game.position))
                move = legal[choice % len(legal)]
                if self.apply(moving(move.source, move.target, user, self.now)):
                    self.moves.append(move)

        @precondition(lambda self: self.moves)
        @rule(user=users, moderator=st.booleans())
        def undo(self, user, moderator):
            if self.apply(partial(engine.undo, user=user, now=self.now, moderator=moderator)):
                self.moves.pop()

        @rule(user=users)
        def hint(self, user):
            self.apply(partial(engine.note_hint, user=user))

        @rule(seconds=st.sampled_from([1, 59, 60, 125, 700]))
        def wait(self, seconds):
            self.now += seconds * SECOND

        @rule(user=users)
        def stop(self, user):
            try:
                stored(games.end, self.channel, partial(engine.check_stop, user=user, now=self.now, moderator=False))
            except Denied:
                assert user != self.game.starter
            else:
                assert stored(games.find, self.channel) is None
                self.start(self.game.settings)

        @rule(user=users)
        def forget(self, user):
            stored(games.forget, user)
            self.game = engine.forget(self.game, user)
            assert str(user) not in str(stored(everything))

        @invariant()
        def position_matches_the_moves(self):
            rules = self.game.settings.rules
            assert replay(self.opening, self.moves, rules.pegs, rules.name) == self.game.position.places
            assert self.game.moves == len(self.moves)

        @invariant()
        def reads_back_the_same(self):
            assert stored(games.find, self.channel) == replace(self.game, recent=self.game.recent[-2:])

        @invariant()
        def nobody_waits_for_ever(self):
            _, source, target = next(self.game.settings.rules.legal_moves(self.game.position))
            for user in USERS:
                engine.check_stop(self.game, user, self.game.idle_at, moderator=False)
                if self.game.settings.mode is not Mode.solo:
                    moving(source, target, user, self.game.open_at)(self.game)

        def teardown(self):
            stored(games.end, getattr(self, "channel", 0), lambda _: None)

    run_state_machine_as_test(Table, settings=settings(max_examples=25, stateful_step_count=25))


@pytest.mark.parametrize("rival", ["hint", "forget"])
async def test_a_write_that_comes_between_a_taps_read_and_its_write_is_not_lost(database, rival):
    await database.run(games.start, CHANNEL, SCOPE, new_game(user=BEN))
    attempts = []

    def tap(game):
        if not attempts:
            with database.engine.begin() as elsewhere:
                if rival == "hint":
                    games.change(elsewhere, CHANNEL, partial(engine.note_hint, user=ADA))
                else:
                    games.forget(elsewhere, BEN)
        attempts.append(game)
        return moving(0, 1)(game)

    await database.run(games.change, CHANNEL, tap)
    game = await database.run(games.find, CHANNEL)
    assert (len(attempts), game.moves) == (2, 1)
    assert (game.assisted, game.starter) == ((True, BEN) if rival == "hint" else (False, ADA))


async def test_of_simultaneous_starts_one_counts(database):
    starts = [database.run(games.start, CHANNEL, SCOPE, new_game()) for _ in range(12)]
    outcomes = await asyncio.gather(*starts, return_exceptions=True)
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Denied"] * 11 + ["NoneType"]


DAMAGE = ["position = 'AZ'", "position = 'A'", "rules = 'chess'", "people = '[]'", "moves = 5", "turn_seconds = 0"]
DAMAGE += ["""people = '{"starter": "x", "turn": [[], 0], "shares": [], "hinted": []}'""", "mode = ''", "pegs = 99"]


@pytest.mark.parametrize("cure", ["stop", "start"])
async def test_a_damaged_game_can_be_stopped_or_replaced(database, cure):
    for damage in DAMAGE:
        channel = next(ids)
        await database.run(games.start, channel, SCOPE, new_game())
        await database.run(lambda c, d=damage: c.exec_driver_sql(f"UPDATE games SET {d}"))
        with pytest.raises(games.Damaged):
            await database.run(games.find, channel)
        fresh = new_game() if cure == "start" else None
        cured = (
            database.run(games.start, channel, SCOPE, fresh) if fresh else database.run(games.end, channel, pytest.fail)
        )
        assert isinstance(await cured, games.Damaged)
        assert await database.run(games.find, channel) == fresh


async def test_a_finished_game_keeps_only_its_result(database):
    await finish(database)
    filled = {
        table.name
        for table, rows in zip(tables.metadata.sorted_tables, await database.run(everything), strict=True)
        if rows
    }
    assert filled == {"results", "shares", "totals"}


async def test_rankings_and_totals(database):
    await finish(database, user=ADA, seconds=9)
    await finish(database, user=BEN, seconds=5)
    await finish(database, replace(PLAIN, disks=3), user=BEN)
    await finish(database, user=CLEO, scope=SCOPE + 1)
    rankings = await database.run(records.rankings, SCOPE, None, 5)
    assert [[result.shares for result in ranking] for ranking in rankings] == [[{BEN: 3}, {ADA: 3}], [{BEN: 7}]]
    assert await database.run(records.rankings, SCOPE, 2, 1) == [rankings[0][:1]]
    assert await database.run(records.rankings, SCOPE, 1, 5) == []
    assert await database.run(records.totals_of, SCOPE, BEN) == (2, 10)
    assert await database.run(records.totals_of, SCOPE, CLEO) == (0, 0)


async def test_records_do_not_visit_the_games_that_they_do_not_show(database):
    await finish(database)
    with database.engine.begin() as connection:
        row = connection.execute(select(tables.results)).one()._asdict()
        connection.execute(insert(tables.results), [row | {"id": n, "duration": n} for n in range(3000)])
        connection.execute(insert(tables.shares), [{"result_id": n, "moves": 3} for n in range(3000)])
        if connection.dialect.name == "sqlite":
            instructions = []
            connection.connection.driver_connection.set_progress_handler(lambda: instructions.append(1), 1)
            records.rankings(connection, SCOPE, None, 5)
            assert 0 < len(instructions) < 1000
        else:
            connection.exec_driver_sql("ANALYZE results, shares")
            queries = []
            event.listen(connection, "before_cursor_execute", lambda *call: queries.append(call[2:4]))
            records.rankings(connection, SCOPE, None, 5)
            plans = [connection.exec_driver_sql(f"EXPLAIN {sql}", values).all() for sql, values in queries.copy()]
            assert not any(slow in str(plans) for slow in ("Seq Scan", "Sort ", "Filter"))


async def test_a_forgotten_id_leaves_no_trace_in_sqlites_files(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/hanoi.db")) as database:
        await finish(database)
        await database.run(games.start, CHANNEL, SCOPE, new_game())
        await database.run(games.change, CHANNEL, moving(0, 1))
        await database.run(games.forget, ADA)
        await database.scrub()
        saved = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert str(ADA).encode() not in saved
    assert ADA.to_bytes(8) not in saved


def test_migrations_and_tables_agree(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


@pytest.fixture
def database_of_release_1(database_url):
    engine, config = create_engine(database_url.replace("postgresql:", "postgresql+psycopg:")), Config()
    config.set_main_option("script_location", "bot.store:migrations")
    with engine.begin() as config.attributes["connection"]:
        command.upgrade(config, "1")
        for statement in Path(__file__).with_name("stored_by_release_1.sql").read_text().split(";\n")[:-1]:
            config.attributes["connection"].exec_driver_sql(statement)
    engine.dispose()


@pytest.mark.usefixtures("database_of_release_1")
async def test_what_release_1_stored_opens_whole(database):
    game = await database.run(games.change, 20, partial(engine.undo, user=2, now=9000, moderator=False))
    assert (str(game.position), game.turn, game.shares, game.hinted) == ("A: 3 2 | B: - | C: 1", ((1,), 0), {1: 1}, {2})
    assert await database.run(records.rankings, 10, None, 5) == [
        [engine.Result(PLAIN, 3, 3, 4500, False, {1: 2, None: 1})]
    ]


def test_a_database_from_a_newer_release_is_refused_untouched(database, database_url):
    with database.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    with pytest.raises(CannotOpen, match="newer release"):
        Database(database_url)
    with database.engine.connect() as connection:
        assert connection.scalars(text("SELECT * FROM alembic_version")).all() == ["999"]
