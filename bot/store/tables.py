"""The tables. A change here needs a migration. Times are milliseconds since 1970, and ids are Discord's."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Index, Integer, MetaData, Row, Table, Text

from bot.engine.game import Mode, Settings
from bot.engine.rules import rules_for

metadata = MetaData()


def _game_columns() -> list[Column[Any]]:
    return [
        # The id of the interaction that started the game, so never reused.
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("scope_id", BigInteger, nullable=False),  # whose records it counts for: a server, or a DM
        Column("disks", Integer, nullable=False),
        Column("pegs", Integer, nullable=False),
        Column("rules", Text, nullable=False),
        Column("mode", Text, nullable=False),
        Column("per_turn", Integer, nullable=False),
        Column("turn_seconds", Integer, nullable=False),
        Column("scramble", Boolean, nullable=False),
        Column("picture", Boolean, nullable=False),
        Column("fewest", Integer, nullable=False),
        Column("moves", Integer, nullable=False),
        Column("assisted", Boolean, nullable=False),
    ]


games = Table(
    "games",
    metadata,
    *_game_columns(),
    Column("channel_id", BigInteger, nullable=False, unique=True),
    Column("revision", Integer, nullable=False),  # raised by every write, which it guards
    Column("version", Integer, nullable=False),  # raised by moves and undos alone
    Column("position", Text, nullable=False),  # each disk's peg letter, smallest first
    Column("started_at", BigInteger, nullable=False),
    Column("moved_at", BigInteger, nullable=False),
    Column("people", JSON, nullable=False),  # starter, turn, shares and hinted
)

history = Table(
    "history",
    metadata,
    Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("played", JSON, nullable=False),  # [[disk, source, target], player, [queue, made]]
    sqlite_with_rowid=False,
)

results = Table(
    "results",
    metadata,
    *_game_columns(),
    Column("duration", BigInteger, nullable=False),
    Index("results_ranking", "scope_id", "scramble", "disks", "pegs", "rules", "assisted", "moves", "duration", "id"),
)

shares = Table(
    "shares",
    metadata,
    Column("result_id", BigInteger, ForeignKey("results.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("user_id", BigInteger, index=True),  # null once forgotten
    Column("moves", Integer, nullable=False),
)

# Sums of `shares`, kept so that a player's totals cost the same after any number of games.
totals = Table(
    "totals",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("scope_id", BigInteger, primary_key=True),
    Column("games", Integer, nullable=False),
    Column("moves", BigInteger, nullable=False),
)


def settings_columns(settings: Settings) -> dict[str, Any]:
    return {
        "disks": settings.disks,
        "pegs": settings.rules.pegs,
        "rules": settings.rules.name,
        "mode": settings.mode.value,
        "per_turn": settings.per_turn,
        "turn_seconds": settings.turn_seconds,
        "scramble": settings.scramble,
        "picture": settings.picture,
    }


def settings_in(row: Row[Any]) -> Settings:
    rules = rules_for(row.rules, row.pegs)
    return Settings(row.disks, rules, Mode(row.mode), row.per_turn, row.turn_seconds, row.scramble, row.picture)
