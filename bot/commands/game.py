"""The game's commands and buttons. Each is one transaction, committed before anything is shown."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from bot.commands import board, puzzles
from bot.commands.board import mention
from bot.commands.reply import Reply, Tone
from bot.commands.request import Request
from bot.engine import game as engine
from bot.engine.errors import Illegal, Refusal
from bot.engine.game import Game, Settings
from bot.engine.position import LETTERS, Step
from bot.engine.reader import read_typed
from bot.render.numbers import counted
from bot.store import games, records

MOST_DISKS, MOST_PER_TURN, TURN_SECONDS = 12, 8, (10, 86_400)
_NO_GAME = "There is no game in this channel. Start one with `/hanoi start`."
_dice = Random()


class Seen(NamedTuple):
    """The board whose button was tapped."""

    game_id: int
    version: int | None = None  # None: any will do


class _OutOfDate(Exception):
    def __init__(self, current: Game | None) -> None:
        self.current = current


async def start(request: Request, settings: Settings) -> Reply:
    channel, scope = request.place()
    if request.missing_permission:
        raise Refusal(
            f"Only you would see the board: I am not a member of this server, and you lack the "
            f"**{request.missing_permission}** permission here. Ask for it or for me to be added, "
            "or try `/hanoi start` in a DM with me."
        )
    opening = settings.opening(_dice)
    best = await puzzles.solve(request, settings.rules, opening, settings.goal)
    game = engine.begin(request.id, settings, opening, best.length, request.user, request.now)
    replaced = await request.database.run(games.start, channel, scope, game)
    reply = board.board(game, request.now)
    if replaced:
        old = f"idle game of {mention(replaced.starter)}" if isinstance(replaced, Game) else "damaged game"
        reply = replace(reply, text=f"{mention(request.user)} replaced the {old}.\n{reply.text}")
    return reply


async def play_again(request: Request, *state: int) -> Reply:
    return await start(request, board.unpack_settings(*state))


async def show_board(request: Request) -> Reply:
    if (game := await request.database.run(games.find, request.place()[0])) is None:
        raise Refusal(_NO_GAME)
    return board.board(game, request.now)


async def play(request: Request, typed: str) -> Reply:
    channel, _ = request.place()
    if (current := await request.database.run(games.find, channel)) is None:
        raise Refusal(_NO_GAME)
    steps = await request.workers.read(partial(read_typed, pegs=current.position.pegs), typed)
    return await _move(request, steps, None)


async def tap(request: Request, game_id: int, version: int, source: int, target: int) -> Reply:
    return await _move(request, [Step(source, target)], Seen(game_id, version))


async def _move(request: Request, steps: list[Step], seen: Seen | None) -> Reply:
    def move(game: Game) -> Game:
        try:
            return engine.play(game, steps, request.user, request.now)
        except Illegal as illegal:
            _, source, target = next(game.settings.rules.legal_moves(game.position))
            example = f"`/hanoi play moves:{LETTERS[source]} {LETTERS[target]}`"
            raise Illegal(f"{illegal}\n`{game.position}`\nOne legal move is {example}.") from None

    changed = await _change(request, move, seen)
    return changed if isinstance(changed, Reply) else replace(board.board(changed, request.now), in_place=bool(seen))


async def undo(request: Request, *tapped: int) -> Reply:
    seen = Seen(*tapped) if tapped else None
    action = partial(engine.undo, user=request.user, now=request.now, moderator=request.moderator)
    if isinstance(changed := await _change(request, action, seen), Reply):
        return changed
    reply = board.board(changed, request.now)
    return replace(reply, below=f"{reply.below}\n-# {mention(request.user)} took back a move.", in_place=bool(seen))


async def hint(request: Request, *tapped: int) -> Reply:
    game = await _change(request, partial(engine.note_hint, user=request.user), Seen(*tapped) if tapped else None)
    if isinstance(game, Reply):
        return game
    best = await puzzles.solve(request, game.settings.rules, game.position, game.settings.goal)
    (move,) = best.moves(0, 1)
    after = f"{best.length - 1:,} more after this one" if best.length > 1 else "this is the last"
    text = puzzles.lines(
        f"### {move}",
        f"From `{game.position}`, best play takes **{counted(best.length, 'move')}**: {after}.",
        "" if game.assisted else "-# If you move after a hint, the game counts as assisted.",
    )
    return Reply(text, private=True)


async def stop(request: Request) -> Reply:
    check = partial(engine.check_stop, user=request.user, now=request.now, moderator=request.moderator)
    if (game := await request.database.run(games.end, request.place()[0], check)) is None:
        raise Refusal(_NO_GAME)
    what = "a damaged game."
    if isinstance(game, Game):
        what = f"the game after {counted(game.moves, 'move')}, at\n`{game.position}`"
    return Reply(f"### Game stopped\n{mention(request.user)} ended {what}\n-# Begin another with `/hanoi start`.")


async def _change(request: Request, action: Callable[[Game], Game], seen: Seen | None) -> Game | Reply:
    """Apply an action to the game. If it came from an old board, change nothing and return that board's cure."""

    def guarded(game: Game | None) -> Game:
        if game and (not seen or (seen.game_id == game.id and seen.version in (None, game.version))):
            return action(game)
        raise _OutOfDate(game)

    try:
        return await request.database.run(games.change, request.place()[0], guarded)
    except _OutOfDate as error:
        current = error.current
    if not seen:
        raise Refusal(_NO_GAME)
    if current and current.id == seen.game_id:
        notice = "The game had moved on, so your tap changed nothing. The board is up to date now: look, and tap again."
        return replace(board.board(current, request.now), in_place=True, notice=notice)
    result = await request.database.run(records.find, seen.game_id)
    ended = board.finish(result) if result else Reply("### Game ended\nIt was stopped or replaced.", tone=Tone.CAUTION)
    onward = "See the new one with `/hanoi board`." if current else "Begin another with `/hanoi start`."
    return replace(ended, in_place=True, notice=f"That game has ended, so your tap changed nothing. {onward}")
