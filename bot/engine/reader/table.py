"""Which rows are the list, and which are titles and footers around it."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from bot.engine.reader.rows import EXAMPLE, NO_MOVES, SAMPLE_ROWS, NotAList, Row, Text
from bot.engine.reader.scan import GAP, NUMBER, ORDINARY, Cue, Form, cue_in, tidy, words

_COUNTED = frozenset(["disk", "disks", "discs", "rings", "moves", "steps"])
_OF_THE_WHOLE = _COUNTED - {"disk"} | {"from", "tower", "hanoi", "solve", "solving", "goal", "source"}
_SMALL = frozenset("01234")  # numbers that may be pegs


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    template: Form  # of a typical row
    header: tuple[Cue | None, ...] | None  # what a header row says of the columns
    outside: list[Row]
    maybe_title: bool  # the first row has the values of a move, but may speak of the whole tower
    maybe_footer: bool  # likewise the last

    @property
    def values(self) -> int:
        return len(self.rows) * len(self.template.kinds)

    @property
    def cues(self) -> tuple[Cue | None, ...]:
        return self.header or self.template.cues


def table_of_lines(text: Text) -> Table:
    rows = text.by_lines()
    typical = _Typical(rows, run_together=False)
    before, body, after = typical.split(rows)
    # A prompt or a total may share its line with a move, which shows if the moves are more than bare values.
    width, is_marked = len(typical.form.kinds), any(typical.form.inner)
    if is_marked and before and len(spans := before[-1].form.spans) > width:
        title, move = _cut(text, before[-1], spans[-width - 1].stop)
        if typical.is_worded_as(move.form) and typical.foreign(*title.form.wording) and not _is_heading(move.form):
            before[-1], body = title, [move, *body]
    if is_marked and after and len(spans := after[0].form.spans) > width:
        move, footer = _cut(text, after[0], spans[width - 1].stop)
        if typical.is_worded_as(move.form) and typical.foreign(*footer.form.wording):
            after[0], body = footer, [*body, move]
    return typical.table(before, body, after)


def table_run_together(text: Text, width: int, skip: int, *, sample: bool = False) -> Table:
    rows = text.by_count(width, skip, sample=sample)
    typical = _Typical(rows, run_together=True)
    before, body, after = typical.split(rows)
    # In `hanoi(2, A, C) [(A, B), (A, C)...`, the list begins at the break before its first regular row.
    regular = next((i for i, row in enumerate(body[:4]) if row.form.wording[0] == typical.form.wording[0]), 0)
    if regular > 1 and re.search(r"[:;(\[{]", body[regular - 1].form.wording[0]):
        before, body = before + body[: regular - 1], body[regular - 1 :]
    # In `... 1 3 Total: 2^3 - 1 = 7`, it ends at the first new word.
    for i in range(max(len(body) - 3, 1), len(body) - 1):
        if typical.foreign(body[i].form.wording[0]):
            body, after = body[:i], body[i:] + after
            break
    before, after = (text.rows(["".join(row.text for row in side)]) for side in (before, after))
    for side, most in ((before, min(5, 2 * len(body) + 1)), (after, 3)):
        like_pegs = [r.value(i) for r in side for i, kind in enumerate(r.form.kinds) if kind == typical.form.kinds[-1]]
        if sum(not value.isdigit() or value in _SMALL for value in like_pegs) > most:
            raise NotAList(NO_MOVES)  # too much like moves to be a title or a footer
    return typical.table(before, body, after)


class _Typical:
    """The most common kind of row, which the others are held against."""

    def __init__(self, rows: list[Row], *, run_together: bool) -> None:
        forms = Counter(row.form for row in rows)
        self._alike: Counter[tuple[str, tuple[str, ...]]] = Counter()
        worded: Counter[tuple[str, ...]] = Counter()
        for form, count in forms.items():
            self._alike[form.kinds, form.inner] += count
            worded[form.wording] += count

        def support(form: Form) -> tuple[int, int, int]:
            return self._alike[form.kinds, form.inner], worded[form.wording], -len(words(*form.wording) - ORDINARY)

        candidates = [form for form in forms if len(form.kinds.replace(GAP, "")) > 1]
        if not (candidates := [form for form in candidates if support(form)[0] > 1 or _can_stand_alone(form)]):
            raise NotAList(NO_MOVES)
        self.form = max(candidates[::-1] if run_together else candidates, key=support)  # a first row has no separator
        self._own_words = words(*self.form.wording)
        self._run_together = run_together
        self._moves = set(filter(self._fits, forms))

    def foreign(self, *wording: str) -> set[str]:
        return words(*wording) - self._own_words - ORDINARY

    def is_worded_as(self, form: Form) -> bool:
        return (form.kinds, form.inner) == (self.form.kinds, self.form.inner)

    def split(self, rows: list[Row]) -> tuple[list[Row], list[Row], list[Row]]:
        """What comes before the list, the list, and what comes after it."""
        first = self._count_outside(rows)
        last = max(len(rows) - self._count_outside(rows[::-1]), first + 1)
        return rows[:first], rows[first:last], rows[last:]

    def table(self, before: list[Row], body: list[Row], after: list[Row]) -> Table:
        """Refuses, rather than pass over anything that may be a part of the list."""
        readable = {form for form in self._moves if not (self._run_together and self.foreign(*form.wording))}
        maybe_title, maybe_footer = (bool(body[1:]) and self._speaks_of_the_whole(body[i].form) for i in (0, -1))
        damaged = set(filter(self._begins_as_move, {row.form for row in before + after}))
        moves, disks = str(len(body)), str(len(body).bit_length())  # a lone small number counts these, or is a peg
        if unexplained := [
            *(row for row in (body[0], body[-1]) if row.form not in self._moves),
            *(row for row in body[1 : len(body) - maybe_footer] if row.form not in readable),
            *(row for row in before + after if row.form in damaged),
            *(row for row in before[-1:] + after[:1] if self._is_loose_end(row.form)),
            *(row for row in after[:1] if row.text.strip(" ,;]\r\n") in _SMALL - {moves}),
            *(row for row in before if self._run_together and row.text.strip() in _SMALL - {moves, disks}),
        ]:
            alike = self._alike[self.form.kinds, self.form.inner]
            raise NotAList(_cause(unexplained), alike * len(self.form.kinds) if alike > 1 else 0)
        if sum(len(row.form.kinds) for row in before + after) > 12 * len(body):
            raise NotAList(NO_MOVES)  # what was found is a small part of something else
        above = body[0].form.wording[0] if self._run_together or not before else before[-1].text
        cells = [] if any(self.form.cues) else re.split(r"[,;\t|]", above.strip(" |;"))
        header = tuple(cue_in(tidy(cell)) for cell in cells) if len(cells) == len(self.form.kinds) else None
        return Table(body, self.form, header, before + after, maybe_title, maybe_footer)

    def _fits(self, form: Form) -> bool:
        if self._run_together and (_breaks(form) != _breaks(self.form) or self.foreign(*form.inner)):
            return False
        return form.kinds == self.form.kinds

    def _count_outside(self, inward: list[Row]) -> int:
        """How many rows at this end are no moves, though some may have the values of one."""
        for count, ((_, form), following) in enumerate(pairwise(inward)):
            says_more = form.inner != self.form.inner and self.foreign(*form.wording[:-1])
            stands_apart = following.form not in self._moves and self._speaks_of_the_whole(form)
            is_aside = says_more or stands_apart or _is_heading(form) > _is_heading(self.form)
            if form in self._moves and (not is_aside or self._begins_as_move(form)):
                return count
        if inward[-1].form not in self._moves:
            raise NotAList(NO_MOVES)
        return len(inward) - 1

    def _speaks_of_the_whole(self, form: Form) -> bool:
        """As `Solving from A to C` does, leaving aside a label such as `moves = [` or a prompt."""
        is_worded = self._run_together or words(self.form.wording[0])  # else `Hanoi: A -> C` may be a title
        lead = re.split(r"[=(\[{:;?!]" if is_worded else r"[=(\[{]", form.wording[0])[-1]
        return bool((words(lead, *form.inner) - self._own_words) & _OF_THE_WHOLE)

    def _begins_as_move(self, form: Form) -> bool:
        if (form.wording[0], form.kinds[:1]) != (self.form.wording[0], self.form.kinds[0]):
            return False
        lead, following = words(form.wording[0]), form.wording[1].split()[:1]
        is_bare = len(form.kinds) == 1 and not form.cues[0] and not words(*form.wording)
        if form.kinds[0] == NUMBER and (is_bare or self.foreign(*following) & _COUNTED):
            return False  # a count
        has_lost_its_end = len(form.kinds) == 1 and len(form.wording[1].split()) == 1 and not _is_heading(form)
        return self._run_together or bool(lead) or has_lost_its_end or following == self.form.wording[1].split()[:1]

    def _is_loose_end(self, form: Form) -> bool:
        """Whether a row beside the list is a gap, a move with a value missing, or pegs that no words account for."""
        if form.kinds.startswith(GAP) and not self.foreign(form.wording[0]):
            return True
        marks, width = _punctuation(*self.form.inner), len(self.form.kinds)
        is_one_short = any(form.kinds == self.form.kinds[:i] + self.form.kinds[i + 1 :] for i in range(width))
        if is_one_short and marks.total() > 1 and marks <= _punctuation(*form.wording):
            return True
        if not form.kinds or self.foreign(*form.wording):
            return False
        if self._run_together:
            return set(form.kinds) != {NUMBER} or bool(words(*form.wording)) or len(form.kinds) > 2
        if any(after.startswith(":") for after in form.wording[1:]):
            return False  # "C: [3, 2, 1]"
        pegs = set(form.kinds) & set(self.form.kinds) - {NUMBER}
        return GAP in form.kinds or (bool(pegs) and len(form.kinds) <= width + 1)


def _cut(text: Text, row: Row, at: int) -> list[Row]:
    return text.rows([row.text[:at], row.text[at:]])


def _can_stand_alone(form: Form) -> bool:
    """Whether a row with none like it is a move, and not prose that happens to hold two values."""
    return words(*form.inner) <= ORDINARY and GAP not in form.kinds


def _is_heading(form: Form) -> bool:
    return form.wording[-1].endswith(":")


def _breaks(form: Form) -> list[bool]:
    return [bool(re.search(r"[,;]", wording)) for wording in form.inner]


def _punctuation(*wording: str) -> Counter[str]:
    return Counter(re.findall(r"[,;|]", "".join(wording)))


def _cause(unexplained: list[Row]) -> str:
    for row in unexplained[:SAMPLE_ROWS]:
        if any(kind == GAP and "?" not in row.value(i) for i, kind in enumerate(row.form.kinds)):
            return f"The list has a gap, at {row.quoted}, and I cannot follow it across one. {EXAMPLE}"
    return f"I cannot read {unexplained[0].quoted} as one of the moves. {EXAMPLE}"
