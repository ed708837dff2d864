"""Work that a caster does with a list of spells, described so that menus can offer it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct

from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.plan import Mod
from bot.rules.model.report import Report
from bot.rules.model.spells import Spell
from bot.rules.resources.spellbook import Spellbook

TakeModifiers = Callable[[Spell, Literal["roll", "cost"]], list[Mod]]  # Takes up the DM's modifiers on a spell.


class Task(Struct, frozen=True, kw_only=True):
    """One of a system's own commands. Each function is given the casting, and the list as it would be typed."""

    name: str  # A control holds it, so it is short, and is never changed.
    title: str
    gives: str
    button: str
    command: str
    option: str
    other_options: Mapping[str, str] = {}
    do: Callable[[Any, str, Dice, TakeModifiers], Report]
    spells: Callable[[Any, str], Iterable[Spell]]  # Those that are worth trying to add to the list, lowest first.
    alike: Callable[[Spell], Hashable] = attrgetter("key")  # Of those that it gives one value for, only one is tried.
    listed: Callable[[Any], Iterable[str]] | None = None  # If it edits a list with + and -, each copy in that list.
    one_spell: bool = False  # Picking a spell does it at once.
    fix: str = ""  # Its button on a refused cast that it would let go ahead. With none, it is never offered there.

    def adding(self, spell: Spell) -> str:
        return f"+{spell.name}" if self.listed else spell.name


class Decision(Struct, frozen=True, kw_only=True):
    """A choice that belongs on a caster's sheet, like a cleric's domains."""

    title: str
    gives: str
    command: str  # Its options are `first` and `second`.
    choices: Callable[[Any], Sequence[str]]  # Nothing, once the casting has no such choice left to make.
    do: Callable[[Any, tuple[str, ...]], Report]


def _unlearned(system: Any, _: str) -> Iterable[Spell]:
    book, sure = system.book, system.book.surely_known()
    others = [spell for spell in book.catalog.ordered if spell.key not in sure]
    return (spell for spell in others if not (spell.listed or spell.base or book.knows(spell)))


def _learn(system: Any, typed: str, dice: Dice, _: TakeModifiers) -> Report:
    book: Spellbook = system.book
    if book.knows(spell := book.find(typed)):
        raise Refusal(f"{book.owner} knows {spell.name} already.")
    return book.learn(spell, dice)


LEARN = Task(
    name="learn",
    title="Learn a spell",
    gives="Try to learn a spell that they have found or been taught",
    button="Learn",
    fix="Learn",
    command="/spells learn",
    option="spell",
    do=_learn,
    spells=_unlearned,
    one_spell=True,
)
