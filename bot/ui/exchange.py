"""The calls that answer one interaction, each of the kind that its state allows."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.ui.compose import Parts
from bot.ui.failures import ALREADY_ANSWERED, CONNECTION_ERRORS, DEAD_TOKEN, SEND_ERRORS, code
from bot.ui.lateness import Lateness

T = TypeVar("T")
Draw = Callable[[], Parts]  # Called for each try, since sending uses up a message's files.

log = logging.getLogger(__name__)

RETRY_WAITS = 0.05, 0.5  # Seconds.


class Exchange:
    """One interaction, and what has been sent in answer. A method that sends may raise one of `SEND_ERRORS`."""

    def __init__(self, interaction: discord.Interaction, lateness: Lateness) -> None:
        self.interaction, self._lateness = interaction, lateness
        self.pressed = interaction.message is not None  # A button or a menu, or a form that one of those opened.
        self.heard = False  # Discord has taken a first response.
        self.shown = False  # The person has something to look at.
        self.expired = False
        self._thinking = False  # A private placeholder waits to be filled.
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None

    async def begin(self) -> bool:
        """Arrange to defer before the time runs out. Return False if the interaction has already expired."""
        if (spare := self._lateness.spare(self.interaction)) > 0:
            self._timer = asyncio.get_running_loop().call_later(spare, self._start_deferring)
            return True
        await self.defer()
        return self.heard

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self.defer())

    async def stop_waiting(self) -> None:
        """Call off the deferral, or wait for it if it has begun."""
        if self._timer:
            self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def defer(self) -> None:
        """Tell Discord that an answer will follow. For a command that is private, since a secret may follow."""
        asked, thinking = time.time(), not self.pressed
        try:
            taken = await self._respond_first(
                lambda: self.interaction.response.defer(ephemeral=True, thinking=thinking)
            )
            if thinking:
                self._thinking = taken is not None or (await self._original()).flags.loading
                if taken and taken.message_id:
                    self._lateness.saw_made(taken.message_id, asked)
        except SEND_ERRORS as error:
            log.warning("Could not defer: %s", error)

    def is_in(self, channel: int) -> bool:
        return self.interaction.channel_id == channel

    def can_announce(self, channel: int) -> bool:
        """Return whether a public answer is the best way to that channel. After a private one, a post is better."""
        return (self.pressed or not self.heard) and self.is_in(channel)

    async def announce(self, draw: Draw) -> int:
        """Send a public message. Return its id, or 0 if an earlier private answer stood in the way."""
        if self.heard:
            sent = await self._call(lambda: self.interaction.followup.send(wait=True, **draw()))
            message = 0 if sent.flags.ephemeral else sent.id
        elif taken := await self._respond_first(lambda: self.interaction.response.send_message(**draw())):
            message = taken.message_id or 0
        else:
            original = await self._original()
            message = 0 if original.flags.ephemeral else original.id
        self.shown = True
        return message

    async def tell(self, draw: Draw) -> None:
        """Send a private message."""
        if self._thinking:
            await self._call(lambda: self.interaction.edit_original_response(**_as_edit(draw())))
            self._thinking = False
        elif self.heard:
            await self._call(lambda: self.interaction.followup.send(ephemeral=True, **draw()))
        else:
            await self._respond_first(lambda: self.interaction.response.send_message(ephemeral=True, **draw()))
        self.shown = True

    async def update(self, draw: Draw) -> None:
        """Change the message that was pressed."""
        if self.heard:
            await self._call(lambda: self.interaction.edit_original_response(**draw()))
        else:
            await self._respond_first(lambda: self.interaction.response.edit_message(**draw()))

    async def ask(self, modal: discord.ui.Modal) -> None:
        """Open a form, which only a first response can."""
        await self._respond_first(lambda: self.interaction.response.send_modal(modal))
        self.shown = True

    async def _original(self) -> discord.InteractionMessage:
        return await self._call(self.interaction.original_response)

    async def _respond_first(self, respond: Callable[[], Awaitable[T]]) -> T | None:
        """Send the first response. Return None if there was one: Discord can take it and still report a failure."""
        try:
            taken = await self._call(respond)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            taken = None
        self.heard = True
        self._lateness.answered(self.interaction)
        return taken

    async def _call(self, send: Callable[[], Awaitable[T]]) -> T:
        """Make a call, and try again if the connection breaks, which discord.py mostly does not."""
        try:
            for wait in RETRY_WAITS:
                try:
                    return await send()
                except CONNECTION_ERRORS:
                    await asyncio.sleep(wait)
            return await send()
        except discord.HTTPException as error:
            self.expired |= code(error) in DEAD_TOKEN
            raise


def _as_edit(parts: Parts) -> Parts:
    if "files" in parts:
        parts["attachments"] = parts.pop("files")
    return parts
