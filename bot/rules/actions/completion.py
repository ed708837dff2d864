"""Autocomplete. Each function gives (value, hint) pairs, and holds only what the asker may see."""

import string
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from bot.rules import inbox, timers
from bot.rules.actions import acts, campaigns, casting, lookup, modifiers
from bot.rules.core import castline, limits, spells, text
from bot.rules.core.errors import Amendable, Refusal
from bot.rules.core.plan import Request, Word
from bot.rules.core.spells import Finder, Spell
from bot.rules.rows import OPTIONS, RULINGS
from bot.rules.session import Session, label
from bot.rules.systems.base import AnyMagic

Choices = Iterable[tuple[str, str]]
Fits = Callable[[Spell, str], object]  # Whether to offer a spell, given its mark in the caster's list.

MOST = 25
FEW = 8  # With no more matches in the whole list, the caster's own is not worth gathering.
MOST_REFUSED = 40  # Spells tried in vain before giving up.


def matching(typed: str, choices: Choices) -> Choices:
    """Those that begin with what was typed, then those that hold it."""
    key = text.key(text.unhinted(typed))
    keyed = [(text.key(choice[0]), choice) for choice in choices]
    found = [(not name.startswith(key), place, choice) for place, (name, choice) in enumerate(keyed) if key in name]
    return [choice for _, _, choice in sorted(found)]


def _hints(session: Session, magic: AnyMagic, spell: Spell) -> Choices:
    try:
        return [(spell.name, magic.hint(casting.planned(session, magic, Request(spell))))]
    except Amendable as fix:
        return [(f"{spell.name} {modifier}", name.lower()) for name, modifier in fix.modifiers.items() if modifier]
    except Refusal:
        return []


class _Memo(Struct):
    """One keystroke's work for a caster, kept until the campaign changes or real time passes for them."""

    elapsed: int
    at_hand: Finder | None = None
    hints: dict[str, Choices] = {}


def _candidates(magic: AnyMagic, memo: _Memo, typed: str) -> Iterable[Spell]:
    few = list(islice(magic.catalog.finder.matching(typed), FEW + 1))
    if len(few) <= FEW:
        return filter(magic.knows, few)
    memo.at_hand = memo.at_hand or Finder(magic.at_hand())
    return memo.at_hand.matching(typed)


def _castable(session: Session, magic: AnyMagic, typed: str) -> Iterator[tuple[str, str]]:
    sheet, memos = magic.sheet, session.draft.base.memo
    if sheet.id not in memos or memos[sheet.id].elapsed != sheet.elapsed:
        memos[sheet.id] = _Memo(sheet.elapsed)
    hints, refused = memos[sheet.id].hints, 0
    for spell in _candidates(magic, memos[sheet.id], typed):
        if spell.key not in hints:
            hints[spell.key] = _hints(session, magic, spell)
        yield from hints[spell.key]
        refused += not hints[spell.key]
        if refused == MOST_REFUSED:
            return


def _examples(grammar: castline.Grammar, request: Request, partial: str) -> Iterator[tuple[str, str, Word]]:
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


def _so_far(line: str, grammar: castline.Grammar) -> tuple[Request, str, str]:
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


def _modified(session: Session, magic: AnyMagic, line: str) -> Iterator[tuple[str, str]]:
    """The line as it stands if it can be cast, then the line with each modifier that fits."""
    grammar = casting.grammar(magic)
    request, stem, partial = _so_far(line, grammar)
    plain = None
    with suppress(Refusal):
        plain = casting.planned(session, magic, request)
    if plain and not partial:
        yield line, magic.hint(plain)
    if "#" in line or "free" in request.flags:
        return
    stem = stem.rstrip(",") + ("," if request.target or request.texts or request.mods else "")
    for word, example, form in _examples(grammar, request, partial):
        plan = plain
        if word == "free" or (form.shape not in ("text", "mod") and word not in castline.SHARED):
            try:
                plan = casting.planned(session, magic, castline.extended(request, example, grammar))
            except Refusal:
                continue
        if plan and (word != "confirm" or plan.warning):
            same_cost = word == "free" or (plain and magic.hint(plan) == magic.hint(plain))
            yield f"{stem} {example}", form.means if same_cost else f"{magic.hint(plan)}; {form.means}"


