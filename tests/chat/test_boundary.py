"""Late answers and bugs. Only our own command layer is ever stood in for."""

import asyncio
import threading

import pytest

from bot.chat import boundary
from bot.commands import explain, game
from bot.commands.reply import Reply
from bot.commands.request import Workers
from bot.engine.errors import Refusal

MESSAGE, DEFERRAL = 4, 5


@pytest.fixture
def always_late(monkeypatch):
    monkeypatch.setattr(boundary, "_PATIENCE_SECONDS", 0.001)
    original = boundary.Boundary._reply

    async def slowly(*arguments, **options):
        await asyncio.sleep(0.02)
        return await original(*arguments, **options)

    monkeypatch.setattr(boundary.Boundary, "_reply", slowly)


def last_callback_type(server):
    return [request.json["type"] for request in server.env.http_requests if "/callback" in request.path][-1]


async def test_a_prompt_answer_is_not_deferred(ada, server):
    await ada("count", disks=3)
    assert last_callback_type(server) == MESSAGE


@pytest.mark.usefixtures("always_late")
async def test_late_answers_reach_the_same_eyes(ada, ben, server):
    board = await ada("start", disks=3)
    assert (last_callback_type(server), board.private) == (DEFERRAL, False)
    assert (await ada("hint")).private
    await ben.tap(board, "A → C")
    assert (board.position, len(board.message.attachments)) == ("A: 3 2 | B: - | C: 1", 1)
    assert "turn" in (await ben.tap(board, "A → B")).notice
    assert len(server.channel.history(viewer=server.members[2])) == 1


async def test_a_bug_gets_an_apology_and_a_logged_traceback(ada, monkeypatch, caplog):
    board = await ada("start")
    monkeypatch.setattr(game, "_change", None)
    assert (await ada.tap(board, "A → B")).refuses("Sorry")
    assert (await ada("undo")).refuses("Sorry")
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [TypeError, TypeError]


async def test_a_reply_over_discords_limit_is_a_bug_too(ada, monkeypatch):
    async def too_long(_):
        return Reply("x" * 4001)

    monkeypatch.setattr(explain, "explain", too_long)
    assert (await ada("explain")).refuses("Sorry")


async def test_workers_refuse_when_full_and_then_recover():
    workers, release = Workers(threads=1, most_jobs=1), threading.Event()
    first = asyncio.create_task(workers.run(release.wait))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="busy"):
        await workers.run(int)
    assert await workers.read(len, "A C") == 3
    release.set()
    assert (await first, await workers.run(int)) == (True, 0)


@pytest.mark.usefixtures("always_late")
async def test_late_answers_ping_nobody(ada, ben, server):
    board = await ada("start", mode="solo")
    await ben.tap(board, "A → B")
    sent = [request for request in server.env.http_requests if request.path.startswith("/webhooks")]
    assert [(request.method, request.json["allowed_mentions"]) for request in sent] == [
        ("PATCH", {"parse": []}),
        ("POST", {"parse": []}),
    ]
