"""Which spells a typed list means, for a character who is to take them up."""

from msgspec import Struct

from bot.rules.core import text
from bot.rules.model.spells import Spell
from bot.rules.reading import lists, names
from bot.rules.resources.spellbook import Spellbook

MOST_GUESSES = 50


class Pick(Struct):
    """One name on the list: its spell, or if that is in doubt, what it may be."""

    typed: str
    book: Spellbook
    spell: Spell | None
    near: list[Spell] = []

    def note(self) -> str:
        """Return a sentence that says how the name was read, if it was not exact."""
        if self.spell is None or self.book.catalog.get(self.typed) == self.spell:
            return ""
        return f"Read “{self.typed}” as {self.spell.name}."

    def is_new(self, spell: Spell) -> bool:
        return not (spell.listed or spell.banned or self.book.knows(spell))

    def best(self) -> Spell | None:
        """Return its spell, or else the likeliest one that the character could take up."""
        return self.spell or next(filter(self.is_new, self.near), None)


def _in_book(book: Spellbook, listed: lists.Listed, *, guessing: bool) -> Pick:
    """Find one name in one class's list. A heading tells `1st: mm` from `2nd: mm`, and a reverse gives its spell."""

    def is_likely(spell: Spell) -> bool:
        return not spell.listed and listed.level in (None, spell.level)

    def is_in_reach(spell: Spell) -> bool:
        return 2 * spell.level - 1 <= book.casting.level

    def whole(spell: Spell) -> Spell:
        base = book.catalog.spells.get(spell.base)
        return base if base and not base.listed else spell

    if spell := names.sure(listed.name, book.catalog):
        return Pick(listed.name, book, whole(spell))
    found = names.guess(listed.name, book.catalog, is_likely, is_in_reach) if guessing else names.Guess([])
    spells = list({spell.key: spell for spell in map(whole, found.spells)}.values())
    return Pick(listed.name, book, spells[0]) if found.clear else Pick(listed.name, book, None, spells)


def _fit(pick: Pick) -> tuple[bool, bool, bool, bool]:
    spell = pick.spell
    return bool(spell and not spell.listed), bool(spell and pick.is_new(spell)), bool(spell), bool(pick.best())


def read(books: list[Spellbook], typed: str, *, new: bool = False) -> list[Pick]:
    """Read a list of spells. Each name goes to the class that could take its spell up, or else to the first."""
    found, guesses = [], 0
    for listed in lists.read(typed, books[0].catalog, new=new):
        guesses += not any(book.catalog.get(listed.name) for book in books)
        found.append(max((_in_book(book, listed, guessing=guesses <= MOST_GUESSES) for book in books), key=_fit))
    return found


def guessed(picks: list[Pick]) -> list[str]:
    """Return the best guess at each name that is in doubt, if it is not on the list anyway."""
    clear = [pick.spell for pick in picks]
    return list(dict.fromkeys(best.name for pick in picks if (best := pick.best()) and best not in clear))


def doubts(picks: list[Pick]) -> str:
    """Return a sentence that gives each name that was not found, with what it may be."""
    shown = []
    for pick in picks:
        if pick.spell is None:
            near = sorted(pick.near, key=lambda spell: not pick.is_new(spell))[:2]
            shown.append(f"{pick.typed} ({text.listed((s.name for s in near), 'or')}?)" if near else pick.typed)
    if not shown:
        return ""
    return f"Not found: {text.some(shown, 20)}. Check the spelling, or use `/spells add` with `level:`."
