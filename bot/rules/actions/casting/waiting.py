"""What waits for one character: damage or healing to apply, a save to record, or a count to use."""

from msgspec import Struct

from bot.rules.actions.casting import landings, saving, ticks
from bot.rules.actions.time import counting
from bot.rules.core import text
from bot.rules.core.errors import unless_refused
from bot.rules.model import effects
from bot.rules.model.audience import Line, led
from bot.rules.model.entries import Button
from bot.rules.model.sheet import Sheet
from bot.rules.session.history import Past
from bot.rules.session.session import Session
from bot.rules.views import castpost

MOST_BUTTONS = 6  # With its own four, they fill the two rows that the panel has for buttons.
NAME_ROOM = 24  # Characters of a spell's name on a button.


class Waiting(Struct):
    """One cast or round that waits for the character."""

    number: int
    name: str
    words: str  # Empty for a save, which most targets will have failed.
    buttons: dict[str, int]  # The manner that each label stands for.


def _of_cast(session: Session, past: Past, sheet: Sheet) -> Waiting | None:
    landed = unless_refused(landings.of, session, past)
    if landed is None or sheet.id not in landed.targets or sheet.id in landed.settled:
        return None
    cast, applied = landed.cast, effects.roles(landed.cast.plan.effects).applied
    is_late = landed.is_late(session, sheet)
    is_kept = landed.heals and is_late and not session.is_dm
    lands = bool(sheet.max_hp) and not is_kept and any(each.id == sheet.id for each in landed.waiting(session))
    can_save = not is_late and sheet.id != landed.entry.caster and saving.may_save(session, landed, sheet)
    manners = {k: v for k, v in castpost.manners(cast).items() if (can_save if v == castpost.SAVED else lands)}
    words = ""
    if lands and applied and landed.rolled is not None:
        words = (
            f"{cast.caster}'s {cast.plan.spell} on {sheet.name}, {applied[0].lower()} {castpost.amount(landed.rolled)}"
        )
    return Waiting(landed.entry.number, cast.plan.spell, words, manners)


def _of_round(session: Session, past: Past, sheet: Sheet) -> Waiting | None:
    found = [tick for tick, _ in ticks.waiting(session, past, [sheet])]
    if not found or not sheet.max_hp:
        return None
    name = text.listed(dict.fromkeys(tick.name for tick in found))
    words = f"{name} on {sheet.name}, damage {sum(tick.total for tick in found)}"
    return Waiting(past.entry.number, name, words, {"Apply": castpost.IN_FULL})


async def _all_for(session: Session, sheet: Sheet) -> list[Waiting]:
    pasts = landings.recent(session, [sheet], 0 if sheet.npc else sheet.id)
    found = [(_of_round if past.entry.ticks else _of_cast)(session, past, sheet) async for past in pasts]
    return list(filter(None, found))


async def lines_for(session: Session, sheet: Sheet) -> list[Line]:
    """Return a line for each damage or healing on this character that has not been applied, newest first."""
    found = await _all_for(session, sheet)
    return [led(f"#{each.number}", f" {each.words}: `/apply entry:{each.number}`") for each in found if each.words]


async def buttons_for(session: Session, sheet: Sheet) -> list[Button]:
    """Return a button for each thing that waits for this character, for an asker who may act for them."""
    buttons = [
        Button(
            f"{label} · {text.clipped(each.name, NAME_ROOM)} #{each.number}",
            f"applyto:{each.number}:{manner}:{sheet.id}",
        )
        for each in await _all_for(session, sheet)
        for label, manner in each.buttons.items()
    ]
    uses = counting.buttons_for(session, sheet)[: MOST_BUTTONS // 2]
    return [*buttons[: MOST_BUTTONS - len(uses)], *uses]
