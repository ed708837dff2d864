"""A rendered card, with what only a running bot can add: commands that can be tapped, and a link."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from discord import AppCommandType, app_commands

from bot.rules.views.cards import Card
from bot.ui import render

Parts = dict[str, Any]

JOINER = "\N{NO-BREAK SPACE}"  # Between a command and its options.
_CODE = re.compile(r"`([^`\n]+)`")


def _runnable(command: app_commands.AppCommand | app_commands.AppCommandGroup) -> Iterator[str]:
    below = [option for option in command.options if isinstance(option, app_commands.AppCommandGroup)]
    if not below:
        yield command.name
    for each in below:
        yield from (f"{command.name} {name}" for name in _runnable(each))


class Composer:
    def __init__(self) -> None:
        self._ids: dict[str, int] = {}  # By full name, like `/dm modifier add`.

    def learn(self, synced: Iterable[app_commands.AppCommand]) -> None:
        typed = (command for command in synced if command.type is AppCommandType.chat_input)
        self._ids = {f"/{name}": command.id for command in typed for name in _runnable(command)}

    def message(self, card: Card, campaign: int, plain: bool) -> Parts:
        return self._finished(render.message(card, campaign, plain), card)

    def edit(self, card: Card, campaign: int, plain: bool) -> Parts:
        return self._finished(render.edit(card, campaign, plain), card)

    def _finished(self, parts: Parts, card: Card) -> Parts:
        link = f"\n<{card.link}>" if card.link else ""
        if (content := parts.get("content") or "") or link:
            room = render.CONTENT - len(link)
            parts["content"] = (self._tappable(content, room)[:room] + link).lstrip("\n")
        if (embed := parts.get("embed")) is not None and embed.description:
            embed.description = self._tappable(embed.description, render.DESCRIPTION)
        return parts

    def _tappable(self, text: str, room: int) -> str:
        if "`/" not in text:
            return text
        longer = _CODE.sub(self._mention, text)
        return longer if len(longer) <= room else text

    def _mention(self, code: re.Match[str]) -> str:
        """A mention fills no options, so they follow it."""
        words = code[1].split(" ")
        for length in 1, 2, 3:
            name, options = " ".join(words[:length]), " ".join(words[length:])
            if name in self._ids:
                return f"<{name}:{self._ids[name]}>" + (f"{JOINER}`{options}`" if options else "")
        return code[0]
