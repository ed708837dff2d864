"""The work that a Mana caster can pick from a menu."""

from collections.abc import Iterator
from operator import attrgetter

from bot.rules.model.spells import Spell
from bot.rules.systems.mana.bindings import to_bind
from bot.rules.systems.mana.system import Mana
from bot.rules.systems.task import Task


def _affordable(mana: Mana, _: str) -> Iterator[Spell]:
    points, unbound = mana.pool.points, (each for each in mana.book.repertoire() if each.name not in mana.state.bound)
    return (spell for spell in unbound if to_bind(mana.house, spell) <= points)


TASKS = (
    Task(
        name="bind",
        title="Bind spells",
        gives="Binding takes an hour. A bound spell is cast safely, with no roll",
        button="Bind",
        fix="Bind",
        command="/mana bind",
        option="spells",
        do=lambda mana, typed, *_: mana.bind(typed),
        spells=_affordable,
        alike=attrgetter("level", "cost", "banned"),
    ),
    Task(
        name="release",
        title="Release a bound spell",
        gives="Its mana comes back with the next rest",
        button="Release",
        command="/mana release",
        option="spell",
        do=lambda mana, typed, *_: mana.release(typed),
        spells=lambda mana, _: filter(None, map(mana.catalog.get, mana.state.bound)),
        one_spell=True,
    ),
)
