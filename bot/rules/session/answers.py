"""Private answers, which change nothing."""

from collections.abc import Iterable, Mapping, Sequence

from bot.rules.model.audience import ALL, NOBODY, Line, narrowed
from bot.rules.model.entries import Button, Post
from bot.rules.session import secrecy
from bot.rules.session.session import Session
from bot.rules.views import cards
from bot.rules.views.cards import Card

CONFIRM = "Confirm"
MY_CHARACTER = Button("My character", "mine")
CANCEL = Button("Cancel", "cancel")  # For a private question that stores no offer.


def keep(session: Session, choice: Sequence[str]) -> int:
    """Store what a control stands for, and return its place among this command's offers."""
    session.offered.append(choice)
    return len(session.offered) - 1


def show(session: Session, title: str, lines: Iterable[Line | str], buttons: Iterable[Button] = ()) -> Card:
    """Return a private answer, with only the lines that the asker may see.

    A line with no audience is taken to tell of every character whom the command has named or read.
    """
    for caster, to in secrecy.guarded_in_hand(session).items():
        sheet = session.sheet(caster)
        if not to & session.viewer.role(caster) and not (sheet and sheet.owner == session.who.user):
            lines = secrecy.closed(lines, NOBODY)
            break
    return show_unguarded(session, title, lines, buttons)


def show_unguarded(session: Session, title: str, lines: Iterable[Line | str], buttons: Iterable[Button] = ()) -> Card:
    """Return a private answer whose lines have been chosen for the asker already. Bare text is shown as it is."""
    shown = cards.card(Post(title, narrowed(lines, ALL), buttons=list(buttons)), session.viewer)
    assert shown
    return shown


def offer(session: Session, title: str, lines: Iterable[Line | str], choices: Mapping[str, Sequence[str]]) -> Card:
    """Ask before going on. Each choice names one of `buttons.OFFERS` and its arguments; one can be taken, once."""
    key = session.who.key
    buttons = [
        Button(name, f"offer:{key}:{keep(session, choice)}", main=name == CONFIRM) for name, choice in choices.items()
    ]
    buttons += [Button("Cancel", f"cancel:{key}")] if CONFIRM in choices else []
    return show_unguarded(session, title, lines, buttons)


def offer_on_post(session: Session, label: str, choice: Sequence[str]) -> None:
    """Put a button under the command's post. Its entry takes the command's id, so the offer takes the negative."""
    session.offers_on_post = [Button(label, f"offer:{-session.who.key}:{keep(session, choice)}")]
