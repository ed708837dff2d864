"""After any change of the rules: bring every sheet back within them, and say whose changed.

Take `figures`, change the draft, then `apply`. Both visit every sheet, so call them off the event loop.
"""

from collections.abc import Callable

from bot.rules.core import text
from bot.rules.model.audience import Line, led
from bot.rules.model.sheet import Sheet
from bot.rules.session import access, secrecy
from bot.rules.session.session import Session
from bot.rules.systems.character import Character

Figures = list[tuple[Sheet, list[str], str]]


def figures(session: Session) -> Figures:
    """Return what every character has now, for `apply` to compare with."""
    characters = (access.edit(session, sheet) for sheet in session.sheets())
    return [(character.sheet, character.lines(), character.lacking()) for character in characters]


def apply(session: Session, before: Figures, also: Callable[[Character], list[str]] = lambda _: []) -> list[Line]:
    """Bring every sheet within the new rules, and return lines for those that changed.

    `also` does whatever else the change asks of each character, and returns what to say of it.
    """
    session.refresh()
    lines: list[Line] = []
    for sheet, was, lacked in before:
        character = access.edit(session, sheet)
        notes = also(character)
        character.normalize()
        if (now := character.lines()) != was:
            notes.append(text.difference(was, now, "; "))
        if (lacks := character.lacking()) != lacked:
            notes.append(lacks)
        if not sheet.retired:
            named = (led(f"{sheet.name}:", f" {note}") for note in notes if note)
            lines += secrecy.about(session, character.sheet, named)
    return lines
