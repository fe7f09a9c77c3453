"""What the columns of a list mean: which two hold the pegs, how those are named, and which holds the disk."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, pairwise, product
from statistics import median
from typing import NamedTuple

from bot.engine.errors import Unreadable, quoted
from bot.engine.position import LETTERS, Step
from bot.engine.reader.scan import GAP, NUMBER, ORDINARY, PLACES, ROLES, Cue, Form, values_in, words
from bot.engine.reader.table import EXAMPLE, NO_MOVES, SAMPLE_ROWS, NotAList, Row, Table, Text

MOST_DISKS = 100
_WIDEST_ROW = 8
_NO_DISK = (None,)
_TOO_CLOSE_TO_CALL, _FAR_FETCHED = 0.05, 1.9  # scores

Naming = dict[str, int]


@dataclass(frozen=True)
class Reading:
    steps: list[Step]
    rows: list[Row]  # the row of each step
    outside: list[Row]
    maybe_title: bool
    maybe_footer: bool
    naming: Naming  # the peg names that the list uses
    disks_from: int | None  # the list's number for the smallest disk, if it names disks


class _Layout(NamedTuple):
    table: Table
    first: int  # the column of the first peg named
    second: int
    naming: Naming
    disk: int | None
    counters: list[int]
    score: float  # about the faults per row: the lower, the more it looks like a list of moves
    cut: tuple[int, int] = (0, 0)  # the width and skip that made the table, if its rows are not lines


def read_list(text: str, pegs: int) -> list[Reading]:
    """Every sensible reading of a whole list, as a program or a person printed it."""
    return _read(text, pegs, _namings(pegs))


def read_typed(text: str, pegs: int) -> list[Step]:
    """Moves in a game under way, where the board names the pegs and disks, and no part may be passed over."""
    pieces = [piece.strip() for piece in re.split(r"[,;]", text) if piece.strip()]
    if all(len(list(values_in(piece, pegs))) < 2 and not re.search(r"\d\d", piece) for piece in pieces):
        pieces = [text]  # the commas stand inside the moves, as in (A, C)

    @cache
    def steps(piece: str) -> list[Step]:
        if len(piece) > 1 and not any(values_in(piece, pegs)):
            raise Unreadable(f"I cannot read {quoted(piece)} as a move. {EXAMPLE}")
        # 1 3 1 2 3 2 is three moves, not two that name their disks.
        reading = max(_read(piece, pegs, _namings(pegs)[:3], disks_from=1), key=lambda reading: len(reading.steps))
        if any(row.form.kinds for row in reading.outside):
            raise Unreadable(f"I cannot read all of {quoted(piece)} as moves. {EXAMPLE}")
        return reading.steps

    return [step for piece in pieces for step in steps(piece)]


def _namings(pegs: int) -> list[Naming]:
    def three(*names: str) -> Naming:
        return {name: peg for peg, some in zip((0, 1, pegs - 1), names, strict=True) for name in some.split()}

    return [
        {letter: peg for peg, letter in enumerate(LETTERS[:pegs].lower())},
        {str(peg + 1): peg for peg in range(pegs)},
        three(*PLACES),
        {str(peg): peg for peg in range(pegs)},
        three(*ROLES),
        three("l", "m c", "r"),
        three("x", "y", "z"),
        three("p", "q", "r"),
        *(three("s", spare, goal) for spare, goal in product("ahmbt", "dte") if spare != goal),
    ]


def _read(raw: str, pegs: int, namings: list[Naming], disks_from: int | None = None) -> list[Reading]:
    if not re.search(r"[^\W\d]|\d{3}|\b\d\b", raw):
        raw = re.sub(r"(\d)(\d)", r"\1-\2", raw)  # nothing but pairs of digits: 13 12 32
    text = Text(raw, pegs)
    layouts: list[_Layout] = []
    try:
        lines = text.by_lines()
        layouts = _best(_layouts(lines, namings))
        refusals = [NotAList(NO_MOVES, len(lines.rows) - 1)]
    except NotAList as refusal:
        refusals = [refusal]
    if not layouts or len(layouts[0].table.rows) < 3:
        layouts = _best([*layouts, *_layouts_by_count(text, namings, refusals)])
    if not layouts:
        raise max(refusals, key=lambda refusal: refusal.moves_found)  # the attempt that got furthest knows the cause
    return [reading for layout in layouts for reading in _readings(layout, pegs, disks_from)]


def _layouts_by_count(text: Text, namings: list[Naming], refusals: list[NotAList]) -> list[_Layout]:
    """Try every width of row on a sample, and cut the whole text only in the ways that do best."""
    tried = []
    for width in range(2, min(text.values, _WIDEST_ROW) + 1):
        for skip in range(width):
            try:
                layouts = _layouts(text.by_count(width, skip, sample=True), namings)
                tried += [layout._replace(cut=(width, skip)) for layout in layouts if layout.score < _FAR_FETCHED]
            except NotAList as refusal:
                if not refusals[0].moves_found:  # else the lines were the right way to cut it
                    refusals.append(refusal)
    whole = cache(text.by_count)
    return [layout._replace(table=whole(*layout.cut)) for layout in _best(tried)]


def _best(layouts: Iterable[_Layout]) -> list[_Layout]:
    ranked = sorted(layouts, key=lambda layout: layout.score)
    return [layout for layout in ranked[:4] if layout.score <= ranked[0].score + _TOO_CLOSE_TO_CALL]


def _layouts(table: Table, namings: list[Naming]) -> Iterator[_Layout]:
    """Each choice of columns that leaves no peg unexplained."""
    kinds, cues = table.template.kinds, table.cues
    if len(kinds) > 2 * _WIDEST_ROW:
        return
    rows = table.rows[table.maybe_title : len(table.rows) - table.maybe_footer][:SAMPLE_ROWS] or table.rows
    columns = [[row.value(i) for row in rows] for i in range(len(kinds))]
    numbers = {i: list(map(_number, columns[i])) for i, kind in enumerate(kinds) if kind == NUMBER}
    labelled = [i for i in numbers if cues[i] is Cue.DISK]
    counters = [i for i in numbers if i not in labelled and _counts_up(numbers[i], table.template, i)]
    telling = [i for i in range(len(kinds)) if i not in counters and not _is_filler(columns[i], table.template, i)]
    # "from A to C using B" may name more pegs than two, since its words leave no doubt.
    said = Counter(re.findall(r"\w+", " ".join(table.template.wording)))
    allowance = 3 if said["from"] == said["to"] == 1 else 0
    untidiness = _untidiness(table, rows)
    for first, second in combinations(range(len(kinds)), 2):
        if kinds[first] != kinds[second] or kinds[first] == GAP or {first, second} & set(counters):
            continue
        naming = max(namings, key=partial(_coverage, columns[first] + columns[second]))
        pegs = [(naming.get(a), naming.get(b)) for a, b in zip(columns[first], columns[second], strict=True)]
        uncued = sum(cues[i] not in (Cue.FROM, Cue.TO) for i in (first, second))
        spare = [i for i in telling if i not in (first, second) and kinds[i] != GAP]
        disks = [i for i in labelled if i not in (first, second)] or [i for i in spare if i in numbers]
        for disk in disks or _NO_DISK:
            faults = _faults(pegs, None if disk is None else numbers[disk], backwards=cues[second] is Cue.FROM)
            strays = len(set(spare) - {disk})
            if strays > (0 if uncued else allowance):
                continue
            if (faults or disk is not None) and {first, second} & set(labelled):
                continue  # "disk 2 to 3" gives no source, unless it plays perfectly as two pegs
            number_last = any(i > second for i in [*counters, disk or 0])
            score = (faults + strays / 4) / len(rows) + untidiness + 0.4 * uncued + 0.1 * number_last
            yield _Layout(table, first, second, naming, disk, counters, score)


def _untidiness(table: Table, rows: list[Row]) -> float:
    """The signs of a text cut in the wrong places: values left over, rows unlike each other, a row across a break."""
    left_over = sum(len(row.form.kinds) for row in table.outside)
    unlike = sum(row.form.inner != table.template.inner for row in rows)
    inner, between = "".join(table.template.inner), table.template.wording[0] + table.template.wording[-1]
    across = any(mark in inner and mark not in between for mark in ",;)]}")
    return (left_over / 4 + unlike) / len(rows) + 0.3 * across


def _number(value: str) -> int:
    return int(value.replace(",", "")[:18])


def _is_filler(values: list[str], form: Form, column: int) -> bool:
    """Whether a column says nothing of the moves: an "a" or a "source" that never changes, or a log's number."""
    constant = len(values) > 2 and len(set(values)) == 1
    if form.kinds[column] != NUMBER:
        return constant
    before, after = form.wording[column : column + 2]
    may_be_smallest_disk = values[0] in "01" and words(before, after) <= ORDINARY and not after.startswith((".", "]"))
    return median(map(_number, values)) > 30 or (constant and not may_be_smallest_disk)


