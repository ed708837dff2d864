"""Autocomplete for the cast line: what can be cast, with its cost, then the modifiers that fit."""

import string
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bot.rules.actions.casting import addressing, itemcasts, planning, recent
from bot.rules.actions.casting.castable import FEW, Castable
from bot.rules.actions.completion import MOST, Choices, casters, matching
from bot.rules.core import text
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.reading import castline, labelled
from bot.rules.reading.request import Request, Word
from bot.rules.reading.tokens import Grammar
from bot.rules.session import access, finding
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character


def _examples(grammar: Grammar, request: Request, partial: str) -> Iterator[tuple[str, str, Word]]:
    """Return each modifier that is not in the line yet and begins as `partial` does, with the amount typed so far."""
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
    """Return the request, the part of the line that makes it, and the beginning of a modifier after that."""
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
    """Return the line as it stands if it can be cast, then the line with each modifier that fits."""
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


def _is_theirs(system: AnySystem, line: str) -> bool:
    """Return whether the line begins with a spell of this class."""
    words, book = line.split(), system.book
    named = (book.catalog.get(" ".join(words[:end])) for end in range(1, len(words) + 1))
    return any(spell and book.knows(spell) for spell in named)


async def _lately(session: Session, character: Character, typed: str) -> dict[str, str]:
    """Return the recent lines that can be cast now and that hold what was typed."""
    return dict(
        matching(typed, ((each.line, each.hint) for each in await recent.casts(session, character) if each.hint))
    )


async def _for_caster(session: Session, typed: str, caster: str | None) -> Choices:
    whole = text.unhinted(typed)
    sheet, line = addressing.addressed(session, whole, caster)
    character = access.read_unguarded(session, sheet)
    timers.cut_short(character)
    character.need_able()
    found = {} if line else await _lately(session, character, line)
    room = (MOST - len(found) - min(FEW, len(sheet.items))) // max(1, len(character.systems))
    for system in character.systems:
        found.update(islice(Castable(session, character, system).matching(line), room))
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
    if line and len(found) < MOST:
        found |= await _lately(session, character, line)
    name = whole.removesuffix(line).strip()
    return [(f"{name} {value}", hint) for value, hint in found.items()] if name else found.items()


async def cast_line(session: Session, typed: str, caster: str | None) -> Choices:
    """Return the choices for a cast line. A DM with no character is first offered whom to cast for."""
    if session.is_dm and not caster and ":" not in typed and finding.active(session) is None:
        return [(f"{name}:", hint) for name, hint in casters(session, typed)]
    return await _for_caster(session, typed, caster)


async def roll_line(session: Session, typed: str, caster: str | None) -> Choices:
    """Offer the recent rolls. Typed dice come first, or a tap would swap them for an old line."""
    sheet = access.controlled(session, caster) if caster else finding.active(session)
    lately, own = matching(typed, ((line, "") for line in await recent.rolls(session, sheet))), text.unhinted(typed)
    return dict([(own, ""), *lately]).items() if lately and labelled.has_dice(own) else lately
