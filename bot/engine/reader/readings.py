"""From a text to its steps: the best layouts, each read in full."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import product

from bot.engine.errors import Unreadable, quoted
from bot.engine.position import LETTERS, Step
from bot.engine.reader.columns import Layout, Naming, best, layouts_of, number
from bot.engine.reader.rows import EXAMPLE, NO_MOVES, SAMPLE_ROWS, NotAList, Row, Text
from bot.engine.reader.scan import PLACES, ROLES, Cue, values_in
from bot.engine.reader.table import table_of_lines, table_run_together

_WIDEST_ROW = 8
_LARGEST_FIRST_STEP = 100  # a counter that starts higher is a clock or an id


@dataclass(frozen=True)
class Reading:
    steps: list[Step]
    rows: list[Row]  # the row of each step
    outside: list[Row]
    maybe_title: bool
    maybe_footer: bool
    naming: Naming  # the peg names that the list uses
    disks_from: int | None  # the list's number for the smallest disk, if it names disks


def read_list(text: str, pegs: int) -> list[Reading]:
    """Every sensible reading of a whole list, as a program or a person printed it."""
    layouts = _best_layouts(text, pegs, _namings(pegs))
    return [_reading(layout, pegs, smallest) for layout in layouts for smallest in _numberings(layout)]


def read_typed(text: str, pegs: int) -> list[Step]:
    """Moves in a game under way, where the board names the pegs and disks, and no part may be passed over."""
    pieces = [piece.strip() for piece in re.split(r"[,;]", text) if piece.strip()]
    if all(len(list(values_in(piece, pegs))) < 2 and not re.search(r"\d\d", piece) for piece in pieces):
        pieces = [text]  # the commas stand inside the moves, as in (A, C)

    @cache
    def steps(piece: str) -> list[Step]:
        if not any(values_in(piece, pegs)):
            raise Unreadable(f"I cannot read {quoted(piece)} as a move. {EXAMPLE}")
        # 1 3 1 2 3 2 is three moves, not two that name their disks.
        layout = max(_best_layouts(piece, pegs, _namings(pegs)[:3]), key=lambda layout: len(layout.table.rows))
        reading = _reading(layout, pegs, None if layout.disk is None else 1)
        if any(row.form.kinds for row in reading.outside):
            raise Unreadable(f"I cannot read all of {quoted(piece)} as moves. {EXAMPLE}")
        return reading.steps

    return [step for piece in pieces for step in steps(piece)]


@cache
def _namings(pegs: int) -> list[Naming]:
    """The ways of naming pegs. The first three need no context, and an earlier one wins a tie."""

    def three(*names: str) -> Naming:
        return {name: peg for peg, some in zip((0, 1, pegs - 1), names, strict=True) for name in some.split()}

    return [
        {letter: peg for peg, letter in enumerate(LETTERS[:pegs].lower())},
        {str(peg + 1): peg for peg in range(pegs)},
        three(*PLACES),
        {str(peg): peg for peg in range(pegs)},
        three(*ROLES),
        *(three("l", "m c", "r"), three(*"xyz"), three(*"pqr")),
        *(three("s", spare, goal) for spare, goal in product("ahmbt", "dte") if spare != goal),
    ]


def _best_layouts(raw: str, pegs: int, namings: list[Naming]) -> list[Layout]:
    """By lines if each holds one move. Otherwise by the width of row that does best on a sample."""
    if not re.search(r"[^\W\d]|\d{3}|\b\d\b", raw):
        raw = re.sub(r"(\d)(\d)", r"\1-\2", raw)  # nothing but pairs of digits: 13 12 32
    text, by_lines = Text(raw, pegs), []
    try:
        lines = table_of_lines(text)
        by_lines = best(layouts_of(lines, namings))
        if by_lines and len(lines.rows) > 1:
            return by_lines
        refusals = [NotAList(NO_MOVES, lines.values - len(lines.template.kinds))]
    except NotAList as refusal:
        refusals = [refusal]

    cuts: list[tuple[Layout, int, int]] = []
    for width in range(2, min(text.values, _WIDEST_ROW) + 1):
        for skip in range(width):
            try:
                sample = table_run_together(text, width, skip, sample=True)
                cuts += [(layout, width, skip) for layout in layouts_of(sample, namings) if not layout.is_far_fetched]
            except NotAList as refusal:
                refusals.append(refusal)
        if any(layout.is_convincing for layout, *_ in cuts):
            break
    winners, whole = best([*by_lines, *(cut[0] for cut in cuts)]), cache(partial(table_run_together, text))
    layouts = [layout for layout in by_lines if layout in winners]
    layouts += [layout._replace(table=whole(width, skip)) for layout, width, skip in cuts if layout in winners]
    # A cut that explains no more than the lines did has only hidden the trouble with them.
    if layouts := [layout for layout in layouts if layout.table.values > refusals[0].values_explained]:
        return layouts
    raise refusals[0] if refusals[0].values_explained else max(refusals, key=lambda refusal: refusal.values_explained)


def _numberings(layout: Layout) -> Iterator[int | None]:
    """The numbers that the smallest disk may have, and None if the list may name no disks."""
    if layout.disk is None:
        yield None
        return
    rows = layout.table.rows[:SAMPLE_ROWS]
    counts = Counter(number(row.value(layout.disk)) for row in rows)
    first, *others = counts
    yield (smallest := 0 if first == 0 or counts[0] > counts[1] else 1)
    # The smallest disk moves first and most. If not, the disks count downwards, or the column is something else.
    if others and first > max(others) and counts[first] > len(rows) / 2:
        yield first
    elif layout.table.cues[layout.disk] is not Cue.DISK:
        may_be_steps = len(rows) <= 2 and list(counts) == [1, 2][: len(rows)]
        if may_be_steps or max(counts.values()) > counts[smallest] + 1 or (len(rows) > 3 and not others):
            yield None


def _reading(layout: Layout, pegs: int, smallest: int | None) -> Reading:
    table, first, second, naming, disk_column, counters, *_ = layout

    def names_pegs(row: Row) -> bool:
        return row.value(first) in naming and row.value(second) in naming

    rows, counts_the_rest = table.rows, table.rows[0].value(-1) == str(len(table.rows) - 1)  # as in "3 7"
    title = (table.maybe_title or counts_the_rest) and not names_pegs(rows[0])
    footer = table.maybe_footer and not names_pegs(rows[-1])
    outside = table.outside + rows[:title] + rows[len(rows) - footer :]
    if not (rows := rows[title : len(rows) - footer]):
        raise Unreadable(NO_MOVES)
    for column in counters:
        _check_unbroken(rows, column)
    used: Naming = {}

    @cache
    def step(first: str, second: str, second_cue: Cue | None, disk: str) -> Step:
        for name in (first, second):
            if name not in naming:
                raise Unreadable(
                    f"{quoted(name.upper())} is not one of the {pegs} pegs, `A` to `{LETTERS[pegs - 1]}`, as the rest "
                    "name them. A puzzle with more pegs needs the option, like `pegs:4`."
                )
            used[name] = naming[name]
        source, target = (second, first) if second_cue is Cue.FROM else (first, second)
        if smallest is None:
            return Step(naming[source], naming[target])
        return Step(naming[source], naming[target], 1 + (number(disk) - smallest) * (1 if smallest <= 1 else -1))

    disk = first if disk_column is None or smallest is None else disk_column
    steps = [step(r.value(first), r.value(second), (table.header or r.form.cues)[second], r.value(disk)) for r in rows]
    maybe_title = table.maybe_title and not title and not counters  # a title has no step number
    return Reading(steps, rows, outside, maybe_title, table.maybe_footer and not footer, used, smallest)


def _check_unbroken(rows: list[Row], column: int) -> None:
    numbers = [number(row.value(column)) for row in rows]
    skips = [i for i in range(1, len(numbers)) if numbers[i] != numbers[i - 1] + 1]
    if numbers[0] <= _LARGEST_FIRST_STEP and len(skips) <= len(numbers) / 2 and (numbers[0] > 1 or skips):
        row = rows[0 if numbers[0] > 1 else skips[0]]
        raise Unreadable(f"The list has a gap: its steps are not all there before {row.quoted}. {EXAMPLE}")
