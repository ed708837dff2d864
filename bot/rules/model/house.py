"""A campaign's house rules, as a magic system sees them."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct

from bot.rules.core import data, text
from bot.rules.core.options import Value
from bot.rules.core.tables import Table, TableKind, shipped
from bot.rules.model.homebrew import Homebrew
from bot.rules.model.sheet import Signed, Stored
from bot.rules.model.slottables import SlotTable

T = TypeVar("T")


@cache
def _figures(system: str, shape: type) -> Any:
    return data.toml(f"systems/{system}.toml", shape)


class Ruling(Stored):
    spell: str
    words: str
    value: Signed
    level: Signed = 0  # The spell's level with this variation, if the DM raised it.


def ruling_key(spell: str, words: str) -> str:
    return f"{text.key(spell)} {text.key(words)}"


class House(Struct):
    """The campaign's rules."""

    options: Mapping[str, Value]
    homebrew: Mapping[str, Homebrew] = {}
    tables: Mapping[str, Table] = {}
    rulings: Mapping[str, Ruling] = {}
    slot_tables: Mapping[str, SlotTable] = {}  # The campaign's own, by system or class.

    def option(self, name: str) -> str:
        return str(self.options[name])

    def number(self, name: str) -> int:
        return int(self.options[name])

    def on(self, name: str) -> bool:
        return self.options[name] != "off"

    def figures(self, system: str, shape: type[T]) -> T:
        """A system's rule tables."""
        figures: T = _figures(system, shape)  # type: ignore[arg-type]
        return figures

    def table(self, name: str, kind: TableKind) -> Table | None:
        """The campaign's own, or else the shipped one."""
        return self.tables.get(name) or shipped(kind)
