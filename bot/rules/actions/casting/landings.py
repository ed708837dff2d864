"""A past cast as its targets see it: who has taken it, who has saved, and who may still do either."""

from collections.abc import AsyncIterator

from msgspec import Struct

from bot.rules.core import clock
from bot.rules.core.errors import Refusal
from bot.rules.model import effects
from bot.rules.model.audience import INNER
from bot.rules.model.entries import Cast, Entry, read_entry
from bot.rules.model.rows import RUNNING
from bot.rules.model.sheet import Sheet
from bot.rules.reading import targets
from bot.rules.session import clocks, finding, history, running
from bot.rules.session.history import Past
from bot.rules.session.session import Session
from bot.rules.views import castpost

LOOK_BACK = 40  # Entries by or about a character, for a cast that is not named.


class Landed(Struct):
    """A cast that works, as it now stands."""

    entry: Entry
    cast: Cast
    targets: list[int]
    settled: dict[int, int]  # The entry by which each character took it, or saved against it.
    taken: int  # The sum of their shares.

    @property
    def heals(self) -> bool:
        return effects.roles(self.cast.plan.effects).heals

    @property
    def rolled(self) -> int | None:
        """Its plain damage or healing, if it has one."""
        return effects.figure(self.cast, effects.roles(self.cast.plan.effects).applied)

    def share_left(self, session: Session) -> int | None:
        """Return the damage that is still to be shared out, or None if one target takes it all or each does."""
        if not effects.is_shared(self.cast.plan) or self.rolled is None:
            return None
        names = [sheet.name for sheet in session.sheets() if sheet.id in self.targets]
        if self.taken or len(self.targets) > 1 or (names and targets.characters(self.cast.target, names, names).others):
            return max(0, self.rolled - self.taken)
        return None

    def takes_the_roll(self, sheet: Sheet) -> bool:
        """Return whether the roll is for this character. Chain Lightning's is for its first target alone."""
        return not effects.is_applied_as(self.cast.plan, effects.FIRST_TARGET) or self.targets[:1] in ([], [sheet.id])

    def is_used_up(self) -> bool:
        """Return whether it is a cure for one, and one has had it."""
        return self.heals and not self.cast.plan.many and bool(self.settled)

    def unsettled(self, session: Session) -> list[Sheet]:
        """Return the targets who have neither taken it nor saved."""
        sheets = (session.sheet(each) for each in self.targets if each not in self.settled)
        return [sheet for sheet in sheets if sheet and not sheet.retired]

    def waiting(self, session: Session, *, any_amount: bool = False) -> list[Sheet]:
        """Return the targets who have yet to take its roll or, with `any_amount`, some other figure."""
        if self.is_used_up() or self.share_left(session) == 0:
            return []
        return [sheet for sheet in self.unsettled(session) if any_amount or self.takes_the_roll(sheet)]

    def is_late(self, session: Session, sheet: Sheet) -> bool:
        """Return whether an hour has passed for this character. For one who was no target, the caster's counts.

        A retired character's clock stands still, so a day on the campaign's date is late too.
        """
        if session.date() - self.entry.date >= clock.DAY:
            return True
        for each in sheet, session.sheet(self.entry.caster):
            if each and each.id in self.cast.clocks:
                return running.clock_of(session, each) - self.cast.clocks[each.id] >= clocks.HOUR_SECONDS
        return session.date() - self.entry.date >= clock.HOUR

    def may_apply(self, session: Session, sheet: Sheet) -> bool:
        """Return whether the asker may apply it to this character.

        A healer need not wait for the patient. Anyone may take damage, but only a cure that was meant for them.
        """
        healer = session.sheet(self.entry.caster) if self.heals else None
        takes_it = session.who.user == sheet.owner and (not self.heals or sheet.id in self.targets)
        return session.is_dm or takes_it or (healer is not None and session.who.user == healer.owner)

    def need_unsettled(self, sheet: Sheet) -> None:
        """Refuse if the character has taken it or saved, or if it is a cure that another has had."""
        if sheet.id in self.settled or self.is_used_up():
            by = self.settled.get(sheet.id) or next(iter(self.settled.values()))
            done = "applied already, or saved against," if effects.save_negates(self.cast.plan) else "applied already,"
            raise Refusal(f"#{self.entry.number} is {done} by #{by}. `/undo entry:{by}` takes that back.")

    def need_in_time(self, session: Session, sheet: Sheet, doing: str, option: str = "") -> None:
        """Refuse a player once an hour has passed for the character."""
        if not session.is_dm and self.is_late(session, sheet):
            raise Refusal(
                f"#{self.entry.number} was cast an hour or more ago in game time, so only a DM can {doing} now. "
                f"Ask for `/apply entry:{self.entry.number} caster:{sheet.name}{option}`."
            )


