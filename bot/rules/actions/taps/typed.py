"""The command that a control stands for, as its player would have typed it."""

from collections.abc import Mapping

from bot.rules.core import text
from bot.rules.model.sheet import Sheet
from bot.rules.session import finding
from bot.rules.session.session import Session


def exact_name(sheet: Sheet) -> str:
    """Return a value for `caster:` that can mean nobody else."""
    return f"{sheet.name} ({sheet.id})"


def name_if_needed(session: Session, sheet: Sheet) -> str:
    """Return the character's name, unless they are the asker's active one."""
    active = finding.active(session)
    return "" if active and active.id == sheet.id else sheet.name


def command(session: Session, sheet: Sheet, name: str, options: Mapping[str, object]) -> str:
    return text.command(name, {**options, "caster": name_if_needed(session, sheet)})
