"""What a magic system declares about itself."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import get_args

from msgspec import Struct, structs

from bot.rules.core.options import Option
from bot.rules.core.tables import TableKind
from bot.rules.model import editions
from bot.rules.model.catalog import Catalog
from bot.rules.model.homebrew import with_homebrew
from bot.rules.model.house import House
from bot.rules.model.plan import Outcome
from bot.rules.model.sheet import Rest, WorkKind
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Word

POINTS = "SP"

_OWN_LISTS: dict[str, str] = {}  # Of every system that is declared.


class Spec(Struct, frozen=True, kw_only=True, eq=False):
    name: str
    edition: str  # Its own spell list.
    outcomes: Mapping[str, Outcome]  # Worst first, if a check reads them on its bands.
    guide: tuple[str, ...]  # For `/help`.
    unit: str = ""  # What its prices are counted in. A DM's cost modifier may be limited to one unit.
    unit_option: str = ""  # One of its options, with which a DM renames `POINTS`.
    classes: tuple[str, ...] = ("wizard",)
    casts_as: Mapping[str, str] = {}  # Classes that take another class's spells.
    classes_by_list: Mapping[str, Collection[str]] = {}  # With these, it borrows the campaign's list and its classes.
    lowest_level: int = 1  # A spell listed below it counts as this level.
    own_spells: Callable[[str, str], Iterable[Spell]] = lambda *_: ()  # Added to a list, given its edition and class.
    words: Mapping[str, Word] = {}  # Of the cast line.
    rests: tuple[Rest, ...] = ("sleep",)
    rest_advice: Mapping[Rest, str] = {}  # What to add when a kind of rest is refused.
    work: Mapping[WorkKind, str] = {}  # Its own timers, and what each is called.
    options: Mapping[str, Option] = {}
    table_kinds: Mapping[str, TableKind] = {}

    def __post_init__(self) -> None:
        strays = [name for name in self.options if not name.startswith(f"{self.name}.") and name != self.unit_option]
        if strays:
            raise ValueError(f"An option of {self.name} must be named `{self.name}.…`: {strays}")
        if missing := {outcome.table for outcome in self.outcomes.values()} - {"", *self.table_kinds}:
            raise ValueError(f"An outcome of {self.name} rolls on a table that it does not declare: {missing}")
        if unknown := set(self.work) - set(get_args(WorkKind)):
            raise ValueError(f"The work of {self.name} must be named in `WorkKind`: {unknown}")
        _OWN_LISTS[self.name] = self.edition

    @property
    def title(self) -> str:
        return self.name.title()

    def default_list(self, house: House) -> str:
        """Return the spell list that the system uses while the DM has set none."""
        return _OWN_LISTS[house.option("system")] if self.classes_by_list else self.edition

    def campaign_list(self, house: House) -> str:
        """Return the spell list that a new character is offered."""
        chosen = house.option("spell-list")
        return chosen if chosen in editions.EDITIONS else self.default_list(house)

    def lists_with(self, caster_class: str) -> list[str]:
        """Return the spell lists that have this class."""
        return [name for name, classes in self.classes_by_list.items() if caster_class in classes]

    def list_for(self, caster_class: str, house: House, kept: str = "") -> str:
        """Return a class's spell list. `kept` is the list that a casting took, which counts if it has the class."""
        if self.classes_by_list:
            for name in house.option("spell-list"), kept, self.default_list(house), *self.classes_by_list:
                if caster_class in self.classes_by_list.get(name, ()):
                    return name
        return self.campaign_list(house)

    def catalog(self, caster_class: str, house: House, kept: str = "") -> Catalog:
        """Return a class's spells, with the campaign's homebrew."""
        return self.catalog_of(self.list_for(caster_class, house, kept), caster_class, house)

    def catalog_of(self, edition: str, caster_class: str, house: House) -> Catalog:
        """Return a class's spells on one edition's list, with the campaign's homebrew."""
        caster_class = self.casts_as.get(caster_class, caster_class)
        return with_homebrew(_listed(self, edition, caster_class), house.homebrew, caster_class, self.lowest_level)


def check_together(specs: Sequence[Spec]) -> None:
    """Raise if two systems use one name for a system, an option, a table or a timer, since one would hide the other."""
    names = Counter(
        f"{kind} `{name}`"
        for spec in specs
        for kind, names in (
            ("system", [spec.name]),
            ("option", spec.options),
            ("table", spec.table_kinds),
            ("timer", spec.work),
        )
        for name in names
    )
    if shared := [name for name, count in names.items() if count > 1]:
        raise ValueError(f"More than one magic system declares the {', '.join(shared)}.")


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
