"""A card's lines, as its reader sees them."""

from bot.ui.render import BLANK
from tests.harness import plain


def body(answer):
    return answer.messages[0].embeds[0].get("description", "").replace(BLANK, "\n")


def told(answer):
    return [plain(line) for line in body(answer).splitlines() if line]


async def running(table, who=None):
    """What `/ongoing list` shows, as `Holder: line`."""
    found, holder = [], ""
    for line in filter(None, body(await table("/ongoing list", who=who)).splitlines()):
        if line.startswith("**"):
            holder = plain(line)
        elif holder:
            found.append(f"{holder}: {plain(line)}")
    return found
