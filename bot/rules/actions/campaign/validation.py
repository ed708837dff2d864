"""What a row or an entry from an export must be like. The file is trusted no more than typed input.

Text is held to safety and to generous bounds, and is never typed again to see if it comes out the same: the bot
tidies what it stores, and it must not refuse its own work.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

import msgspec
from msgspec import json, structs

from bot.rules.actions.homebrew import fields, owntables
from bot.rules.core import armor, clock, limits, tables, text
from bot.rules.core.dice import Dice, Sum
from bot.rules.core.errors import Refusal
from bot.rules.core.schools import SCHOOLS
from bot.rules.model import rows, runningspell
from bot.rules.model.entries import Cast, Entry
from bot.rules.model.homebrew import Details, Homebrew
from bot.rules.model.house import House, Ruling, ruling_key
from bot.rules.model.plan import Say
from bot.rules.model.runningspell import Apart, RunningRow
from bot.rules.model.sheet import SCORES, Casting, Sheet
from bot.rules.model.slottables import SlotTable
from bot.rules.resources import items
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS, houserules, nomagic, timers
from bot.rules.systems.character import Character
from bot.rules.views import cards, castpost, rolls
from bot.store import chunks
from bot.store.draft import NewEntry, pack

LARGEST = 2**40  # Play never gets near it, and play on from it cannot overflow what is stored.
MOST_LISTED = 50
GROWTH = 3  # How many characters one can become as a capital.

_CONTROL = re.compile(rb"(?<!\\)(?:\\\\)*\\(?:[nrtbf]|u00[01])")  # As JSON writes them.


def need(condition: object, problem: str) -> None:
    """Refuse with `problem` unless the condition holds."""
    if not condition:
        raise Refusal(problem)


def _leaves(value: Any) -> Iterator[object]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        for item in value:
            yield from _leaves(item)
    else:
        yield value


def _inert(value: object) -> None:
    """Refuse a value whose text could not have been typed, or whose numbers are too large."""
    for leaf in _leaves(msgspec.to_builtins(value)):
        if isinstance(leaf, str):
            need(len(leaf) <= limits.LIST.most, "Some text is too long.")
            if not text.is_inert(leaf):
                raise Refusal(f"“{leaf[:40]}” holds marks or characters that could not be typed. Retype it.")
        elif isinstance(leaf, int):
            need(abs(leaf) <= LARGEST, "A number is too large.")


def _fits(limit: limits.Limit, *texts: str) -> None:
    limit.check(max(map(len, texts)) // GROWTH)


def _name(name: str, limit: limits.Limit) -> None:
    _fits(limit, name)
    need(text.key(name), "A name needs a letter or digit.")


def _printable(value: object) -> None:
    """Refuse control characters. It is for the bot's own words, which may hold marks that typed text cannot."""
    body = json.encode(value)
    need(b"\\" not in body or not _CONTROL.search(body), "Some text holds characters that could not be typed.")


def _say(say: Say | None) -> None:
    most = limits.MODIFIER.most
    need(not say or -most <= say.low <= say.high <= most, "The range of a ruling is wrong.")


def _casting(casting: Casting) -> None:
    need(casting.system in casting.states and set(casting.states) <= set(SYSTEMS), "The magic system is unknown.")
    need(casting.caster_class in SYSTEMS[casting.system].spec.classes, "The class is unknown.")
    need(casting.school in ("", *SCHOOLS.specialists), "The school is unknown.")
    for name, state in casting.states.items():
        msgspec.convert(state, SYSTEMS[name].State)


def _sheet(key: str, sheet: Sheet) -> None:
    _inert(structs.replace(sheet, owner=0))
    _name(sheet.name, limits.NAME)
    need(key == str(sheet.id), "The character is misfiled.")
    need(sheet.armor in ("", *armor.CLASSES), "The armour is unknown.")
    need(set(sheet.scores) <= set(SCORES), "A score is unknown.")
    need(not (sheet.npc and sheet.owner), "An NPC has no player.")
    need(not sheet.timer or sheet.timer.done < sheet.timer.length, "The timer is wrong.")
    need(all(key == text.key(item.name) for key, item in sheet.items.items()), "An item is misfiled.")
    need(all(map(items.is_sound, sheet.items.values())), "An item contradicts itself.")
    need(set(sheet.sacrificed) <= set(sheet.scores), "A sacrificed score is unknown.")
    need(sheet.classes and len(sheet.classes) <= limits.CLASSES.most, "The classes are wrong.")
    for casting in *sheet.castings.values(), *sheet.former.values():
        _casting(casting)
    for system in Character(sheet.scratch(), House(houserules.DEFAULTS)).systems:
        need(set(system.needed_scores()) <= set(sheet.scores), "A score that is needed is missing.")


