"""`/log`: one entry in full, a page of them, or all as CSV."""

import asyncio
import gzip
from datetime import UTC, datetime

from bot.rules.core import clock, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Line, Viewer, visible
from bot.rules.model.entries import Button, Entry, read_entry
from bot.rules.model.sheet import Sheet
from bot.rules.reading import spreadsheet
from bot.rules.session import answers, finding, history
from bot.rules.session.session import Session
from bot.rules.views import cards, digest
from bot.rules.views.cards import Card, File
from bot.store import posts
from bot.store.log import Logged

PAGE = 10


def _typed(entry: Entry, viewer: Viewer) -> str:
    return "".join(line.text for line in visible([Line(entry.typed, entry.typed_to)], viewer, entry.whose))


async def _one(session: Session, number: int) -> Card:
    entry, post = (await history.fetch(session, number)).as_it_stands()
    card = cards.card(post, session.viewer, entry.whose, cards.stamp(entry))
    if card is None:
        return Card(f"#{number} (secret)")
    typed = _typed(entry, session.viewer)
    by = f"<@{entry.actor}>" if entry.actor else "someone since erased"
    card.lines = [*card.lines, Line(f"By {by}, <t:{entry.at}:f>" + (f": {text.code(typed)}" if typed else ""))]
    card.buttons = []
    return card


def _since(sheet: Sheet | None, viewer: Viewer) -> int:
    """Return the first entry that the viewer may link to this character."""
    return sheet.met_since if sheet and not viewer.dm else 0


def _is_linked(entry: Entry, since: int) -> bool:
    """Return whether the reader may know that the entry is about a character whom they have known `since` then."""
    return (entry.root or entry.target or entry.number) >= since


def _touches(entry: Entry, sheet: Sheet, viewer: Viewer) -> bool:
    header = entry.header()
    is_told = bool(header.touched_to & viewer.role(sheet.id)) and _is_linked(entry, _since(sheet, viewer))
    return is_told and sheet.id in header.touched


async def found(session: Session, before: int, count: int, sheet: Sheet | None = None) -> list[Logged]:
    """Return entries, newest first. With a character, only those that the reader may know to be by or about them."""
    caster, since = sheet.id if sheet else 0, _since(sheet, session.viewer)
    entries = await session.history.page(before, count, caster, session.viewer.role(caster))
    return [logged for logged in entries if logged.number >= since]


async def lines(session: Session, entries: list[Logged]) -> list[Line]:
    """Return a line for each entry, which links to its post."""
    places, told = await posts.places(session.store, session.id, [each.number for each in entries]), []
    for logged in entries:
        head, *rest = digest.lines(read_entry(logged.body), session.viewer, undone=logged.undone)
        channel, message = places.get(logged.number, (0, posts.ON_ITS_WAY))
        if message != posts.ON_ITS_WAY:
            head.link = f"https://discord.com/channels/{session.draft.base.guild}/{channel}/{message}"
        told += [head, *rest]
    return told


async def page(session: Session, before: int = 0, caster: int = 0) -> Card:
    """Return a page of the log. A negative `before` asks for the page after that entry."""
    sheet, end = finding.seen(session, caster), session.draft.next_number
    if caster and not sheet:
        raise Refusal("That character is not here. Use `/log` again.")
    since = _since(sheet, session.viewer)
    before = await history.page_after(session, max(-before, since - 1), PAGE, caster) if before < 0 else before or end
    entries, newest = await found(session, before, PAGE + 1, sheet), await found(session, end, 1, sheet)
    buttons = [Button("Older", f"log:{entries[PAGE - 1].number}:{caster}")] if len(entries) > PAGE else []
    if newest and newest[0].number >= before:
        buttons += [Button("Newer", f"log:{-max(1, before - 1)}:{caster}"), Button("Newest", f"log:0:{caster}")]
    told = await lines(session, [each for each in entries[:PAGE] if _is_linked(read_entry(each.body), since)])
    title = f"Log · {sheet.name if sheet else session.house.option('name')}"
    card = answers.show_unguarded(session, title, told or ["Nothing yet."], buttons)
    card.footer = "Newest first · /log entry: shows one in full"
    return card


def _csv_rows(chunk: list[Logged], viewer: Viewer, known: dict[int, Sheet], caster: int) -> bytes:
    rows = []
    for logged in chunk:
        entry = read_entry(logged.body)
        card = cards.card(cards.post_of(entry), viewer, entry.whose)
        sheet = known.get(entry.caster)
        sheet = sheet if _is_linked(entry, _since(sheet, viewer)) else None
        if card and (caster in (0, sheet and sheet.id) or _touches(entry, known[caster], viewer)):
            details = " | ".join(f"{line.text} {line.value}".strip() for line in card.lines if line.text).replace(
                "`", ""
            )
            marks = ", ".join((["undone"] if logged.undone else []) + (["imported"] if entry.imported else []))
            when = f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M:%S}", clock.date(entry.date)
            who = f"<@{entry.actor}>" if entry.actor else "", sheet.name if sheet else ""
            rows.append((entry.number, *when, *who, card.title, details, _typed(entry, viewer), marks))
        elif not caster:
            rows.append((entry.number, "", "", "", "", "(secret)", "", "", ""))
    return spreadsheet.rows(rows)


async def _as_csv(session: Session, caster: int = 0) -> Card:
    known = {sheet.id: sheet for sheet in finding.in_view(session)}
    parts = [spreadsheet.HEAD, b"entry,time (UTC),game date,user,caster,title,details,typed,marks\r\n"]
    async for chunk in session.history.chunks():
        parts.append(await asyncio.to_thread(_csv_rows, chunk, session.viewer, known, caster))
    file = File("log.csv", b"".join(parts))
    if len(file.content) > session.who.upload_limit:
        file = File("log.csv.gz", await asyncio.to_thread(gzip.compress, file.content, 6))
    if len(file.content) > session.who.upload_limit:
        raise Refusal("The log is too large to send on Discord. Take one character at a time, with `caster:`.")
    return Card(
        f"Log · {session.house.option('name')}", [Line("The file holds every entry that you may see.")], file=file
    )


async def log(session: Session, entry: int | None, caster: str | None, before: int | None, file: bool) -> Card:
    if sum(map(bool, (entry, before, file))) > 1:
        raise Refusal("Give `entry:`, `before:` or `csv:`, one at a time.")
    if entry:
        return await _one(session, entry)
    whose = finding.find(session, caster).id if caster else 0
    return await (_as_csv(session, whose) if file else page(session, before or 0, whose))
