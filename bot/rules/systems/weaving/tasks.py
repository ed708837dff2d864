"""The work that a weaver can pick from a menu."""

from collections.abc import Iterator
from operator import attrgetter

from bot.rules.model.spells import Spell
from bot.rules.systems.task import Task
from bot.rules.systems.weaving.system import Weaving


def _unmemorized(weaver: Weaving, _: str) -> Iterator[Spell]:
    keys = (key for key in weaver.state.unmemorized if key not in weaver.state.blocked)
    return (spell for spell in map(weaver.catalog.by_key.get, keys) if spell and not spell.banned)


TASKS = (
    Task(
        name="memorize",
        title="Memorize a spell",
        gives="A memorized spell is cast with no penalty. It may need a roll",
        button="Memorize",
        command="/weaving memorize",
        option="spell",
        do=lambda weaver, typed, dice, _: weaver.memorize(typed, dice),
        spells=_unmemorized,
        alike=attrgetter("level"),
        one_spell=True,
    ),
)
