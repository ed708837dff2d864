"""A casting under its system, with no table, for tests of pure rules."""

from bot.rules.core import text
from bot.rules.model.house import House
from bot.rules.model.sheet import FIRST, Casting, Sheet
from bot.rules.systems.character import Character
from bot.rules.systems.houserules import DEFAULTS


def caster(system, caster_class="wizard", level=20, *, known=(), school="", options=None, **scores):
    casting = Casting(system, caster_class, level, school, {text.key(name): name for name in known})
    sheet = Sheet(1, "Dave", scores=scores, castings={FIRST: casting})
    return Character(sheet, House(DEFAULTS | (options or {}))).systems[0]
