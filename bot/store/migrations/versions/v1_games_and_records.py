"""Running games with their history, and finished games with their players' shares and totals."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, Text

revision = "1"
down_revision = None


def _required(**types: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def _game_columns() -> list[Column[Any]]:
    return [
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        *_required(scope_id=BigInteger, disks=Integer, pegs=Integer, rules=Text, mode=Text, per_turn=Integer),
        *_required(turn_seconds=Integer, scramble=Boolean, picture=Boolean, fewest=Integer, moves=Integer),
        *_required(assisted=Boolean),
    ]


def upgrade() -> None:
    op.create_table(
        "games",
        *_game_columns(),
        Column("channel_id", BigInteger, nullable=False, unique=True),
        *_required(revision=Integer, version=Integer, position=Text, started_at=BigInteger, moved_at=BigInteger),
        *_required(people=JSON),
    )
    op.create_table(
        "history",
        Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        *_required(played=JSON),
        sqlite_with_rowid=False,
    )
    op.create_table("results", *_game_columns(), *_required(duration=BigInteger))
    op.create_index(
        "results_ranking",
        "results",
        ["scope_id", "scramble", "disks", "pegs", "rules", "assisted", "moves", "duration", "id"],
    )
    op.create_table(
        "shares",
        Column("result_id", BigInteger, ForeignKey("results.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("user_id", BigInteger, index=True),
        *_required(moves=Integer),
    )
    op.create_table(
        "totals",
        Column("user_id", BigInteger, primary_key=True),
        Column("scope_id", BigInteger, primary_key=True),
        *_required(games=Integer, moves=BigInteger),
    )
