"""Commands in a message that mentions the bot."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord.ext import commands

from bot.rules.actions.casting import casting, rolling
from bot.rules.actions.characters import status, wounds
from bot.rules.actions.taps import fixes
from bot.rules.actions.time import resting
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Line
from bot.rules.reading import brackets, labelled
from bot.rules.reading.brackets import Command
from bot.rules.service import Answer
from bot.rules.session import finding
from bot.rules.session.session import Session, Who
from bot.rules.views.cards import Notice, Reply
from bot.ui import origin
from bot.ui.desk import Desk
from cogs.base import Cog

_ALOUD: dict[str, Callable[[Session, str], Answer | Awaitable[Answer]]] = {
    "cast": casting.cast,
    "use": lambda session, words: casting.cast(session, f"use {words}"),
    "roll": rolling.roll,
    "hp": lambda session, words: wounds.hp(session, words, None),
    "rest": lambda session, words: fixes.with_fix(session, resting.rest, words, None, None),
    "wait": resting.wait,
    "wake": resting.wake,
    "party": lambda session, _: status.party(session, share=True),
}


def _verb_and_words(typed: str) -> tuple[str, str]:
    verb, *words = typed.lstrip(",:/ \n").split(maxsplit=1) or [""]
    return verb, "".join(words)


def _aloud(session: Session, command: Command) -> Answer | Awaitable[Answer]:
    if command.in_spoiler:
        raise Refusal("That is between spoiler bars, and a mention has no private reply. Use the slash command.")
    verb, words = _verb_and_words(labelled.cleaned(finding.with_names(session, command.line)))
    if text.key(verb) not in _ALOUD:
        raise Refusal(
            f"After my name, write {text.listed(map(text.code, _ALOUD), 'or')}, like `cast fireball +2sp`, or put "
            "that in square brackets anywhere in a post. "
            "The rest needs a private reply, so use its slash command: see `/help`."
        )
    return _ALOUD[text.key(verb)](session, words)


def _commands(content: str, opening: str | None) -> list[Command]:
    """`opening` follows the mention that a message begins with. With a verb, it is the message's one command."""
    inside = brackets.commands(content, _ALOUD)
    if opening is None:
        return inside
    verb = _verb_and_words(opening)[0]
    has_verb = verb in _ALOUD or verb.lower() in ("cast", "roll", "hp")  # `Wait!` and `Rest easy` begin prose.
    return inside if inside and not has_verb else [Command(opening, in_spoiler="||" in verb)]


def _who(message: discord.Message, command: Command, place: int) -> Who:
    """Each command acts once, so each has its own key: the message's id, with its time moved by years."""
    who = origin.of_message(message, command.line)
    who.key ^= place << 60
    return who


def _stopped(found: list[Command], place: int) -> Line:
    left = len(found) - place - 1
    after = "the one after it was" if left == 1 else f"the {left} after it were"
    return Line(f"That is command {place + 1} of your post" + (f", and {after} not run." if left else "."))


def _ignore_chat(client: discord.Client) -> None:
    """Discord sends every message in every channel, the bot's own too. Building each would be most of the work."""
    parsers = client._connection.parsers
    parse = parsers["MESSAGE_CREATE"]

    def parse_if_addressed(message: dict[str, Any]) -> None:
        content = message["content"]
        addressed = content.startswith("<@") or ("[" in content and (message["mentions"] or message["mention_roles"]))
        if addressed and not message["author"].get("bot") and "webhook_id" not in message:  # A proxy's is a repeat.
            parse(message)

    parsers["MESSAGE_CREATE"] = parse_if_addressed


class Mentions(Cog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        _ignore_chat(desk.client)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """A reply that pings the bot counts as a mention. An edit is another event, and runs nothing."""
        if not message.guild:
            return
        own = {each.id for each in (self.desk.client.user, message.guild.self_role) if each}
        mention, _, rest = message.content.partition(">")
        if mention.startswith("<@") and mention.lstrip("<@!&") in map(str, own):
            await self.answer(message, _commands(message.content, rest))
        elif own.intersection([user.id for user in message.mentions] + message.raw_role_mentions):
            await self.answer(message, _commands(message.content, None))

    async def answer(self, message: discord.Message, found: list[Command]) -> None:
        """A message's answer is public. The rules know that, and put nothing private in it.

        It is a post of its own and not a reply, since a proxy bot may have deleted the message by then.
        """
        if not self.desk.take_on(message.id):
            return
        try:
            for place, command in enumerate(found):
                reply = await self._decide(message, command, place)
                stop = None if reply.public else reply.private  # A refusal or a question.
                if stop:
                    stop.lines += [_stopped(found, place)] if len(found) > 1 else []
                    reply.public = Notice(stop, reply.campaign, message.channel.id, reply.plain)
                for notice in filter(None, (reply.public, *reply.notices)):
                    await self.desk.courier.post(notice)
                if stop:
                    return
        finally:
            self.desk.done_with(message.id)

    async def _decide(self, message: discord.Message, command: Command, place: int) -> Reply:
        async def work(who: Who) -> Reply:
            limits.COMMANDS.check(place + 1)
            return await self.desk.service.run(who, _aloud, command)

        return await self.desk.decide(lambda: _who(message, command, place), work)
