"""What a character can cast now, and at what cost. Autocomplete and the panel both ask here."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from bot.rules.actions.casting import planning
from bot.rules.core.errors import Amendable, Refusal
from bot.rules.model.catalog import Finder
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.session.session import Session
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character

Way = tuple[str, str]  # A cast line, and its cost in a word or two.

FEW = 8  # With no more matches in the whole list, the caster's own is not worth gathering.
MOST_REFUSED = 40  # Spells tried in vain before giving up.


class _Memo(Struct):
    """What has been worked out for one casting. It is kept until the campaign changes, or real time passes for them."""

    elapsed: int
    at_hand: list[Spell] | None = None
    finder: Finder | None = None
    ways: dict[str, list[Way]] = {}


class Castable:
    """The spells of one of a character's classes."""

    def __init__(self, session: Session, character: Character, system: AnySystem) -> None:
        self.session, self.system = session, system
        self.others = [other for other in character.systems if other is not system]
        sheet, memos = system.sheet, session.draft.base.memo
        whose = "castable", sheet.id, system.key, session.is_dm
        if whose not in memos or memos[whose].elapsed != sheet.elapsed:
            memos[whose] = _Memo(sheet.elapsed)
        self.memo: _Memo = memos[whose]

    def at_hand(self) -> list[Spell]:
        """Return the spells that are worth trying."""
        if self.memo.at_hand is None:
            self.memo.at_hand = self.system.at_hand()
        return self.memo.at_hand

    def ways(self, spell: Spell) -> list[Way]:
        """Return each plain way to cast the spell now."""
        if spell.key not in self.memo.ways:
            self.memo.ways[spell.key] = [(line + self._class_for(spell), hint) for line, hint in self._ways(spell)]
        return self.memo.ways[spell.key]

    def _ways(self, spell: Spell) -> list[Way]:
        try:
            return [(spell.name, self.system.hint(planning.planned(self.session, self.system, Request(spell))))]
        except Amendable as fix:
            return [(f"{spell.name} {words}", label.lower()) for label, words in fix.modifiers.items() if words]
        except Refusal:
            return []

    def _class_for(self, spell: Spell) -> str:
        """Return the words that name this class, if another of the character's could cast the spell too."""
        versions = ((other, other.catalog.get(spell.name)) for other in self.others)
        is_shared = any(same and planning.can_cast(self.session, other, Request(same)) for other, same in versions)
        return f" as {self.system.casting.caster_class}" if is_shared else ""

    def _candidates(self, typed: str) -> Iterable[Spell]:
        book = self.system.book
        if not self.memo.finder and not book.is_short():
            few = list(islice(book.catalog.finder.matching(typed), FEW + 1))
            if len(few) <= FEW:
                return filter(book.knows, few)
        self.memo.finder = self.memo.finder or Finder(self.at_hand())
        return self.memo.finder.matching(typed)

    def matching(self, typed: str) -> Iterator[Way]:
        """Return the ways to cast each spell whose name fits what was typed."""
        refused = 0
        for spell in self._candidates(typed):
            yield from (ways := self.ways(spell))
            refused += not ways
            if refused == MOST_REFUSED:
                return