def _coverage(values: list[str], naming: Naming) -> int:
    if "s" in naming and "s" not in values:
        return 0  # without an S, A and D are letters and not initials
    return sum(value in naming for value in values)


def _counts_up(numbers: list[int], form: Form, column: int) -> bool:
    """Steps run 1, 2, 3 and disks 1, 2, 1. Before the third row, only the wording can tell them apart."""
    before, after = form.wording[column : column + 2]
    worded = "step" in before or (column == 0 and (after.startswith((".", ":", ")")) or len(form.kinds) == 4))
    if len(numbers) <= 3 and not worded and form.kinds.count(NUMBER) > 1:
        return False  # three pegs may count up by chance
    return all(a < b for a, b in pairwise(numbers)) and (len(numbers) > 2 or (worded and numbers[0] == 1))


def _faults(pegs: list[tuple[int | None, int | None]], disks: list[int] | None, *, backwards: bool) -> int:
    """Rows that no game could hold. Each is judged by its neighbours alone, so one wrong move costs little."""
    faults = sum(a is None or b is None or a == b for a, b in pegs) + sum(a == b for a, b in pairwise(pegs))
    if disks:
        faults += disks[0] > 1
        places: dict[int, int | None] = {}
        for disk, pair in zip(disks, pegs, strict=True):
            source, target = pair[::-1] if backwards else pair
            faults += places.get(disk, source) != source
            places[disk] = target
    return faults


