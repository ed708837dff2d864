"""Finding a spell when no one caster's list is meant."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from msgspec import Struct

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.core.options import Value
from bot.rules.model.catalog import Catalog
from bot.rules.model.homebrew import Brewed, Homebrew
from bot.rules.model.house import House
from bot.rules.model.spells import Spell
from bot.rules.reading import names
from bot.rules.session import finding
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS
from bot.rules.systems.houserules import CLASSES


class ClassList(Struct):
    """One class's spell list in one system, without homebrew."""

    caster_class: str
    listed: Catalog
    lowest_level: int

    def under(self, homebrew: Mapping[str, Homebrew]) -> Catalog:
        return Brewed(self.listed, homebrew, self.caster_class, self.lowest_level)


def in_use(session: Session) -> list[tuple[str, str]]:
    """Each system and class: the campaign's default first, then those of its casters."""
    default = SYSTEMS[session.house.option("system")].spec
    played = [
        (each.system, each.caster_class) for sheet in finding.open_sheets(session) for each in sheet.castings.values()
    ]
    return list(dict.fromkeys([(default.name, default.classes[0]), *played]))


def catalogs(session: Session) -> Iterator[Catalog]:
    for system, caster_class in in_use(session):
        yield SYSTEMS[system].spec.catalog(caster_class, session.house)


def class_lists(played: list[tuple[str, str]], options: Mapping[str, Value]) -> list[ClassList]:
    """Those that are played, and every other class's in the default system."""
    every = dict.fromkeys([*played, *((played[0][0], name) for name in CLASSES)])
    return [
        ClassList(name, SYSTEMS[system].spec.catalog(name, House(options)), SYSTEMS[system].spec.lowest_level)
        for system, name in every
    ]


def exact(session: Session, name: str) -> Spell | None:
    return next(filter(None, (catalog.get(name) for catalog in catalogs(session))), None)


def any_spell(session: Session, typed: str) -> Spell:
    if spell := exact(session, text.unhinted(typed)):
        return spell
    first, *others = catalogs(session)
    for catalog in first, *others:
        with suppress(Refusal):
            return names.find(typed, catalog, lambda _: False)
    return names.find(typed, first, lambda _: False)
