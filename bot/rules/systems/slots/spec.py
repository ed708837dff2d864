"""What Slots declares, and its classes."""

from typing import Literal

from msgspec import Struct

from bot.rules.core import data, limits
from bot.rules.core.options import Option
from bot.rules.model import slottables
from bot.rules.model.plan import Outcome
from bot.rules.reading.request import Word
from bot.rules.systems.base import SUCCESS
from bot.rules.systems.spec import Spec


class Calling(Struct, forbid_unknown_fields=True):
    """One class of one spell list. `data/systems/slots.toml` explains the fields."""

    score: str
    needs: tuple[int, ...] = (1,)
    bonus: Literal["", "wisdom", "modifier"] = ""
    extra: Literal["", "school", "domain"] = ""
    prays: bool = False
    book: bool = False
    spontaneous: bool = False
    spheres: dict[str, int] = {}
    swaps: str = ""
    reverses: bool = False
    upward: bool = False
    bars: int = 0
    lag: int = 0
    share: int = 1
    highest: int = limits.MAX_LEVEL

    def schools_to_bar(self, school: str) -> int:
        """Return how many schools a specialist in this one chooses to give up. 0 where they have no choice."""
        return min(self.bars, 1) if school == "divination" else self.bars if school else 0

    def casts_at(self, level: int) -> int:
        """Return the caster level of this class at a class level."""
        return max(1, min(self.highest, (level - self.lag) // self.share))


class Tables(Struct, forbid_unknown_fields=True):
    wisdom: list[list[int]]
    domains: list[str]
    barrable: list[str]
    lists: dict[str, dict[str, Calling]]

    def bonus_spells(self, calling: Calling, score: int, spell_level: int) -> int:
        if calling.bonus == "wisdom":
            return sum([added.count(spell_level) for added in self.wisdom[:score]])
        return slottables.bonus_spells((score - 10) // 2, spell_level) if calling.bonus else 0


TABLES = data.toml("systems/slots.toml", Tables)


SPEC = Spec(
    name="slots",
    edition="adnd",
    classes=tuple(dict.fromkeys(name for classes in TABLES.lists.values() for name in classes)),
    classes_by_list=TABLES.lists,
    lowest_level=0,
    outcomes={SUCCESS: Outcome("good", works=True)},
    words={
        "slot": Word(
            "number", "slot 4", "use a higher slot, if your class does not prepare spells", offered=tuple(range(1, 10))
        ),
        "swap": Word(
            "text", "swap bless", "in 3.5, give up a prepared spell to cast a cleric's cure or a druid's summons"
        ),
    },
    rest_advice={"study": "A night's sleep prepares their spells, and `/slots prepare` chooses them."},
    options={
        "slots.casting": Option("whether spells are prepared, or chosen as they are cast", ("prepared", "spontaneous"))
    },
    guide=(
        "You have a number of slots for each spell level. Each cast uses one, and there is no roll.",
        "{?work}`/slots prepare spells:+{spell}` adds a spell to the day's list, and a minus sign takes one out.",
        "If you have already cast today, a new list starts after your next night's sleep.",
        "`/rest time:8h` prepares the same spells again. `/status` shows which are left.",
        "Sorcerers and 3.5 bards do not prepare. In 3.5, a cleric uses `/slots domains` once, and a "
        "specialist wizard uses `/slots barred`.",
    ),
)
