"""A rendered card, with what only a running bot can add: commands that can be tapped, and a link."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from discord import AppCommandType, app_commands

from bot.rules.views.cards import Card
from bot.ui import render

Parts = dict[str, Any]

_CODE = re.compile(r"`([^`\n]+)`")


def _runnable(command: app_commands.AppCommand | app_commands.AppCommandGroup) -> Iterator[str]:
    """Yield the full name of each command that can be run, at or under this one."""
    below = [option for option in command.options if isinstance(option, app_commands.AppCommandGroup)]
    if not below:
        yield command.name
    for each in below:
        yield from (f"{command.name} {name}" for name in _runnable(each))


class Composer:
    """Turns cards into the arguments of discord.py's calls."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}  # By full name, like `/dm modifier add`.

    def learn(self, synced: Iterable[app_commands.AppCommand]) -> None:
        """Remember each command's id, which a mention of it needs."""
        typed = (command for command in synced if command.type is AppCommandType.chat_input)
        self._ids = {f"/{name}": command.id for command in typed for name in _runnable(command)}

    def message(self, card: Card, campaign: int, plain: bool) -> Parts:
        """Return the keyword arguments that send the card."""
        return self._finished(render.message(card, campaign, plain), card)

    def edit(self, card: Card, campaign: int, plain: bool) -> Parts:
        """Return the keyword arguments that turn an old message into the card."""
        return self._finished(render.edit(card, campaign, plain), card)

    def _finished(self, parts: Parts, card: Card) -> Parts:
        link = f"\n<{card.link}>" if card.link else ""
        if (content := parts.get("content") or "") or link:
            room = render.CONTENT - len(link)
            parts["content"] = (self._tappable(content, room)[:room] + link).lstrip("\n")
        return parts

    def _tappable(self, content: str, room: int) -> str:
        """Turn each bare command in a message's text into a mention, if there is room.

        One with options stays whole, so that it can be copied. An embed gets none, as Android cannot tap them there.
        """
        if "`/" not in content:
            return content
        longer = _CODE.sub(self._mention, content)
        return longer if len(longer) <= room else content

    def _mention(self, code: re.Match[str]) -> str:
        return f"<{code[1]}:{self._ids[code[1]]}>" if code[1] in self._ids else code[0]