def cast_line(session: Session, typed: str, caster: str | None) -> Choices:
    whole = text.unhinted(typed)
    sheet, line = casting.addressed(session, whole, caster)
    magic = session.act(sheet) if sheet.timer else session.read(sheet)
    timers.cut_short(magic)
    found = dict(islice(_castable(session, magic, line), MOST))
    named = magic.catalog.get(line)
    if named or (line and not found):
        with suppress(Refusal):
            found.update(_modified(session, magic, named.name if named else line))
    name = whole.removesuffix(line).strip()
    return [(f"{name} {value}", hint) for value, hint in found.items()] if name else found.items()


def cast_or_caster(session: Session, typed: str, caster: str | None) -> Choices:
    """A DM with no caster of their own is first offered whom to cast for."""
    if session.is_dm and not caster and ":" not in typed and session.active() is None:
        return [(f"{name}:", hint) for name, hint in casters(session, typed)]
    return cast_line(session, typed, caster)


def casters(session: Session, typed: str) -> Choices:
    sheets = sorted(session.in_view(), key=lambda sheet: (sheet.retired, sheet.owner != session.who.user, sheet.id))
    return matching(
        typed,
        ((label(sheet, sheets), "retired" if sheet.retired else ("NPC" if sheet.npc else "")) for sheet in sheets),
    )


def last_of_list(typed: str) -> tuple[str, str]:
    """What is finished in a comma-separated list, and what is being typed."""
    done, comma, last = text.unhinted(typed, limits.LIST).rpartition(",")
    return f"{done}{comma} ".lstrip(), last


def caster_list(session: Session, typed: str) -> Choices:
    done, last = last_of_list(typed)
    return [(done + name, hint) for name, hint in casters(session, last)]


def _listed(typed: str, found: Iterable[Spell], magic: AnyMagic | None = None) -> Choices:
    done, _ = last_of_list(typed)
    for spell in islice(found, MOST):
        yield done + spell.name, ", ".join(filter(None, [f"level {spell.level}", magic.mark(spell) if magic else ""]))


def known_spells(fits: Fits, session: Session, typed: str, caster: str | None) -> Choices:
    magic = session.read(session.control(session.find(caster)))
    found = Finder(magic.repertoire()).matching(last_of_list(typed)[1])
    return _listed(typed, (spell for spell in found if fits(spell, magic.mark(spell))), magic)


def new_spells(session: Session, typed: str, caster: str | None) -> Choices:
    magic = session.read(session.control(session.find(caster)))

    def open_to(spell: Spell) -> bool:
        with suppress(Refusal):
            magic.learnable(spell)
            return not magic.knows(spell)
        return False

    found = magic.catalog.finder.matching(last_of_list(typed)[1])
    return _listed(typed, filter(open_to, found))


def any_spells(session: Session, typed: str) -> Choices:
    found: dict[str, Spell] = {}
    for catalog in lookup.catalogs(session):
        for spell in islice(catalog.finder.matching(last_of_list(typed)[1]), MOST):
            found.setdefault(spell.key, spell)
    return _listed(typed, found.values())


def spells_or_schools(session: Session, typed: str) -> Choices:
    return [*matching(typed, ((school, "school") for school in spells.SCHOOLS)), *any_spells(session, typed)]


def options(session: Session, typed: str) -> Choices:
    session.need_dm()
    return matching(typed, ((name, f"now {session.options[name]}; {option.means}") for name, option in OPTIONS.items()))


def option_values(session: Session, typed: str, option: str | None) -> Choices:
    session.need_dm()
    name = campaigns.option_name(option or "")
    return matching(typed, ((value, "now" if value == session.options[name] else "") for value in OPTIONS[name].values))


def adjustables(session: Session, typed: str, caster: str | None) -> Choices:
    session.need_dm()
    magic = session.read(acts.to_adjust(session, caster))
    return matching(typed, ((what, "") for what in magic.adjustable()))


def standing_modifiers(session: Session, typed: str) -> Choices:
    session.need_dm()
    return matching(typed, ((f"#{key} {each.label}", f"{each.value:+}") for key, each in modifiers.current(session)))


def open_wordings(session: Session, typed: str) -> Choices:
    session.need_dm()
    asked = reversed(inbox.open_questions(session))
    return matching(typed, ((each.say.words, f"#{each.entry} {each.spell}") for _, each in asked if each.say))


def rulings(session: Session, typed: str) -> Choices:
    session.need_dm()
    return matching(
        typed, ((f"{each.spell} {each.words}", f"{each.value:+}") for each in session.draft.all(RULINGS).values())
    )
