"""`/dm round`: passing rounds for everyone or for some, and rolling whatever rolls each round."""

from bot.rules.actions.time import party
from bot.rules.core import limits, text
from bot.rules.core.dice import Rolled, Sum
from bot.rules.model import effects
from bot.rules.model.audience import ALL, DMS
from bot.rules.model.entries import Button, Entry, Tick
from bot.rules.model.plan import DAMAGE
from bot.rules.model.runningspell import RunningSpell
from bot.rules.model.sheet import CLOCK, Sheet
from bot.rules.session import access, clocks, consequences, journal, running
from bot.rules.session.answers import MY_CHARACTER
from bot.rules.session.session import Session
from bot.rules.systems import houserules
from bot.rules.systems.character import Character
from bot.rules.views import runninglines
from bot.store import chunks


def _roll(session: Session, dice: Sum, times: int) -> Rolled:
    """Roll the dice once for each round, as one total."""
    rolls = [dice.roll(session.dice) for _ in range(times)]
    return Rolled(
        dice.text, [face for each in rolls for face in each.faces], sum(max(0, e.total) for e in rolls), DAMAGE
    )


def _roll_each_round(session: Session, entry: Entry, spells: list[RunningSpell], count: int) -> None:
    """Roll for these spells, before their time moves on. What hurts a character can then be applied."""
    length = houserules.round_seconds(session.house)
    due = [(held, Sum.read(held.row.each), held.rolls_in(count, length)) for held in spells if held.row.each]
    limits.ROUND_DICE.check(sum(max(1, dice.count) * times for _, dice, times in due))
    for held, dice, times in due:
        if times:
            rolled, row = _roll(session, dice, times), held.row
            total = effects.worth(rolled, row.strength)
            entry.remarks = [*entry.remarks, *runninglines.dealt(held, rolled, times, total)]
            if total and not row.untargeted:
                entry.ticks = [*entry.ticks, Tick(held.entry, held.holder.id, row.name, total, row.to, row.by)]
                consequences.touch(entry, [held] if row.to == ALL else [])
    if entry.ticks and entry.post:
        is_open = any(tick.to == ALL and tick.holder in entry.touched for tick in entry.ticks)
        entry.post.buttons.insert(0, Button("Apply", f"apply:{entry.number}:0", ALL if is_open else DMS, main=True))


def _title(count: int, sheets: list[Sheet]) -> str:
    names = [sheet.name for sheet in sheets if not sheet.npc] or [sheet.name for sheet in sheets]
    return ("A round passes" if count == 1 else f"{count:,} rounds pass") + (
        f" for {text.some(names)}" if names else ""
    )


async def pass_rounds(session: Session, count: int, caster: str | None = None) -> None:
    """Pass rounds for everyone, or only for the characters named, and say what was rolled and what ended."""
    access.need_dm(session)
    some, length = access.several(session, caster), houserules.round_seconds(session.house)
    seconds, holders = count * length, {sheet.id for sheet in some} or None
    spells = running.current(session, holders)
    minutes = {s.id: clocks.whole_minutes(session.draft, seconds, s if some else None) for s in some or session.party()}
    if not some and (for_all := clocks.whole_minutes(session.draft, seconds)):
        party.set_date(session, session.date() + for_all)

    def live(character: Character) -> list[str]:
        return party.live(character, minutes[character.sheet.id])

    lines = await party.changes(session, [sheet for sheet in some or session.party() if minutes[sheet.id]], live)
    to = DMS if some and all(sheet.npc for sheet in some) else ALL
    entry = journal.post_entry(session, "dm", _title(count, some), lines, to=to, buttons=[MY_CHARACTER])
    entry.touched = [sheet.id for sheet in some if to == DMS or not sheet.npc]
    _roll_each_round(session, entry, spells, count)
    if some:
        consequences.pass_for_some(session, entry, some, seconds, rolled=True)
    else:
        consequences.pass_for_all(session, entry, seconds, rolled=True)
    last = [held for held in running.current(session, holders) if held.left and held.left <= length]
    entry.remarks += runninglines.news("Ends next round", last, timed=True)
    # It is made aside, since a mistake is often seen rounds later.
    await chunks.over_rows(session.draft.count_open(), journal.record, session, entry, aside=CLOCK)
