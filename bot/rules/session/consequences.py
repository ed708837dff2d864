"""Starting and stopping running spells, and ending those whose time has run out. `reconciling` decides for a cast."""

from collections.abc import Collection, Iterable, Mapping
from heapq import nsmallest

from msgspec import structs

from bot.rules.core import clock, limits
from bot.rules.model import runningspell
from bot.rules.model.audience import ALL, DMS
from bot.rules.model.entries import Entry
from bot.rules.model.rows import RUNNING
from bot.rules.model.runningspell import RunningRow, RunningSpell
from bot.rules.model.sheet import Sheet
from bot.rules.session import clocks, reactions, running
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views import runninglines

KEPT = 2  # Earlier casts of one spell on one character, for a ruling or an interruption to bring back.


def _note_stop(session: Session, row: RunningRow) -> None:
    if row.awaited:
        session.awaiting.add(row.by)


def change(session: Session, held: RunningSpell, **fields: object) -> None:
    """Change fields of a running spell's row."""
    _note_stop(session, held.row)
    session.draft.put(RUNNING, held.key, structs.replace(held.row, **fields))


def drop(session: Session, spells: Iterable[RunningSpell]) -> None:
    """Remove these rows alone. Whatever they replaced runs on."""
    for held in spells:
        _note_stop(session, held.row)
        session.draft.drop(RUNNING, held.key)


def end(session: Session, spells: Collection[RunningSpell]) -> None:
    """End these spells, and what they replaced."""
    drop(session, [*running.replaced_by(session, spells), *spells])


def _make_room(session: Session) -> None:
    """Drop the oldest rows past the limit, and say which. Secret ones are counted apart, to push out no open one."""
    if session.draft.count(RUNNING) <= limits.RUNNING.most:
        return
    rows, doomed = session.draft.all(RUNNING), set[str]()
    for is_open in True, False:
        keys = [key for key, row in rows.items() if (row.to == ALL) == is_open]
        over = len(keys) - limits.RUNNING.most
        doomed.update(nsmallest(over, keys, key=lambda key: (not rows[key].dormant, runningspell.read_key(key))))
    if doomed:
        holders = {runningspell.read_key(key)[1] for key in doomed}
        lost = [held for held in running.current(session, holders) if held.key in doomed]
        session.remarks += runninglines.news("Too many spells are running, so I stopped tracking the oldest", lost)
        drop(session, [held for held in running.stored(session, holders) if held.key in doomed])


def _prune(session: Session, row: RunningRow, holders: Collection[Sheet]) -> None:
    """Drop the earlier casts of this spell that nothing could bring back. One that still runs is kept."""
    ids, earlier = {str(sheet.id) for sheet in holders}, dict[tuple[int, bool], list[int]]()
    for key, old in session.draft.all(RUNNING).items():
        is_alike = old.name == row.name and (old.aim, old.to, old.from_npc) == (row.aim, row.to, row.from_npc)
        if is_alike and (old.to == ALL or old.by == row.by) and key.partition(":")[2] in ids:
            number, holder = runningspell.read_key(key)
            earlier.setdefault((holder, old.dormant), []).append(number)
            _note_stop(session, old)  # The new one may replace it.
    spare = {(number, holder) for (holder, _), numbers in earlier.items() for number in sorted(numbers)[:-KEPT]}
    in_force = running.current(session, {holder for _, holder in spare}) if spare else []
    for number, holder in spare - {(held.entry, held.holder.id) for held in in_force}:
        session.draft.drop(RUNNING, runningspell.key(number, holder))


def start(session: Session, entry: int, row: RunningRow, holders: Collection[Sheet], age: int = 0) -> None:
    """Put the row on each of them, as it would be after `age` seconds."""
    _prune(session, row, holders)
    for sheet in holders:
        began = running.clock_of(session, sheet) - age if row.seconds else 0
        session.draft.put(
            RUNNING, runningspell.key(entry, sheet.id), structs.replace(row, began=began, on_npc=sheet.npc)
        )
    _make_room(session)


def _own_seconds(session: Session, sheet: Sheet) -> int:
    """Return the time that this command has put on a sheet."""
    return clock.MINUTE_SECONDS * (sheet.elapsed - session.clocks.get(sheet.id, sheet.elapsed))


