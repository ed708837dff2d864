"""Whether a command may already have expired, by Discord's clock."""

import logging
import time
from email.utils import parsedate_to_datetime

import aiohttp
import discord
from discord.http import Route

from bot.ui.failures import CONNECTION_ERRORS

log = logging.getLogger(__name__)

DEFER_SECONDS = 1.5  # Of the three that Discord allows.
MOST_EARLY = 1.0  # A command from further in the future shows that our clock has moved.
RETRY_SECONDS = 2.5, 120.0  # A command this long after one that got no answer is likely a second try.


def _made_at(snowflake: int) -> float:
    return ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class Lateness:
    """An estimate of each interaction's age. Only Discord can confirm it, by taking or refusing a deferral."""

    def __init__(self) -> None:
        self._offset: float | None = None  # Discord's clock less ours. None at the terminal, where nothing is late.
        self._unanswered: dict[int, float] = {}  # Since when, by user.

    async def set_clock(self) -> None:
        """Learn how far our clock is from Discord's."""
        self._offset, asked = 0, time.time()
        try:
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(10)) as session,
                session.get(f"{Route.BASE}/gateway") as response,
            ):
                second = parsedate_to_datetime(response.headers["Date"]).timestamp()
        except (*CONNECTION_ERRORS, KeyError, ValueError) as error:
            log.warning("Could not read Discord's clock: %r", error)
        else:
            self._correct_offset(second, second + 1, asked)

    def saw_made(self, message: int, asked: float) -> None:
        """Correct the clock by the id of a message that Discord has just made, for a request sent at `asked`."""
        self._correct_offset(_made_at(message), _made_at(message), asked)

    def _correct_offset(self, earliest: float, latest: float, asked: float) -> None:
        if self._offset is not None:
            self._offset = min(max(self._offset, earliest - time.time()), latest - asked)

    def spare(self, interaction: discord.Interaction) -> float:
        """Return the seconds for which the deferral can wait, or at most 0 if the interaction may have expired."""
        now, user = time.time(), interaction.user.id
        waited = now - self._unanswered.setdefault(user, now)
        if waited > RETRY_SECONDS[0]:
            if waited < RETRY_SECONDS[1]:
                return 0
            self._unanswered[user] = now
        if self._offset is None:
            return DEFER_SECONDS
        age = now + self._offset - _made_at(interaction.id)
        return DEFER_SECONDS - max(age, 0) if age > -MOST_EARLY else 0

    def answered(self, interaction: discord.Interaction) -> None:
        """Note that Discord has taken a response, so this person's next command is not a second try."""
        self._unanswered.pop(interaction.user.id, None)
