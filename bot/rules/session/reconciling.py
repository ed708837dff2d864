"""What follows from a cast. A cast, an amendment and an undo all call `reconcile`, and nothing else starts a spell."""

import asyncio
from collections.abc import Collection
from zlib import crc32

from msgspec import Struct, structs

from bot.rules.core import clock, text
from bot.rules.core.dice import Dice
from bot.rules.model import effects, runningspell
from bot.rules.model.audience import ALL, DMS
from bot.rules.model.entries import Cast, Entry
from bot.rules.model.rows import RUNNING
from bot.rules.model.runningspell import RunningRow, RunningSpell
from bot.rules.session import consequences, dispelling, history, reactions, running
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views import castpost, runninglines
from bot.store.draft import RowChange


class CastState(Struct):
    """A cast as it stands once the entry that is being written is in the log."""

    entry: Entry  # The cast's own.
    cast: Cast | None  # As its latest amendment has it. None if it is undone.
    saved: Collection[int] = ()  # The characters who have saved against it.
    has_landed: bool = False  # It worked before this entry too.

    def holders(self) -> list[int]:
        """Return the characters on whom it runs."""
        named = (self.cast.targets or [self.entry.caster]) if self.cast else []
        return [each for each in named if each not in self.saved]


def _aim(cast: Cast) -> int:
    """Return the checksum of a target that is no character, or 0."""
    return 0 if cast.targets else crc32(text.key(cast.target.lower().removeprefix("the ")).encode())


def _row_for(session: Session, caster: int, cast: Cast) -> RunningRow | None:
    """Return the row that the cast calls for, if it runs. One that has never worked is given its longest time."""
    plan = cast.plan
    rolled = cast.lasts or effects.roll_time(plan, Dice(lambda sides: sides), houserules.round_seconds(session.house))
    lasts = effects.running_time(cast, rolled)
    if lasts is None or plan.facts is None:
        return None
    to, roles, aim = castpost.shown(cast).spell, effects.roles(plan.effects), _aim(cast)
    return RunningRow(
        plan.spell,
        caster,
        0,
        lasts.seconds,
        DMS if cast.npc and to != ALL else to,
        aim,
        in_rounds=lasts.in_rounds,
        dormant=not castpost.meaning(cast).works,
        from_npc=cast.npc,
        level=plan.level,
        count=effects.figure(cast, roles.count) or 0,
        temporary=roles.is_temporary and not aim,
        outlasts=roles.is_temporary and bool(plan.facts.length or plan.facts.until_ended),
        each=roles.each_round[1] if roles.each_round else "",
        strength=cast.strength,
        untargeted=not cast.targets,
        awaited=plan.most_rounds is not None,
    )


def _restart(session: Session, state: CastState, row: RunningRow | None, old: list[RunningSpell]) -> None:
    """Make the cast's rows afresh. A retyped cast keeps its age, and what has been used of its count."""
    entry, cast = state.entry, state.cast
    assert cast
    consequences.drop(session, old)
    if row is None or (row.dormant and not cast.plan.check):
        return
    ages = [held.row.seconds - held.left for held in old if held.row.seconds and held.left is not None]
    unseen = clock.MINUTE_SECONDS * max(0, session.date() - entry.date) if cast.npc else 0
    holders = [sheet for sheet in map(session.sheet, state.holders()) if sheet and not sheet.retired]
    consequences.start(session, entry.number, row, holders, min(ages, default=unseen))
    for held in old:
        if held.row.used and held.row.name == row.name and (new := session.draft.get(RUNNING, held.key)):
            session.draft.put(RUNNING, held.key, structs.replace(new, used=held.row.used))


def _update(session: Session, state: CastState, row: RunningRow | None, old: list[RunningSpell]) -> None:
    """Correct the cast's rows. None is made here, so what has ended stays ended, and a time set by hand stays."""
    holders = state.holders()
    for held in old:
        if row is None or row.name != held.row.name or held.holder.id not in holders:
            consequences.drop(session, [held])
        elif row.dormant:
            consequences.change(session, held, dormant=True)
        elif held.row.dormant or held.row.strength != row.strength:
            seconds = row.seconds if held.row.seconds else None  # Without one, it has no start to count from.
            consequences.change(session, held, dormant=False, seconds=seconds, count=row.count, strength=row.strength)


def reconcile(session: Session, state: CastState, writing: Entry) -> None:
    """Bring all that follows from a cast into line with it, as part of the entry that is being written.

    That is its running spell with its count, on each target who has not saved; whatever waits for the spell to end;
    and, when it first works, what it does to its targets' own magic and what it finds to dispel.
    """
    entry, cast = state.entry, state.cast
    old = [] if writing is entry else running.stored(session, entries=[entry.number])
    row = _row_for(session, entry.caster, cast) if cast else None
    is_typed = writing is entry or writing.retyped
    (_restart if is_typed else _update)(session, state, row, old)
    if old or writing.retyped:
        now = running.stored(session, entries=[entry.number])
        over = [held for held in now if held.is_over and not held.holder.retired]
        consequences.drop(session, over)
        if writing.cast:  # An amendment has cut its time or its count.
            for held in (held for held in old if not is_typed and held.key in {each.key for each in over}):
                consequences.change(session, held, dormant=True)  # Another amendment may give that back.
            writing.remarks = [*writing.remarks, *runninglines.news("Ended", [e for e in over if not e.row.dormant])]
    if cast is None or writing.cast is None:  # An undo has put the sheets back itself.
        return
    if is_typed and cast.plan.most_rounds is not None:
        reactions.await_end(session, entry, cast, writing)
    if castpost.meaning(cast).works and (is_typed or not state.has_landed) and not cast.plan.power:
        reactions.land(session, cast, writing)
        if effects.has_trait(cast.plan, "dispels"):
            dispelling.report(session, entry, cast, writing, _aim(cast))


async def after_rewind(session: Session, entry: Entry, sequel: Entry, changes: list[RowChange]) -> None:
    """Reconcile each cast that `sequel` may have upset, in undoing or bringing back `entry`.

    Running spells do not stand in the way of an undo, so a row can come back after its cast has changed.
    """
    if not session.draft.count(RUNNING):
        return
    own = entry.target if entry.kind == "amend" else entry.number
    back = {each.key for each in changes if each.kind == RUNNING.name and not each.left}
    doubtful = {own, entry.target} if entry.saved else {own}
    if entry.number != sequel.number - 1:
        doubtful.update(runningspell.read_key(key)[0] for key in back)
    for spells in runninglines.by_entry(running.stored(session, entries=doubtful)):
        past = await history.fetch(session, spells[0].entry)
        for each in past, *past.sequels:
            if each.entry.number == entry.number:  # The log does not hold `sequel` yet.
                each.logged.undone = sequel.kind == "undo"
        if past.logged.undone or past.cast:
            cast = None if past.logged.undone else past.cast
            reconcile(session, CastState(past.entry, cast, past.saves()), sequel)
    await asyncio.sleep(0)  # At the limit, each pass over the rows takes a while.
    consequences.tidy(session, sequel)
    now = running.current(session, {runningspell.read_key(key)[1] for key in back})
    again = [held for held in now if held.key in back and held.entry != own]
    sequel.remarks += runninglines.news("Running again", again)
