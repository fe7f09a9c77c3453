"""Positions and move numbers as people type them."""

import re
import unicodedata
from collections import Counter
from fractions import Fraction
from itertools import pairwise

from bot.engine.errors import Illegal, Unreadable, quoted
from bot.engine.position import LETTERS, Position

MOST_DISKS = 64
_HOW_TO_WRITE = "List each peg from bottom to top, like `A: 3 2 | B: - | C: 1`."


def read_position(text: str) -> Position:
    """A position in any of its spellings.

    >>> {str(read_position(text)) for text in ["c:1 a:3 2", "[[3,2],[],[1]]", "3 2 / - / 1", "3,2||1"]}
    {'A: 3 2 | B: - | C: 1'}
    """
    stacks = _read_stacks(text)
    places = {disk: peg for peg, stack in enumerate(stacks) for disk in stack}
    counts = Counter(disk for stack in stacks for disk in stack)
    if counts.total() > MOST_DISKS:
        raise Illegal(f"A position holds up to {MOST_DISKS} disks, not {counts.total():,}. {_HOW_TO_WRITE}")
    faults = [
        *(f"Disk {disk} appears {'twice' if n == 2 else f'{n} times'}" for disk, n in counts.items() if n > 1),
        *("There is no disk 0: the smallest is disk 1" for disk in places if disk == 0),
        *(f"Disk {disk} is missing" for disk in range(1, max(len(places), 1) + 1) if disk not in places),
        *(
            f"Disk {upper} lies on the smaller disk {lower} on peg {LETTERS[peg]}"
            for peg, stack in enumerate(stacks)
            for lower, upper in pairwise(stack)
            if upper > lower
        ),
    ]
    if faults:
        raise Illegal(f"{faults[0]}, in {quoted(text)}. {_HOW_TO_WRITE}")
    return Position(tuple(places[disk] for disk in sorted(places)), len(stacks))


def _read_stacks(text: str) -> list[list[int]]:
    plain = unicodedata.normalize("NFKC", text).upper().strip(" `'\"")
    before, *labelled = re.split(r"(?:PEG ?)?([A-H])", plain)
    if labelled:
        by_letter = dict(zip(labelled[::2], labelled[1::2], strict=True))
        pieces = [by_letter.get(letter, "") for letter in LETTERS[: max(3, LETTERS.index(max(by_letter)) + 1)]]
        clear = len(by_letter) * 2 == len(labelled) and not re.search(r"\w", before)
    else:
        pieces = re.findall(r"[\[(]([^][()]*)[])]", plain) or re.split(r"[|/;]", plain)
        clear = re.findall(r"\d+", " ".join(pieces)) == re.findall(r"\d+", plain)
    if not clear or re.search(r"[^\W\d_]|\d{4}|-\d|\d\.\d", " ".join(pieces)) or not 3 <= len(pieces) <= len(LETTERS):
        raise Unreadable(f"I cannot read {quoted(text)} as a position. {_HOW_TO_WRITE}")
    return [[int(disk) for disk in re.findall(r"\d+", piece)] for piece in pieces]


_MOST_BITS = 4096  # beyond every solution that we walk, and still instant to compute
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:([,._' ])\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})(?![\d.,e])")
_TERM = re.compile(r"(0b[01]+|0x[\da-f]+)|(\d+)(?: ?\^ ?(\d+))?|(\d+(?:\.\d+)?)e\+?(\d+)")


def read_move_number(text: str, last: int) -> int:
    """The number of a move, perhaps out of range, in a solution of `last` moves.

    >>> [read_move_number(text, 7) for text in ["1.000.000", "1e6", "2**10 - 1", "0b101", "#5", "5th", "middle"]]
    [1000000, 1000000, 1023, 5, 5, 5, 4]
    """
    plain = re.sub("(?=[⁰¹²³⁴-⁹])(?<![⁰¹²³⁴-⁹])", "^", text)
    plain = " ".join(unicodedata.normalize("NFKC", plain).lower().strip(" `").split())
    plain = plain.translate(str.maketrans("−–’", "--'")).replace("**", "^")
    plain = re.sub(r"^(the )?(move ?)?(# ?)?|(?<=\d)(st|nd|rd|th|\.)?( move)?$| move$", "", plain)
    if (named := {"first": 1, "middle": (last + 1) // 2, "last": last}.get(plain)) is not None:
        return named
    if re.fullmatch(r"(from )?([a-h] ?(to|\W*) ?[a-h]|[1-8]( to | ?(-*>|→|,) ?| )[1-8])([,;] .*)?", plain):
        raise Unreadable(
            f"{quoted(text)} is a move to make, not the number of a move. "
            "To make it in this channel's game, use `/hanoi play moves:A C`."
        )
    plain = _GROUPED.sub(lambda number: re.sub(r"\D", "", number[0]), plain)
    first, *rest = re.split(r" ?(?<!e)([-+]) ?", "0" + plain if plain.startswith("-") else plain, maxsplit=1)
    total = _read_term(first, text)
    if rest:
        total += _read_term(rest[1], text) * (1 if rest[0] == "+" else -1)
    return total


def _read_term(term: str, text: str) -> int:
    examples = "Try `5`, `1,000,000`, `2^63`, `middle` or `last`."
    too_large = Unreadable(f"{quoted(text)} is too large: no solution here has that many moves. {examples}")
    if len(term) > _MOST_BITS:
        raise too_large
    if match := _TERM.fullmatch(term):
        prefixed, base, power, mantissa, exponent = match.groups()
        if prefixed:
            return int(prefixed, 0)
        radix, times = (int(base), int(power or 1)) if base else (10, int(exponent))
        if (radix.bit_length() - 1) * times > _MOST_BITS:
            raise too_large
        value: Fraction = Fraction(mantissa or 1) * radix**times
        if value.denominator == 1:
            return value.numerator
    raise Unreadable(f"I cannot read {quoted(text)} as a whole number. {examples}")
