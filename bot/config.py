"""The settings, from the environment or `.env`."""

import os
import re
from dataclasses import dataclass, field
from typing import Self

from dotenv import dotenv_values

HOW_TO_GET_A_TOKEN = (
    "Get one at https://discord.com/developers/applications (New Application, then Bot, then Reset Token) "
    "and put it in .env. To try the bot without one, run `make demo` or `hanoi-bot demo`."
)


class BadSetting(Exception):
    """One line that names the setting, and never shows a secret."""


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database_url: str = field(repr=False)
    shard_count: int | None
    shard_ids: list[int] | None

    @classmethod
    def load(cls) -> Self:
        try:
            saved = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
        except (UnicodeError, OSError):
            raise BadSetting(".env cannot be read. Save it as UTF-8, readable by this user.") from None

        def setting(name: str) -> str:
            return os.environ.get(name, "").strip() or (saved.get(name) or "").strip()

        token, count, ids = setting("DISCORD_TOKEN"), setting("SHARD_COUNT"), setting("SHARD_IDS")
        database_url = setting("DATABASE_URL") or "sqlite:///data/hanoi.db"
        if not re.fullmatch(r"[!-~]+", token):
            raise BadSetting(f"DISCORD_TOKEN {'is not a token' if token else 'is not set'}. {HOW_TO_GET_A_TOKEN}")
        if count and not re.fullmatch(r"[1-9][0-9]{0,5}", count):
            raise BadSetting("SHARD_COUNT must be a whole number from 1 up, such as 4.")
        if not ids:
            return cls(token, database_url, int(count) if count else None, None)
        numbers = re.findall(r"[^,\s]+", ids)
        if not count or not numbers or not all(re.fullmatch(r"[0-9]{1,6}", n) and int(n) < int(count) for n in numbers):
            raise BadSetting("SHARD_IDS must be numbers below SHARD_COUNT, such as SHARD_COUNT=4 and SHARD_IDS=0,1.")
        if database_url.startswith("sqlite"):
            raise BadSetting("SHARD_IDS is for several processes, which need a PostgreSQL DATABASE_URL, not SQLite.")
        return cls(token, database_url, int(count), sorted(set(map(int, numbers))))
