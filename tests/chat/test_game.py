import discord
import pytest

from bot.chat.client import MEMBER_PERMISSIONS, HanoiBot
from bot.demo import nodes
from tests.brute_force import recursion
from tests.chat.conftest import Answer, Person

BEST = [f"{'ABC'[a]} → {'ABC'[b]}" for _, a, b in recursion(5)]
TWO_DISKS = ["A → B", "A → C", "B → C"]


@pytest.fixture
def moderator(server):
    guild = server.channel.guild
    role = guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True) | MEMBER_PERMISSIONS)
    return Person(guild.add_member(server.env.create_user("Mod"), roles=[role]), server.channel)


async def tap_all(board, people, labels):
    for person, label in zip(people, labels, strict=False):
        answer = await person.tap(board, label)
        assert not answer.private, answer.text


async def test_a_game_from_start_to_play_again(ada, ben, wait):
    board = await ada("start", disks=2)
    assert (board.position, board.labels) == ("A: 2 1 | B: - | C: -", ["A → B", "A → C", "Hint", "Undo"])
    await ada.tap(board, "A → B")
    assert board.labels[:3] == ["B → A", "A → C", "B → C"]
    assert f"Last, by {ada.mention}: Move disk 1 from A to B" in board.text
    await wait(45)
    await tap_all(board, [ben, ada], TWO_DISKS[1:])
    for part in ("Solved", "**3 moves** · fewest possible 3", "45.0 s", "unassisted", f"{ada.mention}: 2 moves (67%)"):
        assert part in board.text
    assert board.labels == ["Play again"]
    again = await ben.tap(board, "Play again")
    assert (again.position, again.private) == ("A: 2 1 | B: - | C: -", False)
    assert f"{ben.mention}'s turn" in again.text
    assert (await ada.tap(board, "Play again")).refuses("already has a game")


async def test_nobody_is_pinged(ada, server):
    await ada("start")
    callback = server.env.http_requests[-1].json
    assert callback["data"]["allowed_mentions"] == {"parse": []}


@pytest.mark.parametrize("command", ["board", "hint", "undo", "stop"])
async def test_without_a_game(ada, command):
    assert (await ada(command)).refuses("no game")
    assert (await ada("play", moves="A C")).refuses("no game")


async def test_typed_moves_are_all_or_none(ada):
    await ada("start", disks=2)
    causes = {
        "B C": "peg B is empty",
        "A A": "starts and ends",
        "A D": "not one of the 3 pegs",
        "banana": "cannot read `banana`",
    }
    causes |= {"A C, A C": "Your move 2 is illegal", "2 A C": "not disk 2", "AB AC BC CA": "complete before it"}
    for typed, cause in causes.items():
        assert (await ada("play", moves=typed)).refuses(cause)
    assert (await ada("board")).position == "A: 2 1 | B: - | C: -"
    assert "· assisted" in (await ada("play", moves="ab, 1 3, B->C")).text


async def test_a_game_outlives_a_restart_and_a_month(ada, server, sqlite, wait):
    board = await ada("start", disks=2)
    await ada.tap(board, "A → B")
    await server.env.restart_bot(HanoiBot(sqlite, shard_count=1))
    await wait(30 * 86_400)
    await tap_all(board, [ada, ada], TWO_DISKS[1:])
    assert "30 days" in board.text


async def test_an_old_board_changes_nothing_and_heals(ada):
    first, second = await ada("start", disks=3), await ada("board")
    await ada.tap(second, "A → C")
    assert "changed nothing" in (await ada.tap(first, "A → B")).notice
    assert first.position == second.position == "A: 3 2 | B: - | C: 1"
    await ada.tap(first, "A → B")
    assert "changed nothing" in (await ada.tap(second, "Undo")).notice
    assert second.position == "A: 3 | B: 2 | C: 1"


async def test_a_hint_does_not_make_a_board_old(ada, ben):
    board = await ada("start", disks=3)
    await ben("hint")
    assert not (await ada.tap(board, "A → C")).result.followups


async def test_an_ended_games_board_shows_its_end_and_leaves_the_next_alone(ada):
    finished = await ada("start", disks=1)
    await ada("play", moves="A C")
    stopped = await ada("start", disks=2)
    await ada("stop")
    await ada("start", disks=2)
    assert "has ended" in (await ada.tap(finished, "A → B")).notice
    assert "has ended" in (await ada.tap(stopped, "Hint")).notice
    assert "Solved" in finished.text
    assert ("Game ended" in stopped.text, stopped.labels, stopped.message.attachments) == (True, [], [])
    assert "**0 moves** made" in (await ada("board")).text


async def test_turns_go_round(ada, ben, cleo):
    board = await ada("start", disks=5)
    await tap_all(board, [ada, ada, ben, cleo], BEST)
    assert f"**{ada.mention}'s turn**, then {ben.mention}, {cleo.mention}." in board.text
    assert (await ben.tap(board, BEST[4])).refuses(f"It is {ada.mention}'s turn")
    await tap_all(board, [ada, ben, cleo], BEST[4:])


async def test_the_absent_are_dropped_one_by_one_and_may_rejoin(ada, ben, cleo, wait):
    board = await ada("start", disks=5, turn_seconds=30)
    await tap_all(board, [ben, cleo], BEST)
    await wait(59)
    assert (await cleo.tap(board, BEST[2])).refuses(f"It is {ben.mention}'s turn")
    await wait(1)
    await tap_all(board, [cleo, cleo, ada], BEST[2:])
    assert f"**{cleo.mention}'s turn**, then {ada.mention}." in board.text
    await wait(86_400)
    assert "Anyone may move" in (await ben("board")).text


