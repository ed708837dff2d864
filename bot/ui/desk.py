"""Answering every interaction in time, whatever happens."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec

import discord
from discord import app_commands

from bot.rules.core.errors import Refusal
from bot.rules.service import Action, Service
from bot.rules.session.session import Who
from bot.rules.views.cards import Card, Form, Notice, Reply, note
from bot.store.copies import Period
from bot.store.errors import Unavailable
from bot.ui import components, origin
from bot.ui.boards import Boards
from bot.ui.compose import Composer
from bot.ui.courier import Courier
from bot.ui.exchange import Exchange
from bot.ui.failures import SEND_ERRORS, UNFIT, code
from bot.ui.lateness import Lateness

P = ParamSpec("P")
Handler = Callable[[Who], Awaitable[Reply]]

log = logging.getLogger(__name__)

QUICK_UPLOAD = 2**16  # Bytes. A larger file might still be on its way when the three seconds are up.
CANNOT_POST = (
    "That worked and is in the log, but I could not post it. I will keep trying. "
    "Check that I have View Channel and Send Messages in the campaign's channel."
)
CANNOT_SHARE = "I could not post that. Check that I have View Channel and Send Messages in the campaign's channel."
CANNOT_SHOW = "Discord would not take my answer. If the command changed anything, `/log` shows it."
OUT_OF_STEP = app_commands.CommandNotFound, app_commands.CommandSignatureMismatch


def explain(error: BaseException) -> Reply:
    """Return the private reply for any error. An unexpected one is logged, and its text is never shown."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Refusal):
        words = str(error)
    elif isinstance(error, Unavailable):
        log.warning("The database is unavailable: %s", error)
        words = (
            "I cannot save right now: my disk is full, or my database is locked or read-only. "
            "Nothing was changed. Try again shortly, and tell my host if it lasts."
        )
    elif isinstance(error, app_commands.TransformerError):
        words = "I cannot use that channel or person. Choose one that I can see in this server."
    elif isinstance(error, OUT_OF_STEP):
        words = "That command has changed. Restart Discord, and type it again."
    else:
        log.error("A command failed", exc_info=error)
        words = "Sorry, something went wrong on my side. Check `/log` before you try again."
    return Reply(private=note(words))


