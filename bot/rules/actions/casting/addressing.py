"""Whom a cast line is for."""

import re

from bot.rules.actions.casting.planning import EVERY_WORD
from bot.rules.actions.homebrew import lookup
from bot.rules.core.errors import Refusal
from bot.rules.model.sheet import Sheet
from bot.rules.reading import targets
from bot.rules.reading.tokens import TARGET
from bot.rules.session import access, finding
from bot.rules.session.session import Session

_KEYWORDS = {*TARGET, *EVERY_WORD}
_SPOKEN = re.compile(r"([^,]+?)(?:,| casts) (.+)", re.IGNORECASE)  # `Odo casts bless`, `Odo, bless`.


def _names_caster(session: Session, name: str, rest: str) -> bool:
    """Whether a colon follows a caster's name, right or wrong: not so in `power word: kill` or `sleep at guard: 2`."""
    if "#" in name:
        return False
    if finding.named(session, name):
        return True
    if _KEYWORDS.intersection(name.lower().split()[1:]):
        return False
    words = rest.split()
    return not name or not any(lookup.exact(session, " ".join([name, *words[:more]])) for more in range(3))


def _is_only_a_name(session: Session, words: str) -> bool:
    names = [sheet.name for sheet in finding.in_view(session)]
    found = targets.characters(words, names, names)
    return len(found.names) == 1 and not (found.others or found.me or found.party or lookup.exact(session, words))


def addressed(session: Session, line: str, caster: str | None) -> tuple[Sheet, str]:
    """The caster that a clean line is for, and the line without their name."""
    name, colon, rest = line.partition(":")
    is_addressed = bool(colon) and _names_caster(session, name, rest)
    if not is_addressed and (spoken := _SPOKEN.fullmatch(line)) and _is_only_a_name(session, spoken[1]):
        is_addressed, name, rest = True, spoken[1], spoken[2]
    if is_addressed:
        sheet = finding.find(session, name or caster)
        if caster and finding.find(session, caster) is not sheet:
            raise Refusal("The line names one caster and `caster:` another. Keep one.")
        return access.control(session, sheet), rest.strip()
    return access.controlled(session, caster), line
