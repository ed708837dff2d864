"""A spell, and the schools of magic."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.core import limits

SCHOOLS = (
    "abjuration",
    "alteration",
    "conjuration",
    "divination",
    "enchantment",
    "illusion",
    "invocation",
    "necromancy",
)
SAME_SCHOOL = {
    "transmutation": "alteration",
    "evocation": "invocation",
    "summoning": "conjuration",
    "charm": "enchantment",
    "phantasm": "illusion",
}

_TIME = re.compile(r"(\d{1,4})(?: ?(?:full )?(segment|phase|round|minute|turn|hour|day)s?)?", re.IGNORECASE)
_PHASES = {"segment": 1, "phase": 1, "round": 10, "minute": 10, "turn": 100, "hour": 600, "day": 14_400}

Level = Annotated[int, Meta(ge=0, le=limits.MAX_SPELL_LEVEL)]


class Spell(Struct, frozen=True):
    name: str
    key: str
    level: int
    listed: str = ""  # The class list that it is on, if that is not the caster's own.
    schools: tuple[str, ...] = ()
    components: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # Components that it cannot do without.
    casting_time: str = ""
    range: str = ""  # With formulas in braces, as `duration` and `scaling` have.
    area: str = ""
    duration: str = ""
    save: str = ""
    text: str = ""  # A DM's own description.
    cost: int | None = None  # A DM's own price.
    effect: str = ""
    scaling: str = ""
    aliases: tuple[str, ...] = ()
    reagents: tuple[str, ...] = ()
    rare: tuple[str, ...] = ()  # Ingredients that are not for sale.
    cantrip: str = ""
    banned: bool = False
    loose: bool = False  # Homebrew that anyone may take up, and that no class has by right.

    def time(self) -> tuple[int, int]:
        """The casting time as a count of units, and the phases in a unit. An irregular one is its level."""
        match = _TIME.fullmatch(self.casting_time)
        if not match or not int(match[1]):
            return max(1, self.level), 1
        return int(match[1]), _PHASES[(match[2] or "phase").lower()]

    def phases(self) -> int:
        units, size = self.time()
        return units * size

    def school_names(self) -> set[str]:
        return {SAME_SCHOOL.get(school, school) for school in self.schools}
