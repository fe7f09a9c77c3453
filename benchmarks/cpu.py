"""The CPU time of the bot's process for each everyday interaction."""

import asyncio
import sys
from collections import defaultdict
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.players import any_move, any_position, any_user, dice, wander
from tests.loopback.wire import Discord

ROUNDS, CALLS = 5, 100
RATIOS = [
    ("tap", "peer's tap", 0.5),
    ("move", "peer's tap", 0.4),
    ("count", "bare reply", 2),
    ("page turn, 64 disks", "bare reply", 3),
    ("page turn, 64 disks", "page turn, 8 disks", 1.3),
    ("tap, 2,000 moves in", "tap", 1.3),
]


async def run(folder, report):
    (folder / "peer").mkdir()
    peer_bot = [sys.executable, str(Path(__file__).with_name("peer_bot.py"))]
    async with Discord(folder) as ours, Discord(folder / "peer", peer_bot) as theirs:
        await asyncio.gather(ours.start(), theirs.start())
        costs, channels = defaultdict(list), count(1)
        long_game = (await ours.slash("hanoi start", disks=10, channel=next(channels))).message
        for _ in range(2000):
            await wander(ours, long_game)
        for _ in range(ROUNDS):
            for discord, acts in [(theirs, await _yardsticks(theirs)), (ours, await _acts(ours, long_game, channels))]:
                for name, act in acts.items():
                    before = discord.bots[0].cpu_seconds
                    for call in range(CALLS):
                        await act(call)
                    costs[name].append((discord.bots[0].cpu_seconds - before) / CALLS * 1000)
        for name, values in costs.items():
            report.figure(name, median(values), "ms")
        for name, against, limit in RATIOS:
            report.figure(f"{name} / {against}", median(costs[name]) / median(costs[against]), "×", at_most=limit)

        before = ours.bots[0].rss_mib
        for _ in range(3000):
            await ours.slash("hanoi start", disks=5, channel=next(channels))
        report.figure("memory per open game", (ours.bots[0].rss_mib - before) * 1024 / 3000, "KiB", at_most=1.5)
        assert not ours.violations


async def _yardsticks(theirs):
    bare = (await theirs.slash("bare")).message
    games = [(await theirs.slash("peer")).message for _ in range(8)]
    return {"bare reply": lambda _: theirs.click(bare, "Go"), "peer's tap": lambda n: theirs.click(games[n % 8], ".")}


async def _acts(ours, long_game, channels):
    def slash(name, **options):
        return ours.slash(f"hanoi {name}", **options)

    board = (await slash("start", disks=10, channel=next(channels))).message
    here, spare = {"channel": board.channel}, [next(channels) for _ in range(CALLS)]
    small, huge = [(await slash("solve", disks=disks)).message for disks in (8, 64)]
    form, check_form = await ours.click(huge, "Jump"), await slash("check")
    forget = (await slash("forget")).message.snapshot()
    finishes = []

    async def typed(_):
        nonlocal board
        board = (await slash("play", moves=any_move(board), **here)).message

    async def finish(n):
        finishes.append((await slash("play", moves="A C", channel=spare[n])).message)

    return {
        "start": lambda n: slash("start", disks=1, channel=spare[n]),
        "finishing move": finish,
        "Play again": lambda n: ours.click(finishes[n], "Play again"),
        "stop": lambda n: slash("stop", channel=spare[n]),
        "tap": lambda _: wander(ours, board),
        "tap, 2,000 moves in": lambda _: wander(ours, long_game),
        "Undo": lambda _: ours.click(board, "Undo"),
        "Hint": lambda _: ours.click(board, "Hint"),
        "play": typed,
        "undo": lambda _: slash("undo", **here),
        "hint": lambda _: slash("hint", **here),
        "board": lambda _: slash("board", **here),
        "records": lambda _: slash("records"),
        "forget": lambda _: slash("forget"),
        "Confirm": lambda _: ours.click(forget, "Confirm", user=any_user()),
        "count": lambda _: slash("count", disks=dice.randint(1, 200)),
        "move": lambda _: slash("move", m=dice.randint(1, 1023), disks=10),
        "solve": lambda _: slash("solve", disks=dice.randint(1, 12)),
        "solve, from a position": lambda _: slash("solve", position=any_position(8)),
        "Jump": lambda _: ours.click(huge, "Jump"),
        "Jump's form": lambda _: ours.submit(form, str(dice.getrandbits(63) + 1)),
        "page turn, 8 disks": lambda n: ours.click(small, "Prev" if n % 2 else "Next"),
        "page turn, 64 disks": lambda _: ours.click(huge, "Next"),
        "Download, 8 disks": lambda _: ours.click(small, "Download", user=any_user()),
        "explain": lambda _: slash("explain", disks=dice.randint(1, 100)),
        "check": lambda _: slash("check", moves="AC AB CB AC BA BC AC"),
        "check's form": lambda _: ours.submit(check_form, "1 A B\n2 A C\n1 B C"),
        "Check Hanoi moves": lambda _: ours.menu("Check Hanoi moves", small.text),
        "help": lambda _: slash("help"),
    }
