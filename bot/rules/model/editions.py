"""The shipped spell lists."""

from collections.abc import Iterable, Mapping
from functools import cache

from msgspec import structs

from bot.rules.core import data, text
from bot.rules.model.spells import Spell

EDITIONS = data.toml("spells.toml", dict[str, dict[str, str]])
_SAME_CLASS = {"mage": "wizard", "magicuser": "wizard", "priest": "cleric"}
_NUMERALS = {numeral: n for n, numeral in enumerate(["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"], 1)}


def read_class(typed: str, classes: Iterable[str], what: str) -> str:
    return text.pick(_SAME_CLASS.get(text.key(typed), typed), classes, what)


def shown_name(name: str) -> str:
    """`Invisibility, Greater` is Greater Invisibility, and `Power Word, Kill` is Power Word Kill."""
    head, _, tail = name.rpartition(", ")
    return f"{tail} {head}" if head and tail.lower() in ("greater", "lesser", "mass") else name.replace(",", "")


def _split(row: Mapping[str, str], column: str) -> tuple[str, ...]:
    return tuple(filter(None, row.get(column, "").split(";")))


def from_row(row: Mapping[str, str]) -> Spell:
    name = shown_name(row["name"])
    stem, _, numeral = name.rpartition(" ")
    aliases = [*_split(row, "aliases"), *(name.split("/") if "/" in name and " " in name.split("/")[-1] else ())]
    if numeral in _NUMERALS:
        aliases.append(f"{stem} {_NUMERALS[numeral]}")
    if text.key(name) != text.key(row["name"]):
        aliases.append(row["name"])
    lists = {column: _split(row, column) for column in ("schools", "components", "needs")}
    texts = {column: row.get(column, "") for column in ("casting_time", "duration", "effect", "scaling")}
    spell = Spell(name, text.key(name), int(row["level"]), row.get("list", ""), aliases=tuple(aliases))
    return structs.replace(spell, **lists, **texts)


@cache
def edition(name: str) -> tuple[Spell, ...]:
    return tuple(map(from_row, data.rows(f"spells/{name}.csv")))


def class_list(name: str, caster_class: str) -> list[Spell]:
    """An edition's spells, each once: as the class's own list has it, or else as the first other list does."""
    listed = EDITIONS[name].get(caster_class, EDITIONS[name]["wizard"])
    own = [structs.replace(spell, listed="") for spell in edition(name) if spell.listed == listed]
    aliases = {text.key(alias) for spell in own for alias in spell.aliases}  # The wizard's True Sight is True Seeing.
    spells = {spell.key: spell for spell in reversed(edition(name)) if spell.key not in aliases}
    spells.update((spell.key, spell) for spell in own)
    return list(spells.values())
