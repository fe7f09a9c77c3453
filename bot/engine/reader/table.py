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
_MOST_SCANNED, _MOST_VALUES_RUN_TOGETHER = 60_000, 1_600_000
_MOST_ROWS_SHARED = 2_000
_MASK_DIGITS = str.maketrans("123456789", "0" * 9)
_PLURALS = frozenset(["disks", "discs", "rings", "moves", "steps"])


class NotAList(Unreadable):
    """One way of cutting the text has failed."""

    def __init__(self, message: str, moves_found: int = 0) -> None:
        super().__init__(message)
        self.moves_found = moves_found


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
        self._text, self._pegs = re.sub(r"\n\.(?=\r?\n)", "\n...", text), pegs  # dots may also run downwards
        self._forms: dict[str, Form] = {}
        self._rows: dict[str, Row] = {}
        self._scanned = 0  # characters

    def by_lines(self) -> Table:
        return self._table((line[0] for line in re.finditer(r"[^\r\n]+", self._text)), run_together=False)

    def by_count(self, width: int, skip: int, *, sample: bool = False) -> Table:
        """For moves that are not one to a line: a row ends after `skip` values, and then after every `width`."""
        ends = self._value_ends[skip::width]
        pieces: Iterable[tuple[int, int]] = pairwise([0, *ends, len(self._text)])
        if sample and len(ends) > 2 * SAMPLE_ROWS:
            pieces = [*pairwise([0, *ends[:SAMPLE_ROWS]]), *pairwise([*ends[-SAMPLE_ROWS:], len(self._text)])]
        return self._table((self._text[start:end] for start, end in pieces), run_together=True)

    @property
    def values(self) -> int:
        return len(self._value_ends) - 1

    @cached_property
    def _value_ends(self) -> "array[int]":
        ends = array("L", [0])
        ends.extend(end for _, _, end in islice(values_in(self._text, self._pegs), _MOST_VALUES_RUN_TOGETHER))
        return ends if len(ends) <= _MOST_VALUES_RUN_TOGETHER else ends[:1]

    def _row(self, line: str) -> Row:
        """Lines that differ only in their digits share a form, so a long list costs a few scans."""
        if row := self._rows.get(line):
            return row
        masked = line.translate(_MASK_DIGITS)
        if masked not in self._forms:
            self._scanned += len(masked)
            if self._scanned > _MOST_SCANNED:
                raise NotAList(f"I cannot tell the moves apart, at {quoted(line)}. Give one move a line, all alike.")
            self._forms[masked] = form_of(masked, self._pegs)
        row = Row(line, self._forms[masked])
        if len(self._rows) < _MOST_ROWS_SHARED:
            self._rows[line] = row
        return row

    def _table(self, lines: Iterable[str], *, run_together: bool) -> Table:
        self._forms, self._rows, self._scanned = {}, {}, 0
        rows = [row for row in map(self._row, lines) if not row.form.is_blank]
        forms = Counter(row.form for row in rows)
        typical = _Typical(forms, run_together=run_together)
        first = typical.count_outside(rows)
        last = max(len(rows) - typical.count_outside(rows[::-1]), first + 1)
        before, body, after = rows[:first], rows[first:last], rows[last:]

        # A prompt or a total may share its line with a move.
        width = len(typical.form.kinds)
        if before and not run_together and len(spans := before[-1].form.spans) > width:
            title, move = self._cut(before[-1], spans[-width - 1].stop)
            if typical.is_worded_as(move.form) and typical.foreign(*title.form.wording):
                before[-1], body = title, [move, *body]
        if after and not run_together and len(spans := after[0].form.spans) > width:
            move, footer = self._cut(after[0], spans[width - 1].stop)
            if typical.is_worded_as(move.form) and typical.foreign(*footer.form.wording):
                after[0], body = footer, [*body, move]

        typical.check(before, body, after)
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

        candidates = [
            form
            for form in forms
            if len(form.kinds.replace(GAP, "")) > 1 and (support(form)[0] > 1 or _can_stand_alone(form))
        ]
        if not candidates:
            raise NotAList(NO_MOVES)
        self.form = max(candidates, key=support)
        self._own_words = words(*self.form.wording)
        self._run_together = run_together
        self._forms = forms
        self._moves = set(filter(self._fits, forms))

    def foreign(self, *wording: str) -> set[str]:
        return words(*wording) - self._own_words - ORDINARY

    def is_worded_as(self, form: Form) -> bool:
        return (form.kinds, form.inner) == (self.form.kinds, self.form.inner)

    def is_odd(self, row: Row) -> bool:
        """Whether a row has words of its own, leaving aside a label such as `moves = [` or a prompt."""
        is_worded = self._run_together or words(self.form.wording[0])  # else `Hanoi: A -> C` may be a title
        lead = re.split(r"[=(\[{:;?!]" if is_worded else r"[=(\[{]", row.form.wording[0])[-1]
        return bool(words(lead, *row.form.inner) - self._own_words)

    def count_outside(self, inward: list[Row]) -> int:
        """How many rows at this end are no moves, though some may have the values of one."""
        for count, (row, following) in enumerate(pairwise(inward)):
            says_more = row.form.inner != self.form.inner and self.foreign(*row.form.wording[:-1])
            stands_apart = following.form not in self._moves and self.foreign(*row.form.wording) and self.is_odd(row)
            if row.form in self._moves and not says_more and not stands_apart:
                return count
        return len(inward) - 1

    def check(self, before: list[Row], body: list[Row], after: list[Row]) -> None:
        """Refuse, rather than pass over anything that may be a part of the list."""
        readable = {form for form in self._moves if not (self._run_together and self.foreign(*form.wording))}
        damaged = set(filter(self._begins_as_move, self._forms))
        neighbours = before + after if self._run_together else before[-1:] + after[:1]
        if unexplained := [
            *(row for row in body[1:-1] if row.form not in readable),
            *(row for row in before + after if row.form in damaged),
            *(row for row in neighbours if self._is_loose_end(row, len(body))),
        ]:
            alike = sum(count for form, count in self._forms.items() if self.is_worded_as(form))
            raise NotAList(_cause(unexplained), alike if alike > 1 else 0)
        left_over = sum(len(row.form.kinds) for row in before + after)
        if left_over > (min(3 * len(body), 10) if self._run_together else 12 * len(body)):
            raise NotAList(NO_MOVES)  # too much is left over to be a title and a footer

    def _fits(self, form: Form) -> bool:
        if self._run_together and (_breaks(form) != _breaks(self.form) or self.foreign(*form.inner)):
            return False
        return form.kinds == self.form.kinds

    def _begins_as_move(self, form: Form) -> bool:
        if (form.wording[0], form.kinds[:1]) != (self.form.wording[0], self.form.kinds[0]):
            return False
        lead, following = words(form.wording[0]), form.wording[1].split()[:1]
        is_alone = len(form.kinds) == 1 and not form.cues[0] and not lead
        if form.kinds[0] == NUMBER and (is_alone or words(*following) & _PLURALS):
            return False  # a count
        return self._run_together or bool(lead) or following == self.form.wording[1].split()[:1]

    def _is_loose_end(self, row: Row, moves: int) -> bool:
        """Whether a row beside the list is a gap, or has values that nothing accounts for."""
        form = row.form
        if form.kinds.startswith(GAP) and not self.foreign(form.wording[0]):
            return True
        if self.foreign(*form.wording) or any(after.startswith(":") for after in form.wording[1:]):
            return False
        if self._run_together and set(form.kinds) == {NUMBER} and not words(*form.wording):
            counts = {str(moves), str(moves.bit_length())}  # of moves or of disks; a larger number is no peg
            return any(row.value(i) in set("0123") - counts for i in range(len(form.kinds)))
        pegs = set(form.kinds) & set(self.form.kinds) - {NUMBER}
        is_short = len(form.kinds) <= len(self.form.kinds) + 1
        return GAP in form.kinds or bool(form.kinds if self._run_together else pegs and is_short)


def _can_stand_alone(form: Form) -> bool:
    """Whether a line with none like it is a move, and not prose that happens to hold two values."""
    return words(*form.inner) <= ORDINARY and GAP not in form.kinds


def _breaks(form: Form) -> list[bool]:
    return [bool(re.search(r"[,;]", wording)) for wording in form.inner]


def _is_header_of_roles(rows: list[Row]) -> bool:
    """Whether the first row names its pegs as no other does, as `source,target` would."""
    names = [{row.value(i) for i, kind in enumerate(row.form.kinds) if kind == NAME} for row in rows[:SAMPLE_ROWS]]
    return bool(names[0]) and all(map(names[0].isdisjoint, names[1:]))


def _cause(unexplained: list[Row]) -> str:
    for row in unexplained[:SAMPLE_ROWS]:
        if any(kind == GAP and "?" not in row.value(i) for i, kind in enumerate(row.form.kinds)):
            return f"The list has a gap, at {row.quoted}, and I cannot follow it across one. {EXAMPLE}"
    return f"I cannot read {unexplained[0].quoted} as one of the moves. {EXAMPLE}"
