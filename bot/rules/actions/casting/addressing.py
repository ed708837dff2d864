"""Whom a cast line is for."""

import re

from bot.rules.actions.casting.planning import EVERY_WORD
from bot.rules.actions.homebrew import lookup
from bot.rules.model.sheet import Sheet
from bot.rules.reading import targets
from bot.rules.reading.tokens import TARGET
from bot.rules.session import access, finding
from bot.rules.session.session import Session

_KEYWORDS = {*TARGET, *EVERY_WORD}
_VERB = re.compile(r"(use|cast) (.+)", re.IGNORECASE)  # `use Gar: potion`
_SPOKEN = re.compile(r"([^,]+?)(?:,| casts) (.+)", re.IGNORECASE)  # `Odo casts bless`, `Odo, bless`.


def _names_caster(session: Session, name: str, rest: str) -> bool:
    """Return whether the words before a colon are meant as a name. Those of `power word: kill` are not."""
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


def _parted(session: Session, line: str) -> tuple[str, str]:
    """Return the character's name in front of a clean line, if it has one, and the rest."""
    name, colon, rest = line.partition(":")
    verb = _VERB.fullmatch(name) if colon else None
    if verb and finding.named(session, verb[2]) and not finding.named(session, name):
        return verb[2], f"{verb[1]} {rest.strip()}"
    if colon and _names_caster(session, name, rest):
        return name, rest.strip()
    spoken = _SPOKEN.fullmatch(line)
    return (spoken[1], spoken[2]) if spoken and _is_only_a_name(session, spoken[1]) else ("", line)


def addressed(session: Session, line: str, caster: finding.Named) -> tuple[Sheet, str]:
    """Return the character that a clean line is for, and the line without their name."""
    name, rest = _parted(session, line)
    if name and caster:
        finding.need_same(session, name, caster)
    return access.controlled(session, name or caster), rest
