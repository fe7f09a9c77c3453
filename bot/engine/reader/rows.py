"""Cutting a text into rows: at its line breaks, or after every so many values."""

import re
from array import array
from collections.abc import Iterable
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from bot.engine.errors import Unreadable, quoted
from bot.engine.reader.scan import Form, form_of, values_in

SAMPLE_ROWS = 40
EXAMPLE = "Write every move, each with both of its pegs, like `A C` or `Move disk 1 from A to C`."
NO_MOVES = f"I found no moves in that. {EXAMPLE}"

# These bound the time and memory that any text can take.
_MOST_CHARACTERS_SCANNED, _MOST_VALUES_RUN_TOGETHER, _MOST_ROWS_SHARED = 60_000, 1_600_000, 2_000
_MASK_DIGITS = str.maketrans("123456789", "0" * 9)


class NotAList(Unreadable):
    """One way of cutting the text has failed."""

    def __init__(self, message: str, values_explained: int = 0) -> None:
        super().__init__(message)
        self.values_explained = values_explained


class Row(NamedTuple):
    text: str
    form: Form

    def value(self, column: int) -> str:
        return self.text[self.form.spans[column]].lower()

    @property
    def quoted(self) -> str:
        return quoted(self.text.lstrip(",;)] "))


class Text:
    def __init__(self, text: str, pegs: int) -> None:
        self._text, self._pegs = re.sub(r"\n\.(?=\r?\n)", "\n...", text), pegs  # dots may also run downwards

    def by_lines(self) -> list[Row]:
        return self.rows(line[0] for line in re.finditer(r"[^\r\n]+", self._text))

    def by_count(self, width: int, skip: int, *, sample: bool = False) -> list[Row]:
        """A row ends after `skip` values, and then after every `width`. A sample leaves out the middle."""
        ends = self._value_ends[skip::width]
        pieces: Iterable[tuple[int, int]] = pairwise([0, *ends, len(self._text)])
        if sample and len(ends) > 2 * SAMPLE_ROWS:
            pieces = [*pairwise([0, *ends[:SAMPLE_ROWS]]), *pairwise([*ends[-SAMPLE_ROWS:], len(self._text)])]
        return self.rows(self._text[start:end] for start, end in pieces)

    def rows(self, lines: Iterable[str]) -> list[Row]:
        """Those that are not blank. Lines that differ only in their digits share a form, so few need scanning."""
        forms: dict[str, Form] = {}
        shared: dict[str, Row] = {}
        rows, scanned = [], 0
        for line in lines:
            if not (row := shared.get(line)):
                if (masked := line.translate(_MASK_DIGITS)) not in forms:
                    if (scanned := scanned + len(line)) > _MOST_CHARACTERS_SCANNED:
                        raise NotAList(f"I cannot tell the moves apart, at {quoted(line)}. Give one move a line.")
                    forms[masked] = form_of(masked, self._pegs)
                row = Row(line, forms[masked])
                if len(shared) < _MOST_ROWS_SHARED:
                    shared[line] = row
            if not row.form.is_blank:
                rows.append(row)
        return rows

    @property
    def values(self) -> int:
        return len(self._value_ends) - 1

    @cached_property
    def _value_ends(self) -> "array[int]":
        ends = array("L", [0])
        ends.extend(end for _, _, end in islice(values_in(self._text, self._pegs), _MOST_VALUES_RUN_TOGETHER))
        return ends if len(ends) <= _MOST_VALUES_RUN_TOGETHER else ends[:1]
