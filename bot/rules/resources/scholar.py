"""A wizard's spellbook, where INT and a specialist's school decide what can be learned."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules.core.data import at
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.core.schools import SCHOOLS
from bot.rules.model.catalog import Catalog
from bot.rules.model.report import Report
from bot.rules.model.sheet import Casting
from bot.rules.model.spells import Spell
from bot.rules.resources.body import Body
from bot.rules.resources.spellbook import Spellbook

LEAST_INT = 9


class Mind(Struct, array_like=True):
    """One row of an INT table."""

    chance: int
    highest: int
    most: int  # Spells of one level; 0 for all.


def percentile(chance: int, dice: Dice) -> tuple[bool, str]:
    """Roll d100 against a chance, and return whether it passed and the roll in words."""
    face = dice.roll(100)
    return face <= chance, f"d100: {face} against {chance}%"


def in_own_school(casting: Casting, spell: Spell) -> bool:
    return bool(casting.school) and casting.school in spell.school_names()


def is_opposed(casting: Casting, spell: Spell) -> bool:
    """Return whether the spell is of a specialist's opposition schools, by the second edition."""
    if not casting.school or in_own_school(casting, spell):
        return False
    schools = spell.school_names()
    if spell.level <= SCHOOLS.open_divination and "divination" in schools:
        return False
    return bool(schools & SCHOOLS.specialists[casting.school].barred)


class Scholar(Spellbook):
    def __init__(self, body: Body, casting: Casting, catalog: Catalog, minds: Sequence[Mind]) -> None:
        super().__init__(body, casting, catalog)
        self.minds = minds

    def knows(self, spell: Spell) -> bool:
        """Return whether the caster has the spell. One that they failed to learn under any system does not count."""
        return super().knows(spell) and self.filed_as(spell) not in self.casting.failed

    def need_mind(self, level: int) -> Mind:
        """Return the caster's row of the INT table, or refuse if it does not reach this spell level."""
        score = self.body.score("int")
        mind = at(self.minds, score - LEAST_INT)
        if score < LEAST_INT or level > mind.highest:
            needed = LEAST_INT + next(index for index, row in enumerate(self.minds) if row.highest >= level)
            raise Refusal(
                f"Level {level} spells need INT {needed}, and {self.owner} has {score}. Choose a lower spell."
            )
        return mind

    def drawback(self, spell: Spell) -> str:
        score = self.body.score("int")
        if unless_refused(self.need_mind, spell.level):
            return ""
        return f"{self.owner} cannot cast {spell.name}, because INT {score} is too low for its level."

    def learning_mods(self, spell: Spell) -> dict[str, int]:
        """Return the changes to the chance of learning the spell, in per cent, by label."""
        if not self.casting.school:
            return {}
        own = in_own_school(self.casting, spell)
        return {"own school": SCHOOLS.learn_bonus} if own else {"other school": -SCHOOLS.learn_bonus}

    def learning_roll(self, spell: Spell, dice: Dice) -> tuple[bool, str]:
        """Roll to learn or memorize the spell, and return whether it passed and the roll in words."""
        base, mods = self.need_mind(spell.level).chance, self.learning_mods(spell)
        passed, line = percentile(max(0, base + sum(mods.values())), dice)
        parts = [f"{base}% for INT {self.body.score('int')}", *(f"{value:+}% {label}" for label, value in mods.items())]
        return passed, f"{line} ({', '.join(parts)})"

    def why_closed(self, spell: Spell) -> str:
        """Return why a spell that they failed to learn cannot be tried again, or nothing once it can."""
        return "They can never try again, unless a DM gives them another version of it with `/spells add`."

    def need_not_failed(self, spell: Spell) -> None:
        if spell.key in self.casting.failed and (why := self.why_closed(spell)):
            raise Refusal(f"{self.owner} could not learn {spell.name}. {why}")

    def grant(self, spell: Spell, *, by_dm: bool) -> None:
        spell = self.main_form(spell)
        if not by_dm:
            self.need_not_failed(spell)
        super().grant(spell, by_dm=by_dm)
        self.casting.failed.pop(spell.key, None)

    def learn(self, spell: Spell, dice: Dice) -> Report:
        spell = self.main_form(spell)
        self.need_learnable(spell)
        self.need_not_failed(spell)
        passed, line = self.learning_roll(spell, dice)
        if not passed:
            self.casting.failed[spell.key] = self.casting.level
            return Report(f"fails to learn {spell.name}", [line, self.why_closed(spell)])
        self.grant(spell, by_dm=False)
        return Report(f"learns {spell.name}", [line], [line])
