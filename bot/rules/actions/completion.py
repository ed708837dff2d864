"""Autocomplete. Each function gives (value, hint) pairs, and holds only what the asker may see."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from bot.rules.actions.campaign import settings
from bot.rules.actions.dm import adjusting
from bot.rules.actions.homebrew import lookup
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import spells
from bot.rules.model.catalog import Finder
from bot.rules.model.rows import DM_CHANNEL, RULINGS
from bot.rules.model.spells import Spell
from bot.rules.resources.spellbook import Spellbook
from bot.rules.session import access, finding, inbox, modifiers
from bot.rules.session.finding import label
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS
from bot.rules.systems.houserules import DEFAULTS, OPTIONS

Choices = Iterable[tuple[str, str]]
Fits = Callable[[Spell, str], object]  # Whether to offer a spell, given its mark in the caster's list.

MOST = 25


def matching(typed: str, choices: Choices) -> Choices:
    """Return the choice that was typed in full, then those that begin so, then those that hold it."""
    key = text.key(text.unhinted(typed))
    keyed = [(text.key(choice[0]), choice) for choice in choices]
    found = [(name != key, not name.startswith(key), choice) for name, choice in keyed if key in name]
    return [choice for *_, choice in sorted(found, key=lambda each: each[:2])]


def casters(session: Session, typed: str) -> Choices:
    sheets = sorted(
        finding.in_view(session), key=lambda sheet: (sheet.retired, sheet.owner != session.who.user, sheet.id)
    )
    return matching(
        typed,
        ((label(sheet, sheets), "retired" if sheet.retired else ("NPC" if sheet.npc else "")) for sheet in sheets),
    )


def last_of_list(typed: str) -> tuple[str, str]:
    """Return what is finished in a comma-separated list, and what is being typed."""
    done, comma, last = text.unhinted(typed, limits.LIST).rpartition(",")
    return f"{done}{comma} ".lstrip(), last


def caster_list(session: Session, typed: str) -> Choices:
    done, last = last_of_list(typed)
    return [(done + name, hint) for name, hint in casters(session, last)]


def _listed(typed: str, found: Iterable[tuple[Spell, str]]) -> Choices:
    """Return the typed list with each of these spells as its last name, and its level and mark as the hint."""
    done, _ = last_of_list(typed)
    for spell, mark in islice(found, MOST):
        yield done + spell.name, ", ".join(filter(None, [f"level {spell.level}", mark]))


def _books(session: Session, caster: str | None) -> list[Spellbook]:
    character = access.read_unguarded(session, access.controlled(session, caster))
    return [system.book for system in character.systems]


def known_spells(fits: Fits, session: Session, typed: str, caster: str | None) -> Choices:
    _, last = last_of_list(typed)
    marked = (
        (spell, book.mark(spell))
        for book in _books(session, caster)
        for spell in Finder(book.repertoire()).matching(last)
    )
    return _listed(typed, (pair for pair in marked if fits(*pair)))


def new_spells(session: Session, typed: str, caster: str | None) -> Choices:
    def is_open(book: Spellbook, spell: Spell) -> bool:
        with suppress(Refusal):
            book.need_learnable(spell)
            return not book.knows(spell) and not spell.base
        return False

    _, last = last_of_list(typed)
    found = ((book, spell) for book in _books(session, caster) for spell in book.catalog.finder.matching(last))
    return _listed(typed, ((spell, "") for book, spell in found if is_open(book, spell)))


def any_spells(session: Session, typed: str) -> Choices:
    """Return matching spells from every list in play. Only the first is searched for homebrew, as all hold it."""
    found: dict[str, Spell] = {}
    for place, catalog in enumerate(lookup.catalogs(session)):
        finder = (catalog.without_homebrew() if place else catalog).finder
        for spell in islice(finder.matching(last_of_list(typed)[1]), MOST):
            found.setdefault(spell.key, catalog.spells[spell.key])
        if len(found) >= MOST:
            break
    return _listed(typed, ((spell, "") for spell in found.values()))


def spells_or_schools(session: Session, typed: str) -> Choices:
    levels = ((modifiers.of_level(level), "") for level in range(limits.MAX_SPELL_LEVEL + 1))
    kinds = [*((school, "school") for school in spells.SCHOOLS), *levels]
    return [*matching(typed, kinds), *any_spells(session, typed)]


def options(session: Session, typed: str) -> Choices:
    """Return the matching house rules. Those of the systems in play come first, since Discord shows only 25."""
    access.need_dm(session)
    played = [name for system in settings.systems_in_play(session) for name in SYSTEMS[system].spec.options]
    owned = {name for system in SYSTEMS.values() for name in system.spec.options}
    shared = [name for name in OPTIONS if name not in owned or session.options[name] != DEFAULTS[name]]
    names = dict.fromkeys([*played, *shared, *OPTIONS])
    return matching(
        typed, ((name, f"now {OPTIONS[name].show(session.options[name])}; {OPTIONS[name].in_full}") for name in names)
    )


def option_values(session: Session, typed: str, option: str | None) -> Choices:
    access.need_dm(session)
    name = settings.option_name(option or "")
    now = OPTIONS[name].show(session.options[name])
    values = dict.fromkeys([*OPTIONS[name].values, *([now] if name != DM_CHANNEL else [])])
    choices = [(value, "now" if value == now else "") for value in values]
    own = text.unhinted(typed)
    if OPTIONS[name].reader and any(map(str.isdigit, own)):  # Or a tap would swap their figures for an example.
        return [(own, ""), *(each for each in choices if each[0].startswith(own) and each[0] != own)]
    return matching(typed, choices)


def adjustables(session: Session, typed: str, caster: str | None) -> Choices:
    access.need_dm(session)
    character = access.read_unguarded(session, adjusting.to_adjust(session, caster))
    return matching(typed, ((what, "") for what in character.ledgers()))


def dm_modifiers(session: Session, typed: str) -> Choices:
    access.need_dm(session)
    return matching(typed, ((f"#{key} {each.label}", f"{each.value:+}") for key, each in modifiers.current(session)))


def open_wordings(session: Session, typed: str) -> Choices:
    access.need_dm(session)
    asked = reversed(inbox.open_questions(session))
    return matching(typed, ((each.say.words, f"#{each.entry} {each.spell}") for _, each in asked if each.say))


def rulings(session: Session, typed: str) -> Choices:
    access.need_dm(session)
    return matching(
        typed, ((f"{each.spell} {each.words}", f"{each.value:+}") for each in session.draft.all(RULINGS).values())
    )