def _can_see(session: Session, past: Past) -> bool:
    return bool(past.cast and castpost.shown(past.cast).spell & session.viewer.role(past.entry.caster))


def _targets(session: Session, entry: Entry, cast: Cast) -> list[int]:
    """Return the targets whom the asker knows of.

    A DM also gets the NPCs whom the caster named before meeting them. A player loses those renamed since.
    """
    if not session.viewer.dm:
        return [sheet.id for sheet in map(session.sheet, cast.targets) if sheet and sheet.is_known_in(entry.number)]
    named = map(session.sheet, finding.targeted(session, entry.caster, cast.target))
    return list(dict.fromkeys([*cast.targets, *(sheet.id for sheet in named if sheet and sheet.npc)]))


def of(session: Session, past: Past) -> Landed:
    """Return the cast of this entry. Refuse one that the asker may not see, or that does not work."""
    entry, cast = past.entry, past.cast
    if not cast or not _can_see(session, past):
        raise Refusal(
            f"#{entry.number} is not a cast that you can apply. `/log` shows the numbers, and `/hp` changes HP."
        )
    if past.logged.undone or not castpost.meaning(cast).works:
        why = "was undone" if past.logged.undone else "did not work"
        raise Refusal(f"#{entry.number} {why}. To change HP, use `/hp`.")
    applied = [each for each in past.in_force("apply") if not each.saved]
    settled = {each.caster: each.number for each in applied} | past.saves()
    return Landed(entry, cast, _targets(session, entry, cast), settled, sum(each.share for each in applied))


async def named(session: Session, number: int) -> Past:
    """Return the entry with this number, or the cast that it amends if the asker may see that."""
    past = await history.fetch(session, number)
    return await history.original(session, past) if _can_see(session, past) else past


def _could_wait(entry: Entry, on: int) -> bool:
    if cast := entry.cast:
        is_aimed = on in cast.targets if on else bool(cast.targets or cast.target)
        return is_aimed and (bool(cast.plan.effects) or effects.save_negates(cast.plan))
    return any(on in (0, tick.holder) for tick in entry.ticks)


async def recent(session: Session, sheets: list[Sheet], on: int = 0) -> AsyncIterator[Past]:
    """Yield the casts and rounds that may wait for an Apply or a save, newest first.

    They are by or on these characters, or with none on anybody. With `on`, they must name that character.
    """
    numbers, ids = set(), [sheet.id for sheet in sheets]
    # A round is not listed under a character for damage that is secret, so that is looked for among everyone's entries.
    has_secret = any(row.each and row.to == INNER and row.by in ids for row in session.draft.all(RUNNING).values())
    for whose in ids + ([0] if session.is_dm or has_secret or not sheets else []):
        page = await session.history.page(session.draft.next_number, LOOK_BACK, whose, session.viewer.role(whose))
        for entry in (read_entry(logged.body) for logged in page if not logged.undone):
            if _could_wait(entry, on):
                numbers.add(entry.target or entry.number)
    for past in reversed((await history.fetch_many(session, numbers)).values()):
        yield past