def _details(details: Details) -> None:
    lists = [each for each in structs.astuple(details) if isinstance(each, tuple)]
    need(all(len(each) <= MOST_LISTED for each in lists), "A list is too long.")
    for listed, known, what in (
        (details.classes, houserules.CLASSES, "class"),
        (details.schools, fields.SCHOOL_NAMES, "school"),
        ((*(details.components or ()), *(details.needs or ())), fields.LETTERS.values(), "component"),
    ):
        need(set(listed or ()) <= set(known), f"A {what} is unknown.")
    # A formula is not worked out here: a bad one refuses its own cast, and earlier releases allowed a few more.
    _fits(
        limits.LINE,
        *(each or "" for each in (details.effect, details.scaling, details.range, details.area, details.duration)),
    )


def _spell(key: str, brew: Homebrew) -> None:
    _inert(brew)
    for name in brew.name, *brew.all_aliases():
        _name(name, limits.LABEL)
    need(key == text.key(brew.name), "The spell is misfiled.")
    for details in brew, *brew.versions:
        _details(details)


def _table(kind: str, key: str, table: tables.Table) -> None:
    _inert(table)
    _fits(limits.RESULT, *(row.result for row in table.rows))
    need(key in houserules.TABLE_KINDS, "The table is unknown.")
    if not houserules.TABLE_KINDS[key].results:  # Its results are free text, so only its ranges are read again.
        table = structs.replace(table, rows=[structs.replace(row, result=row.result and "x") for row in table.rows])
    owntables.need_sound(kind, key, table)


def _option(key: str, value: Any) -> None:
    need(key in houserules.OPTIONS and key != rows.DM_CHANNEL, "The option is unknown.")
    _inert(value)
    option = houserules.OPTIONS[key]
    read = option.read(option.show(value))
    tidied = isinstance(read, str) and isinstance(value, str) and read == text.clean(value)
    need(read == value or tidied, "The option's value is wrong.")


def row(kind: str, key: str, value: Any) -> None:
    """Refuse a row from a file unless play could have made it."""
    match value:
        case Sheet():
            _sheet(key, value)
        case Homebrew():
            _spell(key, value)
        case tables.Table():
            _table(kind, key, value)
        case SlotTable():
            owntables.need_sound(kind, key, value)
        case rows.Modifier():
            _inert(value)
            _fits(limits.LABEL, value.label, value.only)
            need(re.fullmatch("[1-9][0-9]{0,8}", key) and value.label, "The modifier's number or label is wrong.")
            need(not (value.hidden and value.to == "cost"), "A hidden modifier cannot change cost.")
            _fits(limits.NAME, value.unit)
        case Ruling():
            _inert(value)
            limits.MODIFIER.check(abs(value.value))
            need(0 <= value.level <= limits.MAX_SPELL_LEVEL, "The ruling's level is wrong.")
            need(key == ruling_key(value.spell, value.words, value.caster), "The ruling is misfiled.")
        case rows.Question():
            _printable(value)
            _inert((value.spell, value.say))
            _say(value.say)
            need(
                re.fullmatch("[1-9][0-9]{0,8}:(?:0|[1-9][0-9]{0,2})", key) and not value.move, "The question is wrong."
            )
        case rows.Dms():
            need(key == rows.ONLY, "The DMs are misfiled.")
            limits.DMS.check(len(value.mentions()))
        case RunningRow():
            _inert(structs.replace(value, each=""))
            _fits(limits.LABEL, value.name)
            _fits(limits.LINE, value.each)
            need(not value.each or Sum.read(value.each), "The dice of a running spell are wrong.")
        case Apart():
            _inert(value)
            need(re.fullmatch("[1-9][0-9]{0,8}", key), "A character's time is misfiled.")
        case _ if kind == rows.PASSED.name:
            need(key == rows.ONLY and 0 <= value <= 2**60, "The time passed is out of range.")
        case _ if kind == rows.SETTINGS.name:
            _option(key, value)
        case _ if kind == rows.DATE.name:
            need(key == rows.ONLY and 0 <= value < limits.DATE.most * clock.DAY, "The date is out of range.")
        case _:
            need(re.fullmatch("[0-9]{1,19}", key) and int(key) < 2**63, "The player is not a Discord id.")
            _inert(value)


