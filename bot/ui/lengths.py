"""The most that each text option takes, so that Discord stops the typist before a long text is lost."""

from collections.abc import Iterable
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.rules.core import limits

LISTS = {"spell", "spells", "caster", "npcs", "except", "on"}  # Options that take several names, in some command.
CAST_LINES = {"cast", "odds", "dm amend"}  # Commands in which they never do.


def _most(command: str, option: str) -> int:
    """The rules count a text without autocomplete's hints, and a mention as a name. So this leaves room."""
    return limits.LIST.most if option in LISTS and command not in CAST_LINES else limits.RESULT.most


def limit_text(commands: Iterable[app_commands.Command[Any, ..., Any] | app_commands.Group]) -> None:
    """An option that is declared as `Range[str, ...]` keeps its own length."""
    for command in commands:
        if isinstance(command, app_commands.Command):
            for option in command._params.values():
                if option.type is AppCommandOptionType.string and not option.choices and option.max_value is None:
                    option.max_value = _most(command.qualified_name, option.display_name)
