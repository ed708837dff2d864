"""Every interaction passes over this desk: it is answered in time, whatever happens."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec

import discord
from discord import app_commands

from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Line
from bot.rules.service import Action, Rules
from bot.rules.session.session import Who
from bot.rules.views.cards import Card, Notice, Reply
from bot.store.errors import Unavailable
from bot.ui import origin, render
from bot.ui.courier import SEND_ERRORS, Courier

P = ParamSpec("P")
Work = Callable[[Who], Awaitable[Reply]]

log = logging.getLogger(__name__)

DEFER_SECONDS = 1.5
QUICK_UPLOAD = 2**16  # Bytes. A larger file might still be on its way when the three seconds are up.
POLL_SECONDS = 0.02
ALREADY_ANSWERED = 40060
CANNOT_POST = (
    "It is in the log, but I could not post it. I will keep trying; check that I may send messages and embeds here."
)
CANNOT_SHARE = "I could not post that. Check that I may send messages and embeds here."


def note(words: str) -> Card:
    return Card("", [Line(words)])


def explain(error: BaseException) -> Reply:
    """The one error handler."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Refusal):
        words = str(error)
    elif isinstance(error, Unavailable):
        log.warning("The database is unavailable: %s", error)
        words = (
            "I cannot save right now: my disk is full or my database is locked. Nothing was changed. "
            "Try again shortly, and tell my host if it lasts."
        )
    elif isinstance(error, app_commands.TransformerError):
        words = "I cannot use that channel or person. Choose one that I can see in this server."
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        words = "That command has changed. Restart Discord, and type it again."
    else:
        log.error("A command failed", exc_info=error)
        words = "Sorry, something went wrong on my side. Check `/log` before you try again."
    return Reply(private=note(words))


class _Deferral:
    """Buys time if the answer is slow."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.task: asyncio.Task[None] | None = None
        self.alarm = asyncio.get_running_loop().call_later(DEFER_SECONDS, self._ring, interaction)

    def _ring(self, interaction: discord.Interaction) -> None:
        self.task = asyncio.create_task(_defer(interaction))


async def _defer(interaction: discord.Interaction) -> None:
    """It is private, because a refusal or a secret may follow."""
    try:
        await interaction.response.defer(ephemeral=True, thinking=True)
    except SEND_ERRORS as error:
        if _taken_already(error):
            interaction.extras["answered"] = True
        else:
            log.warning("Could not defer: %s", error)


def _taken_already(error: Exception) -> bool:
    """Discord can take an answer and still report a failure. The retry then finds it answered."""
    return isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED


def _answered(interaction: discord.Interaction) -> bool:
    return interaction.response.is_done() or "answered" in interaction.extras


class Desk:
    def __init__(self, client: discord.Client, rules: Rules) -> None:
        self.client, self.rules = client, rules
        self.courier = Courier(client, rules)
        self.closing = False
        self._busy: set[int] = set()

    def is_working_on(self, key: int) -> bool:
        return key in self._busy

    @contextmanager
    def working_on(self, key: int) -> Iterator[None]:
        self._busy.add(key)
        try:
            yield
        finally:
            self._busy.discard(key)

    async def finish(self, seconds: float) -> None:
        """Take no new work, and give what is in flight this long."""
        self.closing = True
        in_flight = set(self._busy)  # Refusals of new work must not keep the bot up.
        for _ in range(int(seconds / POLL_SECONDS)):
            if in_flight.isdisjoint(self._busy):
                return
            await asyncio.sleep(POLL_SECONDS)

    async def decide(self, who: Callable[[], Who], work: Work) -> Reply:
        try:
            if self.closing:
                raise Refusal("I am restarting, and nothing was changed. Try again in a minute.")
            return await work(who())
        except Exception as error:
            return explain(error)

    async def run(
        self, interaction: discord.Interaction, action: Action[P], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await self.respond(interaction, lambda who: self.rules.run(who, action, *args, **kwargs))

    async def respond(self, interaction: discord.Interaction, work: Work, typed: str = "") -> None:
        if self.is_working_on(interaction.id):  # Delivered twice. The first is being answered.
            return
        with self.working_on(interaction.id):
            deferral = _Deferral(interaction)
            reply = await self.decide(
                lambda: origin.of_interaction(interaction, typed or origin.typed(interaction)), work
            )
            deferral.alarm.cancel()
            if deferral.task:
                await deferral.task
            await self.deliver(interaction, reply)

    async def deliver(self, interaction: discord.Interaction, reply: Reply) -> None:
        public, private = reply.public, reply.private
        try:
            if public and not reply.quiet and not _answered(interaction):
                if await self._answer_publicly(interaction, public, reply.plain):
                    public = None
            elif private is None:
                private = note("Done.")
            if private:
                await self._tell(interaction, private, reply)
        finally:  # What was committed is posted, whatever became of the answer.
            if public and not await self.courier.post(public):
                await self._tell(interaction, note(CANNOT_POST if public.entry else CANNOT_SHARE), reply)
            for notice in reply.notices:
                await self.courier.post(notice)

    async def _answer_publicly(self, interaction: discord.Interaction, notice: Notice, plain: bool) -> bool:
        try:
            sent = await interaction.response.send_message(**render.message(notice.card, notice.campaign, plain))
            message = sent.message_id or 0
        except SEND_ERRORS as error:
            message = await _public_answer(interaction) if _taken_already(error) else 0
            if not message:
                log.warning("Could not answer, so posting in the channel: %s", error)
                return False
            interaction.extras["answered"] = True
        self.rules.posted(notice, message)
        return True

    async def _tell(self, interaction: discord.Interaction, card: Card, reply: Reply) -> None:
        if card.file and len(card.file.content) > QUICK_UPLOAD and not _answered(interaction):
            await _defer(interaction)
        parts = render.message(card, reply.campaign, reply.plain)
        try:
            if _answered(interaction):
                await interaction.followup.send(ephemeral=True, **parts)
            else:
                await interaction.response.send_message(ephemeral=True, **parts)
        except SEND_ERRORS as error:
            log.warning("Could not send a private reply: %s", error)


async def _public_answer(interaction: discord.Interaction) -> int:
    """The id of the message that answered it, or 0 if there is none that everyone can see."""
    try:
        shown = await interaction.original_response()
    except SEND_ERRORS:
        return 0
    return 0 if shown.flags.ephemeral else shown.id
