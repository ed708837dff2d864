"""A weaver's spellbook, and which of its spells they hold in mind."""

from collections import Counter

from bot.rules.core import text
from bot.rules.core.data import at
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.catalog import Catalog
from bot.rules.model.report import Report
from bot.rules.model.sheet import Casting
from bot.rules.model.spells import Spell
from bot.rules.resources.body import Body
from bot.rules.resources.scholar import LEAST_INT, Scholar, is_opposed
from bot.rules.systems.weaving.state import State, Tables


class Memory(Scholar):
    def __init__(self, body: Body, casting: Casting, catalog: Catalog, state: State, tables: Tables) -> None:
        super().__init__(body, casting, catalog, tables.intelligence)
        self.state, self.tables = state, tables

    def holds(self, spell: Spell) -> bool:
        """Return whether the spell is memorized."""
        return self.filed_as(spell) not in self.state.unmemorized

    def mark(self, spell: Spell) -> str:
        return "" if self.holds(spell) else "not memorized"

    def drawback(self, spell: Spell) -> str:
        if (why := super().drawback(spell)) or not is_opposed(self.casting, spell):
            return why
        return f"{spell.name} is of an opposition school, so it is cast at {self.tables.modifiers['opposition']}."

    def forget(self, key: str) -> None:
        super().forget(key)
        if key in self.state.unmemorized:
            self.state.unmemorized.remove(key)

    def grant(self, spell: Spell, *, by_dm: bool) -> None:
        super().grant(spell, by_dm=by_dm)
        if self.filed_as(spell) in self.state.blocked and self.holds(spell):
            self.state.unmemorized.append(self.filed_as(spell))

    def tidy(self) -> list[str]:
        """Leave unmemorized the later spells of each level that INT cannot hold, and return which they are."""
        score, held, beyond = self.body.score("int"), Counter[int](), []
        most, waiting = at(self.minds, score - LEAST_INT).most, set(self.state.unmemorized)
        for key in self.casting.known if most else ():
            if key not in waiting and (spell := self.catalog.by_key.get(key)):
                held[spell.level] += 1
                if held[spell.level] > most:
                    self.state.unmemorized.append(key)
                    beyond.append(spell.name)
        return (
            [f"Not memorized, as INT {score} holds {most} spells of a level: {text.some(beyond, 40)}"] if beyond else []
        )

    def learn(self, spell: Spell, dice: Dice) -> Report:
        report = super().learn(spell, dice)
        if self.knows(spell) and self.holds(spell):
            self.state.unmemorized.append(self.filed_as(spell))
            report.lines = [*report.lines, f"To cast it with no penalty, use `/weaving memorize spell:{spell.name}`."]
        return report

    def memorize(self, typed: str, highest: int, dice: Dice) -> Report:
        """Try to memorize a known spell. `highest` is the best spell level that the caster's level opens."""
        spell, score = self.find_known(typed), self.body.score("int")
        if self.holds(spell):
            raise Refusal(f"{spell.name} is memorized already. `/spells list` shows which are not.")
        if self.filed_as(spell) in self.state.blocked:
            raise Refusal(
                f"{self.owner} failed to memorize {spell.name} today. Sleep five hours with `/rest`, then try again."
            )
        self.body.need_book("Memorizing")
        mind = self.need_mind(spell.level)
        automatic = min(highest, mind.highest)
        waiting = set(self.state.unmemorized)
        held = [other.level for other in self.entries() if self.filed_as(other) not in waiting]
        if mind.most and held.count(spell.level) >= mind.most:
            raise Refusal(f"INT {score} holds {mind.most} spells of a level. Make room with `/weaving unmemorize`.")
        if not mind.most:
            line = f"INT {score} needs no roll."
        elif len(held) < automatic:
            line = f"No roll is needed to memorize the first {text.count(automatic, 'spell')}."
        else:
            passed, line = self.learning_roll(spell, dice)
            if not passed:
                self.state.blocked.append(self.filed_as(spell))
                return Report(f"fails to memorize {spell.name}", [line, "They can try again after five hours' sleep."])
        self.state.unmemorized.remove(self.filed_as(spell))
        return Report(f"memorizes {spell.name}", [line])

    def unmemorize(self, typed: str) -> Report:
        spell, penalty = self.find_known(typed), self.tables.modifiers["unmemorized"]
        if not self.holds(spell):
            raise Refusal(f"{spell.name} is not memorized. `/spells list` shows which are.")
        self.state.unmemorized.append(self.filed_as(spell))
        return Report(f"lets {spell.name} go from memory", [f"It can still be cast, at {penalty} to the roll."])
