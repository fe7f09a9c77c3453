"""A line's form: where its values are, of what kind they are, and the wording around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.position import LETTERS

NUMBER, LETTER, NAME, GAP = "n", "l", "w", "?"

PLACES = ("left leftmost", "middle mid centre center", "right rightmost")
ROLES = (
    "source src start begin beg origin initial",
    "aux auxiliary auxillary auxilary helper spare temp tmp temporary buffer intermediate via middle mid",
    "destination dest dst des target tgt goal end final",
)
_NAMES = frozenset(" ".join(PLACES + ROLES).split())
_PEG_LETTERS = frozenset(LETTERS.lower() + "lmpqrstxyz")

# Words that any move may hold. A line with others may be a title.
_ORDINARY = (
    "move moved moving take put place the top disk disc ring from to onto on off of peg rod tower pole post stack "
    "step and then first next now last finally please st nd rd th"
)
ORDINARY = frozenset(_ORDINARY.split())

_TOKEN = re.compile(
    r"""(?P<word>(?![A-Z]:\\)(?:[A-ZÀ-Þ]?[a-zß-öø-ÿ]+(?:['’][a-z]\b)?|[A-ZÀ-ÖØ-Þ]+(?![a-z])))
      | \d{4}[-/]\d\d[-/]\d\dT? | \d\d?/\d\d?/\d{4}              # passed over: dates,
      | \d\d?:\d\d(?::\d\d)?(?:[.,]\d+)? | \d{1,12}\.\d[\d.]*    # clocks, durations,
      | \x1b\[[\d;]*m | [A-Z]:\\\S* | \\[nrt]                    # colours, paths and escapes
      | (?P<number>(?<![\d,])\d{1,3}(?:,\d{3}){1,3}(?![\d,]) | \d+)
      | (?P<gap>(?:\.\ \.\ \.|\.\.+|[…⋮])(?![.A-Za-z]{3}) | (?<=[^\w?])\?+ | ^\?\?+)""",
    re.VERBOSE,
)


class Cue(Enum):
    """What the words before a value say that it is."""

    DISK = auto()
    FROM = auto()
    TO = auto()


_CUES = {
    Cue.DISK: r"\b(dis[ck]o?|ring|plate|piece|block|size)\W*(no|num|number|id)?\W*$",
    Cue.FROM: rf"\b(from|off|{ROLES[0].replace(' ', '|')})\b|<[-=]|←",
    Cue.TO: rf"\b(to|onto|into|{ROLES[2].replace(' ', '|')})\b|[-=]>|→",
}


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    spans: tuple[slice, ...]
    kinds: str
    wording: tuple[str, ...]  # before each value, and after the last
    cues: tuple[Cue | None, ...]
    is_blank: bool  # nothing but punctuation

    @property
    def inner(self) -> tuple[str, ...]:
        return self.wording[1:-1]


def words(*wording: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", " ".join(wording)))


def tidy(text: str) -> str:
    """Wording in lower case and evenly spaced, with a line break as `;`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\x1b\[[\d;]*m|\\[nrt]|[\d_]", " ", text)
    return " ".join(re.sub(r"\s*[\r\n]\s*", " ; ", spaced).lower().split())


def cue_in(wording: str) -> Cue | None:
    found = {match.start(): cue for cue, pattern in _CUES.items() for match in re.finditer(pattern, wording)}
    return found[max(found)] if found else None


def values_in(text: str, pegs: int) -> Iterator[tuple[str, int, int]]:
    """The kind, start and end of each value."""
    letters = LETTERS[:pegs].lower()
    plain_word_end = None
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "word":
            word = token[0].lower()
            if word in _PEG_LETTERS:
                yield LETTER, *token.span()
            elif word == "etc":
                yield GAP, *token.span()
            elif word in _NAMES:
                yield NAME, *token.span()
            elif len(word) == 2 and word[0] in letters and word[1] in letters:
                yield LETTER, token.start(), token.start() + 1
                yield LETTER, token.start() + 1, token.end()
            else:
                plain_word_end = token.end()
        elif token.lastgroup == "number":
            yield NUMBER, *token.span()
        elif token.lastgroup == "gap" and token.start() - (" " in token[0]) != plain_word_end:
            # "Solving..." and "continue . . ." leave nothing out
            yield GAP, *token.span()


def form_of(line: str, pegs: int) -> Form:
    spans, kinds, wording, done = [], "", [], 0
    cues: list[Cue | None] = []
    label = None
    for kind, start, end in values_in(line, pegs):
        spans.append(slice(start, end))
        kinds += kind
        wording.append(tidy(line[done:start]))
        cues.append(cue_in(wording[-1]) or (label if kind != NAME else None))
        # A role may label the next value, as in {"src": "A"} or "to source (A)".
        done, label = end, cues[-1] or cue_in(line[start:end].lower()) if kind == NAME else None
    wording.append(tidy(line[done:]))
    return Form(tuple(spans), kinds, tuple(wording), tuple(cues), is_blank=not kinds and not words(*wording))
