"""A button's or form's action and state, in the 100 characters of a `custom_id`."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache

from bot.commands.reply import Action
from bot.engine.errors import Refusal


def write(action: Action, state: tuple[int, ...]) -> str:
    return action + _write_state(state)


@lru_cache(maxsize=1)  # the buttons of a page share one state
def _write_state(state: tuple[int, ...]) -> str:
    as_bytes = (number.to_bytes((number.bit_length() + 7) // 8) for number in state)
    return "".join("." + urlsafe_b64encode(number).decode().rstrip("=") for number in as_bytes)


def read(custom_id: str) -> tuple[Action, list[int]]:
    action, *state = custom_id.split(".")
    try:
        return Action(action), [int.from_bytes(urlsafe_b64decode(number + "==")) for number in state]
    except ValueError:
        raise Refusal("I do not know that button. Run the command again, or see `/hanoi help`.") from None
