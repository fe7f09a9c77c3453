"""The real bot in SimCord's simulated Discord, on a throwaway database."""

import asyncio
import re
import sys
import time
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, NamedTuple

import simcord

from bot.chat.client import MEMBER_PERMISSIONS, HanoiBot
from bot.store.database import Database

_INTEGER, _BOOLEAN, _ATTACHMENT = 4, 5, 11  # Discord's option types


class Server(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    members: list[simcord.MemberActor]


@asynccontextmanager
async def simulate(database: Database) -> AsyncIterator[Server]:
    env = simcord.Env(HanoiBot(database, shard_count=1), settle_timeout=30)
    await env.start()
    try:
        env.backend.bot_user.name = "Hanoi"
        guild = env.create_guild("Demo")
        players = guild.create_role("Players", permissions=MEMBER_PERMISSIONS)
        members = [guild.add_member(env.create_user(name), roles=[players]) for name in ("Ada", "Ben", "Cleo")]
        yield Server(env, guild.create_text_channel("hanoi"), members)
    finally:
        await env.shutdown()


async def run(command: str) -> None:
    with TemporaryDirectory() as folder, closing(Database(f"sqlite:///{folder}/demo.db")) as database:
        async with simulate(database) as server:
            problem = await (_print_reply(server, command) if command else _serve_browser(server))
    if problem:
        sys.exit(problem)


async def _serve_browser(server: Server) -> None:
    env, channel, members = server

    def catch_up() -> None:  # SimCord's clock stands still by itself
        env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))

    catch_up()
    await members[0].slash(channel, "hanoi help")
    async with env.preview(channel, viewers=members, layout="channel") as preview:
        print(f"The demo is at {preview.url}\nType /hanoi start there. Ctrl+C here ends it.", flush=True)
        Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()  # some browsers block until closed
        closed = asyncio.create_task(preview.wait_closed())
        while not closed.done():
            catch_up()
            await asyncio.wait([closed], timeout=0.2)


async def _print_reply(server: Server, command: str) -> str | None:
    """Returns what is wrong with the command, if it cannot be sent."""
    env, channel, members = server
    try:
        name, options = read_command(command, env.bot)
        result = await members[0].slash(channel, f"hanoi {name}", **options)
    except (simcord.SetupError, ValueError, OSError) as error:
        return f"Discord would not send that: {error}"
    if not result.response:
        return "That opens a form, which needs the browser demo. Or give the moves: /hanoi check moves:AB AC BC"
    shown = list(nodes(result.response.components))
    extras = [f"[{node['label']}]" for node in shown if "label" in node]
    extras += [f"({file.filename})" for file in result.response.attachments]
    print("\n".join([*(node["content"] for node in shown if "content" in node), " ".join(extras)]).rstrip())
    return None


def read_command(command: str, bot: Any) -> tuple[str, dict[str, Any]]:
    """The subcommand and options of a line such as `/hanoi solve disks:3`."""
    known = {sub["name"]: sub["options"] for sub in bot.tree.get_command("hanoi").to_dict(bot.tree)["options"]}
    match = re.fullmatch(r"\s*(?:/?hanoi\s+)?(\w+)(.*)", command, re.DOTALL)
    if not match or match[1] not in known:
        raise ValueError(f'try "/hanoi solve disks:3". The commands are {", ".join(known)}.')
    types = {option["name"]: option["type"] for option in known[match[1]]}
    stray, *pairs = re.split(rf"\s({'|'.join(types) or '$^'}):", match[2])
    if stray.strip():
        raise ValueError(f"write options as name:value. This command has: {', '.join(types) or 'none'}")
    options: dict[str, Any] = {}
    for name, value in zip(pairs[::2], map(str.strip, pairs[1::2]), strict=True):
        if types[name] == _INTEGER:
            options[name] = int(value)
        elif types[name] == _BOOLEAN:
            options[name] = {"true": True, "false": False}.get(value.lower(), value)
        else:
            options[name] = (Path(value).name, Path(value).read_bytes()) if types[name] == _ATTACHMENT else value
    return match[1], options


def nodes(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for node in components:
        yield node
        yield from nodes(node.get("components", []))
