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
from bot.rules.views import cards
from bot.rules.views.cards import Card, File
from bot.store.log import Logged

PAGE = 10


def _typed(entry: Entry, viewer: Viewer) -> str:
    return "".join(line.text for line in visible([Line(entry.typed, entry.typed_to)], viewer, entry.whose))


async def _one(session: Session, number: int) -> Card:
    entry, post = await history.as_it_stands(session, number)
    card = cards.card(post, session.viewer, entry.whose, cards.stamp(entry))
    if card is None:
        return Card(f"#{number} (secret)")
    typed = _typed(entry, session.viewer)
    by = f"<@{entry.actor}>" if entry.actor else "someone since erased"
    card.lines = [*card.lines, Line(f"By {by}, <t:{entry.at}:f>" + (f": {text.code(typed)}" if typed else ""))]
    card.buttons = []
    return card


def _since(sheet: Sheet | None, viewer: Viewer) -> int:
    return sheet.met_since if sheet and not viewer.dm else 0


def _is_linked(entry: Entry, since: int) -> bool:
    """Whether the reader may know that the entry is about its caster, whom they have known since that entry."""
    return (entry.target or entry.number) >= since


def _row(logged: Logged, viewer: Viewer) -> str:
    entry = read_entry(logged.body)
    post = cards.post_of(entry)
    title = cards.title_for(post, viewer, entry.whose)
    if not title:
        return f"#{entry.number} (secret)"
    parts = [
        f"#{entry.number}",
        "(secret)" if post.secret and not post.to & viewer.role(entry.whose) else "",
        f"Amends #{entry.target} ·" if entry.kind == "amend" else "",
        title,
        "(undone)" if logged.undone else "",
    ]
    return " ".join(filter(None, parts))


async def page(session: Session, before: int = 0, caster: int = 0) -> Card:
    sheet = finding.seen(session, caster)
    if caster and not sheet:
        raise Refusal("That caster is not here. Use `/log` again.")
    found = await session.history.page(
        before or session.draft.next_number, PAGE + 1, caster, session.viewer.role(caster)
    )
    buttons = [Button("Older", f"log:{found[PAGE - 1].number}:{caster}")] if len(found) > PAGE else []
    since = _since(sheet, session.viewer)
    rows = [_row(logged, session.viewer) for logged in found[:PAGE] if _is_linked(read_entry(logged.body), since)]
    buttons = buttons if found and found[-1].number >= since else []
    card = answers.show(
        session, f"Log · {sheet.name if sheet else session.house.option('name')}", rows or ["Nothing yet."], buttons
    )
    card.footer = "Newest first · /log entry: shows one in full"
    return card


def _csv_rows(chunk: list[Logged], viewer: Viewer, known: dict[int, Sheet], caster: int) -> bytes:
    rows = []
    for logged in chunk:
        entry = read_entry(logged.body)
        card = cards.card(cards.post_of(entry), viewer, entry.whose)
        sheet = known.get(entry.caster)
        sheet = sheet if _is_linked(entry, _since(sheet, viewer)) else None
        if card and caster in (0, sheet and sheet.id):
            details = " | ".join(f"{line.text} {line.value}".strip() for line in card.lines).replace("`", "")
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
        raise Refusal("The log is too large for Discord to carry. Take one caster at a time, with `caster:`.")
    return Card(f"Log · {session.house.option('name')}", [Line("It holds what you may see.")], file=file)


async def log(session: Session, entry: int | None, caster: str | None, before: int | None, file: bool) -> Card:
    if sum(map(bool, (entry, before, file))) > 1:
        raise Refusal("Give `entry:`, `before:` or `csv:`, one at a time.")
    if entry:
        return await _one(session, entry)
    whose = finding.find(session, caster).id if caster else 0
    return await (_as_csv(session, whose) if file else page(session, before or 0, whose))
