"""Starting and stopping running spells: they follow their cast, their holder's clock, and any undo of either."""

import asyncio
from collections.abc import Collection, Iterable
from heapq import nsmallest
from zlib import crc32

from msgspec import structs

from bot.rules.core import clock, limits, text
from bot.rules.core.dice import Dice
from bot.rules.model import facts, runningspell
from bot.rules.model.audience import ALL, DMS
from bot.rules.model.entries import Cast, Entry
from bot.rules.model.rows import RUNNING
from bot.rules.model.runningspell import RunningRow, RunningSpell
from bot.rules.model.sheet import Sheet
from bot.rules.session import clocks, history, running
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views import castpost, runninglines
from bot.store.draft import RowChange

KEPT = 2  # Earlier casts of one spell on one character, for a ruling or an interruption to bring back.


def change(session: Session, held: RunningSpell, **fields: object) -> None:
    session.draft.put(RUNNING, held.key, structs.replace(held.row, **fields))


def _drop(session: Session, spells: Iterable[RunningSpell]) -> None:
    for held in spells:
        session.draft.drop(RUNNING, held.key)


def _make_room(session: Session) -> None:
    """Open and secret rows are counted apart, so that no secret pushes out what others can see."""
    if session.draft.count(RUNNING) > limits.RUNNING.most:
        rows = session.draft.all(RUNNING)
        for is_open in True, False:
            keys = [key for key, row in rows.items() if (row.to == ALL) == is_open]
            over = len(keys) - limits.RUNNING.most
            for key in nsmallest(over, keys, key=lambda key: (not rows[key].dormant, runningspell.read_key(key))):
                session.draft.drop(RUNNING, key)


def start(session: Session, entry: int, row: RunningRow, holders: Collection[Sheet], age: int = 0) -> None:
    """Put the row on each of them, as it would be after `age` seconds."""
    ids, earlier = {str(sheet.id) for sheet in holders}, dict[str, list[tuple[bool, int, str]]]()
    for key, old in session.draft.all(RUNNING).items():
        is_alike = old.name == row.name and (old.aim, old.to, old.from_npc) == (row.aim, row.to, row.from_npc)
        if is_alike and (old.to == ALL or old.by == row.by):
            number, _, holder = key.partition(":")
            if holder in ids:
                earlier.setdefault(holder, []).append((old.dormant, -int(number), key))
    for alike in earlier.values():
        for dormant in False, True:
            for _, _, key in sorted(each for each in alike if each[0] == dormant)[KEPT:]:
                session.draft.drop(RUNNING, key)
    for sheet in holders:
        began = running.clock_of(session, sheet) - age if row.seconds else 0
        session.draft.put(
            RUNNING, runningspell.key(entry, sheet.id), structs.replace(row, began=began, on_npc=sheet.npc)
        )
    _make_room(session)


def end(session: Session, spells: Collection[RunningSpell]) -> None:
    """What they replaced goes with them."""
    keys = {held.key for held in spells}
    for held, replaced in running.with_replaced(running.stored(session, {held.holder.id for held in spells})):
        if held.key in keys:
            _drop(session, [held, *replaced])


def _row_for(session: Session, caster: int, cast: Cast) -> RunningRow | None:
    """None for a spell that does not run. One that has never worked has no length yet, and is given its longest."""
    known = cast.plan.facts
    if not known or not (known.length or known.until_ended):
        return None
    lasts = cast.lasts or facts.lasting(known, Dice(lambda sides: sides), houserules.round_seconds(session.house))
    if lasts is None:
        return None
    to = castpost.shown(cast).spell
    aimed = "" if cast.targets else text.key(cast.target.lower().removeprefix("the "))
    return RunningRow(
        cast.plan.spell,
        caster,
        0,
        lasts.seconds,
        DMS if cast.npc and to != ALL else to,
        crc32(aimed.encode()),
        in_rounds=lasts.in_rounds,
        dormant=not castpost.meaning(cast).works,
        from_npc=cast.npc,
    )


def begin(session: Session, entry: Entry, cast: Cast, age: int = 0) -> None:
    """`entry` is the cast's own."""
    row = _row_for(session, entry.caster, cast)
    if row and (cast.plan.check or not row.dormant):
        holders = filter(None, map(session.sheet, cast.targets or [entry.caster]))
        start(session, entry.number, row, [sheet for sheet in holders if not sheet.retired], age)


def _follow(session: Session, spells: Iterable[RunningSpell], caster: int, cast: Cast | None) -> None:
    """Bring one cast's rows into line with it. No row is made here, so what has ended stays ended."""
    row = cast and _row_for(session, caster, cast)
    for held in spells:
        if not cast or not row or row.name != held.row.name or held.holder.id not in (cast.targets or [caster]):
            _drop(session, [held])
        elif row.dormant != held.row.dormant:
            change(session, held, dormant=row.dormant, seconds=held.row.seconds if row.dormant else row.seconds)


def follow(session: Session, entry: Entry, amendment: Entry) -> None:
    """The cast of `entry` is amended."""
    assert amendment.cast
    spells = running.stored(session, entries=[entry.number])
    if amendment.retyped:
        ages = [held.row.seconds - held.left for held in spells if held.row.seconds and held.left is not None]
        unseen = clock.MINUTE_SECONDS * max(0, session.date() - entry.date) if amendment.cast.npc else 0
        _drop(session, spells)
        begin(session, entry, amendment.cast, min(ages, default=unseen))
    else:
        _follow(session, spells, entry.caster, amendment.cast)
    _drop(session, [held for held in running.stored(session, entries=[entry.number]) if held.is_over])


