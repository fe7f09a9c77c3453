"""`/hanoi` and the message menu as Discord sees them. Each only hands its options to the command layer."""

import asyncio
from collections.abc import Callable
from typing import Literal, TypeVar

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat.boundary import NETWORK_ERRORS, Boundary, Command
from bot.commands import check, count, explain, game, move, records, solve
from bot.commands.help import show_help
from bot.commands.pages import Notation
from bot.commands.puzzles import Route, read_route
from bot.commands.reply import Form, Reply
from bot.commands.request import Request, Upload
from bot.engine import checker
from bot.engine.errors import Refusal
from bot.engine.game import Mode, Settings
from bot.engine.position import LETTERS
from bot.engine.rules import CLASSIC, RULE_SETS, rules_for

Callback = TypeVar("Callback", bound=Callable[..., object])
Peg = Literal["A", "B", "C", "D", "E", "F", "G", "H"]
Pegs = Range[int, 3, len(LETTERS)]

_DOWNLOAD_SECONDS = 10
_SHARED_OPTIONS = {
    "source": "The peg to start from (default: A)",
    "target": "The peg to finish on (default: the last)",
    "pegs": "How many pegs (default: 3)",
    "rules": "Which moves are allowed (default: classic)",
    "private": "Show the answer only to you",
}


def _options(*shared: str, **own: str) -> Callable[[Callback], Callback]:
    """Describe a command's options, and give the shared ones their names and choices."""

    def decorate(callback: Callback) -> Callback:
        app_commands.describe(**{name: _SHARED_OPTIONS[name] for name in shared}, **own)(callback)
        if "source" in shared:
            app_commands.rename(source="from", target="to")(callback)
        if "rules" in shared:
            app_commands.choices(rules=[app_commands.Choice(name=name, value=name) for name in RULE_SETS])(callback)
        return callback

    return decorate


