"""A campaign's own spells, and its changes to listed ones."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import structs

from bot.rules.actions.homebrew import lookup
from bot.rules.core import formulas, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import editions, spells
from bot.rules.model.homebrew import Homebrew
from bot.rules.model.rows import HOMEBREW
from bot.rules.session import access, journal
from bot.rules.session.session import Session
from bot.rules.systems.houserules import CLASSES

MOST_ITEMS = 8

_NOTHING = ("none", "-")
_ORDINALS = ("cantrip", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_DICE_THEN_LABEL = re.compile(
    r"(?P<dice>[^:;]*(?:[\d)}]|level)) (?!level|point|max)(?P<label>[a-z]{3,}(?: damage)?)", re.IGNORECASE
)
_LETTERS = {"verbal": "V", "somatic": "S", "material": "M", "focus": "F"} | {
    each.lower(): each for each in ("V", "S", "M", "F", "DF", "XP")
}


def spell_name(typed: str) -> str:
    name = text.name(editions.shown_name(text.unhinted(typed, limits.LABEL)), limits.LABEL)
    if re.search(r"\+|(?:^| )- ?\d", name):
        raise Refusal(f"“{name}” has a signed number, which a cast line would read as a modifier. Write it in words.")
    return " ".join(word[0].upper() + word[1:] for word in name.split()) if name.islower() else name


def read_level(typed: str) -> int:
    word = re.sub(r"\b(?:level|lvl|lv|circle)\b|^l(?=\d)|[-. ']+$|^[' ]+", "", typed.lower()).strip(" -")
    if word in _ORDINALS:
        return _ORDINALS.index(word)
    if match := re.fullmatch(r"0*([0-9])(?:st|nd|rd|th|[.,]0+)?", word):
        return int(match[1])
    raise Refusal(f"“{typed}” is not a spell level. Write 0 to 9, like `3` or `3rd`.")


def _items(typed: str, separators: str = ",;") -> list[str]:
    items = [item.strip() for item in re.split(f"[{separators}]", typed) if item.strip().lower() not in ("", *_NOTHING)]
    if len(items) > MOST_ITEMS:
        raise Refusal(f"List {MOST_ITEMS} at most.")
    return items


def read_schools(typed: str) -> tuple[str, ...]:
    choices = [*spells.SCHOOLS, *spells.SAME_SCHOOL, "universal", "all"]
    names = (re.sub(r"(?i)^(?:lesser|greater) |(?<=[nt])s$", "", item) for item in _items(typed, ",;/"))
    return tuple(dict.fromkeys(text.pick(name, choices, "a school") for name in names))


def _classes(typed: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(editions.read_class(item, CLASSES, "a class") for item in _items(typed, ",;/")))


def _effect(typed: str) -> str:
    """`2d6 fire` is `Fire: 2d6`."""
    match = _DICE_THEN_LABEL.fullmatch(typed)
    return f"{match['label'].capitalize()}: {match['dice']}" if match else typed


def _letters(typed: str) -> tuple[str, ...]:
    words = _items(re.sub(r"\(.*?\)", "", typed.lower()), ",;/ ")
    words = [part for word in words for part in (word if re.fullmatch("[vsm]+", word) else [word])]
    if not set(words) <= set(_LETTERS):
        raise Refusal(f"“{typed}” is not a list of components. Write it like `V, S, M`; ingredients go in `reagents`.")
    return tuple(dict.fromkeys(_LETTERS[word] for word in words))


def _flag(typed: str) -> bool:
    return text.pick(typed, ("true", "yes", "x", "1", "false", "no", "0"), "yes or no") in ("true", "yes", "x", "1")


def _label(typed: str) -> str:
    return text.clean(typed, limits.LABEL)


READERS: dict[str, Callable[[str], Any]] = {
    "level": read_level,
    "classes": _classes,
    "schools": read_schools,
    "components": _letters,
    "needs": _letters,
    "casting_time": _label,
    "duration": _label,
    "effect": _effect,
    "scaling": str,
    "aliases": lambda typed: tuple(map(spell_name, _items(typed))),
    "reagents": lambda typed: tuple(map(_label, _items(typed))),
    "rare": lambda typed: tuple(map(_label, _items(typed))),
    "cantrip": lambda typed: typed and spell_name(typed),
    "banned": _flag,
}


def read(name: str, cells: Mapping[str, str | None]) -> Homebrew:
    """A spell from typed options or a row of a file. An empty cell changes nothing, and `none` clears."""
    given = {field: text.unhinted(cell) for field, cell in cells.items() if cell and cell.strip()}
    values = {
        field: READERS[field]("" if cell.lower() in _NOTHING and field not in ("level", "banned") else cell)
        for field, cell in given.items()
    }
    brew = Homebrew(spell_name(name), **values)
    formulas.check(brew.effect or "", brew.scaling or "")
    return brew


def cells(brew: Homebrew, comma: str = ", ") -> dict[str, str]:
    """The fields as they could be typed. A bare `comma` keeps a list within the length that it was typed in."""

    def typed(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return (comma.join(value) if isinstance(value, tuple) else str(value)) or "none"

    return {field: typed(value) for field, value in brew.given().items()}


def _store(session: Session, key: str, name: str, changes: Mapping[str, object]) -> None:
    old = session.draft.all(HOMEBREW).get(key) or Homebrew(name)
    session.draft.put(HOMEBREW, key, structs.replace(old, **changes))
    limits.HOMEBREW.check(len(session.draft.all(HOMEBREW)))


def put(session: Session, brew: Homebrew) -> None:
    """Add a spell or lay changes over it. The session needs a refresh afterwards."""
    listed = lookup.exact(session, brew.name)
    if listed is None and brew.level is None:
        raise Refusal(f"No spell here is called “{brew.name}”. Check the spelling, or give a level to add it.")
    name = listed.name if listed else brew.name
    for alias in brew.aliases or ():
        if (taken := lookup.exact(session, alias)) and taken.key != text.key(name):
            raise Refusal(f"“{alias}” means {taken.name} already. Choose another alias.")
    _store(session, text.key(name), name, brew.given())


def put_unlisted(session: Session, name: str, level: int) -> None:
    """Add a spell to the lists that lack it. Any player may, so it changes nothing on a list that has it."""
    _store(session, text.key(name), name, {"unlisted_level": level})


def _remove(session: Session, name: str) -> None:
    listed, brews = lookup.exact(session, name), session.draft.all(HOMEBREW)
    key = listed.key if listed and text.key(name) not in brews else text.key(name)
    if key not in brews:
        raise Refusal(f"This campaign has not added or changed “{name}”. To forbid a spell, use `banned:true`.")
    name = brews[key].name
    session.draft.drop(HOMEBREW, key)
    session.refresh()
    gone = "It is on no list now. Casters who knew it get it back if it is added again."
    journal.log(
        session,
        "dm",
        f"Homebrew removed · {name}",
        ["It is as its list has it." if lookup.exact(session, name) else gone],
    )


def edit(session: Session, name: str, given: Mapping[str, str | None], remove: bool) -> None:
    access.need_dm(session)
    brew = read(name, given)
    if remove:
        if brew.given():
            raise Refusal("`remove:true` drops every change to the spell, so give it alone. `none` clears one field.")
        _remove(session, brew.name)
        return
    if not brew.given():
        raise Refusal("Give what should change, like `level:3`, `effect:1d6/level max 10` or `banned:true`.")
    listed = lookup.exact(session, brew.name)
    put(session, brew)
    lines = [f"{field.replace('_', ' ').capitalize()}: {value}" for field, value in cells(brew).items()]
    verb = "New spell" if not listed else "Spell banned" if brew.banned else "Spell changed"
    journal.log(session, "dm", f"{verb} · {listed.name if listed else brew.name}", lines)
