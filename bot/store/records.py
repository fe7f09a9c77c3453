"""Finished games. Every query here goes down an index, so none slows as they pile up."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, false, insert, select, tuple_, update

from bot.engine.game import Player, Result
from bot.store.tables import results, settings_columns, settings_in, shares, totals

_PUZZLE = (results.c.disks, results.c.pegs, results.c.rules)
_BEST_AFTER = (
    select(results)
    .where(results.c.scope_id == bindparam("scope"), results.c.scramble == false())
    .where(tuple_(*_PUZZLE) > tuple_(bindparam("disks"), bindparam("pegs"), bindparam("rules")))
    .order_by(*_PUZZLE, results.c.assisted, results.c.moves, results.c.duration, results.c.id)
    .limit(bindparam("places"))
)


class Totals(NamedTuple):
    games: int = 0
    moves: int = 0


def add(connection: Connection, game_id: int, scope: int, result: Result) -> None:
    outcome = {"moves": result.moves, "fewest": result.fewest, "duration": result.duration, "assisted": result.assisted}
    connection.execute(
        insert(results), {"id": game_id, "scope_id": scope} | settings_columns(result.settings) | outcome
    )
    rows = [{"result_id": game_id, "user_id": user, "moves": moves} for user, moves in result.shares.items()]
    connection.execute(insert(shares), rows)
    for user in sorted(filter(None, result.shares)):  # in one order everywhere, so that two finishes cannot deadlock
        moves = result.shares[user]
        theirs = update(totals).where(totals.c.user_id == user, totals.c.scope_id == scope)
        if not connection.execute(theirs.values(games=totals.c.games + 1, moves=totals.c.moves + moves)).rowcount:
            connection.execute(insert(totals), {"user_id": user, "scope_id": scope, "games": 1, "moves": moves})


def find(connection: Connection, game_id: int) -> Result | None:
    rows = connection.execute(select(results).where(results.c.id == game_id)).all()
    return _with_shares(connection, rows)[0] if rows else None


def rankings(connection: Connection, scope: int, disks: int | None, places: int) -> list[list[Result]]:
    """The best unscrambled games of each puzzle, found by skipping along the index from one puzzle to the next."""
    found = []
    after: dict[str, Any] = {"disks": disks or 0, "pegs": 0, "rules": ""}
    while rows := connection.execute(_BEST_AFTER, {"scope": scope, "places": places, **after}).all():
        best = rows[0]
        if disks not in (None, best.disks):
            break
        same = [row for row in rows if (row.disks, row.pegs, row.rules) == (best.disks, best.pegs, best.rules)]
        found.append(_with_shares(connection, same))
        # Just beyond this puzzle's key: given the key itself, SQLite would step through all its games.
        after = {"disks": best.disks, "pegs": best.pegs, "rules": best.rules + "a"}
    return found


def totals_of(connection: Connection, scope: int, user: int) -> Totals:
    theirs = select(totals.c.games, totals.c.moves).where(totals.c.user_id == user, totals.c.scope_id == scope)
    return Totals(*connection.execute(theirs).first() or ())


def forget(connection: Connection, user: int) -> None:
    connection.execute(update(shares).where(shares.c.user_id == user).values(user_id=None))
    connection.execute(delete(totals).where(totals.c.user_id == user))


def _with_shares(connection: Connection, rows: Sequence[Row[Any]]) -> list[Result]:
    by_result: defaultdict[int, Counter[Player]] = defaultdict(Counter)
    for share in connection.execute(select(shares).where(shares.c.result_id.in_([row.id for row in rows]))):
        by_result[share.result_id][share.user_id] += share.moves
    return [
        Result(settings_in(row), row.moves, row.fewest, row.duration, row.assisted, by_result[row.id]) for row in rows
    ]
