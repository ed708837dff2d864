"""A campaign's house rules, as a magic system sees them."""

from collections.abc import Mapping

from msgspec import Struct

from bot.rules.core import text
from bot.rules.core.tables import Table, TableKind, shipped
from bot.rules.model.homebrew import Homebrew
from bot.rules.model.sheet import Signed, Stored


class Ruling(Stored):
    spell: str
    words: str
    value: Signed
    level: Signed = 0  # The spell's level with this variation, if the DM raised it.


def ruling_key(spell: str, words: str) -> str:
    return f"{text.key(spell)} {text.key(words)}"


class House(Struct):
    """The campaign's rules."""

    options: Mapping[str, str]
    homebrew: Mapping[str, Homebrew] = {}
    tables: Mapping[str, Table] = {}
    rulings: Mapping[str, Ruling] = {}

    def table(self, name: str, kind: TableKind) -> Table | None:
        """The campaign's own, or else the shipped one."""
        return self.tables.get(name) or shipped(kind)
