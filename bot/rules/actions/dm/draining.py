"""The button by which a DM has a spell that went wrong drain its caster."""

from bot.rules.core.errors import Refusal
from bot.rules.session import access, history, journal
from bot.rules.session.session import Session
from bot.rules.views import castpost


async def drain(session: Session, number: int) -> None:
    """Take as many points as the spell's level, once."""
    access.need_dm(session)
    past = await history.fetch(session, number)
    cast, sheet = past.cast, session.sheet(past.entry.caster)
    address = castpost.meaning(cast).drains if cast and not past.logged.undone else ""
    payer = access.take_up(session, sheet).payer_of(cast.plan) if sheet and cast and address else None
    if not (cast and sheet and payer) or past.in_force("dm"):
        raise Refusal(f"That is done already, or #{number} has changed since. `/dm adjust` takes points at any time.")
    points, ledger = cast.plan.spell_level, payer.ledger()
    session.typed, before = f"/dm adjust by:-{points} caster:{sheet.name}", ledger.gauge(address)
    ledger.change(address, -points)
    payer.normalize()
    lines = [f"Was {before}", f"Now {ledger.gauge(address)}"]
    title = f"The {cast.outcome} of #{number} drains {sheet.name}"
    entry = journal.post_entry(session, "dm", title, lines, sheet, castpost.shown(cast).spell)
    entry.target, entry.pings = number, journal.player_of(session, sheet)
    journal.record(session, entry, channel=await history.beside(session, number))
