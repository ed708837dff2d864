"""Finding a past entry, those that followed from it, and how it now stands."""

from msgspec import structs

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Line
from bot.rules.model.entries import Entry, EntryKind, Post, read_entry
from bot.rules.session import finding
from bot.rules.session.session import Session
from bot.rules.views import cards
from bot.store import posts
from bot.store.log import Logged

MOST_NAMED = 8  # Of the later entries that stand in the way of a change.


async def fetch(session: Session, number: int) -> tuple[Entry, Logged]:
    logged = await session.history.get(number)
    if logged is None:
        raise Refusal(f"There is no entry #{number} here. `/log` shows the numbers.")
    return read_entry(logged.body), logged


def check_caster(session: Session, entry: Entry, typed: str | None) -> None:
    """Refuse an `entry:` and a `caster:` that disagree. The answer could show the name to everyone."""
    if typed and (sheet := finding.find(session, typed)).id != entry.caster:
        raise Refusal(f"#{entry.number} is not about {sheet.name}. Give `entry:` or `caster:`, not both.")


async def beside(session: Session, number: int) -> int:
    """Where to post about an entry: as the command's answer if players will see that, or else next to its post."""
    elsewhere = session.backstage or session.logged
    place = await posts.place(session.store, session.id, number) if elsewhere else None
    return place[0] if place else session.channel


async def sequels(session: Session, number: int, *kinds: EntryKind) -> list[tuple[Entry, Logged]]:
    """The entries of these kinds that are about that one, oldest first, undone ones included."""
    found = [(read_entry(logged.body), logged) for logged in await session.history.about(number)]
    return [(entry, logged) for entry, logged in found if entry.kind in kinds]


async def standing(session: Session, number: int, *kinds: EntryKind) -> list[Entry]:
    return [entry for entry, logged in await sequels(session, number, *kinds) if not logged.undone]


async def to_take_back(session: Session, cast: int) -> list[Line]:
    """For a cast that no longer works: the entries that applied it, each named to those who know of the link."""
    applied = await standing(session, cast, "apply")
    return [
        Line(f"It was applied by #{each.number}. `/undo entry:{each.number}` takes that back.", each.typed_to)
        for each in applied
    ]


async def as_it_stands(session: Session, number: int) -> tuple[Entry, Post]:
    entry, logged = await fetch(session, number)
    if entry.kind == "cast":
        later = await standing(session, number, "amend", "refund")
        amendments = [each for each in later if each.kind == "amend"]
        marks = [f"Amended by {text.listed(f'#{each.number}' for each in amendments)}."] if amendments else []
        marks += [f"Refunded by #{each.number}." for each in later if each.kind == "refund"]
        cast = amendments[-1].cast if amendments else entry.cast
        entry = structs.replace(entry, cast=cast, remarks=[*entry.remarks, *map(Line, marks)])
    post = cards.post_of(entry)
    if logged.undone:
        post = Post(
            f"Undone · {post.title}", post.lines, post.to, post.cover and f"Undone · {post.cover}", secret=post.secret
        )
    return entry, post


async def page_after(session: Session, after: int, count: int, caster: int) -> int:
    """The `before` of the page that follows that entry. The log is read newest first, so it is found by halving."""
    low, high = after + 1, session.draft.next_number
    while low < high:
        middle = (low + high + 1) // 2
        found = await session.history.page(middle, count + 1, caster, session.viewer.role(caster))
        low, high = (low, middle - 1) if len(found) > count and found[-1].number > after else (middle, high)
    return low
