"""The DM's remembered rulings: naming one, listing them and dropping one. `amending` makes them."""

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import DMS
from bot.rules.model.house import Ruling
from bot.rules.model.rows import RULINGS
from bot.rules.session import access, answers, journal
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS
from bot.rules.views.cards import Card

_LEADS = {"", *(word for system in SYSTEMS.values() for word in system.spec.words)}


def wordings(words: str) -> set[str]:
    """The keys of a player's words as a DM may give them: alone, or after the keyword that led them in the line."""
    return {text.key(lead + words) for lead in _LEADS}


def describe(ruling: Ruling) -> str:
    raised = f", and level {ruling.level} from now on" if ruling.level else ""
    return f"{ruling.spell}, “{ruling.words}” is {ruling.value:+}{raised}"


def listing(session: Session) -> Card:
    access.need_dm(session)
    rows = sorted(session.draft.all(RULINGS).items())
    return answers.show(session, "Rulings", [describe(ruling) for _, ruling in rows] or ["None yet."])


def drop(session: Session, typed: str) -> None:
    """By its spell and words, or by either if no other ruling shares it."""
    access.need_dm(session)
    wanted, found = text.key(text.unhinted(typed)), []
    for key, ruling in session.draft.all(RULINGS).items():
        spell = text.key(ruling.spell)
        if wanted == spell or {wanted, wanted.removeprefix(spell)} & wordings(ruling.words):
            found.append((key, ruling))
    if len(found) != 1:
        raise Refusal("Name one ruling by its spell and words, like `fireball sulphur`. `/dm rulings` lists them.")
    [(key, ruling)] = found
    session.draft.drop(RULINGS, key)
    journal.log(session, "dm", "Ruling dropped", [describe(ruling), "The next such cast asks again."], to=DMS)
