"""Whether Discord already has our commands. Registering is rate-limited, so it is done only when they differ."""

from typing import Any

from discord import app_commands

_COMPARED = ("name", "type", "description", "options", "choices", "value", "required", "min_value", "max_value")
_PLACES = ("contexts", "integration_types")


async def differs(tree: app_commands.CommandTree[Any]) -> bool:
    theirs: list[Any] = [command.to_dict() for command in await tree.fetch_commands()]
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    for command in ours:
        # discord.py 2.7 reads these lists back without their 0, and with the rest lowered by one.
        command.update({key: [place - 1 for place in command[key] if place] for key in _PLACES})
    return {command["name"]: _essence(command) for command in theirs} != {c["name"]: _essence(c) for c in ours}


def _essence(definition: Any) -> Any:
    """Without the ids and empty defaults that Discord adds."""
    if isinstance(definition, list):
        return list(map(_essence, definition))
    if isinstance(definition, dict):
        values = {key: definition.get(key) for key in _COMPARED + _PLACES}
        return {key: _essence(value) for key, value in values.items() if value or type(value) is int}
    return definition
