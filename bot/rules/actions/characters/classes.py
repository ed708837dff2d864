"""A character's classes: choosing each one's system, and taking it up, changing it or dropping it."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, count

from msgspec import Struct, structs

from bot.rules.actions.characters import spellbook
from bot.rules.core import limits, text
from bot.rules.core.errors import MissingScores, Refusal
from bot.rules.core.schools import SCHOOLS
from bot.rules.model import spells
from bot.rules.model.sheet import Casting, Sheet
from bot.rules.reading import classnames, sheetnumbers
from bot.rules.resources.pool import Pool
from bot.rules.resources.purse import Purse
from bot.rules.session.session import Session
from bot.rules.systems import ORDINARY, SYSTEMS, houserules
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character
from bot.rules.systems.nomagic import NONE

_SPECIALISTS = {each.title: school for school, each in SCHOOLS.specialists.items()} | {"evoker": "invocation"}
_SCHOOL_NAMES = {**{school: school for school in SCHOOLS.specialists}, **_SPECIALISTS, **spells.SAME_SCHOOL, "none": ""}

Typed = int | str


class Fields(Struct):
    """What was given to `/caster create` or `edit`. None leaves a field alone, and a number may be a change: `+1`."""

    name: str | None = None
    level: Typed | None = None
    system: str | None = None
    caster_class: str | None = None
    scores: Mapping[str, Typed] = {}
    hp: Typed | None = None
    school: str | None = None
    spells: str | None = None
    points: Typed | None = None
    gold: Typed | None = None
    npc: bool | None = None
    player: int | None = None
    armor: str | None = None
    shield: bool | None = None
    encumbrance: int | None = None
    book: bool | None = None
    trained: bool | None = None


def _level(fields: Fields, now: int) -> int:
    """Return the level that the fields ask for. `now` is the class's own, or 0 if it is new."""
    if fields.level is None:
        return now or 1
    return sheetnumbers.read("level", fields.level).value(now or None, 1, limits.MAX_LEVEL)


def _school(typed: str) -> str:
    typed = typed.partition("/")[0]
    known = text.key(typed) in _SCHOOL_NAMES
    return _SCHOOL_NAMES[text.key(typed) if known else text.pick(typed, [*SCHOOLS.specialists, "none"], "a school")]


def _set_funds(system: AnySystem, fields: Fields) -> None:
    system.normalize()
    pool, purse = map(system.ledger().resources.get, (Pool.key, "gold"))
    if fields.points is not None:
        if not isinstance(pool, Pool):
            raise Refusal(f"{system.spec.title} has no pool of points. Leave out `points:`.")
        given = sheetnumbers.read("points", fields.points)
        points = given.value(system.ledger().gauge(Pool.key).left, 0, limits.POINTS.most)
        if points > pool.maximum:
            raise Refusal(f"They can have {pool.maximum} at most. Lower `points:`, or leave it out.")
        pool.refill()
        system.normalize()
        ledger = system.ledger()
        ledger.change(Pool.key, min(0, points - ledger.gauge(Pool.key).left))
    if fields.gold is not None:
        if not isinstance(purse, Purse):
            raise Refusal(f"{system.spec.title} does not track gold. Leave out `gold:`.")
        purse.change(sheetnumbers.read("gold", fields.gold).value(purse.left, 0, limits.GOLD.most) - purse.left)


def _usual_system(session: Session, sheet: Sheet, now: Casting | None, name: str) -> str:
    """Return the system for a class that is taken up with no `system:`.

    It is the one that the character last used for that class. Otherwise they keep the one that they have, unless they
    are on it only because the campaign's own lacks their class.
    """
    default = session.house.option("system")
    if now is None:
        return sheet.former[name].system if name in sheet.former else default
    if name == now.caster_class:
        return now.system
    was_forced = now.system == ORDINARY and now.caster_class not in SYSTEMS[default].spec.classes
    return now.earlier[name] if now.earlier.get(name) in SYSTEMS else default if was_forced else now.system


