"""A spell, and the schools of magic."""

import re
from typing import Annotated, Literal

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

_TIME = re.compile(  # The first number is the least of a range (`1 to 4 days`) and of dice (`2d12 hours`).
    r"(?:at least )?(?P<least>\d{1,4}|one)(?:d\d+(?: ?\+ ?(?P<plus>\d{1,4}))?|(?: ?[-/] ?| to )\d+)?"
    r"(?: ?(?:full )?(?P<unit>segment|phase|free action|round|minute|turn|hour|day)s?\b.*)?",
    re.IGNORECASE,
)
_PHASES = {
    "segment": 1,
    "phase": 1,
    "free action": 1,
    "round": 10,
    "minute": 10,
    "turn": 100,
    "hour": 600,
    "day": 14_400,
}

Level = Annotated[int, Meta(ge=0, le=limits.MAX_SPELL_LEVEL)]
Runs = Literal["timed", "until ended", "never"]  # A timed spell runs for its duration, if that is a length of time.
# Its damage is shared out among its targets; halved, it leaves 1 HP; or it lists what runs on its targets.
Trait = Literal["", "shared", "spares", "dispels"]


class Spell(Struct, frozen=True):
    name: str
    key: str
    level: int
    listed: str = ""  # The class list that it is on, if that is not the caster's own.
    base: str = ""  # The key of the spell that this one reverses.
    reverse: str = ""  # The key of this one's reverse.
    plain: str = ""  # Of a priest's version: the key of the other list's spell of that name.
    schools: tuple[str, ...] = ()
    spheres: tuple[str, ...] = ()
    domains: tuple[tuple[str, int], ...] = ()  # Each domain that lists it, and its level there.
    components: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # Components that it cannot do without.
    casting_time: str = ""
    range: str = ""  # With formulas in braces, as `duration` and `scaling` have.
    area: str = ""
    duration: str = ""
    save: str = ""
    runs: Runs = "timed"
    many: bool = False  # Its healing goes to many targets.
    trait: Trait = ""
    text: str = ""  # A DM's own description.
    cost: int | None = None  # A DM's own price.
    effect: str = ""
    scaling: str = ""
    aliases: tuple[str, ...] = ()
    reagents: tuple[str, ...] = ()
    rare: tuple[str, ...] = ()  # Ingredients that are not for sale.
    cantrip: str = ""
    banned: bool = False
    loose: bool = False  # It may be taken up, but no class has it by right: some homebrew, and domain spells.

    def time(self) -> tuple[int, int]:
        """Return the casting time as a count of units, and the phases in a unit. With none listed, it is the level."""
        match = _TIME.fullmatch(self.casting_time)
        if not match or not (least := int(match["least"]) if match["least"].isdigit() else 1):
            return max(1, self.level), 1
        return least + int(match["plus"] or 0), _PHASES[(match["unit"] or "phase").lower()]

    def phases(self) -> int:
        """Return the casting time in phases, of which a round has ten."""
        units, size = self.time()
        return units * size

    def school_names(self) -> set[str]:
        """Return its schools, each under the name that `SCHOOLS` uses."""
        return {SAME_SCHOOL.get(school, school) for school in self.schools}
