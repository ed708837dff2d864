"""Telling magic systems what has happened to a character: a spell has landed on them, or one of theirs has ended."""

from bot.rules.core import clock
from bot.rules.model import effects
from bot.rules.model.audience import ALL, DMS, narrowed
from bot.rules.model.entries import Cast, Entry
from bot.rules.model.sheet import Sheet
from bot.rules.session import access, running, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.systems.character import Character
from bot.rules.views import castpost


def _systems_affected(session: Session, sheet: Sheet, spell: str) -> bool:
    return any(system.is_affected_by(spell) for system in Character(sheet.scratch(), session.house).systems)


def land(session: Session, cast: Cast, writing: Entry) -> None:
    """Let each target's systems take the spell. A sheet that it would not change is left alone."""
    spell, to = cast.plan.spell, ALL if castpost.shown(cast).spell == ALL else DMS
    for sheet in filter(None, map(session.sheet, cast.targets)):
        if sheet.castings and _systems_affected(session, sheet, spell):
            character = access.edit(session, sheet)
            told = [line for system in character.systems for line in system.receive(spell)]
            character.normalize()
            writing.remarks = [*writing.remarks, *narrowed(secrecy.about(session, sheet, told), to)]


def await_end(session: Session, entry: Entry, cast: Cast, writing: Entry) -> None:
    """Tell the caster's system of a spell whose end it will wait for. One that does not run has ended already."""
    sheet = session.sheet(entry.caster)
    system = access.edit(session, sheet).payer_of(cast.plan) if sheet else None
    if sheet and system:
        most = (cast.plan.most_rounds or 0) * houserules.round_seconds(session.house)
        lasts = effects.running_time(cast, cast.lasts)
        is_kept = cast.targets in ([], [sheet.id])  # Then its time runs on the caster's own clock.
        seconds = min(most, lasts.seconds or most) if lasts and is_kept else most
        system.spell_began(entry.number, seconds + running.clock_of(session, sheet) % clock.MINUTE_SECONDS)
        session.awaiting.add(sheet.id)
        if report_ends(session, writing):
            cast.condition = system.condition()


def report_ends(session: Session, writing: Entry) -> bool:
    """Bring on whatever waited for a spell that no longer runs on anyone, and return whether anything did."""
    casters, session.awaiting, has_fallen = session.awaiting, set(), False
    in_force = {held.entry for held in running.current(session)}
    for sheet in filter(None, map(session.sheet, sorted(casters))):
        character = access.edit(session, sheet)
        for system in character.systems:
            if system.awaits() and system.awaits() not in in_force:
                writing.remarks = [*writing.remarks, *secrecy.about(session, sheet, system.spell_ended())]
                character.normalize()
                has_fallen = True
    return has_fallen