class Desk:
    def __init__(self, client: discord.Client, service: Service, board_pause: float) -> None:
        self.client, self.service = client, service
        self.composer, self.lateness = Composer(), Lateness()
        self.courier = Courier(client, service, self.composer)
        self.boards = Boards(self.courier, self.wait_for_commands, board_pause)
        self.privacy_url = ""
        self.lost: list[Period] = []
        self.closing = False
        self._busy: dict[int, asyncio.Task[object]] = {}  # By interaction or message.

    def take_on(self, key: int) -> bool:
        """Mark an interaction or message as in flight, until `done_with`. Return False if it already is."""
        task = asyncio.current_task()
        assert task
        return self._busy.setdefault(key, task) is task

    def done_with(self, key: int) -> None:
        del self._busy[key]

    def need_remembered(self, message: discord.Message | None) -> None:
        """Refuse a button from play that a restored backup lacks, whose entry numbers now mean something else."""
        if message and any(start < message.created_at.timestamp() < end for start, end in self.lost):
            raise Refusal(
                "That button is from play that was lost when my host restored a backup. Type the command instead."
            )

    async def finish(self, seconds: float) -> None:
        """Take no new work, and give what is in flight this long."""
        self.closing = True
        await self.wait_for_commands(seconds)

    async def wait_for_commands(self, seconds: float) -> None:
        """Wait at most this long for the commands that are in flight now. Later ones are not waited for."""
        if self._busy:
            await asyncio.wait(self._busy.values(), timeout=seconds)

    async def decide(self, who: Callable[[], Who], work: Handler) -> Reply:
        """Return the work's reply, or else the explanation of why it failed."""
        try:
            if self.closing:
                raise Refusal("I am restarting, and nothing was changed. Try again in a minute.")
            return await work(who())
        except Exception as error:
            return explain(error)

    def run(
        self, interaction: discord.Interaction, action: Action[P], /, *args: P.args, **kwargs: P.kwargs
    ) -> Awaitable[None]:
        """Carry out an action in the interaction's campaign, and answer with its reply."""
        return self.respond(interaction, lambda who: self.service.run(who, action, *args, **kwargs))

    async def respond(self, interaction: discord.Interaction, work: Handler, typed: str = "") -> None:
        """Do the work and deliver its reply, deferring if it is slow. `typed` stands for the command in the log."""
        if not self.take_on(interaction.id):
            return
        try:
            exchange = Exchange(interaction, self.lateness)
            if not await exchange.begin():
                log.warning("A command came too late to be answered, so it was not carried out")
                return
            reply = await self.decide(
                lambda: origin.of_interaction(interaction, typed or origin.typed(interaction)), work
            )
            reply.quiet |= origin.has_file(interaction)  # Whoever sees the command can open its file.
            await exchange.stop_waiting()
            await self._deliver(exchange, reply)
        finally:
            self.done_with(interaction.id)

    async def apologise(self, interaction: discord.Interaction, error: Exception) -> None:
        """Answer a command that failed before it came to the desk."""
        await self._deliver(Exchange(interaction, self.lateness), explain(error))

    async def _deliver(self, exchange: Exchange, reply: Reply) -> None:
        public = reply.public
        try:
            if reply.turned or reply.used_up:
                await self._update(exchange, reply)
            if reply.form:
                await self._ask(exchange, reply.form, reply)
            if public and not reply.quiet and exchange.can_announce(public.channel):
                if not await self.courier.announce(public, exchange):
                    await self._post(exchange, public, reply)
                public = None
            if reply.private or not exchange.shown:
                await self._tell(exchange, reply.private or note("Done."), reply)
        finally:  # What was committed is posted, whatever became of the answer.
            if public:
                await self._post(exchange, public, reply)
            for notice in reply.notices:
                await self.courier.post(notice, exchange)
        await self.courier.catch_up_through(exchange)

    async def _update(self, exchange: Exchange, reply: Reply) -> None:
        """Change the pressed message. This comes first, since only a first response can change a private one."""
        message = exchange.interaction.message
        try:
            if reply.turned:
                await exchange.update(partial(self.composer.edit, reply.turned, reply.campaign, reply.plain))
                exchange.shown = True
            elif message:
                await exchange.update(lambda: {"view": components.without(message, reply.used_up, reply.campaign)})
        except SEND_ERRORS as error:
            log.warning("Could not change a pressed message: %s", error)
            if reply.turned:
                await self._tell(exchange, reply.turned, reply)

    async def _ask(self, exchange: Exchange, form: Form, reply: Reply) -> None:
        """Open a form, or say what to type if it is too late for that."""
        if not exchange.heard:
            with suppress(*SEND_ERRORS):
                await exchange.ask(components.modal(form, reply.campaign))
        if not exchange.shown:
            await self._tell(exchange, note(form.instead), reply)

    async def _post(self, exchange: Exchange, notice: Notice, reply: Reply) -> None:
        if not await self.courier.post(notice, exchange):
            await self._tell(exchange, note(CANNOT_POST if notice.entry else CANNOT_SHARE), reply)

    async def _tell(self, exchange: Exchange, card: Card, reply: Reply) -> None:
        """Send a private message, with one more try if that fails."""
        if card.file and len(card.file.content) > QUICK_UPLOAD and not exchange.heard:
            await exchange.defer()
        for _ in range(2):
            if exchange.expired:
                return
            try:
                await exchange.tell(partial(self.composer.message, card, reply.campaign, reply.plain))
                return
            except SEND_ERRORS as error:
                log.warning("Could not send a private reply: %s", error)
                if code(error) in UNFIT:
                    card = note(CANNOT_SHOW)
