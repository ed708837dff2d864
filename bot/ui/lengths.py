"""The most that each text option takes, so that Discord stops the typist before a long text is lost."""

from collections.abc import Iterable
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.rules.core import limits

LISTS = {"spell", "spells", "caster", "npcs", "except", "on"}  # Options that take several names, in some command.
CAST_LINES = {"cast", "odds", "dm amend"}  # Commands in which they never do.


def _most(command: str, option: str) -> int:
    """Return an option's longest text. It leaves room for hints and mentions, which the rules do not count."""
    return limits.LIST.most if option in LISTS and command not in CAST_LINES else limits.RESULT.most


def limit_text(commands: Iterable[app_commands.Command[Any, ..., Any] | app_commands.Group]) -> None:
    """Give every text option a maximum length. One that is declared as `Range[str, ...]` keeps its own."""
    for command in commands:
        if isinstance(command, app_commands.Command):
            for option in command._params.values():
                if option.type is AppCommandOptionType.string and not option.choices and option.max_value is None:
                    option.max_value = _most(command.qualified_name, option.display_name)
