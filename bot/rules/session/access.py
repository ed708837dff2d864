"""Who may do what, and taking up a character to read or to change."""

from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL
from bot.rules.model.rows import CASTERS
from bot.rules.model.sheet import Sheet
from bot.rules.session import finding, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS, timers
from bot.rules.systems.base import AnyMagic


def need_dm(session: Session) -> None:
    if not session.is_dm:
        raise Refusal("Only a DM of this campaign can do that. `/campaign show` says who they are.")


def need_sheet_rights(session: Session) -> None:
    if session.options["sheets"] == "dm" and not session.is_dm:
        raise Refusal("In this campaign only DMs change sheets (`sheets: dm`). Ask a DM to do it.")


def control(session: Session, sheet: Sheet, *, retired: bool = False) -> Sheet:
    if sheet.owner != session.who.user and not session.is_dm:
        raise Refusal(f"{sheet.name} is not your caster. Only their player or a DM can do that.")
    if sheet.retired and not retired:
        raise Refusal(f"{sheet.name} is retired. Bring them back with `/caster use`.")
    if session.who.aloud and secrecy.guard(session, sheet) != ALL:
        raise Refusal(f"{sheet.name}'s numbers are private, and a mention has no private reply. Use the slash command.")
    return sheet


def read(session: Session, sheet: Sheet) -> AnyMagic:
    """The sheet under its system, for reading only."""
    return SYSTEMS[sheet.system](sheet, session.house)


def edit(session: Session, sheet: Sheet) -> AnyMagic:
    """The command's own copy of the sheet, under its system."""
    magic = read(session, session.draft.edit(CASTERS, str(sheet.id)))
    secrecy.mind_guard(session, magic.sheet)
    return magic


def take_up(session: Session, sheet: Sheet) -> AnyMagic:
    """As `edit`, for a caster who is about to do something: under `timers: real`, their time has run."""
    magic = edit(session, sheet)
    timer = magic.sheet.timer
    if timer and session.options["timers"] == "real":
        passed = min(timer.length, (session.now - timer.started) // 60) - timer.done
        session.notes += timers.pass_time(magic, max(0, passed))
    magic.settle()
    return magic


def caster(session: Session, typed: str | None) -> AnyMagic:
    return take_up(session, control(session, finding.find(session, typed)))
