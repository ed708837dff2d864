"""From a cast line to its plan: the one way that `/cast`, `/odds` and autocomplete all take."""

from collections.abc import Mapping

from bot.rules.actions.casting import itemcasts
from bot.rules.core import text
from bot.rules.core.errors import Choice, Refusal, unless_refused
from bot.rules.model import editions
from bot.rules.model.plan import Plan
from bot.rules.reading import castline, itemline
from bot.rules.reading.request import Request, Word
from bot.rules.reading.tokens import Grammar
from bot.rules.session import finding, modifiers
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS, units
from bot.rules.systems.base import AnySystem
from bot.rules.systems.character import Character

_WORDS = {name: {**system.spec.words, **castline.SHARED} for name, system in SYSTEMS.items()}
EVERY_WORD = {word: form for words in _WORDS.values() for word, form in words.items()}


Reading = tuple[AnySystem, Request]


def words_of(system: AnySystem) -> Mapping[str, Word]:
    """Return the modifiers that this casting's lines can hold."""
    return _WORDS.get(system.spec.name, castline.SHARED)


def bare_grammar(system: AnySystem) -> Grammar:
    """Return what the reader of a cast line can learn from the casting alone."""
    book, spec, unit = system.book, system.spec, units.points_name(system.house)
    title = spec.title if spec.name in SYSTEMS else "A cast from an item"
    return Grammar(
        title,
        words_of(system),
        EVERY_WORD,
        unit,
        book.catalog,
        book.knows,
        name=system.sheet.name,
    )


def grammar(session: Session, system: AnySystem) -> Grammar:
    """Return all that the reader of a cast line needs, with the characters in view and the caster's items."""
    found = bare_grammar(system)
    found.can_cast = lambda spell: can_cast(session, system, Request(spell))
    found.characters = lambda: [sheet.name for sheet in finding.in_view(session)]
    sheet, knows = system.sheet, found.knows
    found.classes = tuple(casting.caster_class for casting in sheet.castings.values())
    if sheet.items:
        found.items = system.body.items.names
        found.knows = lambda spell: knows(spell) or bool(system.body.items.holding(spell))
    return found


def speakers(character: Character) -> list[AnySystem]:
    """Return the castings that could read a line. One without magic reads from the campaign's list."""
    return character.systems or [character.without_magic()]


def hint(system: AnySystem, request: Request, plan: Plan) -> str:
    """Return the plan's cost in a word or two."""
    return "free" if "free" in request.flags else plan.cost if request.item else system.hint(plan)


def as_seen(session: Session, system: AnySystem, request: Request) -> Plan:
    """Return the plan, less whatever is the DM's secret."""
    plan = planned(session, system, request)
    if not session.viewer.dm:
        plan.outcome = plan.seems or plan.outcome
        if plan.check:
            plan.check.mods = [mod for mod in plan.check.mods if mod.origin != "hidden"]
    return plan


def can_cast(session: Session, system: AnySystem, request: Request) -> bool:
    return bool(unless_refused(planned, session, system, request))


def _between_classes(session: Session, readings: list[Reading], line: str) -> Reading:
    """Return the reading of the class that can cast the spell. If two could cast it now, ask the player."""
    known = [(system, request) for system, request in readings if system.book.knows(request.spell)]
    if not known or "free" in known[0][1].flags:
        return min(known or readings, key=lambda reading: bool(reading[1].spell.listed))
    able = [reading for reading in known if can_cast(session, *reading)]
    if len(able) > 1:
        classes = [f"as {system.casting.caster_class}" for system, _ in able]
        raise Choice(
            f"Either class can cast that. Add {text.listed(map(text.code, classes), 'or')}.",
            {words.capitalize(): castline.with_modifier(line, words) for words in classes},
        )
    return (able or known)[0]


def _from_another_list(session: Session, character: Character, line: str) -> Reading | None:
    """Read the line on every edition's list, since an item may hold a spell that its holder's list lacks."""
    for edition in editions.EDITIONS if character.sheet.items else ():
        reader = character.without_magic(edition)
        request = unless_refused(castline.parse, line, grammar(session, reader))
        if request and character.body.items.holding(request.spell):
            return reader, request
    return None


def read(session: Session, character: Character, line: str) -> Reading:
    """Return the casting that a line is for, and what the line asks of it. The line begins with a spell or an item."""
    if not character.sheet.items and not itemline.may_use(line):
        return _read_spell(session, character, line)
    uses = [itemline.read(line, grammar(session, system)) for system in speakers(character)]
    if None in uses or not uses[0]:
        return _read_spell(session, character, line)
    meant = itemcasts.chosen(character, uses[0])
    if isinstance(meant, str):
        return _read_spell(session, character, meant)
    reader = character.without_magic()
    return reader, itemcasts.read_power(meant, uses[0].rest, grammar(session, reader))


def _read_spell(session: Session, character: Character, line: str) -> Reading:
    readings: list[Reading] = []
    refusals: dict[AnySystem, Refusal] = {}
    for system in speakers(character):
        try:
            readings.append((system, castline.parse(line, grammar(session, system))))
        except Refusal as refusal:
            refusals[system] = refusal
    if not readings:
        if found := _from_another_list(session, character, line):
            return found
        raise max(refusals.values(), key=lambda refusal: isinstance(refusal, Choice))
    if len(character.systems) < 2:
        return readings[0]
    request = readings[0][1]
    if request.item:
        return max(readings, key=lambda reading: bool(character.body.items.holding(reading[1].spell)))
    for system, problem in refusals.items():  # The class that was meant says what is wrong with the line.
        spell = system.catalog.get(request.spell.name)
        is_only_theirs = spell and system.book.knows(spell) and not any(s.book.knows(r.spell) for s, r in readings)
        if system.casting.caster_class == request.caster_class or is_only_theirs:
            raise problem
    named = [reading for reading in readings if reading[0].casting.caster_class == request.caster_class]
    if named and not named[0][0].book.knows(named[0][1].spell) and any(s.book.knows(r.spell) for s, r in readings):
        raise Refusal(f"{request.spell.name} is a spell of their other class. Leave out `as {request.caster_class}`.")
    return named[0] if named else _between_classes(session, readings, line)


def planned(session: Session, system: AnySystem, request: Request) -> Plan:
    """Return the one plan behind `/cast`, `/odds` and autocomplete. It changes nothing."""
    spell = request.spell
    if request.item or "free" in request.flags:
        return itemcasts.plan(system, request)
    if spell.banned or not system.book.knows(spell):
        itemcasts.offer_instead(system, spell)
        system.book.need_known(spell)
    request.cost_mods = modifiers.as_mods(modifiers.on_spell(session, system.sheet, spell, "cost", system))
    plan = system.plan(request)
    if request.cost_mods:
        plan.notes += system.unpriced(plan, request.cost_mods)
    if plan.check:
        plan.check.mods += modifiers.as_mods(modifiers.on_spell(session, system.sheet, spell, "roll"))
    else:
        plan.notes += [f"There is no roll for {mod.value:+} {mod.label} to change." for mod in request.mods]
    return plan
