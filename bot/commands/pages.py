"""A solution, a page at a time, and the buttons under it."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import partial
from typing import Self

from bot.commands import puzzles
from bot.commands.reply import Action, Button, File, Form, Reply, Style
from bot.commands.request import Request
from bot.engine.errors import Refusal
from bot.engine.notation import read_move_number
from bot.engine.position import LETTERS, Move, Position
from bot.engine.rules import Rules
from bot.engine.solver import Solution
from bot.render.animation import moves_gif
from bot.render.numbers import counted

PAGE = 32


class Notation(StrEnum):
    sentences = auto()
    numbers = auto()

    def write(self, move: Move) -> str:
        return str(move) if self is Notation.sentences else f"{move.source + 1} to {move.target + 1}"

    def line(self, move: Move) -> bytes:
        return f"{self.write(move)}\n".encode()


@dataclass(frozen=True, slots=True)
class Pager:
    """Everything that a page's buttons must remember."""

    rules: Rules
    start: Position
    goal: Position
    notation: Notation
    asker: int
    page: int

    def pack(self) -> tuple[int, ...]:
        ends = self.start.disks, _pack_position(self.start), _pack_position(self.goal)
        return *puzzles.pack_rules(self.rules), *ends, list(Notation).index(self.notation), self.asker, self.page

    @classmethod
    def unpack(cls, *state: int) -> Self:
        index, pegs, disks, start, goal, notation, asker, page = state
        ends = _unpack_position(start, disks, pegs), _unpack_position(goal, disks, pegs)
        return cls(puzzles.unpack_rules(index, pegs), *ends, list(Notation)[notation], asker, page)

    @property
    def route(self) -> puzzles.Route | None:
        """If this is a whole tower's move."""
        source, target = self.start.tower_peg, self.goal.tower_peg
        return (
            None if source is None or target is None or source == target else puzzles.Route(self.rules, source, target)
        )

    async def solve(self, request: Request) -> Solution:
        return await puzzles.solve(request, self.rules, self.start, self.goal)


def _pack_position(position: Position) -> int:
    """A tower is the number of its peg, so that 100 disks fit. Any other position is its digits in base `pegs`."""
    if (peg := position.tower_peg) is not None:
        return peg
    return position.pegs + sum(peg * position.pegs**disk for disk, peg in enumerate(position.places))


def _unpack_position(code: int, disks: int, pegs: int) -> Position:
    if code < pegs:
        return Position.tower(disks, code, pegs)
    return Position(tuple((code - pegs) // pegs**disk % pegs for disk in range(disks)), pegs)


async def show(request: Request, pager: Pager) -> Reply:
    return _page(pager, await pager.solve(request))


async def turn(action: Action, request: Request, *state: int) -> Reply:
    pager = Pager.unpack(*state)
    solution = await pager.solve(request)
    last = _last_page(solution)
    page = {Action.first: 0, Action.prev: pager.page - 1, Action.next: pager.page + 1, Action.last: last}[action]
    return _turned(request, pager, solution, min(max(page, 0), last))


async def ask_where(_: Request, *state: int) -> Form:
    return Form("Jump to a move", "Move number", "1,000,000 or 2^63 or middle", Action.goto, state)


async def jump(request: Request, typed: str, *state: int) -> Reply:
    pager = Pager.unpack(*state)
    solution = await pager.solve(request)
    m = read_move_number(typed, solution.length)
    if not 1 <= m <= solution.length:
        raise Refusal(f"This solution's moves run from 1 to {solution.length:,}. Try `middle` or `last`.")
    return _turned(request, pager, solution, (m - 1) // PAGE)


async def download(request: Request, *state: int) -> Reply:
    pager = Pager.unpack(*state)
    solution = await pager.solve(request)
    if not _fits(solution, pager.notation, request.upload_limit):
        route = pager.route or puzzles.Route(pager.rules, 0, pager.rules.pegs - 1)
        sizes = range(1, pager.start.disks + 1)
        most = bisect_right(sizes, 0, key=lambda n: not _fits(route.solution(n), pager.notation, request.upload_limit))
        raise Refusal(
            f"{counted(solution.length, 'move')} do not fit in a file of {request.upload_limit / 2**20:g} MiB. "
            f"The largest tower that fits has {puzzles.describe(most, pager.rules)}. "
            "To read any part of this one, use `Jump`."
        )
    request.count_as_heavy()
    text = f"**{_title(pager)}**: {counted(solution.length, 'move')}, one a line."
    return Reply(text, File(f"hanoi-{pager.start.disks}.txt", solution.listing(pager.notation.line)), private=True)


def _fits(solution: Solution, notation: Notation, limit: int) -> bool:
    return solution.length <= limit and solution.listing_size(notation.line) <= limit


async def watch(request: Request, *state: int) -> Reply:
    pager = Pager.unpack(*state)
    request.count_as_heavy()
    solution, skip = await pager.solve(request), pager.page * PAGE
    before, moves = solution.position_after(skip), solution.moves(skip, PAGE)
    gif = await request.workers.run(partial(moves_gif, before, moves, pager.goal.tower_peg))
    span = f"Moves {skip + 1:,} to {skip + len(moves):,}"
    file = File("moves.gif", gif, f"{span}, animated, starting from {before}")
    return Reply(f"### {_title(pager)}\n{span}, starting from", file, f"`{before}`", private=True)


def _turned(request: Request, pager: Pager, solution: Solution, page: int) -> Reply:
    """The asker turns the page for everyone. Anyone else gets a private copy, which is then theirs."""
    own = request.user == pager.asker
    return replace(_page(replace(pager, asker=request.user, page=page), solution), in_place=own, private=not own)


def _last_page(solution: Solution) -> int:
    return max(solution.length - 1, 0) // PAGE


def _title(pager: Pager) -> str:
    puzzle = puzzles.describe(pager.start.disks, pager.rules)
    return f"{puzzle}, {pager.route}" if pager.route else puzzle


def _page(pager: Pager, solution: Solution) -> Reply:
    skip, last, state = pager.page * PAGE, _last_page(solution), pager.pack()
    moves = solution.moves(skip, PAGE)
    width = len(f"{skip + len(moves):,}")
    # Not a code block, in which a long number would push its move off a phone's screen.
    listing = "\n".join(f"`{m:>{width},}.` {pager.notation.write(move)}" for m, move in enumerate(moves, skip + 1))
    text = puzzles.lines(
        f"### {_title(pager)}",
        f"From `{pager.start}`\nTo `{pager.goal}`" if pager.start.disks and not pager.route else "",
        f"**{counted(solution.length, 'move')}**, the {puzzles.standing(pager.rules)}.",
        puzzles.rule_note(pager.rules),
        listing or "There is nothing to move.",
        f"-# Peg 1 is A, peg {pager.rules.pegs} is {LETTERS[pager.rules.pegs - 1]}."
        if pager.notation is Notation.numbers
        else "",
        f"-# Page {pager.page + 1:,} of {last + 1:,}" if last else "",
    )
    paging = (
        Button("First", Action.first, state, enabled=pager.page > 0),
        Button("Prev", Action.prev, state, enabled=pager.page > 0),
        Button("Next", Action.next, state, Style.MAIN, enabled=pager.page < last),
        Button("Last", Action.last, state, enabled=pager.page < last),
    )
    extras = Button("Download", Action.save, state), Button("Watch", Action.watch, state, enabled=bool(moves))
    return Reply(text, buttons=(paging, (Button("Jump", Action.jump, state), *extras)) if last else (extras,))
