"""The way in: load the campaign, decide, commit, and say what to post."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import nullcontext, suppress
from inspect import isawaitable
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from msgspec import Struct, json, structs

from bot.rules.core import limits
from bot.rules.core.dice import Dice, Source
from bot.rules.core.errors import NoCharacter, Refusal
from bot.rules.model import rows
from bot.rules.session import controls, replies
from bot.rules.session.session import Session, Who
from bot.rules.systems.houserules import DEFAULTS
from bot.rules.views.cards import Card, Notice, Reply, note
from bot.store import places, posts, upkeep
from bot.store.converting import Convert
from bot.store.draft import Draft
from bot.store.errors import ChannelTaken, Replayed, Stale
from bot.store.store import Store

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)


Answer = Card | Reply | None  # None: the entries that were logged are the answer.
Action = Callable[Concatenate[Session, P], Answer | Awaitable[Answer]]


class NoCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "There is no campaign in this channel. A DM can begin one with `/campaign start`, "
            "add this channel to theirs with `/campaign link`, or bring a lost one here with `/campaign recover`."
        )


class Done(Refusal):
    def __init__(self) -> None:
        super().__init__("That is done already, and was not done again. `/log` shows it.")


class Listed(Struct):
    """A campaign in a server's list."""

    id: int
    name: str
    dms: rows.Dms
    channels: list[int]  # Linked ones, whether or not they still exist.


