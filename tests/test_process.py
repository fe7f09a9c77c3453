"""The real process, against a Discord on loopback: start-up, shutdown and faults."""

import asyncio
import re
import signal
import sqlite3
import sys
from contextlib import closing

import psycopg
import pytest

from tests.brute_force import recursion
from tests.loopback.wire import GUILD, TOKEN, Discord

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
BEST = [f"{'ABC'[a]} → {'ABC'[b]}" for _, a, b in recursion(8)]


@pytest.fixture
async def discord(tmp_path):
    async with Discord(tmp_path) as discord:
        yield discord
        assert discord.violations == []
        for bot in discord.bots:
            assert "Traceback" not in bot.log
            assert TOKEN not in bot.log


def made(message):
    return int(re.search(r"\*\*(\d+) moves?\*\* made", message.text)[1])


async def until(holds):
    async with asyncio.timeout(15):
        while not holds():
            await asyncio.sleep(0.02)


async def test_a_start_that_fails_says_why_in_one_line(discord):
    for name, value in [("DISCORD_TOKEN", "wrong"), ("SHARD_COUNT", "many"), ("DATABASE_URL", "nonsense")]:
        bot = await discord.spawn(**{name: value})
        assert await bot.process.wait() == 1
        assert re.fullmatch(f"{name} .*\n", bot.log)


async def test_commands_are_registered_only_when_they_differ(discord):
    assert "oauth2/authorize" in (await discord.start()).log
    await discord.start()
    assert (discord.syncs, discord.intents) == (1, 0)
    discord.commands[0]["options"][0]["options"][0]["min_value"] = 1
    await discord.start()
    assert discord.syncs == 2


async def test_what_only_an_odd_client_would_send(discord):
    await discord.start()
    assert "goes from 0 to 100" in (await discord.slash("hanoi solve", disks=999)).text
    page = (await discord.slash("hanoi solve")).message
    page.button("Watch")["custom_id"] = "unheard-of"
    assert "do not know that button" in (await discord.click(page, "Watch")).text
    discord.commands[0]["options"].append({"name": "withdrawn", "type": 1})
    assert "has changed" in (await discord.slash("hanoi withdrawn")).text
    discord.downloads_fail = True
    assert "could not fetch" in (await discord.slash("hanoi check", file=b"A C")).text
    discord.names_channels = False
    assert "which channel" in (await discord.slash("hanoi start")).text
    assert "7 moves" in (await discord.slash("hanoi count", disks=3)).text


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM"])
async def test_stopping_amid_many_games(discord, database_url, how):
    bot = await discord.start(DATABASE_URL=database_url)
    boards = [(await discord.slash("hanoi start", disks=8, channel=n)).message for n in range(30)]

    async def play(board):
        while not (await discord.click(board, BEST[made(board)])).private:
            pass

    playing = [asyncio.create_task(play(board)) for board in boards]
    await until(lambda: made(boards[-1]) > 4)
    code = await bot.stop(signal.Signals[how])
    for task in playing:
        task.cancel()
    await asyncio.gather(*playing, return_exceptions=True)
    await discord.start(DATABASE_URL=database_url)
    unshown = {made((await discord.slash("hanoi board", channel=b.channel)).message) - made(b) for b in boards}
    if how == "SIGTERM":
        assert (code, unshown) == (0, {0})
    else:
        assert unshown <= {0, 1}


async def test_the_gateway_drops_and_comes_back(discord):
    await discord.start()
    board = (await discord.slash("hanoi start", disks=8)).message
    await discord.drop_gateway()
    await until(lambda: discord.connections == 2)
    await discord.click(board, BEST[0])
    assert made(board) == 1


async def test_discord_refuses_an_answer(discord):
    bot = await discord.start()
    board = (await discord.slash("hanoi start", disks=8)).message
    discord.faults = [(500, {}, {}), (429, {"retry_after": 0.05}, {"Via": "1.1 google"})]
    await discord.click(board, BEST[0])
    assert made(board) == 1

    discord.faults = [(429, {}, {})]
    told = await discord.click(board, BEST[1])
    assert told.private
    assert "/hanoi board" in told.text
    await discord.click(board, BEST[1])
    assert made(board) == 2

    lines = bot.log.count("\n")
    discord.faults = [(404, {"code": 10062, "message": "Unknown interaction"}, {})]
    await discord.click(board, BEST[2])
    await discord.click(board, BEST[2])
    assert (made(board), bot.log.count("\n")) == (3, lines + 1)


async def assert_outage(discord, board):
    told, count = await asyncio.gather(discord.click(board, BEST[0]), discord.slash("hanoi count", disks=3))
    assert told.private
    assert "storage" in told.text
    assert "7 moves" in count.text


async def assert_recovered(discord, board):
    assert not (await discord.click(board, BEST[0])).private
    assert made(board) == 1
    assert made((await discord.slash("hanoi undo")).message) == 0


async def test_sqlite_is_locked(discord):
    await discord.start()
    board = (await discord.slash("hanoi start", disks=8)).message
    with closing(sqlite3.connect(discord.folder / "data/hanoi.db")) as rival:
        rival.execute("BEGIN IMMEDIATE")
        await assert_outage(discord, board)
        late = await discord.slash("hanoi play", moves="A B")
        assert late.private
        assert not late.original.body  # the public placeholder is gone
    await assert_recovered(discord, board)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_the_disk_is_full(discord):
    import resource

    bot = await discord.start()
    board = (await discord.slash("hanoi start", disks=8)).message
    room = (discord.folder / "data/hanoi.db-wal").stat().st_size + 5000  # for a part of the move only
    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    await assert_outage(discord, board)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)
    await assert_recovered(discord, board)


async def test_postgresql_is_locked_and_then_restarted(discord, postgres):
    await discord.start(DATABASE_URL=(url := postgres.new_database()))
    board = (await discord.slash("hanoi start", disks=8)).message
    with psycopg.connect(url) as rival:
        rival.execute("LOCK TABLE history IN EXCLUSIVE MODE")  # the move's second write
        await assert_outage(discord, board)
    postgres.stop()
    try:
        await assert_outage(discord, board)
    finally:
        postgres.start()
    await assert_recovered(discord, board)


async def test_processes_that_start_together_migrate_once(discord, database_url):
    bots = [await discord.spawn(DATABASE_URL=database_url) for _ in range(3)]
    await until(lambda: discord.connections == 3 or any(bot.process.returncode for bot in bots))
    assert [bot.process.returncode for bot in bots] == [None] * 3


async def test_shard_processes_share_postgresql(discord, postgres):
    discord.shards, shared = 2, {"DATABASE_URL": postgres.new_database(), "SHARD_COUNT": "2"}
    await asyncio.gather(*(discord.start(shard, SHARD_IDS=str(shard), **shared) for shard in (0, 1)))
    places = [{"guild": GUILD + (n << 22), "channel": n} for n in (0, 1)]
    for place in places:
        board = (await discord.slash("hanoi start", disks=8, mode="open", **place)).message
        seen = board.snapshot()
        await asyncio.gather(*(discord.click(seen, BEST[0]) for _ in range(10)))
        assert made(board) == 1
    await discord.click((await discord.slash("hanoi forget")).message, "Confirm")
    assert discord.syncs == 1
    for place in places:
        assert "Last, by someone" in (await discord.slash("hanoi board", **place)).text
