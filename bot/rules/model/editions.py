"""The shipped spell lists."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from sys import intern
from typing import get_args

from msgspec import structs

from bot.rules.core import data, text
from bot.rules.model import spelling
from bot.rules.model.catalog import Catalog
from bot.rules.model.spells import Runs, Spell, Trait

EDITIONS = data.toml("spells.toml", dict[str, dict[str, str]])
PRIEST_LISTS = ("priest", "cleric", "druid")
_DOMAIN_ONLY = "domain"  # The list of the spells that are on no class's.
_RUNS: dict[str, Runs] = {"": "timed", "until ended": "until ended", "never": "never"}
_TRAITS: dict[str, Trait] = {trait: trait for trait in get_args(Trait)}
SAME_CLASS = {
    **dict.fromkeys(("mage", "magicuser", "mu"), "wizard"),
    **dict.fromkeys(("priest", "clr", "clerical"), "cleric"),
    **{"drd": "druid", "druidic": "druid", "brd": "bard", "rgr": "ranger", "sorceror": "sorcerer", "elves": "elf"},
}


def read_class(typed: str, classes: Iterable[str], what: str) -> str:
    """Return the one of `classes` that was typed, perhaps by another name or in short."""
    return text.pick(SAME_CLASS.get(text.key(typed), typed), classes, what)


def shown_name(name: str) -> str:
    """Return a listed name as people say it: `Invisibility, Greater` is Greater Invisibility."""
    head, _, tail = name.rpartition(", ")
    return f"{tail} {head}" if head and tail.lower() in ("greater", "lesser", "mass") else name.replace(",", "")


@cache
def _split(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split(";")))


@cache
def _domains(cell: str) -> tuple[tuple[str, int], ...]:
    return tuple((intern(domain), int(level)) for domain, level in map(str.split, _split(cell)))


def _names(written: str, aliases: str) -> tuple[str, str, tuple[str, ...]]:
    """Return a row's name as it is shown, its key, and its other names."""
    name = shown_name(written)
    key, others = text.key(name), [*_split(aliases)]
    if "/" in name and " " in name.split("/")[-1]:
        others += name.split("/")
    stem, _, numeral = name.rpartition(" ")
    if number := spelling.NUMERALS.get(numeral.lower()):
        others.append(f"{stem} {number}")
    if name != written and key != text.key(written):
        others.append(written)
    return intern(name), intern(key), tuple(others)


def from_row(row: Mapping[str, str]) -> Spell:
    """Make a spell from a row of a list. Equal cells share one object, since most of a list's cells repeat."""
    name, key, aliases = _names(row["name"], row.get("aliases", ""))
    return Spell(
        name,
        key,
        int(row["level"]),
        intern(row.get("list", "")),
        schools=_split(row.get("schools", "")),
        spheres=_split(row.get("spheres", "")),
        domains=_domains(row.get("domains", "")),
        components=_split(row.get("components", "")),
        needs=_split(row.get("needs", "")),
        casting_time=intern(row.get("casting_time", "")),
        range=intern(row["range"]),
        area=intern(row["area"]),
        duration=intern(row["duration"]),
        save=intern(row["save"]),
        runs=_RUNS[row["runs"]],
        many=bool(row.get("many")),
        trait=_TRAITS[row.get("trait", "")],
        effect=intern(row["effect"]),
        scaling=row.get("scaling", ""),
        aliases=aliases,
    )


def _by_spell(file: str, column: str) -> dict[tuple[str, str], dict[str, str]]:
    """Return a file's rows by spell name and list. One that names no list is for every list."""
    return {(row.pop(column), row.pop("list")): row for row in data.rows(file)}


def _reversed(spell: Spell) -> str:
    return f"{spell.name} (reversed)"


def _paired(base: Spell, reverse: Spell) -> tuple[Spell, Spell]:
    aliases = tuple(alias for alias in base.aliases if alias != reverse.name)  # Wall of Ice is half of its base's name.
    return structs.replace(base, reverse=reverse.key, aliases=aliases), structs.replace(reverse, base=base.key)


def _renamed(spell: Spell, name: str, aliases: Iterable[str] = ()) -> Spell:
    return structs.replace(spell, name=name, key=text.key(name), aliases=tuple(aliases))


def _spells(name: str) -> Iterator[Spell]:
    facts, reverses = _by_spell(f"spells/facts/{name}.csv", "name"), _by_spell(f"spells/reversed/{name}.csv", "base")
    for row in data.rows(f"spells/{name}.csv"):
        here, anywhere = (row["name"], row["list"]), (row["name"], "")
        row |= facts.get(here) or facts[anywhere]
        spell = from_row(row)
        if reverse := reverses.get(here) or reverses.get(anywhere):
            yield from _paired(spell, from_row(row | reverse | {"name": reverse["name"] or _reversed(spell)}))
        else:
            yield spell


@cache
def edition(name: str) -> tuple[Spell, ...]:
    """Return an edition's spells, once for each list that has them, each followed by its reverse."""
    return tuple(_spells(name))


def _with_reverses(name: str) -> Iterator[tuple[Spell, Spell | None]]:
    spells = iter(edition(name))
    for spell in spells:
        yield spell, next(spells) if spell.reverse else None


def _list_of(name: str, caster_class: str) -> str:
    return EDITIONS[name].get(caster_class, EDITIONS[name]["wizard"])


def _as_seen_from(listed: str, spell: Spell) -> Spell:
    if spell.listed == _DOMAIN_ONLY and listed == "cleric":
        return structs.replace(spell, listed="", loose=True)
    return structs.replace(spell, listed="") if spell.listed == listed else spell


def _beside(taken: set[str], spell: Spell, reverse: Spell | None) -> tuple[Spell, ...]:
    """Return what a class sees of another list's spell. No link ever joins the spells of two lists."""
    if spell.key in taken:
        stands_alone = reverse and reverse.key not in taken and reverse.name != _reversed(spell)
        return (structs.replace(reverse, base=""),) if reverse and stands_alone else ()
    if reverse and reverse.key in taken:
        return _paired(spell, _renamed(reverse, _reversed(spell)))
    return (spell, reverse) if reverse else (spell,)


def class_list(name: str, caster_class: str) -> list[Spell]:
    """Return an edition's spells once each, as the class's own list or else the first other list has them."""
    listed = _list_of(name, caster_class)
    own = [spell for spell in edition(name) if spell.listed == listed]
    taken = {text.key(alias) for spell in own for alias in spell.aliases}  # The wizard's True Sight is True Seeing.
    taken.update(spell.key for spell in own)
    spells = own.copy()
    for spell, reverse in _with_reverses(name):
        if found := _beside(taken, spell, reverse):
            spells += found
            taken.update(each.key for each in found)
    return [_as_seen_from(listed, spell) for spell in spells]


def _priests(spell: Spell) -> Spell:
    aliases = (f"{alias} (priest)" for alias in spell.aliases)
    return _renamed(structs.replace(spell, plain=spell.key), f"{spell.name} (priest)", aliases)


def priest_versions(name: str, caster_class: str) -> Iterator[Spell]:
    """Yield `Light (priest)`, and each other priest's spell whose plain name means another spell to this class."""
    own, seen = _list_of(name, caster_class), Catalog(class_list(name, caster_class))
    done = {key for key, spell in seen.by_key.items() if (spell.listed or own) in PRIEST_LISTS}
    for spell, reverse in _with_reverses(name):
        if spell.listed in PRIEST_LISTS and spell.key not in done:
            done.add(spell.key)
            yield from _paired(_priests(spell), _priests(reverse)) if reverse else (_priests(spell),)
