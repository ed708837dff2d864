"""The base cantrip of every spell, and the ingredients that we name for each."""

from collections.abc import Iterable
from functools import cache, lru_cache

from bot.rules.core import data, text
from bot.rules.model import editions
from bot.rules.model.catalog import Catalog
from bot.rules.model.homebrew import CACHED_HOMEBREW
from bot.rules.model.spells import Spell


@cache
def _rows() -> list[dict[str, str]]:
    return data.rows("reagents/cantrips.csv")


@cache
def _bases() -> dict[str, str]:
    """Return the name of the base cantrip for each spell key and school."""
    return {
        text.key(editions.shown_name(name)): row["name"]
        for row in _rows()
        for name in f"{row['spells']};{row['schools']}".split(";")
    }


@cache
def _ingredients() -> dict[str, tuple[str, ...]]:
    rows = data.rows("reagents/components.csv")
    return {text.key(editions.shown_name(row["spell"])): tuple(row["components"].split(";")) for row in rows}


def as_spells() -> Iterable[Spell]:
    """Return the base cantrips as level 0 spells."""
    return [Spell(row["name"], text.key(row["name"]), 0, components=("V",), scaling=row["does"]) for row in _rows()]


def base_of(spell: Spell) -> str:
    """Return the name of a spell's base cantrip."""
    found = (_bases().get(name) for name in (spell.key, *sorted(spell.school_names())))
    return spell.cantrip or next(filter(None, found), _rows()[-1]["name"])


@lru_cache(maxsize=CACHED_HOMEBREW)
def families(catalog: Catalog) -> dict[str, set[str]]:
    """Return the keys of the spells that are based on each cantrip."""
    found: dict[str, set[str]] = {}
    for spell in catalog.ordered:
        if spell.level:
            found.setdefault(text.key(base_of(spell)), set()).add(spell.key)
    return {key: family for key, family in found.items() if key in catalog.spells and not catalog.spells[key].level}


def ingredients(spell: Spell) -> tuple[str, ...]:
    return spell.reagents or _ingredients().get(spell.key, ())
