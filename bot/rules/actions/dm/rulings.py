"""The DM's remembered rulings: storing, listing and dropping them. `amending` applies them."""

from msgspec import structs

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS
from bot.rules.model.house import Ruling, ruling_key
from bot.rules.model.rows import RULINGS
from bot.rules.session import access, answers, journal
from bot.rules.session.history import Past
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS
from bot.rules.views import castpost
from bot.rules.views.cards import Card

_LEADS = {"", *(word for system in SYSTEMS.values() for word in system.spec.words)}


def wordings(words: str) -> set[str]:
    """Return the keys of a player's words as a DM may give them: alone, or after their keyword in the line."""
    return {text.key(lead + words) for lead in _LEADS}


def describe(session: Session, ruling: Ruling) -> str:
    sheet = session.sheet(ruling.caster)
    raised = f", and level {ruling.level} from now on" if ruling.level else ""
    whose = f", for {sheet.name if sheet else 'one character'} only" if ruling.caster else ""
    return f"{ruling.spell}, “{ruling.words}” is {ruling.value:+}{raised}{whose}"


def remember(session: Session, ruling: Ruling, past: Past) -> Ruling:
    """Store a ruling on this cast, and return it as stored.

    One on a secret cast holds for its caster alone: on anyone else's post, it would show what had been cast.
    """
    caster = past.entry.caster
    session.draft.drop(RULINGS, ruling_key(ruling.spell, ruling.words, caster))
    if past.cast and castpost.shown(past.cast).spell != ALL:
        ruling = structs.replace(ruling, caster=caster)
    session.draft.put(RULINGS, ruling_key(ruling.spell, ruling.words, ruling.caster), ruling)
    limits.RULINGS.check(session.draft.count(RULINGS))
    return ruling


def listing(session: Session) -> Card:
    access.need_dm(session)
    rows = sorted(session.draft.all(RULINGS).items())
    return answers.show(session, "Rulings", [describe(session, ruling) for _, ruling in rows] or ["None yet."])


def drop(session: Session, typed: str) -> None:
    """Forget a ruling, for everyone. It is named by its spell and words, or by either if no other shares it."""
    access.need_dm(session)
    wanted, found = text.key(text.unhinted(typed)), {}
    for key, ruling in session.draft.all(RULINGS).items():
        spell = text.key(ruling.spell)
        if wanted == spell or {wanted, wanted.removeprefix(spell)} & wordings(ruling.words):
            found[key] = ruling
    if len({ruling_key(ruling.spell, ruling.words) for ruling in found.values()}) != 1:
        raise Refusal("Name one ruling by its spell and words, like `fireball sulphur`. `/dm rulings` lists them.")
    for key in found:
        session.draft.drop(RULINGS, key)
    lines = [*(describe(session, ruling) for ruling in found.values()), "I will ask you again at the next such cast."]
    journal.log(session, "dm", "Ruling dropped", lines, to=DMS)
