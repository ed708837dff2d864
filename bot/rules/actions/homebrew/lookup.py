"""Finding a spell when no one caster's list is meant."""

from collections.abc import Iterator
from contextlib import suppress

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model.catalog import Catalog
from bot.rules.model.spells import Spell
from bot.rules.reading import names
from bot.rules.session import finding
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS


def catalogs(session: Session) -> Iterator[Catalog]:
    """The campaign's default list first, then those of its casters."""
    default = SYSTEMS[session.options["system"]]
    sheets = finding.open_sheets(session)
    in_use = [(default.name, default.classes[0]), *((sheet.system, sheet.caster_class) for sheet in sheets)]
    for system, caster_class in dict.fromkeys(in_use):
        yield SYSTEMS[system].catalog_for(caster_class, session.house)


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
