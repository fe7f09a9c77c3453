"""`/hanoi count`."""

from decimal import MAX_EMAX, MAX_PREC, Context, Decimal, Inexact, localcontext
from functools import partial

from bot.commands import puzzles
from bot.commands.puzzles import Route
from bot.commands.reply import File, Reply
from bot.commands.request import Request
from bot.render.numbers import counted, duration, roughly, superscript

MOST_DISKS = 1_000_000
_MOST_DIGITS_SHOWN, _DIGITS_AT_EACH_END = 1000, 18
_LEAST_TOO_LONG = 10**_MOST_DIGITS_SHOWN
_SURELY_TOO_LONG = 4000  # disks, if the count grows exponentially at all


async def count(request: Request, disks: int, route: Route) -> Reply:
    answer = partial(_answer, disks, route)
    if route.fewest(min(disks, _SURELY_TOO_LONG)) < _LEAST_TOO_LONG:
        return answer()
    request.count_as_heavy()
    return await request.workers.run(answer)


def _answer(disks: int, route: Route) -> Reply:
    rules, source, target = route
    with localcontext(Context(prec=MAX_PREC, Emax=MAX_EMAX, traps=[Inexact])):
        moves = rules.count(disks, source, target, Decimal(1))
    digits, file = f"{moves:f}", None
    if len(digits) <= _MOST_DIGITS_SHOWN:
        exact = f"**{counted(moves, 'move')}**, the {puzzles.standing(rules)}."
    else:
        head = digits[: _DIGITS_AT_EACH_END - -len(digits) % 3]
        tail = ",".join(digits[i:][:3] for i in range(-_DIGITS_AT_EACH_END, 0, 3))
        exact = (
            f"The {puzzles.standing(rules)} number of moves has **{len(digits):,} digits**, all in the file:\n"
            f"`{int(head):,},…,{tail}`"
        )
        file = File(f"hanoi-{disks}-count.txt", f"{digits}\n".encode())
    formula = rules.formula(source, target).replace("^{n}", superscript(disks)).format(n=disks)
    text = puzzles.lines(
        f"### {puzzles.describe(disks, rules)}, {route}",
        exact,
        puzzles.rule_note(rules),
        f"- Formula: `{formula}`",
        f"- Roughly {roughly(moves)}" if moves >= 1000 else "",
        f"- At one move a second: {duration(moves)}",
    )
    return Reply(text, file)
