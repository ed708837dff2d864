"""A list of spells, as people write one."""

import re

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.catalog import Catalog

_AND = re.compile(r" (?:and|&) ", re.IGNORECASE)
_COUNT = re.compile(r"^\d+ ?[x×]? | [x×]? ?\d+$", re.IGNORECASE)


def _joined_by_and(typed: str, catalog: Catalog) -> list[str]:
    """`sleep and web x2` is two names. Any other `and` may be part of one, even one that is not listed yet."""
    parts = _AND.split(typed)
    if len(parts) == 1 or catalog.get(typed):
        return [typed]
    return parts if all(catalog.get(part) or catalog.get(_COUNT.sub("", part)) for part in parts) else [typed]


def split(typed: str, catalog: Catalog) -> list[str]:
    """The names in a list. A comma inside a spell's own name does not end it."""
    typed = text.unhinted(typed.replace("\n", ",").replace(";", ","), limits.LIST)
    names: list[str] = []
    for part in typed.split(","):
        part = part.strip(" .").removeprefix("and ")
        if names and text.key(part) and catalog.get(names[-1] + part) and not catalog.get(part):
            names[-1] += f" {part}"
        elif text.key(part):
            for name in _joined_by_and(part, catalog):
                limits.LABEL.check(len(name))
                names.append(name)
    if not names:
        raise Refusal("Name at least one spell, like `fireball, sleep`.")
    return names
