"""`/dm import`: spells or a table from a spreadsheet. It previews, then applies all or nothing."""

import asyncio
from collections.abc import Mapping

from msgspec import Struct, json

from bot.rules.actions.homebrew import lookup, merging, owntables
from bot.rules.actions.homebrew.merging import Step
from bot.rules.core import text
from bot.rules.core.badrows import BadRows
from bot.rules.core.options import Value
from bot.rules.model.audience import ALL, DMS, Line, narrowed
from bot.rules.model.homebrew import Homebrew
from bot.rules.model.rows import HOMEBREW
from bot.rules.session import access, answers, journal
from bot.rules.session.session import Session
from bot.rules.views.cards import Card, File, Reply

SPELLS = "spells"
MOST_NAMES = 20


class Previewed(Struct):
    """What Confirm needs. All the reading is done, so that pressing it is quick."""

    steps: list[Step]
    lines: list[str]


class _Reading(Struct):
    payload: str
    lines: list[str]
    notes: list[str]
    report: File | None = None


def _in_brief(lines: list[str]) -> list[str]:
    return [text.clipped(line, 250) for line in text.first_few(lines)]


def _read_spells(
    content: bytes, played: list[lookup.Played], options: Mapping[str, Value], homebrew: Mapping[str, Homebrew]
) -> _Reading:
    merged = merging.merge(content, lookup.class_lists(played, options), homebrew)
    groups = {"New": merged.new, "Unchanged": merged.unchanged, "Changed": merged.changed}

    def summary(most: int) -> list[str]:
        return [f"{label} ({len(names):,}): {text.some(names, most)}" for label, names in groups.items() if names]

    lines, notes = [*summary(MOST_NAMES), *_in_brief(merged.changes)], _in_brief(merged.notes)
    whole = [*summary(len(merged.steps) + len(merged.unchanged)), *merged.changes, *merged.notes]
    report = None if whole == lines + notes else File("preview.txt", "\n".join([*whole, ""]).encode())
    return _Reading(json.encode(Previewed(merged.steps, lines)).decode(), lines, notes, report)


def _read_table(content: bytes, what: str) -> _Reading:
    kind = owntables.KINDS[what]
    table, notes = kind.read(content)
    return _Reading(json.encode(table).decode(), kind.lines(table), notes)


def _title(what: str) -> str:
    return what if what == SPELLS else owntables.KINDS[what].title


def _put_spells(session: Session, payload: str) -> list[str]:
    spells = json.decode(payload, type=Previewed)
    homebrew, bad = session.draft.all(HOMEBREW), BadRows()
    keys = [text.key(step.brew.name) for step in spells.steps]
    for key, step in zip(keys, spells.steps, strict=True):
        if merging.fingerprint(homebrew.get(key)) != step.replaces:
            bad.add(step.number, "that spell has changed since the preview. Use `/dm import` again.")
    merging.check_aliases(spells.steps, homebrew, bad)
    bad.need_none()
    for key, step in zip(keys, spells.steps, strict=True):
        session.draft.put(HOMEBREW, key, step.brew)
    return spells.lines or ["Nothing that players can see has changed."]


def _put(session: Session, what: str, payload: str, notes: list[str]) -> None:
    sheets_changed: list[Line] = []
    if what == SPELLS:
        (first, *rest), to = _put_spells(session, payload), ALL
    else:
        kind = owntables.KINDS[what]
        table = kind.stored.decode(payload)
        sheets_changed = owntables.replace(session, kind, table)
        (first, *rest), to = kind.lines(table), DMS if kind.secret else ALL
    told: list[Line | str] = [first, *narrowed(rest, to), *narrowed(notes, DMS)]
    journal.log(session, "dm", f"Imported · {_title(what)}", sheets_changed, for_everyone=told)


async def preview(session: Session, content: bytes, what: str, confirm: bool) -> Card | Reply:
    """Read a file and show what it would change, or with `confirm`, change it at once."""
    access.need_dm(session)
    if what == SPELLS:
        campaign = list(lookup.in_use(session)), session.options, session.draft.all(HOMEBREW)
        reading = await asyncio.to_thread(_read_spells, content, *campaign)
    else:
        reading = await asyncio.to_thread(_read_table, content, what)
    if confirm:
        await asyncio.to_thread(_put, session, what, reading.payload, reading.notes)
        return Reply(quiet=True)  # A public answer would show everyone the command, and so the file.
    lines = [*reading.lines, *reading.notes, "Nothing has changed yet."]
    card = answers.offer(session, f"Preview · {_title(what)}", lines, {"Confirm": ("import", what, reading.payload)})
    card.file = reading.report
    return card


async def apply(session: Session, what: str, payload: str) -> None:
    """Import what a preview showed."""
    access.need_dm(session)
    session.typed = f"/dm import what:{what}"
    await asyncio.to_thread(_put, session, what, payload, [])
