"""One command's view of one campaign: who is asking, and what has been done so far."""

import time
from collections.abc import Sequence
from functools import cached_property, partial
from operator import attrgetter

from msgspec import Struct

from bot.rules.core import clock
from bot.rules.core.dice import Dice
from bot.rules.model import rows
from bot.rules.model.audience import ALL, PUBLIC, Audience, Line, Viewer, own_key
from bot.rules.model.entries import Button, Entry
from bot.rules.model.homebrew import ForPlayers
from bot.rules.model.house import House
from bot.rules.model.rows import CASTERS, ONLY
from bot.rules.model.sheet import Sheet, SheetPart, Timer
from bot.rules.reading import durations
from bot.rules.session import clocks
from bot.rules.systems import houserules
from bot.store import places
from bot.store.draft import Draft
from bot.store.log import Log
from bot.store.store import Store


class Who(Struct):
    """Where a command came from."""

    guild: int
    channel: int
    user: int
    key: int  # The interaction or message. It acts once.
    typed: str = ""
    parent: int = 0  # A thread's channel.
    roles: Sequence[int] = ()
    manages_channel: bool = False
    manages_server: bool = False
    upload_limit: int = 10 * 2**20
    aloud: bool = False  # A message, which has no private replies.
    aside: bool = False  # A private thread, which the rest of the table may not see.


Guards = dict[SheetPart, Audience]  # Who may see each part of a sheet. One that is left out is open to all.


_ID = attrgetter("id")


def dm_channel(draft: Draft) -> int:
    """Return the id of the campaign's `dm-channel`, or 0 if it has none."""
    return int(draft.get(rows.SETTINGS, rows.DM_CHANNEL) or 0)


class Session:
    def __init__(self, store: Store, draft: Draft, who: Who, dice: Dice) -> None:
        self.store, self.draft, self.who, self.dice = store, draft, who, dice
        self.id = draft.base.id
        self.key: int | None = who.key
        self.typed = who.typed
        self.now = int(time.time())
        self.logged: list[Entry] = []
        self.places: dict[int, int] = {}  # The channel for each logged entry's post.
        self.corrections: set[int] = set()  # Entries whose posts are out of date once this commits.
        self.offered: list[Sequence[str]] = []  # What its buttons stand for, where that is too long for their ids.
        self.offers_on_post: list[Button] = []
        self.other: Session | None = None  # A second campaign, committed with this one.
        self.edits_sheets = False  # It does what `sheets: dm` reserves.
        self.notes: list[str] = []  # What happened to the caster before the command itself.
        self.guards: dict[int, Guards] = {}  # As each character stood when this command took them up.
        self.named: dict[int, Sheet] = {}  # The characters whom the command has looked up by name, or as the asker's.
        self.typed_to = ALL  # Who may read what was typed, as far as the command's own secrets go.
        self.clocks: dict[int, int] = {}  # Their own time, likewise, or at the latest entry.
        self.timers: dict[int, Timer] = {}  # The timers that were then running.
        self.remarks: list[Line] = []  # For the next entry, from code that does not have it in hand.
        self.awaiting: set[int] = set()  # Characters whose systems wait for the end of a spell that has just stopped.
        self.is_dm = self.dms().includes(who.user, who.roles)
        self.refresh()
        self.backstage = (self.options[rows.DM_CHANNEL] or None) in (who.channel, who.parent)
        self.channel = self.home() if self.backstage else who.channel  # Where public posts go.

    def refresh(self) -> None:
        """Take in changes to the options, homebrew, tables or rulings."""
        every = self.draft.all
        self.options = {**houserules.DEFAULTS, **every(rows.SETTINGS)}
        homebrew = every(rows.HOMEBREW)
        homebrew = homebrew if self.is_dm or not homebrew else ForPlayers(homebrew)
        own_rules = every(rows.TABLES), every(rows.RULINGS), every(rows.SLOT_TABLES)
        self.house = House(self.options, homebrew, *own_rules, partial(clocks.is_running, self.draft))

    @cached_property
    def history(self) -> Log:
        return Log(self.store, self.draft)

    def dms(self) -> rows.Dms:
        return self.draft.get(rows.DMS, ONLY) or rows.Dms()

    def home(self) -> int:
        """Return the channel where play last was, for posts that have no better place."""
        return places.home(self.draft, [dm_channel(self.draft)]) or self.who.channel

    def date(self) -> int:
        """Return the campaign's date, in minutes."""
        return self.draft.all(rows.DATE).get(ONLY, clock.FIRST_MORNING)

    def read_length(self, typed: str) -> clock.Length:
        """Read a typed length of time, in the campaign's rounds and with any dice rolled."""
        return durations.read(typed, self.dice, houserules.round_seconds(self.house))

    def sheets(self) -> list[Sheet]:
        """Return every character, oldest first."""
        return sorted(self.draft.all(CASTERS).values(), key=_ID)

    def may_edit_sheets(self) -> bool:
        return self.is_dm or self.options["sheets"] != "dm"

    def party(self) -> list[Sheet]:
        """Return the characters who are neither NPCs nor retired."""
        return [sheet for sheet in self.sheets() if not sheet.npc and not sheet.retired]

    def played_by(self, user: int) -> list[Sheet]:
        return [sheet for sheet in self.sheets() if sheet.owner == user and not sheet.retired]

    def sheet(self, caster: int) -> Sheet | None:
        return self.draft.get(CASTERS, str(caster))

    @cached_property
    def viewer(self) -> Viewer:
        """The asker as a reader. An answer to a message is public, so there they see only what everyone may."""
        if self.who.aloud:
            return PUBLIC
        user = self.who.user
        return Viewer(
            self.is_dm, frozenset([own_key(user), *[sheet.id for sheet in self.sheets() if sheet.owner == user]])
        )

    async def join(self, other: int | None, channel: int = 0) -> "Session | None":
        """Open another campaign of this server, to change along with this one."""
        draft = await self.store.draft(other) if other else None
        if draft is None or draft.base.guild != self.draft.base.guild:
            return None
        self.other = Session(self.store, draft, self.who, self.dice)
        self.other.channel = channel or self.other.home()
        return self.other
