"""`/hanoi move`: one move of a solution, without listing those before it."""

from bisect import bisect_left

from bot.commands import puzzles
from bot.commands.puzzles import Route
from bot.commands.reply import Reply
from bot.engine import binary
from bot.engine.errors import Refusal
from bot.engine.notation import read_move_number
from bot.engine.position import LETTERS
from bot.engine.rules import CLASSIC
from bot.render import picture
from bot.render.numbers import counted

MOST_DISKS = 1000
_SMALLEST_ASSUMED, _MOST_BITS_SHOWN = 3, 64


async def move(typed: str, given_disks: int | None, route: Route) -> Reply:
    rules = route.rules
    m = read_move_number(typed, route.fewest(_SMALLEST_ASSUMED if given_disks is None else given_disks))
    disks = _smallest_tower(m, route) if given_disks is None else given_disks
    total, puzzle = route.fewest(disks), puzzles.describe(disks, rules)
    if not 1 <= m <= total:
        span = f"With {puzzle}, the moves run from 1 to {total:,}" if total else "With no disks, there are no moves"
        raise Refusal(f"{span}. Try `/hanoi move m:5 disks:3`, or `m:middle`.")

    solution = route.solution(disks)
    (made,), position = solution.moves(m - 1, 1), solution.position_after(m)
    text = puzzles.lines(
        f"### {made}",
        f"Move **{m:,}** of {total:,} for {puzzle}, {route}{'' if rules.proven else ', in the best known solution'}.",
        f"-# You gave no `disks`: this is the smallest tower of {_SMALLEST_ASSUMED} or more that has this move."
        if given_disks is None
        else "",
        puzzles.rule_note(rules),
    )
    why = _from_binary(m, disks, route) if rules is CLASSIC else ""
    if disks <= picture.MOST_DISKS:
        file = puzzles.picture(position, route.target, made.disk)
        return Reply(text, file, puzzles.lines(f"After it:\n`{position}`", why))
    heights = ", ".join(
        f"{counted(len(stack), 'disk')} on {LETTERS[peg]}" for peg, stack in enumerate(position.stacks())
    )
    return Reply(puzzles.lines(text, f"After it: {heights}.", why))


def _smallest_tower(m: int, route: Route) -> int:
    return bisect_left(range(MOST_DISKS), m, lo=_SMALLEST_ASSUMED, key=route.fewest)


def _from_binary(m: int, disks: int, route: Route) -> str:
    reading, bits = binary.read(m, disks, route.source, route.target), f"{m:b}"
    disk, source, target = reading.move
    shown = bits if len(bits) <= _MOST_BITS_SHOWN else f"…{bits[-_MOST_BITS_SHOWN:]}"
    return puzzles.lines(
        f"\n**From the binary digits of m**, `{shown}`",
        f"- It ends in {counted(reading.zeros, 'zero')}, so the disk is {reading.zeros} + 1 = {disk}.",
        f"- `(m & (m-1)) % 3` is {reading.source_index}: from {LETTERS[source]}.",
        f"- `((m | (m-1)) + 1) % 3` is {reading.target_index}: to {LETTERS[target]}.",
        f"\n-# With an {'odd' if disks % 2 else 'even'} number of disks, 0, 1, 2 stand for "
        f"{', '.join(LETTERS[peg] for peg in reading.pegs)}.",
    )
