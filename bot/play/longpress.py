"""A long press on a post, as a line: `menu Undo`, or `menu Amend #5 value:+2 label:howling wind`."""

import re

from bot.play import forms
from bot.play.commands import listing
from bot.play.message import Blocked
from bot.play.server import Post, Server

_LINE = re.compile(r"(?P<menu>\S+)\s*(?:#(?P<entry>[0-9]+))?(?P<fields>.*)")


def _last_line(post: Post) -> str:
    footers = [embed.get("footer", {}).get("text", "") for embed in post.embeds]
    return str((footers or [post.content])[-1].rpartition("\n")[2].lstrip("\\"))


def _post(server: Server, person: int, channel: int, entry: str | None) -> Post:
    for post in server.history(person, channel):
        if not post.is_ephemeral and (entry is None or _last_line(post).split()[:1] == [f"#{entry}"]):
            return post
    raise Blocked("There is no such post in this channel. Leave the number out for the newest one.")


async def choose(server: Server, person: int, channel: int, line: str) -> bool:
    """Choose from a post's menu, fill in the form if one opens, and say whether the bot answered."""
    typed, menus = _LINE.match(line), {name.casefold(): name for name in server.menus()}
    if not typed or typed["menu"].casefold() not in menus:
        raise Blocked(f"A post's menu has {listing(menus.values())}.")
    name = menus[typed["menu"].casefold()]
    answered = await server.long_press(person, _post(server, person, channel, typed["entry"]), name)
    return await forms.fill(server, person, typed["fields"]) if person in server.forms else answered
