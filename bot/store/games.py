"""Running games. The row is the session: nothing about a game is held in memory."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Text, and_, bindparam, cast, delete, insert, select, update

from bot.engine import game as rules_of_play
from bot.engine.errors import Refusal
from bot.engine.game import Game, Played, Player, Turn
from bot.engine.position import LETTERS, Move, Position
from bot.store import records
from bot.store.database import Conflict
from bot.store.tables import games, history, settings_columns, settings_in

log = logging.getLogger(__name__)
_RECENT = 2

# Built once, since a tap runs them all.
_last_moves = and_(history.c.game_id == games.c.id, history.c.number > games.c.moves - _RECENT)
_LOAD = (
    select(games, history.c.played)
    .outerjoin(history, _last_moves)
    .where(games.c.channel_id == bindparam("channel"))
    .order_by(history.c.number)
)
_unchanged = and_(games.c.id == bindparam("game"), games.c.revision == bindparam("seen"))
_UPDATE = update(games).where(_unchanged).values(revision=games.c.revision + 1)
_DELETE = delete(games).where(_unchanged)
_APPEND = insert(history)


class Damaged(Refusal):
    def __init__(self, game_id: int | None) -> None:
        self.game_id = game_id
        super().__init__(
            "This channel's stored game is damaged, so it cannot go on. "
            "Anyone may clear it with `/hanoi stop`, or replace it with `/hanoi start`."
        )


class _Stored(NamedTuple):
    game: Game
    scope: int
    guard: dict[str, int]


def find(connection: Connection, channel: int) -> Game | None:
    stored = _load(connection, channel)
    return stored.game if stored else None


def change(connection: Connection, channel: int, action: Callable[[Game | None], Game]) -> Game:
    """Apply an action to the channel's game. If that solves it, only its result is kept."""
    stored = _load(connection, channel)
    game = action(stored.game if stored else None)
    assert stored
    before = stored.game
    if game.solved:
        _guarded(connection, _DELETE, stored.guard)
        records.add(connection, game.id, stored.scope, game.result)
    elif game != before:
        _guarded(connection, _UPDATE, stored.guard | _state_columns(game))
        if new := game.recent[len(before.recent) :]:
            numbered = enumerate(new, before.moves + 1)
            connection.execute(_APPEND, [{"game_id": game.id, "number": n, "played": played} for n, played in numbered])
        elif game.moves < before.moves:
            connection.execute(delete(history).where(history.c.game_id == game.id, history.c.number > game.moves))
    return game


def end(connection: Connection, channel: int, check: Callable[[Game], None]) -> Game | Damaged | None:
    """Delete the channel's game, unless `check` raises. Returns what was there."""
    try:
        stored = _load(connection, channel)
    except Damaged as damaged:
        connection.execute(delete(games).where(games.c.channel_id == channel, games.c.id == damaged.game_id))
        return damaged
    if stored:
        check(stored.game)
        _guarded(connection, _DELETE, stored.guard)
    return stored.game if stored else None


def start(connection: Connection, channel: int, scope: int, game: Game) -> Game | Damaged | None:
    """Store a new game in place of an idle one, which is returned."""
    replaced = end(connection, channel, lambda running: rules_of_play.check_replace(running, game.started_at))
    fixed = {"id": game.id, "channel_id": channel, "scope_id": scope, "fewest": game.fewest, "revision": 0}
    columns = fixed | {"started_at": game.started_at} | settings_columns(game.settings) | _state_columns(game)
    connection.execute(insert(games), columns)
    return replaced


def forget(connection: Connection, user: int) -> None:
    """Erase a user from all that is stored. Running games go first, lest one finish meanwhile and be missed."""
    involved = select(games.c.channel_id).where(cast(games.c.people, Text).contains(str(user))).order_by(games.c.id)
    for channel in connection.scalars(involved).all():
        try:
            game = change(connection, channel, lambda game: _without(game, user))
        except Damaged:
            end(connection, channel, lambda _: None)
            continue
        in_game = history.c.game_id == game.id
        named = select(history.c.number, history.c.played).where(
            in_game, cast(history.c.played, Text).contains(str(user))
        )
        if rows := [{"at": n, "played": _played(played).without(user)} for n, played in connection.execute(named)]:
            connection.execute(update(history).where(in_game, history.c.number == bindparam("at")), rows)
    records.forget(connection, user)


def _without(game: Game | None, user: int) -> Game:
    if game is None:
        raise Conflict
    return rules_of_play.forget(game, user)


def _guarded(connection: Connection, statement: Any, parameters: dict[str, Any]) -> None:
    if connection.execute(statement, parameters).rowcount != 1:
        raise Conflict


def _state_columns(game: Game) -> dict[str, Any]:
    return {
        "version": game.version,
        "position": "".join(LETTERS[peg] for peg in game.position.places),
        "moves": game.moves,
        "moved_at": game.moved_at,
        "assisted": game.assisted,
        "people": {
            "starter": game.starter,
            "turn": game.turn,
            "shares": list(game.shares.items()),
            "hinted": sorted(game.hinted),
        },
    }


def _load(connection: Connection, channel: int) -> _Stored | None:
    try:
        if not (rows := connection.execute(_LOAD, {"channel": channel}).all()):
            return None
        return _Stored(_game(rows), rows[0].scope_id, {"game": rows[0].id, "seen": int(rows[0].revision)})
    except (ValueError, TypeError, LookupError, Refusal) as error:
        log.warning("The game in channel %d is damaged: %s", channel, type(error).__name__)
        game_id = connection.scalar(select(games.c.id).where(games.c.channel_id == channel))
        raise Damaged(game_id) from None


def _game(rows: Sequence[Row[Any]]) -> Game:
    row = rows[0]
    settings, people = settings_in(row), row.people
    pegs = settings.rules.pegs
    game = Game(
        id=row.id,
        settings=settings,
        starter=_player(people["starter"]),
        position=Position(tuple(map(LETTERS[:pegs].index, row.position)), pegs),
        fewest=int(row.fewest),
        started_at=int(row.started_at),
        moved_at=int(row.moved_at),
        turn=_turn(*people["turn"]),
        version=int(row.version),
        shares={_player(player): int(moves) for player, moves in people["shares"]},
        recent=tuple(_played(row.played) for row in rows if row.played is not None),
        hinted=frozenset(map(int, people["hinted"])),
        assisted=row.assisted,
    )
    agrees = (game.position.disks, game.moves, len(game.recent)) == (row.disks, row.moves, min(row.moves, _RECENT))
    if not agrees or game.solved or min(settings.per_turn, settings.turn_seconds) < 1:
        raise ValueError
    return game


def _player(stored: int | None) -> Player:
    return None if stored is None else int(stored)


def _turn(queue: list[int], made: int) -> Turn:
    return Turn(tuple(map(int, queue)), int(made))


def _played(stored: Any) -> Played:
    move, player, turn = stored
    return Played(Move(*map(int, move)), _player(player), _turn(*turn))
