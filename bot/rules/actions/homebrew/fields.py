"""A spell's fields, from what a DM types to what is stored."""

import re
from collections.abc import Callable
from typing import Any

from bot.rules.core import formulas, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import editions, spells
from bot.rules.reading import effects, factparser, levels
from bot.rules.systems.houserules import CLASSES

MOST_ITEMS = 8
NOTHING = ("none", "-")
ASIDE = re.compile(r"\([^()]*(?:\)|$)|\[.*?\]")
LETTERS = {"verbal": "V", "somatic": "S", "material": "M", "focus": "F"} | {
    each.lower(): each for each in ("V", "S", "M", "F", "DF", "XP")
}

_COST_UNITS = ("points", "point", "pts", "pt", "sp", "mp", "mana", "stamina", "spell points", "spellpoints")
SCHOOL_NAMES = (*spells.SCHOOLS, *spells.SAME_SCHOOL, "universal", "all")
_MIXED_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")  # Without a space, 1½ would be tidied into 11/2.


def tidy(typed: str, limit: limits.Limit = limits.TEXT) -> str:
    """Clean a cell or an option, keeping its fractions readable."""
    return text.unhinted(_MIXED_FRACTION.sub(" ", typed), limit).replace("\N{FRACTION SLASH}", "/")


def _capital(letter: re.Match[str]) -> str:
    """Return the letter's capital. A letter such as ß, whose capital is two letters, stays as it is."""
    return letter[0].upper() if letter[0].upper().lower() == letter[0] else letter[0]


def spell_name(typed: str) -> str:
    """Return a spell's name as it is shown. Refuse one that a cast line could not hold."""
    name = editions.shown_name(text.unhinted(typed, limits.LABEL).replace(": ", " "))
    name = re.sub(r" - (?=\d)", " ", name)  # `Darkness - 15' Radius`
    name = text.name(re.sub(r"(?<![^ /])\w", _capital, name) if name.islower() else name, limits.LABEL)
    if re.search(r"\+|(?:^| )- ?\d", name):
        raise Refusal(f"“{name}” has a signed number, which a cast line would read as a modifier. Write it in words.")
    return name


def items(typed: str, separators: str = "[,;]") -> list[str]:
    """Split a list, leaving out empty items and `none`."""
    return [item.strip() for item in re.split(separators, typed) if item.strip().lower() not in ("", *NOTHING)]


def _each(read: Callable[[str], str], listed: list[str]) -> tuple[str, ...]:
    if len(listed) > MOST_ITEMS:
        raise Refusal(f"List {MOST_ITEMS} at most.")
    return tuple(dict.fromkeys(map(read, listed)))


def school_items(typed: str) -> list[str]:
    """Split a list of schools. A subschool, in brackets, is left out."""
    return items(ASIDE.sub("", typed), r"[,;/&]| and ")


def _school(typed: str) -> str:
    name = re.sub(r"^(?:lesser|greater) | schools?$|(?<=[nt])s$|(?<=necroman)tic$", "", typed.lower())
    return text.pick(name, SCHOOL_NAMES, "a school")


def read_schools(typed: str) -> tuple[str, ...]:
    return _each(_school, school_items(typed))


def _class(typed: str) -> str:
    return levels.class_in(typed, CLASSES) or text.pick(typed, CLASSES, "a class")


def letter_items(typed: str) -> list[str]:
    """Split a list of components, like `V, S` or `VSM`."""
    words = items(ASIDE.sub("", typed.lower()), r"[,;/ .:*&+]|\band\b")
    return [part for word in words for part in (word if re.fullmatch("[vsm]{2,3}", word) else [word])]


def _letters(typed: str) -> tuple[str, ...]:
    words = letter_items(typed)
    if not set(words) <= set(LETTERS):
        raise Refusal(f"“{typed}” is not a list of components. Write it like `V, S, M`; ingredients go in `reagents`.")
    return tuple(dict.fromkeys(LETTERS[word] for word in words))


def _flag(typed: str) -> bool:
    yes = "true", "yes", "x", "1", "banned"
    return text.pick(typed, (*yes, "false", "no", "0"), "yes or no") in yes


def _cost(typed: str) -> int | None:
    if not typed:
        return None
    if re.search(r"(?i)\d ?(?:[gce]p|gold|silver)", typed):
        raise Refusal(
            "A cost is a plain number, like `4`, of whatever the character's system spends. "
            "For gold alone, use `/dm modifier add value:+50gp only:`."
        )
    sign, size = text.amount(re.sub(r"\.00?$", "", typed), "`4`", limits.GOLD, _COST_UNITS)
    if sign:
        raise Refusal("A cost is the spell's whole price. Write it like `4`, without a sign.")
    return size


def _label(typed: str) -> str:
    return text.clean(typed, limits.LABEL)


def _fact(read: Callable[[str], str]) -> Callable[[str], str]:
    def stored(typed: str) -> str:
        fact = text.clean(read(text.clean(typed, limits.FACT)), limits.FACT)
        formulas.scaled(fact, 1)  # Refuse now what could not be worked out at the table.
        return fact

    return stored


def _effect(typed: str) -> str:
    effect = text.clean(effects.read(text.clean(typed)))
    formulas.check(effect, "")
    return effect


def _scaling(typed: str) -> str:
    formulas.check("", text.clean(typed))
    return typed


READERS: dict[str, Callable[[str], Any]] = {
    "level": levels.read_level,
    "classes": lambda typed: _each(_class, levels.class_items(typed, CLASSES)),
    "schools": read_schools,
    "components": _letters,
    "needs": _letters,
    "casting_time": lambda typed: text.clean(typed, limits.FACT),
    "range": _fact(factparser.read_range),
    "area": _fact(factparser.read_area),
    "duration": _fact(factparser.read_duration),
    "save": _fact(factparser.read_save),
    "cost": _cost,
    "effect": _effect,
    "scaling": _scaling,
    "aliases": lambda typed: _each(spell_name, items(typed)),
    "reagents": lambda typed: _each(_label, items(typed)),
    "rare": lambda typed: _each(_label, items(typed)),
    "cantrip": lambda typed: typed and spell_name(typed),
    "text": str,
    "banned": _flag,
}


def read_field(field: str, typed: str) -> Any:
    """Return a field's value as it is stored. `none` clears any field but `level`, `banned` and `save`."""
    typed = tidy(typed)
    return READERS[field]("" if typed.lower() in NOTHING and field not in ("level", "banned", "save") else typed)


def as_typed(value: object, comma: str = ", ") -> str:
    """Return a stored value as a DM would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (comma.join(value) if isinstance(value, tuple) else "" if value is None else str(value)) or "none"
