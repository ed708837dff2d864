"""Finding a past entry, those that followed from it, and how it now stands."""

from collections.abc import Collection
from operator import attrgetter

from msgspec import Struct, structs

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Line
from bot.rules.model.entries import Cast, Entry, EntryKind, Post, read_entry
from bot.rules.session import finding
from bot.rules.session.session import Session
from bot.rules.views import cards
from bot.store import posts
from bot.store.log import Logged

MOST_NAMED = 8  # Of the later entries that stand in the way of a change.


class Past(Struct):
    """An entry, and those that have since been logged about it, oldest first."""

    entry: Entry
    logged: Logged
    sequels: "list[Past]" = []

    def every(self, kind: EntryKind) -> "list[Past]":
        """Return its sequels of this kind, undone ones included."""
        return [each for each in self.sequels if each.entry.kind == kind]

    def in_force(self, kind: EntryKind) -> list[Entry]:
        """Return its sequels of this kind that have not been undone."""
        return [each.entry for each in self.every(kind) if not each.logged.undone]

    @property
    def cast(self) -> Cast | None:
        """The cast as its latest amendment has it."""
        return [self.entry, *self.in_force("amend")][-1].cast

    def saves(self) -> dict[int, int]:
        """Return the entry by which each character saved. A save against what the cast was before a redo is void."""
        spell, found = "", dict[int, int]()
        for each in sorted([self.entry, *self.in_force("amend"), *self.in_force("apply")], key=attrgetter("number")):
            if each.cast and each.cast.plan.spell != spell:
                spell, found = each.cast.plan.spell, {}
            elif each.saved:
                found[each.saved] = each.number
        return found

    def to_take_back(self) -> list[Line]:
        """Return a line for each entry that applied this one, for those who know of the link."""
        return [
            Line(f"It was applied by #{each.number}. `/undo entry:{each.number}` takes that back.", each.typed_to)
            for each in self.in_force("apply")
            if not each.saved
        ]

    def drains(self) -> list[Line]:
        """Return a line for each entry by which a DM took points for this cast's outcome."""
        return [
            Line(f"#{each.number} took points for it. `/undo entry:{each.number}` gives them back.", each.typed_to)
            for each in self.in_force("dm")
        ]

    def as_it_stands(self) -> tuple[Entry, Post]:
        """Return the entry and its post, with any amendment, refund or undo shown."""
        amendments = [f"#{each.number}" for each in self.in_force("amend")]
        marks = [f"Amended by {text.listed(amendments)}."] if amendments else []
        marks += [f"Refunded by #{each.number}." for each in self.in_force("refund")]
        entry = structs.replace(self.entry, cast=self.cast, remarks=[*self.entry.remarks, *map(Line, marks)])
        post = cards.post_of(entry)
        return entry, cards.headed("Undone", post, post.lines) if self.logged.undone else post


async def fetch_many(session: Session, numbers: Collection[int]) -> dict[int, Past]:
    """Return these entries with their sequels, in one query."""
    found: dict[int, Past] = {}
    for logged in await session.history.with_sequels(numbers) if numbers else ():
        past = Past(read_entry(logged.body), logged)
        if past.entry.target in found:
            found[past.entry.target].sequels.append(past)
        if logged.number in numbers:
            found[logged.number] = past
    return found


async def fetch(session: Session, number: int) -> Past:
    """Return an entry with its sequels. Refuse a number that the log does not have."""
    if past := (await fetch_many(session, [number])).get(number):
        return past
    raise Refusal(f"There is no entry #{number} here. `/log` shows the numbers.")


async def original(session: Session, past: Past) -> Past:
    """Return the cast that an amendment is of, or any other entry as it is."""
    return await fetch(session, past.entry.target) if past.entry.kind == "amend" else past


def check_caster(session: Session, entry: Entry, typed: str | None) -> None:
    """Refuse an `entry:` and a `caster:` that disagree. The answer could show the name to everyone."""
    if typed and (sheet := finding.find(session, typed)).id != entry.caster:
        raise Refusal(f"#{entry.number} is not about {sheet.name}. Give `entry:` or `caster:`, not both.")


async def beside(session: Session, number: int) -> int:
    """Return the channel for a post about an entry: the command's if players will see that, or else the entry's."""
    elsewhere = session.backstage or session.logged
    place = await posts.place(session.store, session.id, number) if elsewhere else None
    return place[0] if place else session.channel


async def page_after(session: Session, after: int, count: int, caster: int) -> int:
    """Return the `before` of the page after an entry. The log reads newest first, so it is found by halving."""
    low, high = after + 1, session.draft.next_number
    while low < high:
        middle = (low + high + 1) // 2
        found = await session.history.page(middle, count + 1, caster, session.viewer.role(caster))
        low, high = (low, middle - 1) if len(found) > count and found[-1].number > after else (middle, high)
    return low