def _readings(layout: _Layout, pegs: int, disks_from: int | None) -> Iterator[Reading]:
    table, naming = layout.table, layout.naming
    rows = table.rows

    def fits(row: Row) -> bool:
        return row.value(layout.first) in naming and row.value(layout.second) in naming

    title, footer = table.maybe_title and not fits(rows[0]), table.maybe_footer and not fits(rows[-1])
    outside = table.outside + rows[:title] + rows[len(rows) - footer :]
    if not (rows := rows[title : len(rows) - footer]):
        raise Unreadable(NO_MOVES)
    for column in layout.counters:
        _check_unbroken(rows, column)
    names: set[str] = set()

    @cache
    def step(first: str, second: str, disk: str | None, backwards: bool, renumber: Callable[[int], int]) -> Step:
        for name in (first, second):
            if name not in naming:
                raise Unreadable(
                    f"{quoted(name.upper())} is not one of the {pegs} pegs, `A` to `{LETTERS[pegs - 1]}`, as the rest "
                    "name them. A puzzle with more pegs needs the option, like `pegs:4`."
                )
        names.update((first, second))
        source, target = (second, first) if backwards else (first, second)
        return Step(naming[source], naming[target], None if disk is None else renumber(_number(disk)))

    for smallest in _numberings(layout, rows, disks_from):
        disks = None if smallest is None else layout.disk
        renumber = partial(_renumber, smallest or 0)
        steps = [
            step(
                row.value(layout.first),
                row.value(layout.second),
                None if disks is None else row.value(disks),
                (table.header or row.form.cues)[layout.second] is Cue.FROM,
                renumber,
            )
            for row in rows
        ]
        used = {name: peg for name, peg in naming.items() if name in names}
        yield Reading(steps, rows, outside, table.maybe_title > title, table.maybe_footer > footer, used, smallest)


def _renumber(smallest: int, disk: int) -> int:
    return disk + 1 - smallest if smallest <= 1 else smallest + 1 - disk


def _numberings(layout: _Layout, rows: list[Row], disks_from: int | None) -> Iterator[int | None]:
    """The numbers that the smallest disk may have, and None if the column may not hold disks at all."""
    if layout.disk is None:
        yield None
        return
    counts = Counter(_number(row.value(layout.disk)) for row in rows[:SAMPLE_ROWS])
    first, *_ = counts
    smallest = (0 if first == 0 or counts[0] > counts[1] else 1) if disks_from is None else disks_from
    yield smallest
    # The smallest disk moves first and most. If not, the disks count downwards, or the column is something else.
    if disks_from is None and len(counts) > 1 and first == max(counts) and counts[first] > counts.total() / 2:
        yield first
    elif layout.table.cues[layout.disk] is not Cue.DISK:
        may_be_steps = len(rows) <= 3 and list(counts) == [1, 2, 3][: len(rows)]
        if may_be_steps or max(counts.values()) > counts[smallest] + 1 or (len(rows) > 3 and len(counts) == 1):
            yield None


def _check_unbroken(rows: list[Row], column: int) -> None:
    numbers = [_number(row.value(column)) for row in rows]
    skips = [i for i in range(1, len(numbers)) if numbers[i] != numbers[i - 1] + 1]
    if numbers[0] > MOST_DISKS or len(skips) > len(numbers) / 2:
        return  # a clock or an id, and not the number of a step
    if numbers[0] > 1 or skips:
        row = rows[0 if numbers[0] > 1 else skips[0]]
        raise Unreadable(f"The list has a gap: its steps are not all there before {row.quoted}. {EXAMPLE}")
