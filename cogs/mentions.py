"""Commands in a message that mentions the bot."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.rules.actions.casting import casting, rolling
from bot.rules.actions.characters import status, wounds
from bot.rules.actions.taps import fixes
from bot.rules.actions.time import resting
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Line
from bot.rules.reading import labelled
from bot.rules.reading.brackets import Command
from bot.rules.service import Answer
from bot.rules.session import finding
from bot.rules.session.session import Session, Who
from bot.rules.views.cards import Notice, Reply, note
from bot.ui import channels, messages, origin
from bot.ui.failures import LOOKUP_ERRORS, SEND_ERRORS
from cogs.base import Cog

log = logging.getLogger(__name__)

_VERBS: dict[str, Callable[[Session, str], Answer | Awaitable[Answer]]] = {
    "cast": casting.cast,
    "use": lambda session, words: casting.cast(session, f"use {words}"),
    "roll": rolling.roll,
    "hp": lambda session, words: wounds.hp(session, words, None),
    "rest": lambda session, words: fixes.with_fix(session, resting.rest, words, None, None),
    "wait": resting.wait,
    "wake": resting.wake,
    "party": lambda session, _: status.party(session, share=True),
}
_TAKE_ONLY_A_NAME = "wait", "wake"


def _for_speaker(session: Session, speaker: str, verb: str, words: str) -> str:
    """Return the words with the speaker's name in front, if that is another of the author's own characters."""
    own = [sheet for sheet in session.played_by(session.who.user) if text.key(sheet.name) == text.key(speaker)]
    if not own or own[0] is finding.active(session):
        return words
    if verb in _TAKE_ONLY_A_NAME:
        return words or own[0].name
    name, colon, _ = words.partition(":")
    return words if colon and finding.named(session, name) else f"{own[0].name}: {words}"


def _run(session: Session, command: Command, speaker: str) -> Answer | Awaitable[Answer]:
    if command.in_spoiler:
        raise Refusal("That command is between spoiler bars, and a mention has no private reply. Use a slash command.")
    verb, words = messages.verb_and_words(labelled.cleaned(finding.with_names(session, command.line)))
    if (verb := text.key(verb)) not in _VERBS:
        raise Refusal(
            "Begin your message with my name and a command, like `cast fireball +2sp`. Elsewhere in a post, put the "
            f"command in square brackets, like `[cast fireball]`. I know {text.listed(map(text.code, _VERBS))}. "
            "For anything else, use a slash command: see `/help`."
        )
    return _VERBS[verb](session, _for_speaker(session, speaker, verb, words))


def _who(message: discord.Message, channel: object, command: Command, place: int) -> Who:
    """Return where one command came from. Each acts once, so each has its own key: the message's id, moved by years."""
    who = origin.of_message(message, channel, command.line)
    who.key ^= place << 60
    return who


def _where_it_stopped(found: list[Command], place: int) -> Line:
    left = len(found) - place - 1
    after = "the one after it was" if left == 1 else f"the {left} after it were"
    return Line(f"That is command {place + 1} of your post" + (f", and {after} not run." if left else "."))


class Mentions(Cog):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Run a message's commands. An edit is another event and runs nothing, and a proxy bot's copy is ignored."""
        if message.author.bot or message.webhook_id or not (message.guild and message.content):
            return
        own = {each.id for each in (self.desk.client.user, message.guild.self_role) if each}
        found = messages.commands(message, own, _VERBS)
        if found and self.desk.take_on(message.id):
            try:
                await self._answer(message, found)
            finally:
                self.desk.done_with(message.id)

    async def _answer(self, message: discord.Message, found: list[Command]) -> None:
        """Run the commands in order until one is refused or asks a question, and answer each in public.

        An answer is a post of its own and not a reply, since a proxy bot may have deleted the message by then.
        """
        here, post = message.channel.id, self.desk.courier.post
        try:
            channel = await channels.find(self.desk.client, here)  # A revived thread may not be cached yet.
        except LOOKUP_ERRORS as error:
            log.warning("Could not look up channel %s: %s", here, error)
            await post(Notice(note("Discord did not answer me, so I did nothing. Send your command again."), 0, here))
            return
        if not channels.may_post(channel):
            with suppress(*SEND_ERRORS):  # Their private messages may be closed.
                await message.author.send(
                    f"I am not allowed to post in <#{here}>, so I did not run your command there. "
                    "Use a slash command, or ask a server manager to let me send messages there."
                )
            return
        for place, command in enumerate(found):
            reply = await self._decide(message, channel, command, place)
            stop = None if reply.public else reply.private
            if stop:
                stop.lines += [_where_it_stopped(found, place)] if len(found) > 1 else []
                reply.public = Notice(stop, reply.campaign, here, reply.plain)
            for notice in filter(None, (reply.public, *reply.notices)):
                await post(notice)
            if stop:
                return

    async def _decide(self, message: discord.Message, channel: object, command: Command, place: int) -> Reply:
        async def work(who: Who) -> Reply:
            limits.COMMANDS.check(place + 1)
            return await self.desk.service.run(who, _run, command, messages.speaker(message))

        return await self.desk.decide(lambda: _who(message, channel, command, place), work)
