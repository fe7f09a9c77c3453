"""What a command answers, as plain data."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Action(StrEnum):
    """What a button or form does. These names live on in old messages, so none may change."""

    first = auto()
    prev = auto()
    next = auto()
    last = auto()
    jump = auto()
    goto = auto()
    save = auto()
    watch = auto()
    tap = auto()
    hint = auto()
    undo = auto()
    again = auto()
    forget = auto()
    check = auto()


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    CAUTION = auto()
    BAD = auto()


class Style(Enum):
    QUIET = auto()
    MAIN = auto()
    DANGER = auto()


class Button(NamedTuple):
    """A button carries all of its state, as whole numbers from 0 up, so it outlives the process that made it."""

    label: str
    action: Action
    state: tuple[int, ...] = ()
    style: Style = Style.QUIET
    enabled: bool = True


class File(NamedTuple):
    name: str
    data: bytes
    alt: str = ""  # a file with alt text is shown as a picture


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    file: File | None = None
    below: str = ""  # text under the file
    buttons: tuple[tuple[Button, ...], ...] = ()
    tone: Tone = Tone.PLAIN
    private: bool = False
    in_place: bool = False  # replaces the message whose button was tapped
    notice: str = ""  # follows privately


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    label: str
    example: str
    action: Action
    state: tuple[int, ...]
    multiline: bool = False


def refusal(text: str) -> Reply:
    return Reply(text, tone=Tone.CAUTION, private=True)
