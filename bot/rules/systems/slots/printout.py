"""A day's list as the bot prints it, and as a player pastes it back."""

import re
from collections.abc import Iterator

from bot.rules.systems.slots.book import Place
from bot.rules.systems.slots.daylist import Fitted

# What is printed before a list.
TITLE = "prepares spells"
TOMORROW = "After a night's sleep:"

# How the lines that are printed after a list begin.
READY = "This list is ready now"
WAITING = "This list starts after"
UNFIT = "No longer fitting:"
SPELL_LIST = "Spell list:"

_BEFORE = re.compile(rf"^(?:.* {TITLE}\b|{TOMORROW})")
_AFTER = re.compile(rf"(?:{READY}|{WAITING}|{UNFIT}|{SPELL_LIST}|{TOMORROW}).*")
_COPIES = re.compile(r" [0-9]+ ?/ ?([0-9]+)(?: \((?:domain|school)\))?(?![0-9])")
_EMPTY = re.compile(r"\b(?:[0-9]+|domain slot|school slot) empty\b")


def by_level(fitted: Fitted, extra: str) -> Iterator[str]:
    """Return a line for each level of slot, with what is left of each spell in it."""
    for level in sorted({place.level for place in fitted.empty}):
        parts = [
            f"{held.spell.name} {held.left}/{held.count}" + (f" ({extra})" if held.place.extra else "")
            for held in sorted(fitted.held, key=lambda held: held.place)
            if held.place.level == level
        ]
        if empty := fitted.empty.get(Place(level)):
            parts.append(f"{empty} empty")
        if fitted.empty.get(Place(level, extra=True)):
            parts.append(f"{extra} slot empty")
        if parts:
            yield f"Level {level}: {', '.join(parts)}"


def as_list(pasted: str) -> str:
    """Return a pasted printout as a plain list, with every copy that was prepared. Any other list is left as it is."""
    pasted = _AFTER.sub("", _BEFORE.sub("", pasted))
    return _EMPTY.sub(",", _COPIES.sub(r" x\1,", pasted))
