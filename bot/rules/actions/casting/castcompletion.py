"""Autocomplete for the cast line: what can be cast, with its cost, then the modifiers that fit."""

import string
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from bot.rules.actions.casting import addressing, itemcasts, planning
from bot.rules.actions.completion import MOST, Choices, casters, matching
from bot.rules.core import text
from bot.rules.core.errors import Amendable, Refusal, unless_refused
from bot.rules.model.catalog import Finder
from bot.rules.model.spells import Spell
from bot.rules.reading import castline
from bot.rules.reading.request import Request, Word
from bot.rules.reading.tokens import Grammar
from bot.rules.session import access, finding
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.base import AnySystem

FEW = 8  # With no more matches in the whole list, the caster's own is not worth gathering.
MOST_REFUSED = 40  # Spells tried in vain before giving up.


def _hints(session: Session, system: AnySystem, spell: Spell) -> Choices:
    try:
        return [(spell.name, system.hint(planning.planned(session, system, Request(spell))))]
    except Amendable as fix:
        return [(f"{spell.name} {modifier}", name.lower()) for name, modifier in fix.modifiers.items() if modifier]
    except Refusal:
        return []


class _Memo(Struct):
    """One keystroke's work for a caster, kept until the campaign changes or real time passes for them."""

    elapsed: int
    at_hand: Finder | None = None
    hints: dict[str, Choices] = {}


def _candidates(system: AnySystem, memo: _Memo, typed: str) -> Iterable[Spell]:
    book = system.book
    if not book.is_short() and len(few := list(islice(book.catalog.finder.matching(typed), FEW + 1))) <= FEW:
        return filter(book.knows, few)
    memo.at_hand = memo.at_hand or Finder(system.at_hand())
    return memo.at_hand.matching(typed)


def _castable(session: Session, system: AnySystem, typed: str) -> Iterator[tuple[str, str]]:
    sheet, memos = system.sheet, session.draft.base.memo
    whose = sheet.id, system.key, session.is_dm
    if whose not in memos or memos[whose].elapsed != sheet.elapsed:
        memos[whose] = _Memo(sheet.elapsed)
    hints, refused = memos[whose].hints, 0
    for spell in _candidates(system, memos[whose], typed):
        if spell.key not in hints:
            hints[spell.key] = _hints(session, system, spell)
        yield from hints[spell.key]
        refused += not hints[spell.key]
        if refused == MOST_REFUSED:
            return


def _examples(grammar: Grammar, request: Request, partial: str) -> Iterator[tuple[str, str, Word]]:
    """Each modifier that is not in the line yet and begins as `partial` does, with the amount typed so far."""
    partial = partial.lower().lstrip("+")
    digits = partial.rstrip(string.ascii_lowercase)
    used = {*request.numbers, *request.flags, *request.texts}
    for word, form in grammar.words.items():
        example = form.example
        if form.shape == "amount" and digits.isdecimal():
            example = f"+{digits}{example.lstrip('+' + string.digits)}"
        if word not in used and example.lstrip("+").startswith(partial):
            yield word, example, form


def _so_far(line: str, grammar: Grammar) -> tuple[Request, str, str]:
    """The request, the part of the line that makes it, and the beginning of a modifier after that."""
    stem, _, partial = line.rpartition(" ")
    if (spell := grammar.catalog.get(stem)) and not grammar.catalog.get(line):  # The usual case needs no guessing.
        begun = (example for _, example, _ in _examples(grammar, Request(spell), partial))
        if any(example != partial.lower() for example in begun):
            return castline.parse(stem, grammar), stem, partial
    try:
        return castline.parse(line, grammar), line, ""
    except Refusal:
        return castline.parse(stem, grammar), stem, partial


def _modified(session: Session, system: AnySystem, line: str) -> Iterator[tuple[str, str]]:
    """The line as it stands if it can be cast, then the line with each modifier that fits."""
    grammar = planning.grammar(session, system)
    request, stem, partial = _so_far(line, grammar)
    plain = unless_refused(planning.planned, session, system, request)
    if plain and not partial:
        yield line, plain.cost if request.item else system.hint(plain)
    if request.note or line.endswith("#") or request.item or "free" in request.flags:
        return
    stem = stem.rstrip(",") + ("," if request.target or request.texts or request.mods else "")
    for word, example, form in _examples(grammar, request, partial):
        plan = plain
        if word == "free" or (form.shape != "mod" and word not in castline.SHARED):
            try:
                plan = planning.planned(session, system, castline.extended(request, example, grammar))
            except Refusal:
                continue
        if plan and (word != "confirm" or plan.warning):
            same_cost = word == "free" or (plain and system.hint(plan) == system.hint(plain))
            yield f"{stem} {example}", form.means if same_cost else f"{system.hint(plan)}; {form.means}"


def _can_cast(session: Session, system: AnySystem, name: str) -> bool:
    spell = system.catalog.get(name)
    return spell is not None and planning.can_cast(session, system, Request(spell))


def _is_theirs(system: AnySystem, line: str) -> bool:
    """Whether the line begins with a spell of this class."""
    words, book = line.split(), system.book
    named = (book.catalog.get(" ".join(words[:end])) for end in range(1, len(words) + 1))
    return any(spell and book.knows(spell) for spell in named)


def _for_caster(session: Session, typed: str, caster: str | None) -> Choices:
    whole = text.unhinted(typed)
    sheet, line = addressing.addressed(session, whole, caster)
    character = access.read_unguarded(session, sheet)
    timers.cut_short(character)
    character.need_able()
    found: dict[str, str] = {}
    room = (MOST - min(FEW, len(sheet.items))) // max(1, len(character.systems))
    offers = {system: dict(islice(_castable(session, system, line), room)) for system in character.systems}
    for system, hints in offers.items():
        for value, hint in hints.items():
            is_shared = any(_can_cast(session, other, value) for other in offers if other is not system)
            found[f"{value} as {system.casting.caster_class}" if is_shared else value] = hint
    systems = planning.speakers(character)
    found.update(matching(line, itemcasts.usable(character)))
    if len(systems) > 1:
        systems = sorted(systems, key=lambda system: not _is_theirs(system, line))
    for system in systems:
        named = system.catalog.get(line)
        if named or (line and not found):
            with suppress(Refusal):
                found.update(_modified(session, system, named.name if named else line))
                break
    name = whole.removesuffix(line).strip()
    return [(f"{name} {value}", hint) for value, hint in found.items()] if name else found.items()


def cast_line(session: Session, typed: str, caster: str | None) -> Choices:
    """A DM with no caster of their own is first offered whom to cast for."""
    if session.is_dm and not caster and ":" not in typed and finding.active(session) is None:
        return [(f"{name}:", hint) for name, hint in casters(session, typed)]
    return _for_caster(session, typed, caster)
