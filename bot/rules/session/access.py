"""Who may do what, and taking up a character to read or to change."""

from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL
from bot.rules.model.rows import CASTERS
from bot.rules.model.sheet import Sheet
from bot.rules.session import finding, secrecy
from bot.rules.session.session import Session
from bot.rules.session.sheetview import SheetView
from bot.rules.systems import timers
from bot.rules.systems.character import Character


def need_dm(session: Session) -> None:
    if not session.is_dm:
        raise Refusal("Only a DM of this campaign can do that. `/campaign show` says who they are.")


def need_sheet_rights(session: Session) -> None:
    """Refuse a player where only DMs change sheets."""
    if not session.may_edit_sheets():
        raise Refusal("In this campaign only DMs change sheets (`sheets: dm`). Ask a DM to do it.")
    session.edits_sheets = True


def need_in_play(sheet: Sheet) -> None:
    if sheet.retired:
        raise Refusal(f"{sheet.name} is retired. Bring them back with `/caster use`.")


def control(session: Session, sheet: Sheet, *, retired: bool = False) -> Sheet:
    """Return the sheet, or refuse an asker who may not act for that character."""
    if sheet.owner != session.who.user and not session.is_dm:
        raise Refusal(f"{sheet.name} is not your character. Only their player or a DM can do that.")
    if not retired:
        need_in_play(sheet)
    if session.who.aloud and secrecy.guard(session, sheet) != ALL:
        raise Refusal(f"{sheet.name}'s numbers are private, and a mention has no private reply. Use the slash command.")
    return sheet


def controlled(session: Session, typed: finding.Named, *, retired: bool = False) -> Sheet:
    """Return the character who is named, or else the active one, if the asker may act for them."""
    return control(session, finding.find(session, typed), retired=retired)


def minutes_run(session: Session, sheet: Sheet) -> int:
    """Return how long their timer has run under `timers: real` since the sheet was last written."""
    timer = sheet.timer
    if not timer or session.options["timers"] != "real":
        return 0
    return max(0, min(timer.length, (session.now - timer.started) // 60) - timer.done)


def _catch_up(session: Session, character: Character) -> list[str]:
    minutes = minutes_run(session, character.sheet)
    return timers.pass_time(character, minutes) if minutes else []


def read(session: Session, sheet: Sheet) -> SheetView:
    """Return the character as they are now, as lines that carry their audience."""
    return SheetView(session, read_unguarded(session, sheet))


def read_unguarded(session: Session, sheet: Sheet) -> Character:
    """Return a copy of the character as they are now, secrets and all. Nothing that is done to it is kept."""
    secrecy.mind_guard(session, sheet)
    character = Character(sheet.scratch(), session.house)
    _catch_up(session, character)
    return character


def edit(session: Session, sheet: Sheet) -> Character:
    """Return the character on the command's own copy of the sheet, to change."""
    character = Character(session.draft.edit(CASTERS, str(sheet.id)), session.house, session.dice)
    secrecy.mind_guard(session, character.sheet)
    session.clocks.setdefault(sheet.id, character.sheet.elapsed)
    if character.sheet.timer:
        session.timers.setdefault(sheet.id, character.sheet.timer)
    return character


def take_up(session: Session, sheet: Sheet) -> Character:
    """Return the character to change, after running their timer up to the present under `timers: real`."""
    character = edit(session, sheet)
    session.notes += _catch_up(session, character)
    return character


def caster(session: Session, typed: finding.Named) -> Character:
    """Return the character who is named, or else the active one, for a command that acts for them."""
    return take_up(session, controlled(session, typed))


def several(session: Session, typed: str | None) -> list[Sheet]:
    """Return the characters in a list like `Dave, Mira and Morg`, if the asker may act for them all."""
    if not typed:
        return []
    return [control(session, sheet) for sheet in finding.listed(session, typed)]