class Hanoi(app_commands.Group, description="The Tower of Hanoi: solutions, move counts and a group game"):
    def __init__(self, boundary: Boundary) -> None:
        super().__init__()
        self._boundary = boundary

    async def _answer(self, interaction: Interaction, command: Command, private: bool = False) -> None:
        async def checked(request: Request) -> Reply | Form:
            _check_ranges(interaction)
            return await command(request)

        await self._boundary.answer(interaction, checked, private=private)

    @app_commands.command(description="The shortest solution, page by page")
    @_options(
        *_SHARED_OPTIONS,
        disks="How many disks (default: 3)",
        position="Start from this position, like A: 3 2 | B: - | C: 1",
        goal="End at this position, like A: - | B: 2 1 | C: 3",
        notation="How to write the moves (default: sentences)",
    )
    async def solve(
        self,
        interaction: Interaction,
        disks: Range[int, 0, solve.MOST_DISKS] | None = None,
        source: Peg | None = None,
        target: Peg | None = None,
        pegs: Pegs | None = None,
        rules: str = CLASSIC.name,
        position: str | None = None,
        goal: str | None = None,
        notation: Notation = Notation.sentences,
        private: bool = False,
    ) -> None:
        options = disks, source, target, pegs, rules, position, goal, notation
        await self._answer(interaction, lambda request: solve.solve(request, *options), private)

    @app_commands.command(description="The exact number of moves that a tower needs")
    @_options(*_SHARED_OPTIONS, disks="How many disks")
    async def count(
        self,
        interaction: Interaction,
        disks: Range[int, 0, count.MOST_DISKS],
        source: Peg | None = None,
        target: Peg | None = None,
        pegs: Pegs = 3,
        rules: str = CLASSIC.name,
        private: bool = False,
    ) -> None:
        await self._answer(
            interaction, lambda request: count.count(request, disks, _route(rules, pegs, source, target)), private
        )

    @app_commands.command(description="Look up move number m of a solution, and the position after it")
    @_options(
        *_SHARED_OPTIONS,
        m="The move's number, like 5, 1,000,000, 2^63, middle or last",
        disks="How many disks (default: the smallest tower that has this move)",
    )
    async def move(
        self,
        interaction: Interaction,
        m: str,
        disks: Range[int, 0, move.MOST_DISKS] | None = None,
        source: Peg | None = None,
        target: Peg | None = None,
        pegs: Pegs = 3,
        rules: str = CLASSIC.name,
        private: bool = False,
    ) -> None:
        await self._answer(interaction, lambda _: move.move(m, disks, _route(rules, pegs, source, target)), private)

    @app_commands.command(description="Why the solution works, and why it takes 2ⁿ − 1 moves")
    @_options("private", disks="How many disks (default: 3)")
    async def explain(
        self, interaction: Interaction, disks: Range[int, 1, explain.MOST_DISKS] = 3, private: bool = False
    ) -> None:
        await self._answer(interaction, lambda _: explain.explain(disks), private)

    @app_commands.command(description="Check your own list of moves; with no options, paste it into a form")
    @_options(
        "pegs",
        "rules",
        "private",
        moves="The moves, in any format",
        file="A text file of moves, up to 10 MiB",
        disks="How many disks (default: those that the list moves)",
    )
    async def check(
        self,
        interaction: Interaction,
        moves: str | None = None,
        file: discord.Attachment | None = None,
        disks: Range[int, 1, checker.MOST_DISKS] | None = None,
        pegs: Pegs = 3,
        rules: str = CLASSIC.name,
        private: bool = False,
    ) -> None:
        given = moves, _upload(file) if file else None, disks
        await self._answer(
            interaction, lambda request: check.check(request, *given, rules_for(rules, pegs), private=private), private
        )

    @app_commands.command(description="Start a game in this channel")
    @_options(
        "pegs",
        "rules",
        disks="How many disks (default: 4)",
        mode="turns: take turns (default); open: anyone, any time; solo: only you",
        per_turn="Moves in each turn (default: 1)",
        turn_seconds="Seconds before an absent player's turn passes on (default: 60)",
        scramble="Start from a random position",
        picture="Show a picture of the board (default: yes)",
    )
    async def start(
        self,
        interaction: Interaction,
        disks: Range[int, 1, game.MOST_DISKS] = 4,
        mode: Mode = Mode.turns,
        per_turn: Range[int, 1, game.MOST_PER_TURN] = 1,
        turn_seconds: Range[int, game.TURN_SECONDS[0], game.TURN_SECONDS[1]] = 60,
        scramble: bool = False,
        picture: bool = True,
        rules: str = CLASSIC.name,
        pegs: Range[int, 3, 4] = 3,
    ) -> None:
        rest = mode, per_turn, turn_seconds, scramble, picture
        await self._answer(
            interaction, lambda request: game.start(request, Settings(disks, rules_for(rules, pegs), *rest))
        )

    @app_commands.command(description="Type moves for this channel's game")
    @_options(moves="Like A C, or several: A C, A B")
    async def play(self, interaction: Interaction, moves: str) -> None:
        await self._answer(interaction, lambda request: game.play(request, moves))

    @app_commands.command(description="Post the board again, at the bottom of the chat")
    async def board(self, interaction: Interaction) -> None:
        await self._answer(interaction, game.show_board)

    @app_commands.command(description="The best move from here, for your eyes only")
    async def hint(self, interaction: Interaction) -> None:
        await self._answer(interaction, game.hint, private=True)

    @app_commands.command(description="Take back the last move")
    async def undo(self, interaction: Interaction) -> None:
        await self._answer(interaction, game.undo)

    @app_commands.command(description="End this channel's game")
    async def stop(self, interaction: Interaction) -> None:
        await self._answer(interaction, game.stop)

    @app_commands.command(description="The best finished games here, and your totals")
    @_options(disks="Only games of this many disks")
    async def records(self, interaction: Interaction, disks: Range[int, 1, game.MOST_DISKS] | None = None) -> None:
        await self._answer(interaction, lambda request: records.show_records(request, disks))

    @app_commands.command(description="Erase your id from everything that the bot stores")
    async def forget(self, interaction: Interaction) -> None:
        await self._answer(interaction, lambda _: records.ask_to_forget(), private=True)

    @app_commands.command(description="The commands, with examples")
    async def help(self, interaction: Interaction) -> None:
        await self._answer(interaction, lambda _: show_help(), private=True)


def message_menu(boundary: Boundary) -> app_commands.ContextMenu:
    @app_commands.context_menu(name="Check Hanoi moves")
    async def check_message(interaction: Interaction, message: discord.Message) -> None:
        # A screenshot beside the moves is not the list.
        files = [_upload(file) for file in message.attachments if not (file.content_type or "").startswith("image/")]
        await boundary.answer(
            interaction, lambda request: check.check_message(request, message.content, files), private=True
        )

    return check_message


def _route(rules: str, pegs: int, source: str | None, target: str | None) -> Route:
    return read_route(rules_for(rules, pegs), source, target)


def _check_ranges(interaction: Interaction) -> None:
    """discord.py trusts the client to have kept to each `Range`."""
    assert isinstance(interaction.command, app_commands.Command)
    for name, value in interaction.namespace:
        if type(value) is int and (option := interaction.command.get_parameter(name)):
            low, high = option.min_value or 0, option.max_value or 0
            if not low <= value <= high:
                raise Refusal(f"`{name}` goes from {low:,} to {high:,} here, not {value:,}. Try `{name}:{high}`.")


def _upload(attachment: discord.Attachment) -> Upload:
    async def download() -> bytes:
        try:
            async with asyncio.timeout(_DOWNLOAD_SECONDS):
                return await attachment.read()
        except NETWORK_ERRORS:
            raise Refusal("I could not fetch that file from Discord. Attach it again to `/hanoi check`.") from None

    return Upload(attachment.size, download)
