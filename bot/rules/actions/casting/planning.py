"""From a cast line to its plan: the one way that `/cast`, `/odds` and autocomplete all take."""

from contextlib import suppress

from bot.rules.actions.homebrew import lookup
from bot.rules.core.errors import Refusal
from bot.rules.model.plan import Plan
from bot.rules.model.sheet import Sheet
from bot.rules.model.spells import Spell
from bot.rules.reading import castline
from bot.rules.reading.request import Request
from bot.rules.reading.tokens import TARGET, Grammar
from bot.rules.resources.spellbook import need_allowed
from bot.rules.session import access, finding, standing
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS
from bot.rules.systems.base import SUCCESS, AnySystem
from bot.rules.systems.character import Character

_WORDS = {name: {**system.spec.words, **castline.SHARED} for name, system in SYSTEMS.items()}
_EVERY_WORD = {word: form for words in _WORDS.values() for word, form in words.items()}
_KEYWORDS = {*TARGET, *_EVERY_WORD}


def bare_grammar(system: AnySystem) -> Grammar:
    """What the casting alone can tell the reader."""
    book, spec, unit = system.book, system.spec, system.house.option("unit")
    return Grammar(spec.title, _WORDS[spec.name], _EVERY_WORD, unit, book.catalog, book.knows, name=system.sheet.name)


def grammar(session: Session, system: AnySystem) -> Grammar:
    def can_cast(spell: Spell) -> bool:
        with suppress(Refusal):
            return bool(planned(session, system, Request(spell)))
        return False

    found = bare_grammar(system)
    found.can_cast, found.characters = can_cast, lambda: [sheet.name for sheet in finding.in_view(session)]
    return found


def read(session: Session, character: Character, line: str) -> tuple[AnySystem, Request]:
    """The casting that a line is for, and what it asks of it."""
    [system] = character.systems
    return system, castline.parse(line, grammar(session, system))


def _names_caster(session: Session, name: str, rest: str) -> bool:
    """Whether a colon follows a caster's name, right or wrong: not so in `power word: kill` or `sleep at guard: 2`."""
    if "#" in name:
        return False
    if finding.named(session, name):
        return True
    if _KEYWORDS.intersection(name.lower().split()[1:]):
        return False
    words = rest.split()
    return not name or not any(lookup.exact(session, " ".join([name, *words[:more]])) for more in range(3))


def addressed(session: Session, line: str, caster: str | None) -> tuple[Sheet, str]:
    """The caster that a clean line is for, and the line without their name."""
    name, colon, rest = line.partition(":")
    if colon and _names_caster(session, name, rest):
        sheet = finding.find(session, name or caster)
        if caster and finding.find(session, caster) is not sheet:
            raise Refusal("The line names one caster and `caster:` another. Keep one.")
        return access.control(session, sheet), rest.strip()
    return access.control(session, finding.find(session, caster)), line


def planned(session: Session, system: AnySystem, request: Request) -> Plan:
    """The one plan behind `/cast`, `/odds` and autocomplete. It changes nothing."""
    spell = request.spell
    if "free" in request.flags:
        plan = system.new_plan(need_allowed(spell))
        plan.outcome, plan.cost = SUCCESS, "nothing: cast from a scroll or item"
        return plan
    system.book.need_known(spell)
    request.cost_mods = standing.as_mods(standing.on_spell(session, system.sheet, spell, "cost"))
    plan = system.plan(request)
    if plan.check:
        plan.check.mods += standing.as_mods(standing.on_spell(session, system.sheet, spell, "roll"))
    else:
        plan.notes += [f"There is no roll for {mod.value:+} {mod.label} to change." for mod in request.mods]
    return plan
