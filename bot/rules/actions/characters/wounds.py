"""Damage and healing."""

from collections.abc import Callable, Sequence

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, INNER, OTHERS, Line, narrowed
from bot.rules.model.entries import Entry, EntryKind, Post
from bot.rules.model.sheet import Sheet
from bot.rules.reading import amounts
from bot.rules.session import access, finding, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.views import rolls


def _change(session: Session, sheet: Sheet, asked: Callable[[int], int], name: str) -> tuple[int, list[Line]]:
    """How far their HP were asked to move, and what came of it."""
    character = access.take_up(session, sheet)
    hp, notes, session.notes = character.body.hp, session.notes, []
    before = hp.need_tracked()
    by = asked(before) - before
    hp.set(before + by)
    past = hp.left - before - by
    line = f"{name}{before} → {hp}" + (f" ({past} past {'the floor' if hp.floor else 'zero'})" if past > 0 else "")
    if by < 0:
        notes += timers.cut_short(character)
    return by, [*secrecy.about(session, sheet, [line], "body"), *secrecy.about(session, sheet, notes)]


def entry_for(
    session: Session, kind: EntryKind, sheets: Sequence[Sheet], asked: Callable[[int], int], why: Sequence[Line | str]
) -> Entry:
    """Move each one's HP to what is `asked`. The table sees `why`, unless a DM does it to NPCs alone."""
    one = sheets[0] if len(sheets) == 1 else None
    players = [sheet for sheet in sheets if not (sheet.npc and session.is_dm)]
    lines, moves = narrowed(why, ALL), []
    for sheet in sheets:
        by, told = _change(session, sheet, asked, "" if one else f"{sheet.name}: ")
        lines += told
        moves.append(by)
        if secrecy.guard(session, sheet, "body") == INNER:
            lines.append(Line(f"{sheet.name}'s HP are private.", OTHERS, caster=sheet.id))
    named = [sheet.name for sheet in players or sheets]
    verb = "hurt" if max(moves) <= 0 > min(moves) else "healed" if min(moves) >= 0 else "changed"
    entry, to = journal.new_entry(session, kind, one), ALL if players else DMS
    entry.post = Post(f"{text.some(named, 4)} {'is' if len(named) == 1 else 'are'} {verb}", narrowed(lines, to), to)
    entry.gist = len(why) + (1 if one else 0)
    entry.touched = [] if one else [sheet.id for sheet in players]
    return entry


def hp(session: Session, typed: str, caster: str | None) -> None:
    """Dice are rolled once, for all who are named."""
    sheets = access.several(session, caster) or [access.controlled(session, None)]
    change = amounts.read(finding.with_names(session, typed))
    rolled = change.amount.roll(session.dice)
    if len(sheets) == 1 and not rolled.faces:
        left = access.read_unguarded(session, sheets[0]).body.hp
        before = left.need_tracked()
        left.change(change.applied(before, rolled.total) - before)
        if left.left == before:
            raise Refusal(f"{sheets[0].name} is at {left} already. To change the maximum, use `/caster edit hp:`.")
    amount = f"{change.sign}{rolls.told(rolled) if rolled.faces else rolled.total}"
    is_plain = not (rolled.faces or change.reason) and all(secrecy.guard(session, s, "body") != INNER for s in sheets)
    why = [] if is_plain else [" · ".join(filter(None, [amount, change.reason]))]
    entry = entry_for(session, "play", sheets, lambda hp: change.applied(hp, rolled.total), why)
    journal.record(session, entry, typed_about=None)
