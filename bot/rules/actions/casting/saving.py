"""Recording that a character saved against a cast. The table rolls the save."""

from bot.rules.actions.casting.landings import Landed
from bot.rules.core.errors import Refusal
from bot.rules.model import effects
from bot.rules.model.audience import ALL, DMS, narrowed
from bot.rules.model.entries import Post
from bot.rules.model.sheet import Sheet
from bot.rules.session import journal, reconciling, running, secrecy
from bot.rules.session.history import Past
from bot.rules.session.session import Session
from bot.rules.views import castpost


def may_save(session: Session, landed: Landed, sheet: Sheet) -> bool:
    """Return whether the save is the asker's to record, leaving the time aside."""
    return session.is_dm or (sheet.owner == session.who.user and castpost.shown(landed.cast).spell == ALL)


def need_negated(landed: Landed) -> None:
    """Refuse a spell that a save does not negate."""
    if not effects.save_negates(landed.cast.plan):
        fix = "For half damage, use `/apply half:true`." if landed.rolled else "`/ongoing end` ends a running spell."
        raise Refusal(f"{landed.cast.plan.spell} is not listed with a save that negates it. {fix}")


def need_allowed(session: Session, landed: Landed, sheet: Sheet) -> None:
    """Refuse unless the asker may record this character's save now."""
    number = landed.entry.number
    if sheet.id not in landed.targets:
        raise Refusal(f"#{number} was not cast on {sheet.name}. `/log entry:{number}` shows its targets.")
    if not may_save(session, landed, sheet):
        who = f"{sheet.name}'s player or a DM" if castpost.shown(landed.cast).spell == ALL and sheet.owner else "a DM"
        raise Refusal(f"Only {who} can record that save. Ask for `/apply entry:{number} saved:true`.")
    landed.need_unsettled(sheet)
    landed.need_in_time(session, sheet, "record a save", " saved:true")


def save(session: Session, past: Past, landed: Landed, sheets: list[Sheet]) -> None:
    """End the cast on each of these characters alone, in entries that are no more public than the spell."""
    cast, number, saved = landed.cast, landed.entry.number, set(past.saves())
    for sheet in sheets:
        need_allowed(session, landed, sheet)
        to = castpost.shown(cast).spell if sheet.is_known_in(number) else DMS
        entry = journal.new_entry(session, "apply", sheet if to == ALL else session.sheet(landed.entry.caster), number)
        is_running = any(held.entry == number for held in running.current(session, [sheet.id]))
        result = f"{cast.plan.spell} (#{number}) {'ends on' if is_running else 'does nothing to'} {sheet.name}."
        title = f"{sheet.name} saves against {cast.caster}'s {cast.plan.spell}"
        entry.post, entry.saved = Post(title, narrowed([result], to), to, tone="good"), sheet.id
        saved.add(sheet.id)
        reconciling.reconcile(session, reconciling.CastState(landed.entry, cast, saved), entry)
        secrecy.hide_typed(session, ALL if to == ALL else DMS)
        journal.record(session, entry, typed_about=None)
