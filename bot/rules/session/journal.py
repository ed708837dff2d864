"""Writing entries: the only way in which a command's changes are kept."""

import re
from collections.abc import Iterable

from bot.rules.model.audience import ALL, DMS, INNER, OTHERS, Audience, Line, narrowed
from bot.rules.model.entries import Button, Entry, EntryKind, Post
from bot.rules.model.sheet import Sheet, SheetPart
from bot.rules.session import consequences, modifiers, secrecy
from bot.rules.session.session import Session
from bot.store.draft import NewEntry, pack

_PERSON = re.compile(rb"<@([0-9]{1,18}|[1-8][0-9]{18})>")


def people_in(body: bytes) -> set[int]:
    """Return the ids of the users whom an entry's body mentions."""
    return set(map(int, _PERSON.findall(body)))


def new_entry(session: Session, kind: EntryKind, sheet: Sheet | None = None, target: int = 0) -> Entry:
    """Return the campaign's next entry, not yet recorded. `target` is the earlier entry that it is about."""
    proxy = sheet is not None and sheet.owner not in (0, session.who.user) and not target and kind != "dm"
    return Entry(
        session.draft.next_number,
        kind,
        at=session.now,
        date=session.date(),
        actor=session.who.user,
        typed=session.typed,
        caster=sheet.id if sheet else 0,
        target=target,
        as_dm=session.is_dm,
        reserved=session.edits_sheets and not session.is_dm,
        proxy=proxy and session.is_dm,
    )


def player_of(session: Session, sheet: Sheet | None) -> list[str]:
    """Return a ping for the character's player, unless they gave the command."""
    return [f"<@{sheet.owner}>"] if sheet and sheet.owner not in (0, session.who.user) else []


def record(
    session: Session,
    entry: Entry,
    *,
    undoable: bool = True,
    rewinds: bool = False,
    aside: str = "",
    channel: int = 0,
    typed_about: SheetPart | None = "magic",
) -> None:
    """Append the entry as the cause of all changes so far.

    The typed command is as private as the part of its character's sheet that it is `typed_about`. With None, it holds
    nothing that the post does not.
    """
    entry.typed_to = secrecy.typed_to(session, entry, typed_about)
    modifiers.use_reserved(session)
    consequences.before_record(session, entry)
    if session.remarks:
        entry.remarks, session.remarks = [*entry.remarks, *session.remarks], []
    entry.dice = session.dice.hand_in()
    header, body = entry.header(), pack(entry)
    session.places[entry.number] = channel or session.channel
    owed_to = session.places[entry.number] if header.audience == ALL else None
    session.draft.append(
        NewEntry(entry.number, header, body, None, session.key, owed_to),
        undoable=undoable,
        rewinds=rewinds,
        aside=aside,
    )
    session.draft.people |= people_in(body)
    session.key, session.typed = None, ""  # Both belong to the first entry: another may have a wider audience.
    session.logged.append(entry)


def post_entry(
    session: Session,
    kind: EntryKind,
    title: str,
    lines: Iterable[Line | str],
    sheet: Sheet | None = None,
    to: Audience = ALL,
    buttons: Iterable[Button] = (),
    granted: Iterable[str] = (),
    for_everyone: Iterable[Line | str] = (),
) -> Entry:
    """Make an entry with a post. One about a character keeps to those who may see that character's numbers.

    The others see what is `granted`: a player cannot give themselves anything unseen. A line with no audience
    could tell of any other character whom the command has read, so what tells of none goes in `for_everyone`.
    """
    guard = secrecy.guard(session, sheet) if sheet else ALL
    to &= DMS if guard == DMS else ALL
    entry = new_entry(session, kind, sheet)
    lines = [*session.notes, *lines]
    if secrecy.guarded_in_hand(session).keys() - {entry.caster}:
        lines = list(secrecy.closed(lines, DMS))
    entry.post = Post(
        title, narrowed([*for_everyone, *lines], to & guard), to, buttons=[*buttons, *session.offers_on_post]
    )
    if guard == INNER:
        entry.post.lines += narrowed(granted, to & OTHERS) or [Line("The details are private.", to & OTHERS)]
    return entry


def log(
    session: Session,
    kind: EntryKind,
    title: str,
    lines: Iterable[Line | str] = (),
    sheet: Sheet | None = None,
    to: Audience = ALL,
    for_everyone: Iterable[Line | str] = (),
) -> None:
    """Make an entry as `post_entry` does, and record it."""
    record(session, post_entry(session, kind, title, lines, sheet, to, for_everyone=for_everyone))