def _choose(session: Session, sheet: Sheet, fields: Fields, now: Casting | None) -> tuple[str, str, list[str]]:
    """Return the system and class that the fields ask for, and what to say of that. `now` is the casting to change."""
    if fields.system == NONE:
        typed = fields.caster_class or (now.caster_class if now else "adventurer")
        return NONE, text.name(typed).lower(), []
    spec = SYSTEMS[fields.system or (now.system if now else session.house.option("system"))].spec
    if not fields.caster_class:
        return spec.name, now.caster_class if now and now.caster_class in spec.classes else spec.classes[0], []
    name, note = classnames.read(fields.caster_class, spec.classes, houserules.CLASSES)
    if not fields.system:
        spec = SYSTEMS[_usual_system(session, sheet, now, name)].spec
    if name in spec.classes:
        return spec.name, name, [note]
    if fields.system:
        classes = text.listed(map(text.code, spec.classes), "or")
        raise Refusal(f"“{name}” is not a {spec.title} class. Choose {classes}, or leave out `system:`.")
    if name in classnames.WITHOUT_MAGIC:
        return NONE, name, [note]
    return (
        ORDINARY,
        name,
        [note, f"{spec.title} has no {name}, so they use {SYSTEMS[ORDINARY].spec.title}."],
    )


def _drop(sheet: Sheet, key: str) -> None:
    casting = sheet.castings.pop(key)
    sheet.former[casting.caster_class] = casting


def _take_up(sheet: Sheet, system: str, caster_class: str) -> str:
    """Add a casting, and return its key. It keeps what an earlier one of that class spent, or failed to learn."""
    key = next(str(number) for number in count(1) if str(number) not in sheet.castings)
    failed = {spell: level for casting in sheet.former.values() for spell, level in casting.failed.items()}
    sheet.castings[key] = sheet.former.pop(caster_class, Casting(system, caster_class, 1, failed=failed))
    return key


def _equip(session: Session, sheet: Sheet, key: str, fields: Fields, *, arriving: bool) -> list[str]:
    """Let the casting's system check and complete it."""
    character = Character(sheet, session.house)
    system = next(each for each in character.systems if each.key == key)
    if fields.school is not None:
        system.casting.school = _school(fields.school)
    missing = [score for score in system.needed_scores() if score not in sheet.scores]
    if missing and (arriving or fields.caster_class):
        raise MissingScores(
            f"A {system.spec.title} {system.casting.caster_class} needs "
            f"{text.listed(score.upper() for score in missing)}. "
            f"Add {text.listed(f'`{score}:`' for score in missing)}.",
            missing,
        )
    lines = system.enrol(session.dice, arriving=arriving)
    if arriving or fields.caster_class:
        lines += spellbook.refile(system.book)
    if fields.spells:
        books = [system.book] if fields.caster_class else [each.book for each in character.systems]
        lines += spellbook.grant_all(session, books, fields.spells)[1]
    _set_funds(system, fields)
    return lines


def _without_magic(sheet: Sheet, name: str, level: int, fields: Fields) -> None:
    given = [word for word in ("school", "spells", "points", "gold") if getattr(fields, word) is not None]
    if given:
        raise Refusal(f"A {name} has no magic. Leave out `{given[0]}:`. For a wand or scroll, use `/items add`.")
    sheet.other_class, sheet.other_level = name, level


def put(session: Session, sheet: Sheet, fields: Fields, key: str | None) -> list[str]:
    """Change the casting with this key as the fields say, or with None take up a class."""
    now, title = sheet.castings[key] if key else None, text.key(fields.caster_class or "")
    if fields.system != NONE and title in _SPECIALISTS:
        fields = structs.replace(fields, caster_class="wizard", school=fields.school or _SPECIALISTS[title])
    system, name, lines = _choose(session, sheet, fields, now)
    if system == NONE:
        _without_magic(sheet, name, _level(fields, now.level if now else sheet.other_level), fields)
        if key:
            _drop(sheet, key)
        return lines
    arriving = now is None or now.system != system
    key = key or _take_up(sheet, system, name)
    casting = sheet.castings[key]
    if casting.caster_class != name:
        casting.earlier[casting.caster_class] = casting.system
    if fields.level is not None:
        casting.level = _level(fields, now.level if now else 0)
    casting.system, casting.caster_class = system, name
    limits.CLASSES.check(len(sheet.classes))
    return lines + _equip(session, sheet, key, fields, arriving=arriving)


