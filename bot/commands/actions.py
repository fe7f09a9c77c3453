"""What each button and form does. Each gets the request, a form's text if any, and the state that it carries."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.commands import check, game, pages, records
from bot.commands.reply import Action, Form, Reply

ACTIONS: dict[Action, Callable[..., Awaitable[Reply | Form]]] = {
    **{action: partial(pages.turn, action) for action in (Action.first, Action.prev, Action.next, Action.last)},
    Action.jump: pages.ask_where,
    Action.goto: pages.jump,
    Action.save: pages.download,
    Action.watch: pages.watch,
    Action.tap: game.tap,
    Action.hint: game.hint,
    Action.undo: game.undo,
    Action.again: game.play_again,
    Action.forget: records.forget,
    Action.check: check.check_form,
}
