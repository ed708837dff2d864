"""The live party boards: posting one, and keeping it up to date within Discord's limits on edits."""

import asyncio
import logging
import time
from bisect import bisect_left
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import discord
from msgspec import structs

from bot.rules.actions.characters import board
from bot.rules.core.errors import Refusal
from bot.rules.service import NoCampaign
from bot.rules.session.session import Who
from bot.rules.views.cards import Card, Reply, note
from bot.store import boards
from bot.store.boards import Place
from bot.store.errors import Stale, Unavailable
from bot.ui import channels, render
from bot.ui.compose import Parts
from bot.ui.courier import Courier
from bot.ui.debts import FIRST_WAIT, LONGEST_WAIT
from bot.ui.failures import LOOKUP_ERRORS, SEND_ERRORS

log = logging.getLogger(__name__)

PAUSE_SECONDS = 15.0  # The least time between two edits of one board.
TICK_PAUSES = 4  # While a timer runs in real time, its board is looked at once in this many pauses.
CHECKS_A_PAUSE = 100  # After a start, boards are checked no faster than this.
REPLY_SECONDS = 5.0  # The longest that a board waits for the commands in flight to be answered.


@dataclass(slots=True)
class _Board:
    place: Place
    shown: int | None = None  # Its `_fingerprint`. None if it is not known, as after a start or a failed edit.
    stale: bool = False  # The campaign has changed since it was last looked at.
    not_before: float = 0  # By the monotonic clock.
    backoff: float = 0  # Seconds, after a failure.
    timer: asyncio.TimerHandle | None = None
    task: asyncio.Task[None] | None = None

    def cancel(self) -> None:
        for pending in self.timer, self.task:
            if pending and pending is not asyncio.current_task():
                pending.cancel()


def _fingerprint(content: str | None, embed: discord.Embed | None) -> int:
    """Return a number that changes when a message's text does. The text itself would be kept for every board."""
    told = (embed.title, embed.description, embed.footer.text, embed.colour) if embed else ()
    fields = [(field.name, field.value) for field in embed.fields] if embed else []
    return hash(((content or "").strip(), *told, *fields))


def _fingerprint_of(parts: Parts) -> int:
    return _fingerprint(parts.get("content"), parts.get("embed"))


def fitted(contents: board.Contents, plain: bool) -> Card:
    """Return the board with as many whole characters as one message holds."""

    def fits(left_out: int) -> bool:
        return "files" not in render.message(contents.card(left_out), 0, plain)

    return contents.card(0 if fits(0) else bisect_left(range(len(contents.characters)), True, 1, key=fits))


