"""Making buttons, menus and forms that stand for a command, and reading them back.

A control holds a name in `taps.routing` and that handler's arguments. They travel in its id, so showing a screen writes
nothing. Only what is too long for an id is stored, as an offer.
"""

from collections.abc import Sequence

from msgspec import json

from bot.rules.core.errors import Refusal
from bot.rules.model.entries import Button
from bot.rules.model.sheet import Sheet
from bot.rules.session import answers
from bot.rules.session.session import Session
from bot.rules.views.cards import Field, Form, Menu, Option

Command = Sequence[str | int]  # A handler's name, and its first arguments.

PREFIX = "do:"
ANY, PANEL = "any", "panel"
ID_LENGTH = 100  # Discord's limit, for a control's id and for an option's value.
MOST_OPTIONS = 25
TOO_OLD = "That button is not yours, or is too old. Use the command again."

_BETWEEN = "`"  # Text that has been cleaned never holds one.


def _packed(session: Session, words: list[str], room: int) -> str:
    joined = _BETWEEN.join(words)
    fits = 0 < len(joined.encode("utf-16-le")) // 2 <= room and joined.count(_BETWEEN) == len(words) - 1
    return joined if fits else f"{_BETWEEN}{answers.keep(session, words)}"


def _action(session: Session, command: Command) -> str:
    head = f"{PREFIX}{session.who.key:x}:"
    return head + _packed(session, list(map(str, command)), ID_LENGTH - len(f"sw:{session.id}:{head}"))


def button(session: Session, label: str, *command: str | int, main: bool = False) -> Button:
    return Button(label, _action(session, command), main=main)


def back(session: Session, sheet: Sheet) -> Button:
    """Make the button that returns to a character's panel."""
    return button(session, "Back", PANEL, sheet.id)


def new_character(session: Session) -> list[Button]:
    """Return the button that makes a character, if the asker may."""
    return (
        [button(session, "Make a character", "new-form", main=not session.is_dm)] if session.may_edit_sheets() else []
    )


def panel_of(action: str) -> str | None:
    """Return the id of the character whose panel this action goes back to, if it is a `back` button's."""
    name, _, caster = action.rpartition(":")[2].partition(_BETWEEN)
    return caster if name == PANEL else None


def any_command(place: int) -> Command:
    """Return the command of a menu whose options each hold a whole command. `place` keeps two such menus apart."""
    return ANY, place


def option(session: Session, label: str, *words: str | int, hint: str = "", chosen: bool = False) -> Option:
    """Make a menu's option, which adds these words to the menu's own command."""
    return Option(label, _packed(session, list(map(str, words)), ID_LENGTH), hint, chosen)


def menu(
    session: Session, prompt: str, command: Command, options: list[Option], *, several: bool = False
) -> list[Menu]:
    """Make a menu, or none if there is nothing to choose from."""
    options = list({each.value: each for each in options}.values())
    return [Menu(prompt, _action(session, command), options, several)] if options else []


def form(session: Session, title: str, command: Command, fields: list[Field], typed: str) -> Form:
    """Make a form, whose handler is also given what was filled in. `typed` is the command that does the same."""
    instead = f"I was too slow to open the form. Try again, or use `{typed}`."
    return Form(title, _action(session, command), fields, instead)


def number(word: str) -> int:
    """Read a number that a control carries."""
    if not (word.isascii() and word.isdecimal() and len(word) < 11):
        raise Refusal(TOO_OLD)
    return int(word)


def screen_of(action: str) -> int:
    """Return the id of the command that drew this control."""
    try:
        screen = int(action.removeprefix(PREFIX).partition(":")[0], 16)
    except ValueError:
        raise Refusal(TOO_OLD) from None
    if not 0 < screen < 2**63:
        raise Refusal(TOO_OLD)
    return screen


async def read(session: Session, action: str, picked: Sequence[str]) -> list[str]:
    """Return a control's command, followed by the words of each option that was picked."""
    words: list[str] = []
    for packed in action.removeprefix(PREFIX).partition(":")[2], *picked:
        if not packed.startswith(_BETWEEN):
            words += packed.split(_BETWEEN)
            continue
        found = await session.history.offer(screen_of(action), session.who.user)
        kept = json.decode(found[0], type=list[list[str]]) if found else []
        if number(packed[1:]) >= len(kept):
            raise Refusal(TOO_OLD)
        words += kept[int(packed[1:])]
    return words[2:] if words[0] == ANY else words
