"""A campaign's house rules, as a magic system sees them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct

from bot.rules.core import data, text
from bot.rules.core.formulas import Scale
from bot.rules.core.options import DEFAULT, Value, numbers
from bot.rules.core.tables import Table, TableKind, shipped
from bot.rules.model.homebrew import Homebrew
from bot.rules.model.sheet import Sheet
from bot.rules.model.slottables import SlotTable
from bot.rules.model.spells import Spell
from bot.rules.model.stored import Count, Signed, Stored

T = TypeVar("T")


@cache
def _figures(system: str, shape: type) -> Any:
    return data.toml(f"systems/{system}.toml", shape)


class Ruling(Stored):
    spell: str
    words: str
    value: Signed
    level: Signed = 0  # The spell's level with this variation, if the DM raised it.
    caster: Count = 0  # One that was made on a secret cast holds for that character alone.


def ruling_key(spell: str, words: str, caster: int = 0) -> str:
    """Return the key of a ruling's row. `caster` is 0 for one that holds for everyone."""
    return f"{text.key(spell)} {text.key(words)}" + (f" {caster}" if caster else "")


class House(Struct):
    """The campaign's rules, and the little else of it that a system may ask about."""

    options: Mapping[str, Value]
    homebrew: Mapping[str, Homebrew] = {}
    tables: Mapping[str, Table] = {}
    rulings: Mapping[str, Ruling] = {}
    slot_tables: Mapping[str, SlotTable] = {}  # The campaign's own, by system or class.
    is_running: Callable[[Sheet, str], bool] = lambda *_: False  # Whether the character's cast of this spell runs.

    def ruling(self, caster: int, spell: str, words: str) -> Ruling | None:
        """Return the ruling on these words that holds for this character."""
        return self.rulings.get(ruling_key(spell, words, caster)) or self.rulings.get(ruling_key(spell, words))

    def option(self, name: str) -> str:
        return str(self.options[name])

    def number(self, name: str) -> int:
        return int(self.options[name])

    def on(self, name: str) -> bool:
        """Return whether the option is anything but `off`."""
        return self.options[name] != "off"

    def scale(self, name: str) -> Scale | None:
        """Return the DM's own list or formula for an option, if they have set one."""
        value = self.options[name]
        return Scale.stored(value) if value != DEFAULT and isinstance(value, str) else None

    def own(self, name: str, level: int, scores: Mapping[str, int]) -> int | None:
        """Return the DM's own figure for a character, if they have set one. A missing score counts as 0."""
        if self.options[name] == DEFAULT:
            return None
        scale = Scale.stored(self.option(name))
        return scale.at(level, {score: scores.get(score, 0) for score in scale.names})

    def scores_in(self, *names: str) -> list[str]:
        """Return the scores that the DM's formulas for these options use."""
        return sorted({score for scale in map(self.scale, names) if scale for score in scale.names} - {"level"})

    def level_cost(self, name: str, level: int, article: int) -> int:
        """Return the DM's price for a spell level, or else the article's."""
        scale = self.scale(name)
        return scale.at(level) if scale and level else article

    def cost(self, name: str, spell: Spell, article: int) -> int:
        """Return the spell's own price, or else the DM's for its level, or else the article's."""
        return self.level_cost(name, spell.level, article) if spell.cost is None else spell.cost

    def edges(self, name: str, article: Sequence[int]) -> tuple[int, ...]:
        """Return the DM's list of numbers for an option, or else the article's."""
        value = self.options[name]
        return tuple(article) if value == DEFAULT else numbers(value)

    def figures(self, system: str, shape: type[T]) -> T:
        """Return a system's rule tables."""
        figures: T = _figures(system, shape)  # type: ignore[arg-type]
        return figures

    def table(self, name: str, kind: TableKind) -> Table | None:
        """Return the campaign's own table of this name, or else the shipped one."""
        return self.tables.get(name) or shipped(kind)
