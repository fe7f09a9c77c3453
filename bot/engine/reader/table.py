"""The rows of a list of moves: one move each, parted from the titles and footers around them."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from bot.engine.errors import Unreadable, quoted
from bot.engine.reader.scan import GAP, NAME, NUMBER, ORDINARY, Cue, Form, cue_in, form_of, tidy, values_in, words

SAMPLE_ROWS = 40
EXAMPLE = "Write every move, each with both of its pegs, like `A C` or `Move disk 1 from A to C`."
NO_MOVES = f"I found no moves in that. {EXAMPLE}"

# These bound the time that any text can take.
_LONGEST_LINE, _MOST_FORMS, _MOST_VALUES_RUN_TOGETHER = 400, 2_000, 1_600_000
_MASK_DIGITS = str.maketrans("123456789", "0" * 9)
_PLURALS = frozenset(["disks", "discs", "rings", "moves", "steps"])


class Row(NamedTuple):
    text: str
    form: Form

    def value(self, column: int) -> str:
        return self.text[self.form.spans[column]].lower()

    @property
    def quoted(self) -> str:
        return quoted(self.text.lstrip(",;)] "))


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    template: Form  # of a typical row
    header: tuple[Cue | None, ...] | None  # what a header row says of the columns
    outside: list[Row]
    maybe_title: bool  # the first row looks like a move, but has words that the others lack
    maybe_footer: bool  # likewise the last

    @property
    def cues(self) -> tuple[Cue | None, ...]:
        return self.header or self.template.cues


class Text:
    """A text that can be cut into rows in several ways."""

    def __init__(self, text: str, pegs: int) -> None:
        self._text, self._pegs = text, pegs
        self._forms: dict[str, Form] = {}
        self._rows: dict[str, Row] = {}

    def by_lines(self) -> Table:
        return self._table((line[0] for line in re.finditer(r"[^\r\n]+", self._text)), run_together=False)

    def by_count(self, width: int, skip: int, *, sample: bool = False) -> Table:
        """For moves that are not one to a line: a row ends after `skip` values, and then after every `width`."""
        ends = self._value_ends[skip::width]
        pieces: Iterable[tuple[int, int]] = pairwise([0, *ends, len(self._text)])
        if sample and len(ends) > 2 * SAMPLE_ROWS:
            pieces = [*pairwise([0, *ends[:SAMPLE_ROWS]]), *pairwise([*ends[-SAMPLE_ROWS:], len(self._text)])]
        return self._table((self._text[start:end] for start, end in pieces), run_together=True)

    @cached_property
    def _value_ends(self) -> "array[int]":
        ends = array("L", [0])
        ends.extend(end for _, _, end in islice(values_in(self._text, self._pegs), _MOST_VALUES_RUN_TOGETHER))
        return ends if len(ends) <= _MOST_VALUES_RUN_TOGETHER else ends[:1]

    def _row(self, line: str) -> Row:
        """Lines that differ only in their digits share a form, so a long list costs a few scans."""
        if row := self._rows.get(line):
            return row
        if len(line) > _LONGEST_LINE and len(list(islice(values_in(line, self._pegs), 40))) == 40:
            raise Unreadable(f"I cannot tell the moves apart in {quoted(line)}. Put each on a line of its own.")
        masked = line.translate(_MASK_DIGITS)
        if masked not in self._forms:
            if len(self._forms) > _MOST_FORMS:
                raise Unreadable(f"Too many of those lines are unlike each other to be a list of moves. {EXAMPLE}")
            self._forms[masked] = form_of(masked, self._pegs)
        row = Row(line, self._forms[masked])
        if len(self._rows) < _MOST_FORMS:
            self._rows[line] = row
        return row

    def _table(self, lines: Iterable[str], *, run_together: bool) -> Table:
        self._forms, self._rows = {}, {}
        rows = [row for row in map(self._row, lines) if not row.form.is_blank]
        forms = Counter(row.form for row in rows)
        typical = _Typical(forms, run_together=run_together)
        moves = set(filter(typical.fits, forms))

        def count_outside(inward: Iterable[Row]) -> int:
            """An oddly worded row is a title too, if a line that is no move follows it."""
            pairs = enumerate(pairwise([*inward, None]))
            return next(
                count
                for count, (row, following) in pairs
                if row and row.form in moves and not (typical.is_odd(row) and following and following.form not in moves)
            )

        first = count_outside(rows)
        last = max(len(rows) - count_outside(reversed(rows)), first + 1)
        before, body, after = rows[:first], rows[first:last], rows[last:]

        # A prompt or a total may share its line with a move.
        width = len(typical.form.kinds)
        if before and len(spans := before[-1].form.spans) > width:
            title, move = self._cut(before[-1], spans[-width - 1].stop)
            if typical.is_worded_as(move.form) and typical.foreign(*title.form.wording):
                before[-1], body = title, [move, *body]
        if after and len(spans := after[0].form.spans) > width:
            move, footer = self._cut(after[0], spans[width - 1].stop)
            if typical.is_worded_as(move.form) and typical.foreign(*footer.form.wording):
                after[0], body = footer, [*body, move]

        readable = set(filter(typical.belongs_amid, moves))
        damaged = set(filter(typical.is_damaged_move, forms))
        neighbours = before + after if run_together else before[-1:] + after[:1]
        for row in [
            *(row for row in body[1:-1] if row.form not in readable),
            *(row for row in before + after if row.form in damaged),
            *(row for row in neighbours if typical.is_loose_end(row.form)),
        ]:
            raise _cannot_read(row)
        if run_together and sum(len(row.form.kinds) for row in neighbours) > min(3 * len(body), 10):
            raise Unreadable(NO_MOVES)  # too much is left over to be a title and a footer

        cells = re.split(r"[,;\t|]", before[-1].text.strip(" |")) if before and not any(typical.form.cues) else []
        header = tuple(cue_in(tidy(cell)) for cell in cells) if len(cells) == width else None
        maybe_title = len(body) > 1 and (typical.is_odd(body[0]) or _is_header_of_roles(body))
        maybe_footer = len(body) > 1 and typical.is_odd(body[-1])
        return Table(body, typical.form, header, before + after, maybe_title, maybe_footer)

    def _cut(self, row: Row, at: int) -> tuple[Row, Row]:
        return self._row(row.text[:at]), self._row(row.text[at:])


class _Typical:
    """The most common kind of row, which the others are held against."""

    def __init__(self, forms: Counter[Form], *, run_together: bool) -> None:
        alike: Counter[tuple[str, tuple[str, ...]]] = Counter()
        worded: Counter[tuple[str, ...]] = Counter()
        for form, count in forms.items():
            alike[form.kinds, form.inner] += count
            worded[form.wording] += count

        def support(form: Form) -> tuple[int, int, int]:
            return alike[form.kinds, form.inner], worded[form.wording], -len(words(*form.wording) - ORDINARY)

        # A line that stands alone must not be prose that happens to hold two values.
        candidates = [
            form
            for form in forms
            if len(form.kinds.replace(GAP, "")) > 1 and (support(form)[0] > 1 or words(*form.inner) <= ORDINARY)
        ]
        if not candidates:
            raise Unreadable(NO_MOVES)
        self.form = max(candidates, key=support)
        self._usual = ORDINARY | words(*self.form.wording)
        self._run_together = run_together

    def foreign(self, *wording: str) -> set[str]:
        return words(*wording) - self._usual

    def fits(self, form: Form) -> bool:
        if self._run_together and (_breaks(form) != _breaks(self.form) or self.foreign(*form.inner)):
            return False
        sums_up = form.inner != self.form.inner and self.foreign(*form.wording) & _PLURALS  # "3 disks from A to C"
        return form.kinds == self.form.kinds and not sums_up

    def is_worded_as(self, form: Form) -> bool:
        return (form.kinds, form.inner) == (self.form.kinds, self.form.inner)

    def belongs_amid(self, form: Form) -> bool:
        return not (self._run_together and self.foreign(*form.wording))

    def is_odd(self, row: Row) -> bool:
        """Whether a row has words of its own, leaving aside a label such as `moves = [`."""
        label_ends = r"[=(\[{:?!]" if self._run_together else r"[=(\[{]"
        return bool(self.foreign(re.split(label_ends, row.form.wording[0])[-1], *row.form.inner))

    def is_damaged_move(self, form: Form) -> bool:
        """Whether a row that does not fit begins as a move does, and is no count."""
        if (form.wording[0], form.kinds[:1]) != (self.form.wording[0], self.form.kinds[0]):
            return False
        following = form.wording[1].split()[:1]
        is_alone = len(form.kinds) == 1 and not form.cues[0] and not words(form.wording[0])
        if form.kinds[0] == NUMBER and (is_alone or words(*following) & _PLURALS):
            return False
        return self._run_together or bool(words(form.wording[0])) or following == self.form.wording[1].split()[:1]

    def is_loose_end(self, form: Form) -> bool:
        """Whether a row next to the list may be a part of it: a gap, or pegs without words or a colon after them."""
        pegs = set(form.kinds) & set(self.form.kinds) - {NUMBER}
        plain = not self.foreign(*form.wording) and not any(after.startswith(":") for after in form.wording[1:])
        is_short = self._run_together or len(form.kinds) <= len(self.form.kinds) + 1
        return plain and (GAP in form.kinds or (bool(pegs) and is_short))


def _breaks(form: Form) -> list[bool]:
    return [bool(re.search(r"[,;]", wording)) for wording in form.inner]


def _is_header_of_roles(rows: list[Row]) -> bool:
    """Whether the first row names its pegs as no other does, as `source,target` would."""
    names = [{row.value(i) for i, kind in enumerate(row.form.kinds) if kind == NAME} for row in rows[:SAMPLE_ROWS]]
    return bool(names[0]) and all(map(names[0].isdisjoint, names[1:]))


def _cannot_read(row: Row) -> Unreadable:
    if any(kind == GAP and "?" not in row.value(i) for i, kind in enumerate(row.form.kinds)):
        return Unreadable(f"The list has a gap, at {row.quoted}, and I cannot follow it across one. {EXAMPLE}")
    return Unreadable(f"I cannot read {row.quoted} as one of the moves. {EXAMPLE}")