async def test_long_turns(ada, ben, cleo):
    board = await ada("start", disks=5, per_turn=3)
    await tap_all(board, [ada, ben], BEST)
    assert f"**{ben.mention}'s turn**, 2 moves left" in board.text
    assert (await cleo.tap(board, BEST[2])).refuses("You can join")
    assert (await ben("play", moves=", ".join(BEST[2:5]))).refuses("only 2 moves left")
    assert f"**{ada.mention}'s turn**, 3 moves left" in (await ben("play", moves=", ".join(BEST[2:4]))).text


async def test_open_and_solo(ada, ben):
    await tap_all(await ada("start", disks=5, mode="open"), [ada, ben, ben, ben], BEST)
    await ada("stop")
    board = await ada("start", disks=5, mode="solo")
    assert (await ben.tap(board, BEST[0])).refuses("solo game")
    await tap_all(board, [ada, ada], BEST)


async def test_undo(ada, ben, cleo, moderator, wait):
    board = await ada("start", disks=5)
    assert (await ada("undo")).refuses("none to take back")
    await tap_all(board, [ben, ada, ben, cleo], BEST)
    assert (await ben.tap(board, "Undo")).refuses(f"Only {cleo.mention}, who made it, {ada.mention}")
    await wait(59)
    await cleo.tap(board, "Undo")
    await wait(59)
    assert (await ben.tap(board, BEST[3])).refuses(f"It is {ada.mention}'s turn")
    assert cleo.mention not in (await ada("board")).text
    await tap_all(board, [moderator, ada], ["Undo", "Undo"])
    assert (await ben("undo")).position == "A: 5 4 3 2 1 | B: - | C: -"


async def test_who_may_stop_or_replace(ada, ben, cleo, moderator, wait):
    board = await ada("start", disks=5)
    await ben.tap(board, BEST[0])
    await wait(659)
    assert (await ben("stop")).refuses("Manage Messages")
    assert (await cleo("start")).refuses("already has a game")
    await wait(1)
    assert f"{cleo.mention} replaced the idle game of {ada.mention}" in (await cleo("start", disks=2)).text
    stopped = await moderator("stop")
    assert (moderator.mention in stopped.text, stopped.position, stopped.private) == (
        True,
        "A: 2 1 | B: - | C: -",
        False,
    )
    await ada("start")
    await wait(600)
    assert "Game stopped" in (await ben("stop")).text


async def test_a_damaged_game_can_be_stopped_by_anyone(ada, ben, sqlite):
    board = await ada("start")
    with sqlite.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE games SET people = '{'")
    assert (await ada.tap(board, "A → B")).refuses("/hanoi stop")
    assert "ended a damaged game" in (await ben("stop")).text


@pytest.mark.parametrize("options", [{}, {"rules": "adjacent"}, {"rules": "cyclic"}, {"pegs": 4}])
async def test_hints_finish_a_scramble_in_the_fewest_moves(ada, options):
    board = await ada("start", disks=3, scramble=True, picture=False, **options)
    while "Solved" not in board.text:
        hint = await ada.tap(board, "Hint")
        ((_, source, target),) = hint.moves
        assert hint.private
        await ada.tap(board, f"{'ABCD'[source]} → {'ABCD'[target]}")
    assert "without one spare move" in board.text
    assert "· assisted" in board.text
    assert not (await ada.tap(board, "Play again")).message.attachments
    assert "No unscrambled game" in (await ada("records")).text


async def test_a_hint_to_an_onlooker_does_not_count(ada, ben):
    board = await ada("start", disks=2)
    assert "**3 moves**" in (await ben("hint")).text
    await tap_all(board, [ada] * 3, TWO_DISKS)
    assert "unassisted" in board.text


async def test_four_pegs(ada):
    assert (await ada("start", pegs=4, disks=9)).refuses("up to 8 disks")
    board = await ada("start", pegs=4)
    labels = [node["label"] for node in nodes(board.message.components) if "label" in node]
    assert labels[:6] == ["A → B", "A → C", "A → D", "B · C", "B · D", "C · D"]


async def test_records_rank_unassisted_then_moves_then_time(ada, ben, cleo, moderator, wait):
    await moderator("start", disks=2)
    await moderator("play", moves="AB AC BC")
    for person, seconds, labels in [
        (cleo, 1, ["A → C", "C → B", *TWO_DISKS[1:]]),
        (ben, 9, TWO_DISKS),
        (ada, 5, TWO_DISKS),
    ]:
        board = await person("start", disks=2)
        await wait(seconds)
        await tap_all(board, [person] * 4, labels)
    text = (await cleo("records", disks=2)).text
    assert sorted([ada, ben, cleo, moderator], key=lambda person: text.index(person.mention)) == [
        ada,
        ben,
        cleo,
        moderator,
    ]
    assert "**1 game** here, with 4 moves" in text
    assert ada.mention not in Answer(await ada.actor.user.slash("hanoi records")).text


async def test_forget(ada, ben):
    await ada("start", disks=1)
    await ada("play", moves="A C")
    board = await ada("start", disks=3, mode="solo")
    await ada.tap(board, "A → C")
    question = await ada("forget")
    assert question.private
    assert ada.mention in (await ben("records")).text
    await ada.tap(question, "Confirm")
    assert "Forgotten" in question.text
    assert "1 move · 0.0 s · someone" in (await ben("records")).text
    assert "Last, by someone" in (await ben("board")).text
    await ben.tap(board, "A → B")
    assert f"only {ben.mention} moves" in board.text


async def test_a_board_that_only_its_starter_would_see_is_refused(server):
    outsider = Person(server.channel.guild.add_member(server.env.create_user("Dee")), server.channel)
    assert (await outsider("start")).refuses("Use External Apps")
    assert not Answer(await outsider.actor.user.slash("hanoi start")).private
