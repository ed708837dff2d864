"""A cast line once it is read, and the words that it may hold."""

from typing import Literal

from msgspec import Struct

from bot.rules.model.plan import Mod
from bot.rules.model.spells import Spell


class Request(Struct):
    """A cast line, read. Each modifier is filed by its word."""

    spell: Spell
    numbers: dict[str, int] = {}
    flags: set[str] = set()
    texts: dict[str, str] = {}
    disguise: Spell | None = None
    mods: list[Mod] = []  # On the roll: the player's own, then the DM's.
    cost_mods: list[Mod] = []
    target: str = ""
    note: str = ""
    guessed: str = ""  # What was typed, where the spell's name was corrected.
    item: str = ""  # The words that name an item to cast it from.
    level: int | None = None  # The caster level of a free cast.
    caster_class: str = ""

    def number(self, word: str) -> int:
        return self.numbers.get(word, 0)

    def is_hidden(self) -> bool:
        """Return whether the other players are not to know which spell it is."""
        return "secret" in self.flags or bool(self.disguise)


class Word(Struct, frozen=True):
    """A modifier of the cast line. The example shows its shape, and is offered by autocomplete."""

    shape: Literal["amount", "number", "flag", "text", "spell", "mod"]
    example: str
    means: str
    offered: tuple[int, ...] = ()  # The amounts that a menu lists. With none, it lists the example.
    fleeting: bool = False  # It is true of one cast only, so a line that is repeated leaves it out.

    def typed(self, word: str, number: int) -> str:
        """Return an amount or a number as it is typed: `+2sp`, `slot 4`."""
        return f"+{number}{self.example.lstrip('+0123456789')}" if self.shape == "amount" else f"{word} {number}"