class Boards:
    """A command only marks its campaign's board as stale. A task of the board's own redraws it afterwards."""

    def __init__(self, courier: Courier, wait_for_commands: Callable[[float], Awaitable[None]], pause: float) -> None:
        self._courier, self._client, self._service = courier, courier.client, courier.service
        self._wait_for_commands, self._pause = wait_for_commands, pause
        self._boards: dict[int, _Board] = {}  # By campaign.
        self._service.store.on_change = self._mark_stale

    async def recall(self, is_ours: Callable[[int], bool]) -> None:
        """Take up the boards that the last run kept in our servers. It may have edited one a moment ago."""
        places = [place for place in await boards.every(self._service.store) if is_ours(place.guild)]
        for turn, place in enumerate(places):
            wait = self._pause * (1 + turn / CHECKS_A_PAUSE)
            self._boards[place.campaign] = _Board(place, not_before=time.monotonic() + wait)

    def check_all(self) -> None:
        """Bring every board up to date, each in its turn."""
        for campaign in self._boards:
            self._mark_stale(campaign)

    def close(self) -> None:
        while self._boards:
            self._boards.popitem()[1].cancel()

    async def switch(self, who: Who, live: bool) -> Reply:
        """Carry out `/party live:`."""
        campaign, channel, parent = await self._service.ask(who, board.destination)
        if live:
            return Reply(private=note(await self._start(Place(campaign, who.guild, channel, parent, 0))))
        if campaign not in self._boards:
            raise Refusal("This campaign has no live board. `/party live:true` posts one.")
        await self._stop(self._boards[campaign])
        return Reply(private=note("I have stopped the live board and deleted its message."))

    async def _start(self, place: Place) -> str:
        """Post a board in place of the campaign's old one, and return what to tell the DM."""
        if not self._client.get_guild(place.guild):
            raise Refusal(
                f"{channels.NO_USER}, so I cannot keep a board up to date. Ask my host for the invite link. "
                "`/party share:true` posts the party once."
            )
        card, plain = await self._draw(place, await self._read(place))
        parts = self._courier.composer.message(card, place.campaign, plain)
        try:
            message = await self._client.get_partial_messageable(place.channel).send(**parts)
        except SEND_ERRORS as error:
            log.warning("Campaign %s: could not post its board: %s", place.campaign, error)
            raise Refusal(
                f"I could not post the board in <#{place.channel}>. "
                "Check that I have View Channel and Send Messages there, and try again."
            ) from None
        place = structs.replace(place, message=message.id)
        try:
            await boards.save(self._service.store, place)
        except Unavailable:
            await self._delete_message(place)
            raise
        old = self._boards.get(place.campaign)
        self._boards[place.campaign] = _Board(place, _fingerprint_of(parts), not_before=time.monotonic() + self._pause)
        self._mark_stale(place.campaign)  # The campaign may have moved on while Discord took the post.
        if old:
            old.cancel()
            await self._delete_message(old.place)
        return (
            f"The live board is in <#{place.channel}>{', and the old one is deleted' if old else ''}. "
            "It keeps itself up to date, so you can pin it. To stop it, delete it or use `/party live:false`."
        )

    async def _stop(self, live: _Board) -> None:
        """Forget the board and delete its message, which would otherwise go on claiming to be live."""
        await boards.remove(self._service.store, live.place)
        if self._boards.get(live.place.campaign) is live:
            del self._boards[live.place.campaign]
        live.cancel()
        await self._delete_message(live.place)

    def _message(self, place: Place) -> discord.PartialMessage:
        return self._client.get_partial_messageable(place.channel).get_partial_message(place.message)

    async def _delete_message(self, place: Place) -> None:
        with suppress(*SEND_ERRORS):
            await self._message(place).delete()

    async def _read(self, place: Place) -> board.Contents:
        """Return what the board should show. Raises NoCampaign if its channel is no longer that campaign's."""
        nobody = Who(place.guild, place.channel, 0, 0, parent=place.parent, aloud=True)
        while True:
            draft = await self._service.locate(nobody)
            if draft.base.id != place.campaign:
                raise NoCampaign
            with suppress(Stale):
                await self._service.store.wait_until_saved(draft)
                return await board.contents(self._service.session(draft, nobody))

    async def _draw(self, place: Place, contents: board.Contents) -> tuple[Card, bool]:
        """Return the card for this channel, and whether it is in the plain style."""
        plain = contents.plain or not await channels.may_embed(self._client, place.channel)
        return fitted(contents, plain), plain

    def _mark_stale(self, campaign: int) -> None:
        live = self._boards.get(campaign)
        if live and not live.stale:
            live.stale = True
            if not live.task:
                self._schedule(live, 0)

    def _schedule(self, live: _Board, seconds: float) -> None:
        def begin() -> None:
            live.task = asyncio.create_task(self._refresh(live))

        if live.timer:
            live.timer.cancel()
        if (wait := max(seconds, live.not_before - time.monotonic())) > 0:
            live.timer = asyncio.get_running_loop().call_later(wait, begin)
        else:
            begin()

    async def _refresh(self, live: _Board) -> None:
        """Look at the board once, and arrange the next look. After each failure it waits twice as long."""
        await self._wait_for_commands(REPLY_SECONDS)
        live.stale = ticking = failed = False
        try:
            try:
                contents = await self._read(live.place)
                ticking = contents.ticking
                failed = not await self._update(live, contents)
            except (NoCampaign, discord.NotFound):
                await self._stop(live)
        except (*LOOKUP_ERRORS, Unavailable) as error:  # Error 30046, too many edits of old messages, is among them.
            log.warning("Campaign %s: could not update its board: %s", live.place.campaign, error)
            failed = True
        except Exception:
            log.exception("Campaign %s: could not draw its board", live.place.campaign)
            failed = True
        live.backoff = min(2 * max(live.backoff, self._pause, FIRST_WAIT), LONGEST_WAIT) if failed else 0
        live.not_before, live.task = time.monotonic() + (live.backoff or self._pause), None
        live.stale |= failed
        if self._boards.get(live.place.campaign) is live and (live.stale or ticking):
            self._schedule(live, 0 if live.stale else TICK_PAUSES * (self._pause or PAUSE_SECONDS))

    async def _update(self, live: _Board, contents: board.Contents) -> bool:
        """Edit the message if its text is out of date. Return False if that has to wait."""
        place, message = live.place, self._message(live.place)
        if not channels.is_present(self._client, place.guild):
            return False
        card, plain = await self._draw(place, contents)
        parts = self._courier.composer.edit(card, place.campaign, plain)
        if live.shown is None:
            with suppress(discord.Forbidden):  # It takes Read Message History.
                found = await message.fetch()
                live.shown = _fingerprint(found.content, next(iter(found.embeds), None))
        if live.shown != _fingerprint_of(parts):
            await channels.reopen(self._client, place.channel)
            if self._courier.debts.owes_corrections(place.channel):  # They share the channel's few edits.
                return False
            live.shown = None
            await message.edit(**parts)
            live.shown = _fingerprint_of(parts)
        return True
