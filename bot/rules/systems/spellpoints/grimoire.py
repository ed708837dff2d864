"""What a Spellpoints caster may learn, and which of it is in the travelling book."""

from bot.rules.core import text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model import editions
from bot.rules.model.report import Report
from bot.rules.model.spells import Spell
from bot.rules.reading import lists
from bot.rules.resources.scholar import Scholar, is_opposed
from bot.rules.resources.spellbook import find_all, need_allowed
from bot.rules.systems.base import System
from bot.rules.systems.spellpoints.state import State
from bot.rules.systems.spellpoints.tables import Tables


def is_priestly(spell: Spell) -> bool:
    return spell.listed in editions.PRIEST_LISTS


class Grimoire(Scholar):
    def __init__(self, caster: System[State], tables: Tables) -> None:
        super().__init__(caster.body, caster.casting, caster.catalog, tables.intelligence)
        self.state, self.house, self.tables = caster.state, caster.house, tables

    def need_learnable(self, spell: Spell) -> None:
        if not (self.casting.caster_class == "bard" and is_priestly(need_allowed(spell))):
            super().need_learnable(spell)
        elif not self.house.on("spellpoints.jack-of-all-spells"):
            raise Refusal(
                f"{spell.name} is a priest spell. A DM can open those to bards with "
                "`/campaign set option:spellpoints.jack-of-all-spells value:on`."
            )

    def need_within_reach(self, spell: Spell) -> None:
        """Refuse what this caster's kind can never take up."""
        self.need_learnable(spell)
        self.need_mind(spell.level)
        caster_class, priest_circles = self.casting.caster_class, self.tables.priest_circles
        if is_priestly(spell) and spell.level > priest_circles:
            raise Refusal(f"Bards reach priest spells up to circle {priest_circles}. Choose a lower one.")
        if spell.level > len(self.tables.classes[caster_class].circles):
            raise Refusal(f"Circle {spell.level} is beyond any {caster_class}. Choose a lower spell.")
        if self._is_barred(spell):
            raise Refusal(
                f"{spell.name} is of a school barred to {self.owner}. A DM can allow it with "
                "`/campaign set option:spellpoints.semi-opposition value:on`."
            )

    def _is_barred(self, spell: Spell) -> bool:
        return is_opposed(self.casting, spell) and not self.house.on("spellpoints.semi-opposition")

    def drawback(self, spell: Spell) -> str:
        if self._is_barred(spell):
            return f"{self.owner} cannot cast {spell.name}, because its school is barred to them."
        if (why := super().drawback(spell)) or not is_opposed(self.casting, spell):
            return why
        return f"{spell.name} is of an opposition school, so it costs double."

    def learning_mods(self, spell: Spell) -> dict[str, int]:
        mods = super().learning_mods(spell)
        if is_opposed(self.casting, spell):
            mods["opposition"] = self.tables.opposition_learning
        if is_priestly(spell):
            mods["priest spell"] = self.tables.priest_learning
        return mods

    def why_closed(self, spell: Spell) -> str:
        if self.casting.level > self.casting.failed[spell.key]:
            return ""
        return "They can try again at their next level, or a DM can grant it with `/spells add`."

    def learn(self, spell: Spell, dice: Dice) -> Report:
        self.need_within_reach(spell)
        most = self.need_mind(spell.level).most
        if most and sum(other.level == spell.level for other in self.entries()) >= most:
            score = self.body.score("int")
            raise Refusal(f"INT {score} allows {most} spells of each circle. Make room with `/spells forget`.")
        return super().learn(spell, dice)

    def forget(self, key: str) -> None:
        super().forget(key)
        self.state.left_behind = [each for each in self.state.left_behind if each != key]

    def _is_left_behind(self, spell: Spell) -> bool:
        return self.filed_as(spell) in self.state.left_behind

    def is_packed(self, spell: Spell) -> bool:
        """Return whether the spell is in a book that the caster has to hand."""
        return self.body.sheet.book and not self._is_left_behind(spell)

    def mark(self, spell: Spell) -> str:
        if self._is_barred(spell):
            return "barred school"
        return "left behind" if self._is_left_behind(spell) else ""

    def pack(self, typed: str) -> Report:
        """Choose the spells of the travelling book."""
        known = self.casting.known
        if text.key(typed) == "all":
            keys = set(known)
        else:
            chosen = find_all((listed.name for listed in lists.read(typed, self.catalog)), self.find_known)
            keys = set(map(self.filed_as, chosen.values()))
        left = self.state.left_behind = [key for key in known if key not in keys]
        lines = ["The book holds every spell they know."]
        if left:
            lines = [
                f"The book holds {text.some([name for key, name in known.items() if key in keys], 40)}.",
                f"{text.count(len(left), 'spell')} left behind. Casting one costs double, and needs a Wisdom check.",
            ]
        return Report("packs a travelling book", lines)
