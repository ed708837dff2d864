"""The work that a weaver can pick from a menu."""

from collections.abc import Iterator

from bot.rules.model.spells import Spell
from bot.rules.systems.task import Task
from bot.rules.systems.weaving.system import Weaving


def _unmemorized(weaver: Weaving, _: str) -> Iterator[Spell]:
    return filter(None, map(weaver.catalog.by_key.get, weaver.state.unmemorized))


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
        one_spell=True,
    ),
)
