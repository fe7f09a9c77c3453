"""The connection to Discord: starting, routing interactions, and stopping."""

import asyncio
import logging
import signal
from typing import Any

import discord
from discord import app_commands

from bot.chat import custom_ids, registration, slash
from bot.chat.boundary import NETWORK_ERRORS, Boundary
from bot.commands.actions import ACTIONS
from bot.commands.reply import Form, Reply
from bot.commands.request import Request
from bot.config import HOW_TO_GET_A_TOKEN, BadSetting
from bot.engine.errors import Refusal
from bot.store.database import Database

log = logging.getLogger(__name__)
_DRAIN_SECONDS = 9  # Docker kills after 10
MEMBER_PERMISSIONS = discord.Permissions(use_external_apps=True)  # Discord gives it by default; SimCord does not


class HanoiBot(discord.AutoShardedClient):
    def __init__(self, database: Database, shard_count: int | None = None, shard_ids: list[int] | None = None) -> None:
        super().__init__(
            intents=discord.Intents.none(),  # interactions need none, and nothing is cached per server
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.shard_ids = shard_ids
        self._boundary = Boundary(database)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self.tree.add_command(slash.Hanoi(self._boundary))
        self.tree.add_command(slash.message_menu(self._boundary))
        self.tree.error(self._on_command_mismatch)

    async def serve(self, token: str) -> None:
        """Run until SIGTERM or Ctrl+C, then finish what has begun."""
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        async with self:
            running = asyncio.create_task(self.start(token))
            running.add_done_callback(lambda _: stopping.set())
            await stopping.wait()
            if not running.done():
                await self._boundary.drain(_DRAIN_SECONDS)
                running.cancel()
                return
        try:
            running.result()
        except discord.LoginFailure:
            raise BadSetting(f"DISCORD_TOKEN was refused by Discord. {HOW_TO_GET_A_TOKEN}") from None
        except discord.ConnectionClosed as error:
            raise SystemExit(f"Discord closed the connection with code {error.code}. Check SHARD_COUNT.") from None
        except (*NETWORK_ERRORS, discord.GatewayNotFound) as error:
            raise SystemExit(f"Discord cannot be reached ({type(error).__name__}). Try again later.") from None

    async def setup_hook(self) -> None:
        if 0 in (self.shard_ids or [0]) and await registration.differs(self.tree):
            await self.tree.sync()
            log.info("Registered the commands with Discord")
        assert self.application_id
        log.info("Invite the bot: %s", discord.utils.oauth_url(self.application_id))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons and forms are routed by their id alone, so they never expire."""
        data: Any = interaction.data

        async def act(request: Request) -> Reply | Form:
            action, state = custom_ids.read(data["custom_id"])
            typed = [label["component"]["value"] for label in data.get("components", [])]
            return await ACTIONS[action](request, *typed, *state)

        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self._boundary.answer(interaction, act)

    async def _on_command_mismatch(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Only a command or option that discord.py cannot match gets here; all else ends at the boundary."""

        async def refuse(_: Request) -> Reply:
            raise Refusal("That command has changed. Reload Discord and try again, or see `/hanoi help`.")

        log.warning("Discord sent a command that does not match: %s", type(error).__name__)
        await self._boundary.answer(interaction, refuse)
