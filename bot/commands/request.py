"""Who is asking, where and when, and the services that a command may use."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple, TypeVar

from bot.engine.errors import Refusal
from bot.render.numbers import counted
from bot.store.database import Database

Value = TypeVar("Value")
HEAVY_ACTIONS_A_MINUTE = 10
_SHORT_TEXT = 500


class Workers:
    """Threads for slow work, apart from the database's, so that it delays nobody else. They refuse when full."""

    def __init__(self, threads: int = 2, most_jobs: int = 16) -> None:
        self._threads = ThreadPoolExecutor(threads, "worker")
        self._room = asyncio.Semaphore(most_jobs)

    async def run(self, job: Callable[..., Value], *fetches: Callable[[], Awaitable[object]]) -> Value:
        """Run a job on what is fetched for it. Fetching takes up room too, which bounds the files in memory."""
        if self._room.locked():
            raise Refusal("I am busy with other people's large jobs. Try again in a few seconds.")
        async with self._room:
            fetched = [await fetch() for fetch in fetches]
            return await asyncio.get_running_loop().run_in_executor(self._threads, job, *fetched)

    async def read(self, job: Callable[[str], Value], text: str) -> Value:
        """Short text is read on the spot, so that it neither waits behind large jobs nor is refused for them."""
        return job(text) if len(text) <= _SHORT_TEXT else await self.run(lambda: job(text))


class Upload(NamedTuple):
    size: int
    download: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True, slots=True)
class Request:
    id: int
    now: int  # milliseconds, by Discord's clock, so all processes agree
    user: int
    channel: int | None
    guild: int | None
    moderator: bool
    missing_permission: str | None  # without which only this user sees the bot's replies here
    upload_limit: int
    database: Database
    workers: Workers
    seconds_to_wait: Callable[[], float | None]  # counts one heavy action; None while within the limit

    def count_as_heavy(self) -> None:
        if wait := self.seconds_to_wait():
            raise Refusal(
                f"Downloads, animations and files are limited to {HEAVY_ACTIONS_A_MINUTE} a minute. "
                f"Try again in {counted(ceil(wait), 'second')}."
            )

    def place(self) -> tuple[int, int]:
        """The channel, and whose records it counts for: its server's, or in a DM its own."""
        if self.channel is None:
            raise Refusal(
                "Discord did not tell me which channel this is, and a game belongs to a channel. "
                "Try `/hanoi start` in a server's channel, or in a DM with me."
            )
        return self.channel, self.guild or self.channel
