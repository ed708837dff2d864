"""A campaign's rows in memory, a command's private changes to them, and undo."""

import asyncio
from collections.abc import Mapping, Sequence
from itertools import filterfalse
from typing import Any, Generic, TypeVar

from msgspec import Struct, json, msgpack

from bot.store import patches
from bot.store.errors import Unrecorded

T = TypeVar("T")
Address = tuple[str, str]  # A row's kind and key.

MOST_PLACES = 25
ASIDE = -1

_NO_ROWS: dict[str, Any] = {}


class Kind(Generic[T]):
    """A kind of row, and the type of its documents.

    A `loose` row never blocks an undo: if it has changed since, it is left as it is.
    """

    def __init__(self, name: str, document: type[T], *, loose: bool = False) -> None:
        self.name, self.loose = name, loose
        self.decode = json.Decoder(document).decode


CHANNELS = Kind("channel", bool)  # The schema lets a channel be in one campaign only.


class Snapshot(Struct):
    """A campaign between two commands. Its documents are shared, and never changed in place."""

    id: int
    guild: int
    rows: dict[str, dict[str, Any]]
    last: dict[Address, int]
    next_number: int
    places: dict[int, int] = {}  # Where it was lately played, the latest last, and the linked channel of each.
    gone: set[int] = set()  # Its channels and threads that Discord has deleted.
    saving: asyncio.Future[None] | None = None
    people: set[int] = set()  # Some of those whom the database knows it to name.
    unfinished: bool = False  # Nothing can find it until its first commit.
    memo: dict[object, Any] = {}  # For whatever is worth keeping until the campaign changes.


class RowChange(Struct, array_like=True):
    """How to take back what one entry did to one row. `was` and `left` are its `last`, 0 for no row.

    One that was made `ASIDE` did not move `last`, so earlier entries can be undone around it. Its `left` is its entry.
    """

    kind: str
    key: str
    was: int
    left: int
    steps: list[patches.Step]

    def is_latest(self, last: int) -> bool:
        """Return whether nothing has changed the row since, given the entry that last did."""
        return last < self.left if self.was == ASIDE else last == self.left

    def last_before(self, last: int) -> int:
        """Return what the row's `last` becomes when this change is reverted."""
        return last if self.was == ASIDE else self.was

    def fields(self) -> set[str]:
        """Return the names of the top-level fields that it changed."""
        return {path[0] if path else "" for path, *_ in self.steps}


class Header(Struct):
    """What the store can search an entry by."""

    kind: str
    actor: int
    caster: int
    audience: int
    target: int | None
    touched: Sequence[int] = ()  # Other casters whose pages of the log list it,
    touched_to: int = 0  # for this audience.

    def columns(self) -> tuple[str, int, int, int, int | None]:
        return self.kind, self.actor, self.caster, self.audience, self.target


class NewEntry(Struct):
    number: int
    header: Header
    body: bytes
    undo: bytes | None = None
    interaction: int | None = None
    channel: int | None = None


pack = msgpack.Encoder().encode  # The log only grows, and this is a quarter smaller than JSON.
read_changes = msgpack.Decoder(list[RowChange]).decode


