"""The one solver. A solution is a tree of parts whose lengths are known, so it can be entered at any move."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple, TypeVar, cast

from bot.engine import search
from bot.engine.position import Move, Position
from bot.engine.rules import Rules, rules_for, set_aside

Value = TypeVar("Value")


class Carry(NamedTuple):
    """Carry the tower of disks `smallest` to `largest` to another peg, with the help of `spares`."""

    smallest: int
    largest: int
    source: int
    target: int
    spares: tuple[int, ...]
    length: int


Part = Move | Carry


@dataclass(frozen=True, slots=True)
class Solution:
    rules: Rules
    start: Position
    parts: tuple[Part, ...]

    @property
    def length(self) -> int:
        return _length(self.parts)

    def moves(self, skip: int, count: int) -> list[Move]:
        """The `count` moves that follow the first `skip`."""
        _, ahead = self._split(skip)
        return cast("list[Move]", list(islice(self._walk(ahead, longest=1), count)))

    def position_after(self, moves: int) -> Position:
        places = list(self.start.places)
        for part in self._split(moves)[0]:
            smallest, largest = (part.disk, part.disk) if isinstance(part, Move) else part[:2]
            places[smallest - 1 : largest] = [part.target] * (largest - smallest + 1)
        return Position(tuple(places), self.start.pegs)

    def listing(self, line: Callable[[Move], bytes]) -> bytes:
        """Every move's line. Small towers recur, so each is written once and then copied."""
        return b"".join(map(self._folding(line, b"".join), self._walk(list(reversed(self.parts)), longest=2048)))

    def listing_size(self, line: Callable[[Move], bytes]) -> int:
        size: Callable[[Part], int] = self._folding(lambda move: len(line(move)), sum)
        return sum(map(size, self.parts))

    def _split(self, moves: int) -> tuple[list[Part], list[Part]]:
        """The parts that make up the first `moves` moves, and a stack of the rest with the next on top."""
        behind, ahead = [], list(reversed(self.parts))
        while moves and ahead:
            part = ahead.pop()
            if isinstance(part, Carry) and part.length > moves:
                ahead += _unfold(self.rules, part)[::-1]
            else:
                moves -= part.length if isinstance(part, Carry) else 1
                behind.append(part)
        return behind, ahead

    def _walk(self, ahead: list[Part], longest: int) -> Iterator[Part]:
        """Empty a stack of parts in order, unfolding those of more than `longest` moves."""
        while ahead:
            part = ahead.pop()
            if isinstance(part, Carry) and part.length > longest:
                ahead += _unfold(self.rules, part)[::-1]
            else:
                yield part

    def _folding(
        self, of_move: Callable[[Move], Value], combine: Callable[[Iterable[Value]], Value]
    ) -> Callable[[Part], Value]:
        """A function that combines the values of a part's moves, and visits each distinct part once."""
        known: dict[Part, Value] = {}
        return lambda part: _fold(self.rules, part, of_move, combine, known)


def can_solve(start: Position, goal: Position) -> bool:
    """Beyond three pegs, only towers have a formula and only small puzzles can be searched."""
    return start.pegs == 3 or _is_carry(start, goal) or search.covers(start, goal)


def needs_search(start: Position, goal: Position) -> bool:
    return start.pegs > 3 and not _is_carry(start, goal)


def solve(rules: Rules, start: Position, goal: Position) -> Solution:
    """The shortest way from one position to another; with five pegs or more, the shortest known.

    >>> solution = solve(rules_for("classic", 3), Position.tower(64, 0), Position.tower(64, 2))
    >>> print(solution.length, *solution.moves(2**63 - 1, 1))
    18446744073709551615 Move disk 64 from A to C
    """
    parts = search.shortest(rules, start, goal) if needs_search(start, goal) else _between(rules, start, goal)
    return Solution(rules, start, tuple(parts))


def _is_carry(start: Position, goal: Position) -> bool:
    return start == goal or (start.tower_peg is not None and goal.tower_peg is not None)


def _length(parts: Iterable[Part]) -> int:
    return sum(part.length if isinstance(part, Carry) else 1 for part in parts)


def _carry(rules: Rules, smallest: int, largest: int, source: int, target: int, *spares: int) -> Part:
    if smallest == largest and rules.allows(source, target):
        return Move(largest, source, target)
    length = rules_for(rules.name, 2 + len(spares)).count(largest - smallest + 1, source, target, 1)
    return Carry(smallest, largest, source, target, tuple(sorted(spares)), length)


@lru_cache(maxsize=2048)
def _unfold(rules: Rules, carry: Carry) -> tuple[Part, ...]:
    """One level of the recursion."""
    smallest, largest, source, target, (spare, *others), _ = carry
    if rules.allows(source, target):
        parked = smallest + set_aside(largest - smallest + 1, 3 + len(others)) - 1
        return (
            _carry(rules, smallest, parked, source, spare, target, *others),
            _carry(rules, parked + 1, largest, source, target, *others),
            _carry(rules, smallest, parked, spare, target, source, *others),
        )
    # The largest disk must stop at the spare peg, and the others get out of its way each time.
    first, second = Move(largest, source, spare), Move(largest, spare, target)
    if smallest == largest:
        return first, second
    there = _carry(rules, smallest, largest - 1, source, target, spare)
    back = _carry(rules, smallest, largest - 1, target, source, spare)
    return there, first, back, second, there


def _fold(
    rules: Rules,
    part: Part,
    of_move: Callable[[Move], Value],
    combine: Callable[[Iterable[Value]], Value],
    known: dict[Part, Value],
) -> Value:
    if part not in known:
        if isinstance(part, Move):
            known[part] = of_move(part)
        else:
            known[part] = combine([_fold(rules, inner, of_move, combine, known) for inner in _unfold(rules, part)])
    return known[part]


def _between(rules: Rules, start: Position, goal: Position) -> list[Part]:
    """Larger disks that are in place stay there. The largest that is not goes straight, or by the third peg."""
    if start == goal:
        return []
    source, target = start.places[-1], goal.places[-1]
    if _is_carry(start, goal):
        return [_carry(rules, 1, start.disks, source, target, *set(range(rules.pegs)) - {source, target})]
    smaller, smaller_goal = Position(start.places[:-1]), Position(goal.places[:-1])
    if source == target:
        return _between(rules, smaller, smaller_goal)

    def along(route: tuple[int, ...]) -> list[Part]:
        parts, rest = [], smaller
        for here, there in pairwise(route):
            aside = Position.tower(smaller.disks, 3 - here - there)
            parts += [*_between(rules, rest, aside), Move(start.disks, here, there)]
            rest = aside
        return parts + _between(rules, rest, smaller_goal)

    routes = [(source, target), (source, 3 - source - target, target)]
    routes = [route for route in routes if all(rules.allows(*hop) for hop in pairwise(route))]
    if start.tower_peg is not None or goal.tower_peg is not None:
        del routes[1:]  # to or from a tower the detour never wins, and trying it would double the work per disk
    return min(map(along, routes), key=_length)