def _say_unrolled(session: Session, entry: Entry, passed: Mapping[int, int]) -> None:
    """Have the entry say what would have rolled each round, in the seconds that have just passed for each holder."""
    if any(row.each for row in session.draft.all(RUNNING).values()):
        length = houserules.round_seconds(session.house)
        for held, _ in running.with_replaced(running.stored(session, passed)):
            seconds = passed[held.holder.id]
            before = structs.replace(held, left=None if held.left is None else held.left + seconds)
            if held.row.each and seconds > 0 and (rounds := before.rolls_in(max(1, seconds // length), length)):
                entry.remarks = [*entry.remarks, *runninglines.unrolled(held, rounds)]


def pass_for_all(session: Session, entry: Entry, seconds: int, *, rolled: bool = False) -> None:
    """Pass seconds for everyone, once each sheet has had its `clocks.whole_minutes`.

    An NPC who had time of their own does not age twice over. `rolled` says that each round's dice have been rolled.
    """
    clocks.advance_all(session.draft, seconds)
    for held in running.stored(session, session.clocks):
        if held.row.on_npc and held.row.seconds:
            change(session, held, began=held.row.began + min(_own_seconds(session, held.holder), seconds))
    if not rolled:
        _say_unrolled(session, entry, {s.id: max(seconds, _own_seconds(session, s)) for s in session.sheets()})
    session.clocks.clear()
    sweep(session, entry)


def pass_for_some(
    session: Session, entry: Entry, sheets: Collection[Sheet], seconds: int, *, rolled: bool = False
) -> None:
    """Pass seconds for part of the party, as `pass_for_all` does for everyone."""
    clocks.advance_some(session.draft, sheets, seconds, session.party())
    if not rolled:
        now = filter(None, (session.sheet(sheet.id) for sheet in sheets))
        _say_unrolled(session, entry, {s.id: max(seconds, _own_seconds(session, s)) for s in now})
    for sheet in sheets:
        session.clocks.pop(sheet.id, None)
    sweep(session, entry, {sheet.id for sheet in sheets})


def _reset_clocks(session: Session, holders: Collection[int] | None) -> None:
    """Keep each spell's time when its holder becomes or stops being an NPC, or an undo turns their clock back."""
    passed = clocks.passed(session.draft)
    gap = runningspell.seconds_on_clock(0, passed, npc=True) - runningspell.seconds_on_clock(0, passed, npc=False)
    for held in running.stored(session, holders):
        row, npc = held.row, held.holder.npc
        if row.seconds and held.left is not None:
            shift = 0 if npc == row.on_npc else gap if npc else -gap
            shift -= max(0, held.left + shift - row.seconds)
            if shift or npc != row.on_npc:
                change(session, held, began=row.began + shift, on_npc=npc)


def _must_end(held: RunningSpell) -> bool:
    """Return whether it has run out, or its holder has retired. What only a DM can end waits for a player's return."""
    if held.holder.retired:
        return held.holder.npc or not held.row.is_the_dms()
    return held.is_over


def sweep(session: Session, entry: Entry, holders: Collection[int] | None = None) -> None:
    """End what has run out on these characters, or on anyone, and have the entry say so."""
    spells, ended = running.stored(session, holders), []
    over = list(filter(_must_end, spells))
    subjects = {held.holder.id for held in over}
    for held, replaced in running.with_replaced(held for held in spells if held.holder.id in subjects):
        if _must_end(held):
            ended.append(held)
            drop(session, () if held.holder.retired else replaced)
    drop(session, over)
    for key, row in session.draft.all(RUNNING).items():
        if not session.sheet(runningspell.read_key(key)[1]):
            _note_stop(session, row)
            session.draft.drop(RUNNING, key)
    entry.remarks = [*entry.remarks, *runninglines.news("Ended", ended)]
    touch(entry, [held for held in ended if held.row.to == ALL])


def tidy(session: Session, entry: Entry) -> None:
    """Put every row right after an undo, which may have moved any clock or brought any row back."""
    _reset_clocks(session, None)
    sweep(session, entry)
    _make_room(session)


def touch(entry: Entry, spells: Iterable[RunningSpell]) -> None:
    """List the entry in the logs of the spells' casters and holders, where that tells its readers nothing new."""
    for_dms = entry.header().audience == DMS
    ids = [
        each.id for held in spells for each in (held.holder, held.caster) if each and (for_dms or held.is_known(each))
    ]
    entry.touched = [each for each in dict.fromkeys([*entry.touched, *ids]) if each != entry.caster]


def before_record(session: Session, entry: Entry) -> None:
    """End what has run out on anyone whose clock has moved or who has left play, and bring on what waited for it."""
    moved = {}
    for caster, was in session.clocks.items():
        sheet = session.sheet(caster)
        if not sheet or sheet.elapsed != was or entry.kind == "sheet":
            moved[caster] = _own_seconds(session, sheet) if sheet else 0
            session.clocks[caster] = sheet.elapsed if sheet else was
    if moved and session.draft.count(RUNNING):
        _reset_clocks(session, moved)
        _say_unrolled(session, entry, moved)
        sweep(session, entry, moved)
    if session.awaiting:
        reactions.report_ends(session, entry)
