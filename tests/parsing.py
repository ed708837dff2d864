"""The cast line's parser without a table, for tests that read thousands of lines."""

from collections.abc import Iterable

from msgspec import structs

from bot.rules.actions.casting import planning
from bot.rules.core import text
from bot.rules.reading import castline
from bot.rules.reading.request import Request
from bot.rules.reading.tokens import Grammar
from tests.casters import caster


def grammar(
    system: str = "weaving", known: Iterable[str] = (), caster_class: str = "wizard", options: dict | None = None
) -> Grammar:
    return planning.bare_grammar(caster(system, caster_class, known=known, options=options))


def at_a_table(words: Grammar) -> Grammar:
    """The grammar of Dave, a wizard and cleric with three items and four companions."""
    return structs.replace(
        words,
        name="Dave",
        classes=("wizard", "cleric"),
        characters=lambda: ["Dave", "Grunt", "Odo", "Old Tom", "Eve"],
        items=lambda: ["Wand of Fire", "Oak Staff", "Necklace of Missiles"],
    )


def parse(line: str, grammar: Grammar) -> Request:
    return castline.parse(text.unhinted(line), grammar)


def reading(line: str, grammar: Grammar) -> dict:
    """Everything that was read from the line, in one flat dict."""
    request = parse(line, grammar)
    found = {
        "spell": request.spell.name,
        **request.numbers,
        **dict.fromkeys(request.flags, True),
        **request.texts,
        "as": request.disguise and request.disguise.name,
        "mods": [(mod.label, mod.value) for mod in request.mods],
        "at": request.target,
        "note": request.note,
        "item": request.item,
        "level": request.level,
        "class": request.caster_class,
        "guessed": request.guessed,
    }
    return {key: value for key, value in found.items() if value}
