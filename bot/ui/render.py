"""A card as an embed or as plain text, within Discord's limits."""

import io
import re
import textwrap
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import discord

from bot.rules.model.audience import Line
from bot.rules.views.cards import Card, without_bars
from bot.ui.components import view

TITLE, DESCRIPTION, CONTENT = 256, 4096, 2000
LABEL_WIDTH = 24  # With a value, what a phone shows of a code block.
ROW = 40  # Characters that fit a line of an embed on a phone.
ROW_BREAK = "\N{NO-BREAK SPACE}\N{NO-BREAK SPACE}\n"  # In place of the dot between two figures.
BLANK = "\n\u200b\n"  # A line that looks empty, and that no client closes up.
CUT = "… The rest is in the file."

_COLOURS = {
    "plain": 0x7A6FF0,
    "great": 0xF1C40F,
    "good": 0x3BA55C,
    "mixed": 0xE67E22,
    "bad": 0x8A8F98,
    "dire": 0xD83C3E,
}
_MARKUP = re.compile(
    r"`[^`\n]+`"  # The bot's own code, which is left alone.
    r"|[\\*_~|`\[\]]"
    r"|:(?=//)|@(?=everyone|here)"
    r"|^(?:[#>]|-#|[-+])(?=[ #>])|^\d+\.(?= )",  # Headings, quotes and lists.
    re.MULTILINE,
)
_GAPS = re.compile("\n{3,}")


def _inert(match: re.Match[str]) -> str:
    found = match[0]
    if found == "@":
        return "@\u200b"
    if found[0] == "`" and len(found) > 1:
        return found
    return f"{found[:-1]}\\." if found[0].isdigit() else f"\\{found}"


def escape(text: str) -> str:
    """Escape markdown, except what the bot itself put in backticks. Users' text never holds a backtick."""
    return _MARKUP.sub(_inert, text)


def _table(rows: list[Line]) -> str:
    width = min(LABEL_WIDTH, max([len(row.text) for row in rows]))
    lines = []
    for row in rows:
        label = row.text
        if len(label) > width:
            *above, label = textwrap.wrap(label, width, subsequent_indent=" ", break_on_hyphens=False) or [""]
            lines += above
        lines.append(f"{label:<{width}} {row.value:>3}")
    return "```\n" + "\n".join(lines).replace("`", "'") + "\n```"


def _width(words: str) -> int:
    return len(words) + (len(words) - len(without_bars(words))) // 2  # A bar's marks are wider than letters.


def _in_rows(text: str) -> str:
    """Break a row of figures where a phone would have to, so that no line ends in a dot. The length stays the same."""
    first, *others = [text] if "`" in text else text.split(" · ")  # Code must stay on one line.
    parts, used = [first], _width(first)
    for part in others:
        width = _width(part)
        if used + len(" · ") + width > ROW or (": " in part and _width(text) > ROW):  # A label begins its own row.
            parts.append(ROW_BREAK + part)
            used = width
        else:
            parts.append(f" · {part}")
            used += len(" · ") + width
    return "".join(parts)


def _prose(line: Line) -> str:
    text = _in_rows(line.text) if " · " in line.text else line.text
    if not line.lead:
        return text and escape(text)
    end = len(text) - line.tail
    lead, rest, tail = escape(text[: line.lead]), escape(text[line.lead : end]), escape(text[end:])
    if line.link:
        return f"[{lead}]({line.link}){rest}"
    if tail:
        return f"**{lead}**{rest}**{tail}**"
    return f"**{lead}**{rest}" if rest else f"\n**{lead}**"


def _closed_up(lines: Iterable[str]) -> str:
    return _GAPS.sub("\n\n", "\n".join(lines)).strip()


def _blocks(lines: list[Line]) -> list[str]:
    return [
        _table(list(run)) if is_sum else _closed_up(map(_prose, run)).replace("\n\n", BLANK)
        for is_sum, run in groupby(lines, lambda line: line.value != "")
    ]


def _as_text(lines: list[Line]) -> str:
    return without_bars(_closed_up(f"{line.text}: {line.value}" if line.value else line.text for line in lines))


def _aloud(words: str) -> str:
    """Replace the signs that a screen reader would name or skip."""
    return words.replace(" · ", ", ").replace(" → ", " to ")


def _fit(body: str, room: int, card: Card, files: list[discord.File]) -> str:
    """Return the body cut to fit. One that is too long is also attached whole, so nothing is lost."""
    if len(body) <= room:
        return body
    files.append(discord.File(io.BytesIO(f"{card.title}\n{_as_text(card.lines)}\n".encode()), "full.txt"))
    kept = body[: room - len(CUT) - 5]
    kept = kept.rpartition("\n")[0] or kept.rpartition(" ")[0]
    if kept.count("```") % 2:
        kept += "\n```"
    return f"{kept}\n{CUT}"


def _mentions(pings: list[str]) -> discord.AllowedMentions:
    users = [discord.Object(int(ping[2:-1])) for ping in pings if ping[2] != "&"]
    roles = [discord.Object(int(ping[3:-1])) for ping in pings if ping[2] == "&"]
    return discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)


def message(card: Card, campaign: int, plain: bool) -> dict[str, Any]:
    """Return the keyword arguments that send the card. One with no title is a line of text, as a refusal is."""
    files = [discord.File(io.BytesIO(card.file.content), card.file.name)] if card.file else []
    pings, title = " ".join(card.pings), escape(card.title)[:TITLE]
    parts: dict[str, Any]
    if plain or card.as_text or not title:
        head = f"{pings} **{title}**\n".lstrip() if title else ""
        foot = f"\n{escape(_aloud(card.footer))}" if card.footer else ""
        body = escape(_aloud(_as_text(card.lines)) if title else _as_text(card.lines))
        if card.as_text and not plain:
            body = "\n".join(_blocks(card.lines))
        parts = {"content": head + _fit(body, CONTENT - len(head + foot), card, files) + foot}
    else:
        body = _fit("\n".join(_blocks(card.lines)), DESCRIPTION, card, files)
        embed = discord.Embed(title=title, description=body or None, colour=_COLOURS[card.tone])
        parts = {"embed": embed.set_footer(text=card.footer) if card.footer else embed}
        if pings:
            parts["content"] = pings
    if pings:
        parts["allowed_mentions"] = _mentions(card.pings)
    if files:
        parts["files"] = files
    if card.buttons or card.menus:
        parts["view"] = view(card.buttons, card.menus, campaign)
    return parts


def edit(card: Card, campaign: int, plain: bool) -> dict[str, Any]:
    """Return the keyword arguments that turn an old message into the card, and ping nobody."""
    parts = {"content": None, "embed": None, "view": None, **message(card, campaign, plain)}
    parts["attachments"] = parts.pop("files", [])
    return parts | {"allowed_mentions": discord.AllowedMentions.none()}