class Service:
    def __init__(self, store: Store, source: Source, convert: Convert | None = None) -> None:
        self.store = store
        self.source = source
        self.convert = convert  # For databases and exports in an older format.

    @classmethod
    async def open(cls, path: Path, source: Source, convert: Convert | None = None) -> Self:
        store = await Store.open(path, rows.KINDS, convert)
        try:
            await upkeep.start_up(store)
        except BaseException:
            await store.close()  # Or its threads would keep the process alive.
            raise
        return cls(store, source, convert)

    async def close(self) -> None:
        await self.store.close()

    async def locate(self, who: Who) -> Draft:
        """Return a draft of the channel's campaign. A thread without its own has its parent's."""
        for channel in filter(None, (who.channel, who.parent)):
            found = await self.store.campaign_in(channel)
            draft = await self.store.draft(found) if found else None
            if draft and draft.base.guild == who.guild:
                return draft
        raise NoCampaign

    def session(self, draft: Draft, who: Who) -> Session:
        if who.user:  # Or it is the bot's own housekeeping.
            upkeep.note_use(self.store, draft.base.id)
        return Session(self.store, draft, who, Dice(self.source))

    async def load(self, campaign: int, guild: int | None = None) -> Draft:
        """Return a draft of the campaign with this id. With a server, refuse one that is another's."""
        draft = await self.store.draft(campaign)
        if draft is None or guild not in (None, draft.base.guild):
            raise NoCampaign
        return draft

    async def campaigns(self, guild: int) -> list[Listed]:
        """Return a server's campaigns, oldest first. None is loaded for this."""
        names = await self.store.peek(guild, rows.SETTINGS, "name")
        channels = await self.store.peek(guild, rows.CHANNELS)
        return [
            Listed(
                each, str((DEFAULTS | names.get(each, {}))["name"]), dms[rows.ONLY], [*map(int, channels.get(each, ()))]
            )
            for each, dms in (await self.store.peek(guild, rows.DMS)).items()
        ]

    async def channel_gone(self, channel: int) -> None:
        """Note that Discord has deleted a channel or thread."""
        await places.mark_gone(self.store, channel)

    async def ask(
        self,
        who: Who,
        question: Callable[Concatenate[Session, P], T | Awaitable[T]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Read the campaign as it is in memory. Nothing is kept."""
        answer = question(self.session(await self.locate(who), who), *args, **kwargs)
        return await answer if isawaitable(answer) else answer

    def run(self, who: Who, action: Action[P], /, *args: P.args, **kwargs: P.kwargs) -> Coroutine[None, None, Reply]:
        """Carry out a command in the campaign where it was typed. What it changed is on disk before the reply."""
        return self.run_in(lambda: self.locate(who), who, lambda session: action(session, *args, **kwargs))

    async def run_in(self, load: Callable[[], Awaitable[Draft]], who: Who, action: Action[[]]) -> Reply:
        """Run an action on a campaign and commit it. If another command commits first, run it again, in a turn."""
        contended: set[int] = set()
        try:
            while True:
                async with self.store.turns.wait_for(contended) if contended else nullcontext():
                    session = self.session(await load(), who)
                    try:
                        return await self._attempt(session, action)
                    except Stale:
                        contended |= {each.id for each in (session, session.other) if each}
        except Replayed:
            raise Done from None
        except ChannelTaken:
            raise Refusal(
                "That channel has a campaign already. Choose another, or `/campaign unlink` it there."
            ) from None

    async def _attempt(self, session: Session, action: Action[[]]) -> Reply:
        try:
            answer = action(session)
            if answer is not None and isawaitable(answer):
                answer = await answer
        except Refusal as refusal:
            await self.store.wait_until_saved(session.draft)
            if not isinstance(refusal, NoCharacter) or session.who.aloud or session.logged:
                raise
            return replies.build(session, structs.replace(note(str(refusal)), buttons=controls.new_character(session)))
        changed = [each for each in (session, session.other) if each and each.logged]
        reply = replies.build(session, answer)
        if not changed:
            await self.store.wait_until_saved(session.draft)
            if session.offered:
                await session.history.keep_offer(session.who.key, session.who.user, json.encode(session.offered))
            return reply
        for each in changed:
            for entry in each.draft.entries:
                limits.ENTRY_BYTES.check(len(entry.body))
            each.draft.outdated = each.corrections
        who = session.who
        if reply.public and reply.public.channel == who.channel and not (session.backstage or who.aside):
            session.draft.played_in(who.channel, who.parent)
        await self.store.commit([each.draft for each in changed])
        if session.offered:
            await session.history.keep_offer(-who.key, who.user, json.encode(session.offered))
        for each in changed:
            if each.corrections:
                reply.notices += await self._corrections(each)
        return reply

    async def _corrections(self, before: Session) -> list[Notice]:
        notices = []
        try:
            for number in sorted(before.corrections):
                if found := await self.correction(before.id, number):
                    notices.append(found[1])
        except Exception:  # It is committed: nothing may look like a failure now.
            log.exception("Campaign %s: could not correct an old post", before.id)
        return notices

    def posted(self, notice: Notice, message: int) -> None:
        """Note that a post or a correction was made in this message, or with 0 that it never can be."""
        if notice.entry:
            posts.delivered(self.store, notice.campaign, notice.entry, message, notice.as_of)

    async def unposted(self) -> list[tuple[int, int, int]]:
        """Return the channel, campaign and number of each entry that nobody is known to have seen."""
        return await posts.undelivered(self.store)

    async def uncorrected(self) -> list[tuple[int, int, int]]:
        """Return the channel, campaign and number of each entry whose post may be out of date."""
        return await posts.uncorrected(self.store)

    async def entry_at(self, channel: int, message: int) -> tuple[int, int] | None:
        """Return the campaign and number of the entry whose public post this is."""
        return await posts.entry_of(self.store, channel, message)

    async def post_again(self, channel: int, campaign: int, number: int) -> tuple[int, Notice] | None:
        """Return the entry's server, and its public post as it now stands. None if there is no longer one to make."""
        while draft := await self.store.draft(campaign):
            with suppress(Stale):
                guild = draft.base.guild
                notice = await replies.again(self.session(draft, Who(guild, channel, 0, 0)), number, channel)
                return (guild, structs.replace(notice, as_of=draft.next_number - 1)) if notice else None
        return None

    async def correction(self, campaign: int, number: int) -> tuple[int, Notice] | None:
        """Return the entry's server, and an edit that brings its old post up to date. None if it has no post."""
        place = await posts.place(self.store, campaign, number)
        if place is None:
            return None
        channel, message = place
        found = await self.post_again(channel, campaign, number)
        if found:
            found[1].message = message
        return found
