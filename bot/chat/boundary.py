"""The one way in for every command, button and form, which sees to it that each gets an answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import aiohttp
import discord
from discord.ext.commands import CooldownMapping

from bot.chat.sender import LARGEST_UPLOAD, Sender
from bot.commands.board import why_not
from bot.commands.reply import Form, Reply, Tone, refusal
from bot.commands.request import HEAVY_ACTIONS_A_MINUTE, Request, Workers
from bot.engine.errors import Refusal
from bot.engine.game import Denied
from bot.store.database import Database

log = logging.getLogger(__name__)
Command = Callable[[Request], Awaitable[Reply | Form]]
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

# Discord waits 3 seconds. Deferring doubles the requests, so only a late answer is deferred.
_PATIENCE_SECONDS = 1.0
_EXPIRED = {10015, 10062, 40060, 50027}  # Discord's codes for an interaction that can no longer be answered
_SORRY = Reply("Sorry, that failed because of a fault of mine. It has been logged.", tone=Tone.BAD, private=True)
_UNDELIVERED = refusal("Discord would not take my answer. Try again; in a game, `/hanoi board` shows where it stands.")
_RESTARTING = refusal("I am restarting, so nothing was done. Try again in a moment.")


class Boundary:
    def __init__(self, database: Database) -> None:
        self._database, self._workers = database, Workers()
        # It drops a user once their minute is over, so it does not grow.
        self._heavy_actions: CooldownMapping[int] = CooldownMapping.from_cooldown(HEAVY_ACTIONS_A_MINUTE, 60, int)
        self._unanswered: set[asyncio.Task[object]] = set()
        self._draining = False

    async def answer(self, interaction: discord.Interaction, command: Command, *, private: bool = False) -> None:
        this = asyncio.current_task()
        assert this
        self._unanswered.add(this)
        sender = Sender(interaction)
        work = asyncio.create_task(self._reply(interaction, command, private=private))
        try:
            done, _ = await asyncio.wait([work], timeout=_PATIENCE_SECONDS)
            if not done:
                await _deliver(sender.defer(private=private))
            if last_word := await _deliver(sender.send(await work)):
                await _deliver(sender.send(last_word))
        finally:
            self._unanswered.discard(this)

    async def drain(self, seconds: float) -> None:
        """Begin nothing more, and wait for what has begun."""
        self._draining = True
        try:
            async with asyncio.timeout(seconds):
                while self._unanswered:
                    await asyncio.wait(self._unanswered)
        except TimeoutError:
            log.warning("Stopping with %d interactions unanswered", len(self._unanswered))

    async def _reply(self, interaction: discord.Interaction, command: Command, *, private: bool) -> Reply | Form:
        if self._draining:
            return _RESTARTING
        try:
            request = self._request(interaction)
            reply = await command(request)
        except Refusal as error:
            return refusal(str(error))
        except Denied as denied:
            return refusal(why_not(denied, request.user, request.now))
        except Exception:
            log.exception("An interaction failed")
            return _SORRY
        return replace(reply, private=True) if private and isinstance(reply, Reply) else reply

    def _request(self, interaction: discord.Interaction) -> Request:
        now = (interaction.id >> 22) + discord.utils.DISCORD_EPOCH
        return Request(
            id=interaction.id,
            now=now,
            user=interaction.user.id,
            channel=interaction.channel_id,
            guild=interaction.guild_id,
            moderator=interaction.permissions.manage_messages or interaction.permissions.administrator,
            missing_permission=_missing_permission(interaction),
            upload_limit=min(interaction.filesize_limit, LARGEST_UPLOAD),
            database=self._database,
            workers=self._workers,
            seconds_to_wait=partial(self._heavy_actions.update_rate_limit, interaction.user.id, now / 1000),
        )


async def _deliver(sending: Awaitable[None]) -> Reply | None:
    """Returns what to try instead, if the sending failed and there is still someone to tell."""
    try:
        await sending
    except NETWORK_ERRORS as error:
        # Not the error's text: that of a network error holds the URL, and so the interaction's token.
        status, code = getattr(error, "status", "-"), getattr(error, "code", "-")
        log.warning("An answer was not delivered: %s (HTTP %s, code %s)", type(error).__name__, status, code)
        return None if code in _EXPIRED else _UNDELIVERED
    except Exception:
        log.exception("An answer could not be sent")
        return _SORRY
    return None


def _missing_permission(interaction: discord.Interaction) -> str | None:
    """Where the bot is only the user's own app, Discord shows its replies to others only if that user may post."""
    granted = interaction.permissions
    if interaction.guild_id is None or interaction.is_guild_integration() or granted.administrator:
        return None
    if isinstance(interaction.channel, discord.Thread):
        if not granted.send_messages_in_threads:
            return "Send Messages in Threads"
    elif not granted.send_messages:
        return "Send Messages"
    return None if granted.use_external_apps else "Use External Apps"
