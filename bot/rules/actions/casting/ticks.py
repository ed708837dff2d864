"""Applying the damage that running spells dealt as rounds passed."""

from bot.rules.actions.characters import wounds
from bot.rules.core import limits
from bot.rules.core.errors import Refusal
from bot.rules.model import runningspell
from bot.rules.model.audience import ALL, DMS, Line
from bot.rules.model.entries import Tick
from bot.rules.model.rows import RUNNING
from bot.rules.model.sheet import Sheet
from bot.rules.session import journal, secrecy
from bot.rules.session.history import Past
from bot.rules.session.session import Session
from bot.rules.views.cards import Card, note


def own(session: Session, past: Past, sheets: list[Sheet]) -> list[tuple[Tick, Sheet]]:
    """Return the round's damage that the asker may see and apply, on these characters or with none on any."""
    found, ids = [], {sheet.id for sheet in sheets}
    for tick in () if past.logged.undone else past.entry.ticks:
        sheet = session.sheet(tick.holder)
        is_theirs = sheet and not sheet.retired and (session.is_dm or sheet.owner == session.who.user)
        row = session.draft.get(RUNNING, runningspell.key(tick.source, tick.holder))
        if row and row.dormant:  # Its cast has since been spoiled.
            continue
        if sheet and is_theirs and tick.to & session.viewer.role(tick.by) and (not ids or sheet.id in ids):
            found.append((tick, sheet))
    return found


def is_applied(past: Past, source: int, holder: int) -> bool:
    """Return whether a round's damage from the spell of entry `source` has been applied to this character."""
    return any((each.source, each.caster) == (source, holder) for each in past.in_force("apply"))


def waiting(session: Session, past: Past, sheets: list[Sheet]) -> list[tuple[Tick, Sheet]]:
    """Return those of `own` that have not been applied."""
    return [(tick, sheet) for tick, sheet in own(session, past, sheets) if not is_applied(past, tick.source, sheet.id)]


def is_open(past: Past) -> bool:
    """Return whether any damage that everyone can see still waits."""
    return any(tick.to == ALL and not is_applied(past, tick.source, tick.holder) for tick in past.entry.ticks)


def apply(session: Session, past: Past, sheets: list[Sheet], amount: int | None, *, half: bool) -> Card | None:
    """Apply what waits for the asker, each spell's damage in an entry of its own. Say so if there is more than that."""
    number, found = past.entry.number, waiting(session, past, sheets)
    if not found:
        raise Refusal(
            f"#{number} has nothing left to apply to a character of yours. `/log` shows what has been applied."
        )
    if amount and len(found) > 1:
        raise Refusal(f"#{number} has several rolls of damage, so leave out `amount:`. For other figures, use `/hp`.")
    found = [each for each in found if each[1].max_hp] or found
    for tick, sheet in found[: limits.APPLIED.most]:
        points = (amount or tick.total) // (2 if half else 1)
        why = Line(f"{points} damage from {tick.name} (#{number})", tick.to, caster=tick.by)
        entry = wounds.entry_for(session, "apply", [sheet], wounds.Blow("-", points), [why])
        entry.target, entry.source, entry.proxy = number, tick.source, False
        secrecy.hide_typed(session, ALL if tick.to == ALL else DMS)
        journal.record(session, entry, typed_about=None)
    return (
        note(f"I applied {limits.APPLIED.most} of them. {limits.APPLIED.fix}") if found[limits.APPLIED.most :] else None
    )
