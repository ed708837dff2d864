"""Draws messages as text for a terminal."""

import re
import shutil
import textwrap
from collections.abc import Iterator
from datetime import datetime

from bot.play.message import Json, Message
from bot.play.table import Table
from bot.ui.render import BLANK

BOLD, DIM, CYAN = "1", "2", "36"

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_CODE_BLOCK = re.compile(r"(?<!\\)\n?```(?:\w*\n)?(.*?)\n?```\n?", re.DOTALL)
_MARKUP = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)"
    r"|(?P<code>`[^`\n]+`)"
    r"|\[(?P<link>#\d+)\]\(https://[^\s)]+\)"
    r"|<(?P<sign>@&|@|#)!?(?P<id>\d{1,20})>"
    r"|<t:(?P<time>\d{1,10})(?::\w)?>"
    r"|(?P<mark>\*\*|__|\*|(?<!\w)_)(?P<marked>(?!\s)(?:\\.|[^\\\n])+?)(?P=mark)"
    r"|^(?:-#|#{1,3}) ",
    re.MULTILINE,
)


class Renderer:
    def __init__(self, table: Table, *, terminal: bool, colour: bool) -> None:
        self._table, self._terminal, self._colour = table, terminal, colour

    def __call__(self, message: Message) -> str:
        notes = {
            f"in #{message.channel}": message.channel != self._table.channel,
            "edited": message.edit,
            "only you can see this": message.private and not message.from_table,
        }
        lines = []
        if shown := " · ".join(note for note, applies in notes.items() if applies):
            lines += self._lines(f"({shown})", DIM)
        lines += self._lines(self._plain(message.content))
        for embed in message.embeds:
            red, green, blue = embed.get("color", 0x808080).to_bytes(3)
            bar = self._styled("▌", f"38;2;{red};{green};{blue}") if self._colour else "|"
            lines += [f"{bar} {line}".rstrip() for line in self._embed(embed)]
        lines += [f"Saved {path}" for path in message.files]
        lines += self._lines("\n".join(f"▸ {label}" for label in message.choices), CYAN)
        lines += self._lines(" ".join(f"[{label}]" for label in message.buttons), CYAN)
        return "\n".join(lines)

    def wrapped(self, text: str) -> str:
        return "\n".join(self._lines(text))

    def _embed(self, embed: Json) -> Iterator[str]:
        yield from self._lines(self._plain(embed.get("title", "")), BOLD)
        yield from self._lines(self._plain(embed.get("description", "")))
        yield from self._lines(embed.get("footer", {}).get("text", ""), DIM)  # A footer has no markdown.

    def _lines(self, text: str, style: str = "") -> list[str]:
        lines = _CONTROL.sub("", text).splitlines()
        if self._terminal:
            width = max(20, shutil.get_terminal_size().columns - 2)
            lines = [part for line in lines for part in textwrap.wrap(line, width) or [""]]
        return [self._styled(line.replace("\N{NO-BREAK SPACE}", " "), style) for line in lines]

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if style and self._colour else text

    def _plain(self, markdown: str) -> str:
        """Return the text as Discord shows it. A code block keeps every character."""
        parts = _CODE_BLOCK.split(markdown.replace(BLANK, "\n\n"))
        parts[::2] = [_MARKUP.sub(self._unmark, part) for part in parts[::2]]
        return "\n".join(filter(None, parts))

    def _unmark(self, match: re.Match[str]) -> str:
        if sign := match["sign"]:
            world = self._table.world
            names = {"@": world.people, "@&": world.roles, "#": world.channels}[sign]
            return sign[0] + names.get(int(match["id"]), "unknown")
        if match["time"]:
            return f"{datetime.fromtimestamp(int(match['time'])):%Y-%m-%d %H:%M}"
        if match["marked"]:
            return _MARKUP.sub(self._unmark, match["marked"])
        return match["escaped"] or match["code"] or match["link"] or ""
