"""What a magic system declares about itself."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache

from msgspec import Struct, structs

from bot.rules.core.options import Option
from bot.rules.core.tables import TableKind
from bot.rules.model import editions
from bot.rules.model.catalog import Catalog
from bot.rules.model.homebrew import with_homebrew
from bot.rules.model.house import House
from bot.rules.model.plan import Outcome
from bot.rules.model.sheet import Rest, Work
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Word


class Spec(Struct, frozen=True, kw_only=True, eq=False):
    name: str
    edition: str  # Its own spell list.
    outcomes: Mapping[str, Outcome]  # Worst first, if a check reads them on its bands.
    guide: tuple[str, ...]  # For `/help`.
    classes: tuple[str, ...] = ("wizard",)
    lowest_level: int = 1  # A spell listed below it counts as this level.
    own_spells: Callable[[str, str], Iterable[Spell]] = lambda *_: ()  # Added to a list, given its edition and class.
    words: Mapping[str, Word] = {}  # Of the cast line.
    rests: tuple[Rest, ...] = ("sleep",)
    rest_advice: Mapping[Rest, str] = {}  # What to add when a kind of rest is refused.
    work: Mapping[Work, str] = {}  # Its own timers, and what each is called.
    options: Mapping[str, Option] = {}
    table_kinds: Mapping[str, TableKind] = {}

    @property
    def title(self) -> str:
        return self.name.title()

    def catalog(self, caster_class: str, house: House) -> Catalog:
        edition = house.option("spell-list")
        listed = _listed(self, edition if edition in editions.EDITIONS else self.edition, caster_class)
        return with_homebrew(listed, house.homebrew, caster_class, self.lowest_level)


@cache
def _listed(spec: Spec, edition: str, caster_class: str) -> Catalog:
    floor = spec.lowest_level
    listed = editions.class_list(edition, caster_class)
    return Catalog(
        [
            *(structs.replace(s, level=floor) if s.level < floor else s for s in listed),
            *spec.own_spells(edition, caster_class),
        ]
    )