class Draft:
    """Nobody else sees a draft's changes until the store commits it; dropping it changes nothing."""

    def __init__(self, base: Snapshot, kinds: Mapping[str, Kind[Any]]) -> None:
        self.base = base
        self.rows = dict(base.rows)
        self.next_number = base.next_number
        self.entries: list[NewEntry] = []
        self.written: dict[Address, tuple[int, bytes | None]] = {}
        self.people: set[int] = set()
        self.outdated: set[int] = set()  # Entries whose posts are owed a correction once this commits.
        self.moved_to: tuple[int, int] | None = None
        self.forgotten = 0  # A user whom the campaign no longer names, once this commits.
        self._kinds = kinds
        self._open: dict[Address, bytes] = {}  # Each row that was taken up, as it stood at the latest entry.
        self._read_back: dict[Address, Any] = {}
        self._unshared: set[str] = set()  # Kinds whose mapping nobody else holds.
        self._reverted: dict[Address, int] = {}

    def all(self, kind: Kind[T]) -> Mapping[str, T]:
        """Return the rows of a kind, for reading only.

        It is the same object for as long as none of them changes, so the next change has to copy it. Between many
        changes, use `get` and `count`.
        """
        self._unshared.discard(kind.name)
        return self.rows.get(kind.name, _NO_ROWS)

    def get(self, kind: Kind[T], key: str) -> T | None:
        """Return a row's document, for reading only."""
        return self.rows.get(kind.name, _NO_ROWS).get(key)

    def count(self, kind: Kind[Any]) -> int:
        return len(self.rows.get(kind.name, _NO_ROWS))

    def count_open(self) -> int:
        """Return how many rows the next entry will have to compare with what they were."""
        return len(self._open)

    def edit(self, kind: Kind[T], key: str) -> T:
        """Return a row's document, to change in place. An entry must follow the last change."""
        if (kind.name, key) not in self._open:
            shelf = self._own(kind.name, key)
            shelf[key] = kind.decode(self._open[kind.name, key])
        document: T = self.rows[kind.name][key]
        return document

    def put(self, kind: Kind[T], key: str, document: T) -> None:
        self._own(kind.name, key)[key] = document

    def drop(self, kind: Kind[Any], key: str) -> None:
        self._own(kind.name, key).pop(key, None)

    def _own(self, kind: str, key: str) -> dict[str, Any]:
        if kind not in self._unshared:
            self.rows[kind] = dict(self.rows.get(kind, _NO_ROWS))
            self._unshared.add(kind)
        shelf = self.rows[kind]
        if (kind, key) not in self._open:
            self._open[kind, key] = json.encode(shelf.get(key))
        return shelf

    def relinks(self) -> bool:
        """Return whether the campaign's channels may have changed."""
        return self.rows.get(CHANNELS.name) is not self.base.rows.get(CHANNELS.name)

    def newly_linked(self) -> list[int]:
        """Return the channels that this draft links."""
        return [int(key) for (kind, key), (_, doc) in self.written.items() if kind == CHANNELS.name and doc]

    def played_in(self, channel: int, parent: int) -> None:
        """Note where play has just been, for posts that have no better place."""
        place = channel, channel if self.get(CHANNELS, str(channel)) else parent
        if next(reversed(self.base.places.items()), None) != place:
            self.moved_to = place

    def last(self, kind: str, key: str) -> int:
        """Return the latest standing entry that changed the row, or 0 if there is no such row."""
        address = kind, key
        if address in self._reverted:
            return self._reverted[address]
        return self.written[address][0] if address in self.written else self.base.last.get(address, 0)

    def blocked(self, changes: list[RowChange]) -> list[RowChange]:
        """Return those of an entry's changes whose rows another standing entry has changed since."""
        return [change for change in self.binding(changes) if self._has_moved_on(change)]

    def binding(self, changes: list[RowChange]) -> list[RowChange]:
        """Return the changes that can block an undo: all but those to loose rows."""
        return [change for change in changes if not self._kinds[change.kind].loose]

    def passed_over(self, changes: list[RowChange]) -> list[RowChange]:
        """Return the changes to loose rows that `revert` would leave as they are."""
        return [change for change in changes if self._kinds[change.kind].loose and self._has_moved_on(change)]

    def _has_moved_on(self, change: RowChange) -> bool:
        return not change.is_latest(self.last(change.kind, change.key))

    def revert(self, changes: list[RowChange]) -> None:
        """Put back the old values. No change may be blocked."""
        for change in filterfalse(self._has_moved_on, changes):
            shelf = self._own(change.kind, change.key)
            if change.was == ASIDE and change.key not in shelf:
                continue
            old = patches.apply(json.decode(json.encode(shelf.pop(change.key, None))), change.steps)
            if old is not None:
                shelf[change.key] = self._kinds[change.kind].decode(json.encode(old))
            self._reverted[change.kind, change.key] = change.last_before(self.last(change.kind, change.key))

    def append(self, entry: NewEntry, *, undoable: bool = True, rewinds: bool = False, aside: str = "") -> None:
        """Log an entry as the cause of every change since the one before.

        One that `rewinds` hands the rows that it reverted back to the entries that had changed them before. A
        change to nothing but the field `aside` is made `ASIDE`.
        """
        reverted, self._reverted = self._reverted, {}
        changes = []
        for address, before in self._open.items():
            kind, key = address
            document = self.rows[kind].get(key)
            after = json.encode(document)
            if after == before and address not in reverted:
                continue
            was, left = self.last(kind, key), 0
            if document is not None:
                self._read_back[address] = self._kinds[kind].decode(after)  # Or it must never be stored.
                left = reverted.get(address, entry.number) if rewinds else entry.number
            if undoable:
                steps = patches.steps_back(*patches.unlike(after, before))
                changes.append(change := RowChange(kind, key, was, left, steps))
                if aside and change.fields() == {aside}:
                    change.was, left = ASIDE, was
            self.written[address] = left, None if document is None else after
            self._open[address] = after
        entry.undo = pack(changes) if undoable else None
        self.entries.append(entry)
        self.people.add(entry.header.actor)
        self.next_number = entry.number + 1

    def seal(self) -> None:
        """Demand that an entry accounts for every change, and take the documents out of the command's reach."""
        for (kind, key), recorded in self._open.items():
            shelf = self.rows[kind]
            if json.encode(shelf.get(key)) != recorded:
                raise Unrecorded(f"{kind} {key!r} was changed after the last entry")
            if key in shelf:
                shelf[key] = self._read_back[kind, key] if (kind, key) in self.written else self.base.rows[kind][key]

    def committed(self, saving: asyncio.Future[None]) -> Snapshot:
        """Return the campaign's next snapshot. It takes over what the last one kept beside the rows."""
        base = self.base
        for address, (last, doc) in self.written.items():
            if doc is None:
                base.last.pop(address, None)
            else:
                base.last[address] = last
        if self.moved_to:
            channel, linked = self.moved_to
            base.places.pop(channel, None)
            base.places[channel] = linked
            if len(base.places) > MOST_PLACES:
                del base.places[next(iter(base.places))]
        people = base.people if self.people <= base.people else base.people | self.people
        if self.forgotten:
            people = people - {self.forgotten}
        return Snapshot(
            base.id, base.guild, self.rows, base.last, self.next_number, base.places, base.gone, saving, people
        )
