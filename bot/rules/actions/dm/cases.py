"""A past cast that a DM is amending: finding it, and recording what it has become."""

from copy import deepcopy

from msgspec import Struct

from bot.rules.actions.casting import casting
from bot.rules.actions.dm import rulings
from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, INNER, OTHERS, Audience, Line, narrowed
from bot.rules.model.entries import Cast, Entry
from bot.rules.model.plan import Mod
from bot.rules.session import (
    finding,
    history,
    inbox,
    journal,
    reconciling,
    secrecy,
)
from bot.rules.session.session import Session
from bot.rules.views import castpost


class Case(Struct):
    """A past cast, and a copy of it as it now stands, to change."""

    past: history.Past
    cast: Cast
    was: str

    @property
    def entry(self) -> Entry:
        return self.past.entry

    def mods(self) -> list[Mod]:
        """Return the modifiers of its roll. Refuse a cast that has none to change."""
        if self.cast.outcome == castpost.INTERRUPTED:
            raise Refusal(f"#{self.entry.number} was interrupted. `/undo` the interruption first.")
        if self.cast.plan.check is None:
            raise Refusal(f"#{self.entry.number} had no roll for a modifier to change. To redo it, use `spell:`.")
        return self.cast.plan.check.mods


def keep_dice(cast: Cast, earlier: Cast) -> None:
    """Give the cast whatever an earlier version of it rolled, so that nothing is rolled twice."""
    cast.rolls += [rolled for rolled in earlier.rolls if not cast.rolled(rolled.label, rolled.dice)]
    cast.draws = earlier.draws | cast.draws
    if cast.plan.facts == earlier.plan.facts:
        cast.lasts = cast.lasts or earlier.lasts


def of(past: history.Past) -> Case:
    """Return the entry's cast, ready to amend. Refuse one that cannot be."""
    number, cast = past.entry.number, deepcopy(past.cast)
    if cast is None:
        raise Refusal(f"#{number} is not a cast. `/log` shows the numbers.")
    if past.entry.imported or past.logged.undone:
        why = "imported" if past.entry.imported else "undone"
        raise Refusal(f"#{number} was {why}, so it cannot be amended. Use `/dm adjust`.")
    for each in past.every("amend"):  # Undoing an amendment does not free its dice to be rolled again.
        if each.entry.cast:
            keep_dice(cast, each.entry.cast)
    return Case(past, cast, cast.outcome)


async def chosen(session: Session, number: int | None, caster: str | None, label: str = "") -> Case:
    """Return the cast that is named, or the one whose open question the label answers, or else the latest."""
    if number:
        case = of(await history.original(session, await history.fetch(session, number)))
        history.check_caster(session, case.entry, caster)
        return case
    whose = finding.find(session, caster).id if caster else 0
    for _, question in reversed(inbox.open_questions(session)):
        if question.say and text.key(label) in rulings.wordings(question.say.words):
            past = await history.fetch(session, question.entry)
            if whose in (0, past.entry.caster) and not past.entry.imported:
                return of(past)
    latest = await session.history.latest(caster=whose, kind="cast")
    if latest is None:
        raise Refusal("There is no cast to change. Give `entry:` with a number from `/log`.")
    return of(await history.fetch(session, latest.number))


async def record(session: Session, case: Case, remark: str, to: Audience = ALL, *, retyped: bool = False) -> None:
    """Log the amendment, and reconcile what follows from the cast. `remark` is for the audience `to`."""
    cast, sheet = case.cast, session.sheet(case.entry.caster)
    entry = casting.cast_entry(session, "amend", sheet, cast, case.entry.number)
    entry.caster, entry.retyped = case.entry.caster, retyped
    secrecy.hide_typed(session, to)
    to &= castpost.shown(cast).numbers
    changed = cast.outcome != case.was
    verdict = f"it was {case.was}" if changed else "the outcome stands"
    entry.remarks = [Line(f"The DM amends #{case.entry.number}: {verdict}."), *narrowed([remark], to)]
    if to == INNER:
        entry.remarks.append(Line(f"Its player can read it in full with `/log entry:{case.entry.number}`.", OTHERS))
    before = case.past.cast
    assert before
    if retyped or not castpost.meaning(cast).works or cast.strength != before.strength:
        entry.remarks += case.past.to_take_back()
    entry.remarks += case.past.drains() if changed else []
    entry.pings = journal.player_of(session, sheet) if changed else []
    saved = case.past.saves() if cast.plan.spell == before.plan.spell else {}
    reconciling.reconcile(
        session, reconciling.CastState(case.entry, cast, saved, castpost.meaning(before).works), entry
    )
    session.corrections.add(case.entry.number)
    journal.record(session, entry, channel=await history.beside(session, case.entry.number))
