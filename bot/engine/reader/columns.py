"""Which columns hold the pegs and the disk. Each choice is scored by how little it looks like a game of Hanoi."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations, pairwise
from statistics import median
from typing import NamedTuple

from bot.engine.reader.rows import SAMPLE_ROWS, Row
from bot.engine.reader.scan import GAP, NUMBER, ORDINARY, Cue, Form, words
from bot.engine.reader.table import Table

Naming = dict[str, int]  # the peg that each name stands for

# A score is the faults per row, plus these.
_NO_FROM_OR_TO, _ROW_ACROSS_A_BREAK, _NUMBER_AFTER_THE_PEGS = 0.4, 0.3, 0.1
_MOST_COLUMNS = 16


class Layout(NamedTuple):
    table: Table
    first: int  # the column of the peg that is named first
    second: int
    naming: Naming
    disk: int | None
    counters: list[int]
    faults: float  # per row
    untidiness: float
    score: float

    @property
    def is_convincing(self) -> bool:
        return len(self.table.rows) > 6 and not self.faults and not self.untidiness

    @property
    def is_far_fetched(self) -> bool:
        """Text that runs together can be cut anywhere and still look like moves, above all if it is all numbers."""
        form, cues = self.table.template, self.table.cues
        if self.score > 1.9 or (cues[self.first], cues[self.second]) == (Cue.TO, None):
            return True
        if set(form.kinds) != {NUMBER}:
            return self.untidiness > 0.55 and len(self.table.rows) > 1 and bool(self.table.outside)
        is_bare = len(set(form.wording[:-1])) == 1  # nothing marks where a row begins
        return self.untidiness > 0.55 or (is_bare and self.faults > 0.35)


def best(layouts: Iterable[Layout]) -> list[Layout]:
    """The best, and those too close to call: if even the best has a fault, a little more decides nothing."""
    if not (ranked := sorted(layouts, key=lambda layout: layout.score)[:4]):
        return []
    margin = max(min(1 / len(ranked[0].table.rows), 0.35) if ranked[0].faults else 0, 0.05)
    return [layout for layout in ranked if layout.score <= ranked[0].score + margin]


def layouts_of(table: Table, namings: list[Naming]) -> Iterator[Layout]:
    """Each choice of columns that leaves nothing unexplained."""
    form, cues = table.template, table.cues
    if len(kinds := form.kinds) > _MOST_COLUMNS:
        return
    surely_moves = table.rows[table.maybe_title : len(table.rows) - table.maybe_footer][:SAMPLE_ROWS]
    rows = surely_moves if len(surely_moves) > 2 else table.rows
    columns = [[row.value(i) for row in rows] for i in range(len(kinds))]
    numbers = {i: list(map(number, columns[i])) for i, kind in enumerate(kinds) if kind == NUMBER}
    labelled = [i for i in numbers if cues[i] is Cue.DISK]
    counters = [i for i in numbers if i not in labelled and _counts_steps(numbers[i], form, i)]
    telling = [i for i in range(len(kinds)) if i not in counters and not _is_filler(columns[i], form, i)]
    # "disk 2 to 3" gives no source, though "top disk 2 -> 3" does.
    no_pegs = counters + (labelled if len(kinds) > 2 or words(*form.inner) else [])
    # "from A to C using B" may name more pegs than two, since its words leave no doubt.
    said = Counter(re.findall(r"\w+", " ".join(form.wording)))
    allowance = 3 if said["from"] == said["to"] == 1 and len(labelled) < 2 else 0
    untidiness = _untidiness(table, rows)

    for first, second in combinations([i for i, kind in enumerate(kinds) if kind != GAP and i not in no_pegs], 2):
        if kinds[first] != kinds[second]:
            continue
        naming = max(namings, key=partial(_coverage, columns[first] + columns[second]))
        pegs = [(naming.get(a), naming.get(b)) for a, b in zip(columns[first], columns[second], strict=True)]
        uncued = (cues[second] not in (Cue.FROM, Cue.TO)) + ({cues[first], cues[second]} != {Cue.FROM, Cue.TO})
        spare = [i for i in telling if i not in (first, second)]
        disks: list[int | None] = [i for i in labelled if i not in (first, second)]
        for disk in disks or [i for i in spare if i in numbers] or (None,):
            if (strays := len(set(spare) - {disk})) > (0 if uncued else allowance):
                continue
            faults = _faults(pegs, [] if disk is None else numbers[disk], cues[second]) / len(rows)
            score = faults + strays / 4 / len(rows) + untidiness + _NO_FROM_OR_TO * uncued
            score += _NUMBER_AFTER_THE_PEGS * any(i > second for i in [*counters, disk or 0])
            yield Layout(table, first, second, naming, disk, counters, faults, untidiness, score)


def number(value: str) -> int:
    return int(value.replace(",", "")[:18])


def _coverage(values: list[str], naming: Naming) -> int:
    if "s" in naming and "s" not in values:
        return 0  # without an S, A and D are letters and not initials
    return sum(value in naming for value in values)


def _counts_steps(numbers: list[int], form: Form, column: int) -> bool:
    """Steps run 1, 2, 3 and disks 1, 2, 1. Before the third row, only the wording can tell them apart."""
    if any(a >= b for a, b in pairwise(numbers)):
        return False
    before, after = form.wording[column : column + 2]
    leads = column == 0 and len(form.kinds) > 2
    is_worded = "step" in before or (leads and (after.startswith((".", ":", ")")) or len(form.kinds) == 4))
    return len(numbers) > 3 or (numbers[0] <= 1 and (is_worded or (leads and len(numbers) == 3)))


def _is_filler(values: list[str], form: Form, column: int) -> bool:
    """Whether a column says nothing of the moves: an "a" or a "source" that never changes, or a log's number."""
    before, after = form.wording[column : column + 2]
    is_article = after.startswith(("disk", "disc"))
    is_constant = len(set(values)) == 1 and (len(values) > 2 or is_article)
    if form.kinds[column] != NUMBER:
        return is_constant or form.kinds[column] == GAP
    is_label = after.startswith((".", "]")) or (len(values) > 3 and words(before, after) - ORDINARY)
    may_be_the_smallest_disk = values[0] in ("0", "1") and not is_label and not is_article
    return median(map(number, values)) > 30 or (is_constant and not may_be_the_smallest_disk)


