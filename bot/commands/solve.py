"""`/hanoi solve`: from its options to the first page."""

from bot.commands import pages, puzzles
from bot.commands.pages import Notation, Pager
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.engine import search
from bot.engine.errors import Refusal
from bot.engine.notation import read_position
from bot.engine.position import Position
from bot.engine.rules import Rules, rules_for

MOST_DISKS = 100


async def solve(
    request: Request,
    disks: int | None,
    source: str | None,
    target: str | None,
    pegs: int | None,
    rules_name: str,
    position: str | None,
    goal: str | None,
    notation: Notation,
) -> Reply:
    typed = {name: read_position(text) for name, text in (("position", position), ("goal", goal)) if text is not None}
    disks = _agreed("disks", disks, {name: given.disks for name, given in typed.items()})
    rules = rules_for(rules_name, _agreed("pegs", pegs, {name: given.pegs for name, given in typed.items()}))
    if typed:
        start = _end(rules, disks, "position", typed.get("position"), "from", source, default=0)
        end = _end(rules, disks, "goal", typed.get("goal"), "to", target, default=rules.pegs - 1)
        if rules.pegs > 3 and ("goal" in typed or not search.covers(start, end)):
            raise Refusal(
                f"With more than three pegs, only `position` alone works, on four pegs and up to {search.MOST_DISKS} "
                "disks: no formula is known, so I search. Try `position:A: 3 | B: 2 | C: 1 | D: -`."
            )
    else:
        start, end = puzzles.read_route(rules, source, target).ends(disks)
    return await pages.show(request, Pager(rules, start, end, notation, request.user, page=0))


def _agreed(what: str, option: int | None, typed: dict[str, int]) -> int:
    """The number of disks or pegs, on which the options must agree. Both default to 3."""
    claims = typed if option is None else {what: option, **typed}
    if len(set(claims.values())) > 1:
        said = ", but ".join(f"`{name}` has {number}" for name, number in claims.items())
        raise Refusal(
            f"The options disagree on the number of {what}: {said}. "
            "A position alone is enough, like `position:A: 3 2 | B: - | C: 1`."
        )
    return next(iter(claims.values()), 3)


def _end(
    rules: Rules, disks: int, name: str, typed: Position | None, option: str, letter: str | None, default: int
) -> Position:
    """One end of the solution: as typed, or else a tower."""
    tower = Position.tower(disks, puzzles.read_peg(rules, letter) if letter else default, rules.pegs)
    if typed and letter and typed != tower:
        raise Refusal(f"`{name}` and `{option}` contradict each other. Give just one, like `{option}:{letter}`.")
    return typed or tower