def pass_for_all(session: Session, entry: Entry, seconds: int) -> None:
    """Call it once each character has had their own time. An NPC who had some does not age twice over."""
    clocks.advance_all(session.draft, seconds)
    for held in running.stored(session, session.clocks):
        if held.row.on_npc and held.row.seconds:
            own = clock.MINUTE_SECONDS * (held.holder.elapsed - session.clocks[held.holder.id])
            change(session, held, began=held.row.began + min(own, seconds))
    session.clocks.clear()
    sweep(session, entry)


def pass_for_some(session: Session, entry: Entry, sheets: Collection[Sheet], seconds: int) -> None:
    """Pass seconds for part of the party. Call it once each of them has had their `clocks.whole_minutes`."""
    clocks.advance_some(session.draft, sheets, seconds, session.party())
    sweep(session, entry, {sheet.id for sheet in sheets})


def _reset_clocks(session: Session, holders: Collection[int] | None) -> None:
    """A character may have become an NPC, or ceased to be one. An undo may put their clock before a spell's start."""
    passed = clocks.passed(session.draft)
    gap = runningspell.seconds_on_clock(0, passed, npc=True) - runningspell.seconds_on_clock(0, passed, npc=False)
    for held in running.stored(session, holders):
        row, npc = held.row, held.holder.npc
        if row.seconds and held.left is not None:
            shift = 0 if npc == row.on_npc else gap if npc else -gap
            shift -= max(0, held.left + shift - row.seconds)
            if shift or npc != row.on_npc:
                change(session, held, began=row.began + shift, on_npc=npc)


def sweep(session: Session, entry: Entry, holders: Collection[int] | None = None) -> None:
    """End what has run out on these characters, or on anyone, and have the entry say so."""
    spells, ended = running.stored(session, holders), []
    subjects = {held.holder.id for held in spells if held.is_over or held.holder.retired}
    for held, replaced in running.with_replaced(held for held in spells if held.holder.id in subjects):
        if held.is_over or held.holder.retired:
            ended.append(held)
            _drop(session, replaced)
    _drop(session, [held for held in spells if held.is_over or held.holder.retired])
    for key in session.draft.all(RUNNING):
        if not session.sheet(runningspell.read_key(key)[1]):
            session.draft.drop(RUNNING, key)
    entry.remarks = [*entry.remarks, *runninglines.news("Ended", ended)]
    touch(entry, [held for held in ended if held.row.to == ALL])


def touch(entry: Entry, spells: Iterable[RunningSpell]) -> None:
    """List the entry in the logs of their casters and holders, where that tells its readers nothing new."""
    for_dms = entry.header().audience == DMS
    ids = [
        each.id for held in spells for each in (held.holder, held.caster) if each and (for_dms or held.is_known(each))
    ]
    entry.touched = [each for each in dict.fromkeys([*entry.touched, *ids]) if each != entry.caster]


def before_record(session: Session, entry: Entry) -> None:
    """Whatever moved a character's clock, or took them out of play, ends their spells here."""
    moved = set()
    for caster, was in session.clocks.items():
        sheet = session.sheet(caster)
        if not sheet or sheet.elapsed != was or entry.kind == "sheet":
            moved.add(caster)
            session.clocks[caster] = sheet.elapsed if sheet else was
    if moved and session.draft.count(RUNNING):
        _reset_clocks(session, moved)
        sweep(session, entry, moved)


def _as_it_will_stand(past: history.Past, rewound: Entry, sequel: Entry) -> Entry | None:
    """The entry that started some rows, or its latest amendment, once `sequel` is in the log. None if it is undone."""

    def stands(each: history.Past) -> bool:
        return sequel.kind == "redo" if each.entry.number == rewound.number else not each.logged.undone

    return [past, *filter(stands, past.every("amend"))][-1].entry if stands(past) else None


async def after_rewind(session: Session, entry: Entry, sequel: Entry, changes: list[RowChange]) -> None:
    """`sequel` has undone or brought back `entry`. Rows never stand in the way of that, so they are put right here."""
    if not session.draft.count(RUNNING):
        return
    own = entry.target if entry.kind == "amend" else entry.number
    back = {each.key for each in changes if each.kind == RUNNING.name and not each.left}
    is_latest = entry.number == sequel.number - 1
    doubtful = {own} if is_latest else {own, *(runningspell.read_key(key)[0] for key in back)}
    for spells in runninglines.by_entry(running.stored(session, entries=doubtful)):
        source = _as_it_will_stand(await history.fetch(session, spells[0].entry), entry, sequel)
        if source is None:
            _drop(session, spells)
        elif source.cast:
            _follow(session, spells, source.caster, source.cast)
    await asyncio.sleep(0)  # At the limit, each pass over the rows takes a while.
    _reset_clocks(session, None)
    sweep(session, sequel)
    _make_room(session)
    now = running.current(session, {runningspell.read_key(key)[1] for key in back})
    sequel.remarks += runninglines.news(
        "Running again", [held for held in now if held.key in back and held.entry != own]
    )
