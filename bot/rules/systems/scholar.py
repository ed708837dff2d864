"""What the systems with specialists and a chance to learn share."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from msgspec import Struct

from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.schools import SCHOOLS
from bot.rules.model.spells import Spell
from bot.rules.systems.base import Act, at
from bot.rules.systems.pool import Pool, PoolMagic

LEAST_INT = 9


class Mind(Struct, array_like=True):
    chance: int
    highest: int
    most: int  # Spells of one level; 0 for all.


class Studies(Pool):
    failed: dict[str, int] = {}  # Spells that they could not learn, and their level at the time.


L = TypeVar("L", bound=Studies)


def percentile(chance: int, dice: Dice) -> tuple[bool, str]:
    face = dice.roll(100)
    return face <= chance, f"d100: {face} against {chance}%"


class Scholar(PoolMagic[L]):
    edition = "adnd"
    minds: ClassVar[Sequence[Mind]]

    def needs(self) -> tuple[str, ...]:
        return ("int", "wis")

    def mind(self, level: int) -> Mind:
        """The caster's row of the INT table, if it reaches this spell level."""
        score = self.score("int")
        mind = at(self.minds, score - LEAST_INT)
        if score < LEAST_INT or level > mind.highest:
            needed = LEAST_INT + next(index for index, row in enumerate(self.minds) if row.highest >= level)
            raise Refusal(
                f"Level {level} spells need INT {needed}, and {self.sheet.name} has {score}. Choose a lower spell."
            )
        return mind

    def own_school(self, spell: Spell) -> bool:
        return bool(self.sheet.school) and self.sheet.school in spell.school_names()

    def opposed(self, spell: Spell) -> bool:
        if not self.sheet.school or self.own_school(spell):
            return False
        schools = spell.school_names()
        if spell.level <= SCHOOLS.open_divination and "divination" in schools:
            return False
        return bool(schools & SCHOOLS.specialists[self.sheet.school].barred)

    def learning_mods(self, spell: Spell) -> list[tuple[str, int]]:
        if not self.sheet.school:
            return []
        return [
            ("own school", SCHOOLS.learn_bonus) if self.own_school(spell) else ("other school", -SCHOOLS.learn_bonus)
        ]

    def learning_roll(self, spell: Spell, dice: Dice) -> tuple[bool, str]:
        base, mods = self.mind(spell.level).chance, self.learning_mods(spell)
        passed, line = percentile(max(0, base + sum(value for _, value in mods)), dice)
        parts = [f"{base}% for INT {self.score('int')}", *(f"{value:+}% {label}" for label, value in mods)]
        return passed, f"{line} ({', '.join(parts)})"

    def retry(self, spell: Spell) -> str:
        """Why a spell that they could not learn stays closed; nothing once they may try again."""
        return "That is for good, unless a DM grants another version of it with `/spells add`."

    def refuse_failed(self, spell: Spell) -> None:
        if spell.key in self.state.failed and (why := self.retry(spell)):
            raise Refusal(f"{self.sheet.name} could not learn {spell.name}. {why}")

    def grant(self, spell: Spell, *, by_dm: bool) -> None:
        if not by_dm:
            self.refuse_failed(spell)
        super().grant(spell, by_dm=by_dm)
        self.state.failed.pop(spell.key, None)

    def learn(self, spell: Spell, dice: Dice) -> Act:
        self.ready()
        self.learnable(spell)
        self.refuse_failed(spell)
        passed, line = self.learning_roll(spell, dice)
        if not passed:
            self.state.failed[spell.key] = self.sheet.level
            return Act(f"fails to learn {spell.name}", [line, self.retry(spell)])
        self.grant(spell, by_dm=False)
        return Act(f"learns {spell.name}", [line])
