"""`/dm round`. Clocks keep whole minutes, so the spare seconds are carried until they make one."""

from bot.rules.actions.time import party
from bot.rules.model.sheet import CLOCK
from bot.rules.session import access, clocks, consequences, journal, running
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.views import runninglines
from bot.store import chunks


async def pass_rounds(session: Session, count: int) -> None:
    access.need_dm(session)
    length, lines = houserules.round_seconds(session.house), []
    if minutes := clocks.whole_minutes(session.draft, count * length):
        party.set_date(session, session.date() + minutes)
        lines = await party.changes(session, session.party(), lambda character: party.live(character, minutes))
    entry = journal.post_entry(session, "dm", "A round passes" if count == 1 else f"{count:,} rounds pass", lines)
    consequences.pass_for_all(session, entry, count * length)
    last = [held for held in running.current(session) if held.left and held.left <= length]
    entry.remarks += runninglines.news("Ends next round", last, timed=True)
    # It is made aside, since a mistake is often seen rounds later.
    await chunks.over_rows(session.draft.count_open(), journal.record, session, entry, aside=CLOCK)
