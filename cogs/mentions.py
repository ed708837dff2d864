"""Commands in a message that mentions the bot."""

from collections.abc import Callable
from typing import Any

import discord
from discord.ext import commands

from bot.rules.actions.casting import casting, rolling
from bot.rules.actions.characters import status
from bot.rules.actions.time import resting
from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.service import Answer
from bot.rules.session import finding
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views.cards import Notice
from bot.ui import origin
from bot.ui.desk import Desk
from cogs.base import Cog


def _rest_aloud(session: Session, words: str) -> None:
    kind = next((word for word in words.lower().split() if word in houserules.RESTS), "")
    resting.rest(session, words.lower().replace(kind, ""), kind or "sleep", None)


_ALOUD: dict[str, Callable[[Session, str], Answer]] = {
    "cast": casting.cast,
    "roll": lambda session, words: rolling.roll(session, words, None),
    "hp": lambda session, words: resting.hp(session, words, None),
    "rest": _rest_aloud,
    "wait": resting.wait,
    "wake": resting.wake,
    "party": lambda session, _: status.party(session, share=True),
}


def _aloud(session: Session, typed: str) -> Answer:
    verb, _, words = text.clean(finding.with_names(session, typed)).lstrip(",:/ ").partition(" ")
    if text.key(verb) not in _ALOUD:
        raise Refusal(
            f"After my name, write {text.listed(map(text.code, _ALOUD), 'or')}, like `cast fireball +2sp`. "
            "The rest needs a private reply, so use its slash command: see `/help`."
        )
    return _ALOUD[text.key(verb)](session, words)


def _ignore_chat(client: discord.Client) -> None:
    """Discord sends every message in every channel, the bot's own too. Building each would be most of the work."""
    parsers = client._connection.parsers
    parse = parsers["MESSAGE_CREATE"]

    def parse_if_addressed(message: dict[str, Any]) -> None:
        if message["content"].startswith("<@") and not message["author"].get("bot"):
            parse(message)

    parsers["MESSAGE_CREATE"] = parse_if_addressed


class Mentions(Cog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        _ignore_chat(desk.client)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Only a message that begins by mentioning the bot is looked at."""
        if message.guild:
            mention, _, rest = message.content.partition(">")
            names = [str(each.id) for each in (self.desk.client.user, message.guild.self_role) if each]
            if mention.lstrip("<@!&") in names:
                await self.answer(message, rest)

    async def answer(self, message: discord.Message, typed: str) -> None:
        """A message's answer is public. The rules know that, and put nothing private in it."""
        desk = self.desk
        if desk.is_working_on(message.id):
            return
        with desk.working_on(message.id):
            reply = await desk.decide(
                lambda: origin.of_message(message, typed), lambda who: desk.rules.run(who, _aloud, typed)
            )
            if reply.private and not reply.public:
                reply.public = Notice(reply.private, reply.campaign, message.channel.id, reply.plain)
            for notice in filter(None, (reply.public, *reply.notices)):
                await desk.courier.post(notice)
