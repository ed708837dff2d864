"""`/recap`: all that somebody needs to pick the game up again."""

from collections.abc import Sequence

from bot.rules.actions.casting import waiting
from bot.rules.actions.dm import modifiercommands
from bot.rules.actions.log import logbook
from bot.rules.core import clock
from bot.rules.model.audience import Line, led
from bot.rules.model.entries import Button, read_entry
from bot.rules.model.sheet import Sheet
from bot.rules.session import access, answers, finding, inbox, running
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views import digest, runninglines, sheets
from bot.rules.views.cards import Card

LATEST = 10
EARLIER = 5  # Of the entries before those, the ones about the reader's own character.
MOST_RUNNING = 12
MOST_CHARACTERS = 5


def _section(heading: str, lines: Sequence[Line | str]) -> list[Line | str]:
    return [led(heading), *lines] if lines else []


async def _news(session: Session, own: list[Sheet]) -> tuple[list[Line | str], list[Button]]:
    """Return what has happened since the reader's last entry, and a button for any that is left out."""
    last = await session.history.latest(actor=session.who.user)
    since = last.number if last else 0
    page = await logbook.found(session, session.draft.next_number, LATEST + 1)
    latest, gap = [each for each in page[:LATEST] if each.number > since], len(page) > LATEST
    gap = gap and page[LATEST].number > since
    earlier = await logbook.found(session, latest[-1].number, EARLIER, own[0]) if gap and own else []
    entries = [
        each
        for each in reversed([*latest, *earlier])
        if each.number > since and digest.is_seen(read_entry(each.body), session.viewer)
    ]
    lines: list[Line | str] = [*await logbook.lines(session, entries)] or ["Nothing new."]
    if gap:
        lines.insert(0, f"Before #{latest[-1].number}, some are left out: `/log before:{latest[-1].number}`.")
    buttons = [Button("Earlier", f"log:{latest[-1].number}:0")] if gap else []
    return _section(f"Since your last entry, #{since}" if since else "Lately", lines), buttons


def _running(session: Session, own: list[Sheet]) -> list[Line]:
    """Return a line for each running spell. The reader's own come first, if not all fit."""
    spells, ids = running.in_view(session), {sheet.id for sheet in own}
    spells.sort(key=lambda held: ids.isdisjoint((held.holder.id, held.row.by)))
    length = houserules.round_seconds(session.house)
    groups = runninglines.together(spells)
    lines = [Line(runninglines.with_holders(group, length, session.viewer.dm)) for group in groups[:MOST_RUNNING]]
    if len(groups) > MOST_RUNNING:
        lines.append(Line(f"{len(groups) - MOST_RUNNING} more: `/ongoing list`."))
    return lines


async def _character_section(session: Session, stored: Sheet) -> list[Line | str]:
    """Return where one character stands, and what waits for them."""
    character = access.read_unguarded(session, stored)
    ended = "Their timer has run out." if stored.timer and not character.sheet.timer else ""
    lines: list[Line | str] = [
        " · ".join(filter(None, sheets.remaining(character))),
        sheets.timer(character) or ended,
        *modifiercommands.lines_for(session, character.sheet),
        *await waiting.lines_for(session, stored),
    ]
    return _section(stored.name, [line for line in lines if line])


async def recap(session: Session, caster: str | None) -> Card:
    active = finding.active(session)
    if caster:
        own = [access.controlled(session, caster)]
    else:
        mine = session.played_by(session.who.user)
        own = sorted(mine, key=lambda sheet: sheet is not active)[:MOST_CHARACTERS]
    news, buttons = await _news(session, own)
    lines = [*news, *_section("Running", _running(session, own))]
    for sheet in own:
        lines += await _character_section(session, sheet)
    if session.is_dm:
        asked = len(inbox.open_questions(session))
        lines += _section("Inbox", (await inbox.show(session)).lines)
        if asked:
            lines.append(f"Settle {'it' if asked == 1 else 'them'} with `/dm inbox`.")
    elif not own:
        lines.append(finding.without_character(session))
    card = answers.show(session, f"Recap · {session.house.option('name')}", lines, buttons)
    card.footer = clock.date(session.date())
    return card
