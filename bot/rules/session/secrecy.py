"""Who may see each part of a character's sheet, and what was typed. Whatever has no audience is given the narrowest."""

from collections.abc import Iterable
from typing import get_args

from bot.rules.model.audience import ALL, DMS, INNER, Audience, Line, narrowed
from bot.rules.model.entries import Entry
from bot.rules.model.sheet import Sheet, SheetPart
from bot.rules.session.session import Guards, Session
from bot.rules.systems import SYSTEMS
from bot.rules.views import castpost

PARTS: tuple[SheetPart, ...] = get_args(SheetPart)


def _guards(session: Session, sheet: Sheet) -> Guards:
    if sheet.npc:
        return dict.fromkeys(PARTS, DMS)
    guards = dict.fromkeys(sheet.veiled, INNER)
    for casting in sheet.castings.values():
        if SYSTEMS[casting.system].is_private(casting, session.house):
            guards |= {"body": INNER, "magic": INNER}
    return guards


def guard(session: Session, sheet: Sheet, part: SheetPart = "magic") -> Audience:
    """Return who may see this part of the sheet. A command that lifts a guard is still under it."""
    return session.guards.get(sheet.id, {}).get(part, ALL) & _guards(session, sheet).get(part, ALL)


def mind_guard(session: Session, sheet: Sheet) -> None:
    """Keep to the character's present guards, whatever this command goes on to do to the sheet."""
    if sheet.id not in session.guards:
        session.guards[sheet.id] = _guards(session, sheet)


def drop_guard(session: Session, sheet: Sheet) -> None:
    """Forget the guards that the character had, and go by the sheet as this command has left it."""
    del session.guards[sheet.id]


def about(session: Session, sheet: Sheet, lines: Iterable[Line | str], part: SheetPart = "magic") -> list[Line]:
    """Give the lines the audience of this part of the sheet."""
    return narrowed(lines, guard(session, sheet, part), sheet.id)


def withheld(session: Session, sheet: Sheet, part: SheetPart = "magic", words: str = "These are private.") -> Line:
    """Return a line that only those who may not see this part of the sheet are shown."""
    return Line(words, ALL & ~guard(session, sheet, part), caster=sheet.id)


def guarded_in_hand(session: Session) -> dict[int, Audience]:
    """Return who may see the whole sheet, for each character with a secret whom the command has named or read."""
    sheets = filter(None, map(session.sheet, {*session.named, *session.guards}))
    found = {s.id: guard(session, s) & guard(session, s, "body") & guard(session, s, "items") for s in sheets}
    return {caster: to for caster, to in found.items() if to != ALL}


def closed(lines: Iterable[Line | str], to: Audience) -> list[Line]:
    """Give this audience to each line that has none: bare text, or a line that was made with the default."""
    return [
        narrowed([line], to)[0] if line.text and line.to == ALL and not line.caster else line
        for line in narrowed(lines, ALL)
    ]


def hide_typed(session: Session, to: Audience) -> None:
    """Keep the typed command to this audience, because it holds a secret that its entry leaves out."""
    session.typed_to &= to


def typed_to(session: Session, entry: Entry, part: SheetPart | None) -> Audience:
    """Work out who may read the command behind an entry.

    `part` is the part of its character's sheet that the command's options could give away. A DM who names an NPC may
    be giving away a stranger, or a figure that is the NPC's.
    """
    if entry.cast:
        to = castpost.shown(entry.cast).numbers
    elif entry.post is None or entry.kind in ("undo", "redo", "refund"):  # Their command holds only a number.
        to = Audience(entry.header().audience)
    else:
        to = entry.post.to
        if part and entry.caster:
            sheet = session.sheet(entry.caster)
            to &= guard(session, sheet, part) if sheet else session.guards.get(entry.caster, {}).get(part, ALL)
    if session.is_dm and any(sheet.npc for sheet in session.named.values()):
        to &= DMS
    return to & session.typed_to


def veil(sheet: Sheet) -> None:
    """Hide what a secret cast's cost would give away. It never depends on what was cast."""
    sheet.veiled = PARTS if sheet.items or "items" in sheet.veiled else ("body", "magic")
