"""One command's view of one campaign: who is asking, whom they may act for, and how a change is logged."""

import re
import time
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct, json

from bot.rules import cards, rows, timers
from bot.rules.cards import Card
from bot.rules.core import clock, text
from bot.rules.core.audience import ALL, DMS, INNER, OTHERS, PUBLIC, Line, Viewer, narrowed
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.sheet import Sheet
from bot.rules.entries import Button, Entry, Post
from bot.rules.rows import CASTERS, ONLY
from bot.rules.systems import SYSTEMS
from bot.rules.systems.base import AnyMagic, House
from bot.store.draft import Draft, NewEntry
from bot.store.log import Log
from bot.store.store import Store

_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_PERSON = re.compile(rb"<@([0-9]{1,18}|[1-8][0-9]{18})>")


def people_in(body: bytes) -> set[int]:
    return set(map(int, _PERSON.findall(body)))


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


def label(sheet: Sheet, among: Iterable[Sheet]) -> str:
    """A name that picks this caster out. A player can unknowingly take the name of an NPC they have not met."""
    shared = sum(text.key(other.name) == text.key(sheet.name) for other in among) > 1
    return f"{sheet.name} ({sheet.id})" if shared else sheet.name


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
        self.offered: bytes | None = None
        self.other: Session | None = None  # A second campaign, committed with this one.
        self.notes: list[str] = []  # What happened to the caster before the command itself.
        self._guards: dict[int, int] = {}
        self.refresh()
        self.backstage = self.options[rows.DM_CHANNEL] in (f"<#{who.channel}>", f"<#{who.parent}>")
        self.channel = self.home() if self.backstage else who.channel  # Where public posts go.
        dms = self.dms()
        self.is_dm = who.user in dms.users or (bool(dms.roles) and not set(dms.roles).isdisjoint(who.roles))

    def refresh(self) -> None:
        """Take in changes to the options, homebrew, tables or rulings."""
        every = self.draft.all
        self.options = {**rows.DEFAULTS, **every(rows.SETTINGS)}
        self.house = House(self.options, every(rows.HOMEBREW), every(rows.TABLES), every(rows.RULINGS))

    @cached_property
    def history(self) -> Log:
        return Log(self.store, self.draft)

    def dms(self) -> rows.Dms:
        return self.draft.all(rows.DMS).get(ONLY) or rows.Dms()

    def home(self) -> int:
        """The campaign's oldest channel that players can read, for posts that have no better place."""
        channels = [key for key in self.draft.all(rows.CHANNELS) if f"<#{key}>" != self.options[rows.DM_CHANNEL]]
        return int(min(channels, key=lambda key: self.draft.last(rows.CHANNELS.name, key), default=self.who.channel))

    def date(self) -> int:
        return self.draft.all(rows.DATE).get(ONLY, clock.FIRST_MORNING)

    def sheets(self) -> Iterable[Sheet]:
        return self.draft.all(CASTERS).values()

    def party(self) -> list[Sheet]:
        return sorted((sheet for sheet in self.sheets() if not sheet.npc and not sheet.retired), key=lambda s: s.id)

    def sheet(self, caster: int) -> Sheet | None:
        return self.draft.all(CASTERS).get(str(caster))

    # Who may do what.

    @cached_property
    def viewer(self) -> Viewer:
        if self.who.aloud:
            return PUBLIC
        return Viewer(self.is_dm, frozenset([sheet.id for sheet in self.sheets() if sheet.owner == self.who.user]))

    def need_dm(self) -> None:
        if not self.is_dm:
            raise Refusal("Only a DM of this campaign can do that. `/campaign show` says who they are.")

    def need_sheet_rights(self) -> None:
        if self.options["sheets"] == "dm" and not self.is_dm:
            raise Refusal("In this campaign only DMs change sheets (`sheets: dm`). Ask a DM to do it.")

    def in_view(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets() if not sheet.npc or sheet.revealed or self.viewer.dm]

    def seen(self, caster: int) -> Sheet | None:
        return next((sheet for sheet in self.in_view() if sheet.id == caster), None)

    def open_sheets(self) -> list[Sheet]:
        """The casters whose system and class the asker may know. An NPC's are secret even once it has been met."""
        return [sheet for sheet in self.sheets() if self.viewer.dm or not sheet.npc]

    def named(self, typed: str) -> list[Sheet]:
        """The casters in view who go by this name, or else whose name or a word of it begins so."""
        key, sheets = text.key(typed), self.in_view()
        found = [sheet for sheet in sheets if key in (text.key(sheet.name), text.key(f"{sheet.name}{sheet.id}"))]
        if found or not key:
            return found
        found = [s for s in sheets if any(text.key(word).startswith(key) for word in (s.name, *s.name.split()))]
        return [sheet for sheet in found if not sheet.retired] or found

    def active(self, user: int = 0) -> Sheet | None:
        user = user or self.who.user
        own = [sheet for sheet in self.sheets() if sheet.owner == user and not sheet.retired]
        if len(own) < 2:
            return own[0] if own else None
        chosen = self.draft.all(rows.ACTIVE).get(str(user))
        return max(own, key=lambda sheet: (sheet.id == chosen, sheet.id))

    def with_names(self, typed: str) -> str:
        """The text, with each mention of a player turned into the name of their caster."""

        def name(mention: re.Match[str]) -> str:
            sheet = self.active(int(mention[1]))
            return sheet.name if sheet else mention[0]

        return _MENTION.sub(name, typed)

    def find(self, typed: str | None) -> Sheet:
        """A caster to look at: the one named, or this player's active one."""
        if not typed:
            if sheet := self.active():
                return sheet
            if self.is_dm and self.sheets():
                raise Refusal("Say which caster, with `caster:` or a cast line like `Dave: fireball`.")
            raise Refusal("You have no caster here. Make one with `/caster create`, or revive one with `/caster use`.")
        typed = text.unhinted(typed)
        found = self.named(typed)
        if len(found) == 1:
            return found[0]
        names = [label(sheet, found) for sheet in found or self.in_view()]
        if not names:
            raise Refusal("There are no casters here yet. Make one with `/caster create`.")
        problem = f"Which caster is “{typed}”?" if found else f"No caster here is called “{typed}”."
        raise Refusal(f"{problem} Choose from {text.some(names)}.")

    def control(self, sheet: Sheet, *, retired: bool = False) -> Sheet:
        if sheet.owner != self.who.user and not self.is_dm:
            raise Refusal(f"{sheet.name} is not your caster. Only their player or a DM can do that.")
        if sheet.retired and not retired:
            raise Refusal(f"{sheet.name} is retired. Bring them back with `/caster use`.")
        if self.who.aloud and self.guard(sheet) != ALL:
            raise Refusal(
                f"{sheet.name}'s numbers are private, and a mention has no private reply. Use the slash command."
            )
        return sheet

    def read(self, sheet: Sheet) -> AnyMagic:
        """The sheet under its system, for reading only."""
        return SYSTEMS[sheet.system](sheet, self.house)

    def edit(self, sheet: Sheet) -> AnyMagic:
        """The command's own copy of the sheet, under its system."""
        magic = self.read(self.draft.edit(CASTERS, str(sheet.id)))
        self._guards.setdefault(sheet.id, _guard(magic))
        return magic

    def act(self, sheet: Sheet) -> AnyMagic:
        """As `edit`, for a caster who is about to do something: under `timers: real`, their time has run."""
        magic = self.edit(sheet)
        timer = magic.sheet.timer
        if timer and self.options["timers"] == "real":
            passed = min(timer.length, (self.now - timer.started) // 60) - timer.done
            self.notes += timers.pass_time(magic, max(0, passed))
        magic.settle()
        return magic

    def caster(self, typed: str | None) -> AnyMagic:
        return self.act(self.control(self.find(typed)))

    def guard(self, sheet: Sheet) -> int:
        """Who may see this caster's numbers. A command that lifts the guard is still under it."""
        return self._guards.get(sheet.id, ALL) & _guard(self.read(sheet))

    def mind_guard(self, sheet: Sheet) -> None:
        """Keep to the caster's present guard, whatever this command goes on to do to the sheet."""
        self._guards[sheet.id] = self.guard(sheet)

    def drop_guard(self, sheet: Sheet) -> None:
        """Go by the sheet as this command has left it."""
        del self._guards[sheet.id]

    def about(self, sheet: Sheet, lines: Iterable[Line | str]) -> list[Line]:
        """Lines that hold this caster's numbers."""
        return narrowed(lines, self.guard(sheet), sheet.id)

    # Answering.

    def entry(self, kind: str, sheet: Sheet | None = None, target: int = 0) -> Entry:
        proxy = sheet is not None and sheet.owner not in (0, self.who.user) and not target and kind != "dm"
        return Entry(
            self.draft.next_number,
            kind,
            at=self.now,
            date=self.date(),
            actor=self.who.user,
            typed=self.typed,
            caster=sheet.id if sheet else 0,
            target=target,
            dice=self.dice.rolled,
            as_dm=self.is_dm,
            proxy=proxy and self.is_dm,
        )

    def player_of(self, sheet: Sheet | None) -> list[str]:
        """Whom to ping about a caster: their player, unless it is the one who asked."""
        return [f"<@{sheet.owner}>"] if sheet and sheet.owner not in (0, self.who.user) else []

    def record(self, entry: Entry, *, undoable: bool = True, rewinds: bool = False, channel: int = 0) -> None:
        """Append the entry as the cause of all changes so far."""
        self.dice.rolled = []
        header, body = entry.header(), json.encode(entry)
        self.places[entry.number] = channel or self.channel
        owed_to = self.places[entry.number] if header.audience == ALL else None
        self.draft.append(
            NewEntry(entry.number, header, body, None, self.key, owed_to), undoable=undoable, rewinds=rewinds
        )
        self.draft.people |= people_in(body)
        self.key, self.typed = None, ""  # Both belong to the first entry: another may have a wider audience.
        self.logged.append(entry)

    def draft_entry(
        self,
        kind: str,
        title: str,
        lines: Iterable[Line | str],
        sheet: Sheet | None = None,
        to: int = ALL,
        buttons: Iterable[Button] = (),
    ) -> Entry:
        """An entry with a post. One about a caster keeps to those who may see that caster's numbers."""
        guard = self.guard(sheet) if sheet else ALL
        to &= DMS if guard == DMS else ALL
        entry = self.entry(kind, sheet)
        entry.post = Post(title, narrowed([*self.notes, *lines], to & guard), to, buttons=list(buttons))
        if guard == INNER:
            entry.post.lines.append(Line("The details are private.", to & OTHERS))
        entry.typed_to = to & guard
        return entry

    def log(
        self, kind: str, title: str, lines: Iterable[Line | str] = (), sheet: Sheet | None = None, to: int = ALL
    ) -> None:
        self.record(self.draft_entry(kind, title, lines, sheet, to))

    def show(self, title: str, lines: Iterable[Line | str], buttons: Iterable[Button] = ()) -> Card:
        """A private answer that changes nothing."""
        shown = cards.card(Post(title, narrowed(lines, ALL), buttons=list(buttons)), self.viewer)
        assert shown
        return shown

    def offer(self, title: str, lines: Iterable[Line | str], choices: dict[str, Sequence[str]]) -> Card:
        """Ask before going on. Each choice names one of `buttons.OFFERS` and its arguments; one can be taken, once."""
        self.offered = json.encode(list(choices.values()))
        buttons = (Button(name, f"offer:{self.who.key}:{index}") for index, name in enumerate(choices))
        return self.show(title, lines, buttons)

    async def join(self, other: int | None, channel: int = 0) -> "Session | None":
        """Open another campaign of this server, to change along with this one."""
        draft = await self.store.draft(other) if other else None
        if draft is None or draft.base.guild != self.draft.base.guild:
            return None
        self.other = Session(self.store, draft, self.who, self.dice)
        self.other.channel = channel or self.other.home()
        return self.other


def _guard(magic: AnyMagic) -> int:
    return DMS if magic.sheet.npc else INNER if magic.sheet.veiled or magic.private() else ALL