def _cast(cast: Cast) -> None:
    system, check = SYSTEMS.get(cast.plan.system), cast.plan.check
    need(system or (cast.plan.system == nomagic.NONE and not check), "The magic system is unknown.")
    if used_up := cast.plan.consumed:
        _inert(used_up)
        need(items.is_sound(used_up), "An item contradicts itself.")
    outcomes = system.spec.outcomes if system else {}
    need(cast.outcome in outcomes or cast.outcome in castpost.SHARED_OUTCOMES, "The outcome is unknown.")
    if check:
        need(set(check.outcomes) <= set(outcomes), "An outcome is unknown.")
        need(len(check.outcomes or outcomes) == len(check.edges) + 1, "The bands do not fit the outcomes.")
        need(len(cast.faces) == check.dice, "The dice do not fit the roll.")
        need(all(1 <= face <= check.sides for face in cast.faces), "The dice do not fit the roll.")
        for mod in check.mods:
            _say(mod.say)


def _tellable(found: Entry) -> None:
    """Refuse an entry that cannot be worded. Only the views know what they need of its dice and numbers."""
    try:
        cards.post_of(found)
        list(rolls.lines(found.rolls))
    except (LookupError, ValueError, ArithmeticError, StopIteration, RuntimeError):
        raise Refusal("The entry contradicts itself.") from None


def entry(found: Entry, number: int) -> NewEntry:
    """Check an entry from a file, and return it marked as imported, with nothing that could ping or be pressed."""
    need(found.number == number and found.target < number and found.caster <= number, "The entry is out of order.")
    if found.kind in ("cast", "amend"):
        need(found.cast and not found.post, "The entry has no cast.")
    else:
        need(found.post and found.post.title and not found.cast, "The entry has no post.")
    if found.cast:
        _cast(found.cast)
    if found.post:
        found.post.buttons = []
    found.imported, found.pings, found.twin = True, [], None
    try:
        body = pack(found)
    except OverflowError:
        raise Refusal("A number is too large.") from None
    limits.ENTRY_BYTES.check(len(body))
    _printable(found)
    _tellable(found)
    return NewEntry(number, found.header(), body)


def _playable(session: Session, sheet: Sheet) -> None:
    """Refuse a sheet unless a copy of it can be shown and can live through a day."""
    dice = Dice(lambda _: 1)
    try:
        character = Character(deepcopy(sheet), session.house)
        for system in character.systems:
            with suppress(Refusal):  # Play can leave a sheet that could not be made afresh.
                system.enrol(dice, arriving=False)
            system.status()
        character.summary()
        timers.finish(character)
        timers.pass_time(character, clock.DAY, ordinary=True)
        rows.CASTERS.decode(json.encode(character.sheet))
        sound = not dice.rolled
    except (Refusal, LookupError, ValueError, ArithmeticError):
        sound = False
    need(sound, f"{sheet.name}'s sheet lacks something that their magic system needs, or contradicts itself.")


async def campaign(session: Session) -> None:
    """Refuse what only the whole campaign can show to be wrong.

    Rows are named for entries, so a number past the end of the log would clash with a later entry.
    """
    every = session.draft.all
    rows.check_counts(every)
    keys = [*every(rows.CASTERS), *every(rows.MODIFIERS), *every(rows.QUESTIONS), *every(rows.APART)]
    numbers = [int(key.partition(":")[0]) for key in keys]
    numbers += [question.entry for question in every(rows.QUESTIONS).values()]
    numbers += [modifier.caster for modifier in every(rows.MODIFIERS).values() if modifier.caster]
    need(all(0 < number < session.draft.next_number for number in numbers), "A row names an entry that is not there.")
    for key, each in every(rows.RUNNING).items():
        runningspell.need_sound(key, each, session.draft.next_number)
    async for sheet in chunks.paced(session.sheets()):
        _playable(session, sheet)