def _faults(pegs: list[tuple[int | None, int | None]], disks: list[int], second_cue: Cue | None) -> float:
    """Rows that no game could hold. Each is judged by its neighbours alone, so one wrong move costs little."""
    faults: float = sum(a is None or b is None or a == b for a, b in pegs) + sum(a == b for a, b in pairwise(pegs))
    faults += sum(a == b for a, b in pairwise(disks)) / 2  # legal, but no solver does it
    places: dict[int, int | None] = {}
    for disk, pair in zip(disks, pegs, strict=False):
        source, target = pair[::-1] if second_cue is Cue.FROM else pair
        faults += places.get(disk, source) != source or disk > max(places, default=0) + 1
        places[disk] = target
    return faults


def _untidiness(table: Table, rows: list[Row]) -> float:
    """The signs of a text cut in the wrong places: values left over, rows unlike each other, a row across a break."""
    form = table.template
    left_over = sum(len(row.form.kinds) for row in table.outside)
    unlike = sum(row.form.inner != form.inner for row in rows)
    unlike += sum(row.form.wording[0] != form.wording[0] for row in rows[1:]) // 2
    is_across = any(mark in "".join(form.inner) and mark not in form.wording[0] + form.wording[-1] for mark in ",;)]}")
    return (left_over / 4 + unlike) / len(rows) + _ROW_ACROSS_A_BREAK * is_across
