"""Finding a spell when no one character's list is meant."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from bot.rules.core import text
from bot.rules.core.errors import unless_refused
from bot.rules.core.options import Value
from bot.rules.model.catalog import Catalog
from bot.rules.model.homebrew import Brewed, Homebrew
from bot.rules.model.house import House
from bot.rules.model.spells import Spell
from bot.rules.reading import names
from bot.rules.session import finding
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS
from bot.rules.systems.character import Character
from bot.rules.systems.houserules import CLASSES


class ClassList(Struct):
    """One class's spell list in one system, without homebrew."""

    caster_class: str
    listed: Catalog
    lowest_level: int

    def under(self, homebrew: Mapping[str, Homebrew]) -> Catalog:
        return Brewed(self.listed, homebrew, self.caster_class, self.lowest_level)


class Played(NamedTuple):
    """A system and class that somebody plays, which together give a spell list."""

    system: str
    caster_class: str
    kept_list: str = ""

    def catalog(self, house: House) -> Catalog:
        return SYSTEMS[self.system].spec.catalog(self.caster_class, house, self.kept_list)


def in_use(session: Session, *, npcs: bool = True) -> Iterator[Played]:
    """Yield the campaign's default system and class, then those of its characters. Only a DM is given the NPCs'."""
    default = SYSTEMS[session.house.option("system")].spec
    yield (first := Played(default.name, default.classes[0]))
    seen = {first}
    for sheet in (each for each in finding.open_sheets(session) if npcs or not each.npc):
        for system in Character(sheet.scratch(), session.house).systems:
            if (played := Played(system.spec.name, system.casting.caster_class, system.kept_list)) not in seen:
                seen.add(played)
                yield played


def catalogs(session: Session) -> Iterator[Catalog]:
    return (played.catalog(session.house) for played in in_use(session))


def class_lists(played: list[Played], options: Mapping[str, Value]) -> list[ClassList]:
    """Return the lists that are played, and every other class's list in the default system."""
    every = dict.fromkeys([*played, *(Played(played[0].system, name) for name in CLASSES)])
    return [
        ClassList(each.caster_class, each.catalog(House(options)), SYSTEMS[each.system].spec.lowest_level)
        for each in every
    ]


def exact(session: Session, name: str) -> Spell | None:
    """Return the spell of exactly this name, from the first list in use that has it."""
    return next(filter(None, (catalog.get(name) for catalog in catalogs(session))), None)


def any_spell(session: Session, typed: str) -> Spell:
    """Return the spell that was meant, from any list in use, or refuse with suggestions."""
    if spell := exact(session, text.unhinted(typed)):
        return spell
    every = list(catalogs(session))
    found = (unless_refused(names.find, typed, catalog, lambda _: False) for catalog in every)
    return next(filter(None, found), None) or names.find(typed, every[0], lambda _: False)