def _theirs(sheet: Sheet, typed: str) -> str:
    """Return the one of their classes that is meant, or nothing."""
    if text.key(text.unhinted(typed)) == text.key(sheet.other_class):
        return sheet.other_class
    with suppress(Refusal):
        name, _ = classnames.read(typed, sheet.classes, houserules.CLASSES)
        return name if name in sheet.classes else ""
    return ""


def _key_of(sheet: Sheet, name: str) -> str | None:
    return next((key for key, casting in sheet.castings.items() if casting.caster_class == name), None)


def _meant(character: Character, fields: Fields) -> str:
    """Return which of several classes an edit is for."""
    sheet = character.sheet
    if fields.caster_class and (name := _theirs(sheet, fields.caster_class)):
        return name
    if fields.caster_class or fields.level is not None or fields.system:
        which = text.listed((f"`class:{name}`" for name in sheet.classes), "or")
        raise Refusal(
            f"Say which of {sheet.name}'s classes to change, with {which}. To add one, use `/caster multiclass`."
        )
    wanted = Pool.key if fields.points is not None else "gold"
    fitting = (each for each in character.systems if wanted in each.ledger().resources and not fields.school)
    wizards = (each for each in character.systems if each.casting.caster_class == "wizard")
    return next(chain(fitting, wizards, character.systems)).casting.caster_class


def _change(session: Session, sheet: Sheet, name: str, fields: Fields) -> list[str]:
    """Change one of their classes, which may gain or lose its magic."""
    if key := _key_of(sheet, name):
        return put(session, sheet, fields, key)
    if fields.system is None and (not fields.caster_class or _theirs(sheet, fields.caster_class)):
        _without_magic(sheet, name, _level(fields, sheet.other_level), fields)
        return []
    keeps_name = fields.system == NONE or name in houserules.CLASSES
    typed = fields.caster_class or (name if keeps_name else None)
    fields = structs.replace(fields, level=_level(fields, sheet.other_level), caster_class=typed)
    sheet.other_class, sheet.other_level = "", 0
    return put(session, sheet, fields, None)


def ends_timer(sheet: Sheet, fields: Fields, *, remove: bool) -> bool:
    """Return whether the edit drops or replaces a class, or moves one to another system. A new level does not."""
    name = _theirs(sheet, fields.caster_class) if fields.caster_class else sheet.classes[0]
    key = _key_of(sheet, name)
    return remove or not name or fields.system not in (None, sheet.castings[key].system if key else NONE)


def edit(session: Session, character: Character, fields: Fields) -> list[str]:
    """Apply the fields to the class that they are meant for, and return what to say of that."""
    sheet = character.sheet
    return _change(session, sheet, _meant(character, fields) if len(sheet.classes) > 1 else sheet.classes[0], fields)


def multiclass(session: Session, sheet: Sheet, fields: Fields, *, remove: bool) -> list[str]:
    """Add, change or drop the class that the fields name, and return what to say of that."""
    name = _theirs(sheet, fields.caster_class or "")
    if not remove:
        if name:
            return _change(session, sheet, name, fields)
        if fields.level is None:
            raise Refusal("Give the level of the new class, like `level:1`.")
        other = sheet.other_class
        lines = put(session, sheet, fields, None)
        if other and other != sheet.other_class:
            raise Refusal(
                f"A sheet holds only one class without magic, and {sheet.name} is a {other}. Leave this one out."
            )
        return lines
    if not name or len(sheet.classes) == 1:
        problem = "That is their only class" if name else f"Their classes are {text.listed(sheet.classes)}"
        raise Refusal(f"{problem}. `/caster edit class:` changes a class.")
    if key := _key_of(sheet, name):
        _drop(sheet, key)
    else:
        sheet.other_class, sheet.other_level = "", 0
    return []
