"""`/dm adjust`."""

import re

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.sheet import SCORES, Sheet
from bot.rules.resources.ledger import Ledger
from bot.rules.session import access, finding, journal
from bot.rules.session.session import Session
from bot.rules.systems.character import Character

_SYNONYMS = {"max": "maximum", "sp": "point", "mana": "point", "pool": "point", "gp": "gold", "bound": "binding"}


def _words(name: str) -> set[str]:
    words = (_SYNONYMS.get(word, word.removesuffix("s")) for word in re.findall(r"[^\W\d_]+|\d+", name.lower()))
    return set(words) - {"a", "the", "of", "level", "st", "nd", "rd", "th"}


def _titled(what: str) -> str:
    return what.upper() if what in ("hp", *SCORES) else what[0].upper() + what[1:]


def to_adjust(session: Session, caster: str | None) -> Sheet:
    """With one caster in the party, there is no need to name them."""
    party = session.party()
    return access.control(session, party[0] if not caster and len(party) == 1 else finding.find(session, caster))


def _state(character: Character, ledger: Ledger, address: str) -> str:
    """A change to a pool or a purse shows best in the summary, with what follows from it."""
    gauge = ledger.gauge(address)
    return character.summary() if gauge.style in ("bar", "amount") else str(gauge)


def adjust(session: Session, by: str, what: str | None, caster: str | None, reason: str | None) -> None:
    access.need_dm(session)
    character = access.take_up(session, to_adjust(session, caster))
    choices, typed = character.ledgers(), _words(text.unhinted(what or ""))
    found = [c for c in choices if _words(c) == typed] or [c for c in choices if typed and typed <= _words(c)]
    if what is None and "points" in choices:
        found = ["points"]
    if len(found) != 1:
        raise Refusal(f"Give `what:` as one of {text.some(list(map(text.code, found or [*choices])))}.")
    sign, size = text.amount(by, "`+2` or `-3`", limits.GOLD if "gold" in choices else limits.POINTS)
    if sign == "=" or not size:
        raise Refusal("Give the change, like `by:+2` or `by:-3`.")
    change, before = -size if sign == "-" else size, _state(character, *choices[found[0]])
    ledger, address = choices[found[0]]
    ledger.change(address, change)
    character.settle()
    lines = [f"{_titled(found[0])} {change:+,}", f"Was {before}", f"Now {_state(character, ledger, address)}"]
    journal.log(session, "dm", f"The DM adjusts {character.sheet.name}", lines, character.sheet)
