"""The real bot in SimCord, and its members' view of it."""

import re
from contextlib import closing

import pytest

from bot.demo import nodes, simulate
from bot.store.database import Database


class Answer:
    """What an interaction showed. `text` and `labels` follow later edits of its message."""

    def __init__(self, result):
        self.result = result
        self.message = result.response or (result.followups or [None])[0]

    @property
    def text(self):
        return text_of(self.message)

    @property
    def labels(self):
        return [
            node["label"] for node in nodes(self.message.components) if "label" in node and not node.get("disabled")
        ]

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def notice(self):
        (followup,) = self.result.followups
        assert followup.ephemeral
        return text_of(followup)

    @property
    def moves(self):
        found = re.findall(r"Move disk (\d+) from ([A-H]) to ([A-H])", self.text)
        return [(int(disk), ord(a) - ord("A"), ord(b) - ord("A")) for disk, a, b in found]

    @property
    def position(self):
        (line,) = re.findall(r"`(A: [^`]+)`", self.text)
        return line

    def refuses(self, cause):
        return self.private and cause in self.text and not self.message.attachments

    async def file(self):
        (attachment,) = self.message.attachments
        return await attachment.read()


def text_of(message):
    return "\n".join(node["content"] for node in nodes(message.components) if "content" in node)


class Person:
    def __init__(self, actor, channel):
        self.actor, self.channel, self.mention = actor, channel, actor.mention

    async def __call__(self, command, **options):
        options = {name.rstrip("_"): value for name, value in options.items()}
        return Answer(await self.actor.slash(self.channel, f"hanoi {command}", **options))

    async def tap(self, answer, label):
        return Answer(await self.actor.click(answer.message, label=label))

    async def submit(self, answer, text):
        return Answer(await self.actor.submit_modal(answer.result, {"text": text}))


@pytest.fixture
def sqlite(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/hanoi.db")) as database:
        yield database


@pytest.fixture
async def server(sqlite):
    async with simulate(sqlite) as server:
        yield server
        assert server.env.errors == []


@pytest.fixture
def ada(server):
    return Person(server.members[0], server.channel)


@pytest.fixture
def ben(server):
    return Person(server.members[1], server.channel)


@pytest.fixture
def cleo(server):
    return Person(server.members[2], server.channel)


@pytest.fixture
def wait(server):
    return server.env.advance_time
