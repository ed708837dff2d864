"""The work that a Reagents caster can pick from a menu."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from msgspec import structs

from bot.rules.core.dice import Dice
from bot.rules.model.report import Report
from bot.rules.model.spells import Spell
from bot.rules.systems.reagents import workshop
from bot.rules.systems.reagents.system import Reagents
from bot.rules.systems.task import TakeModifiers, Task


def _prepare(reagents: Reagents, typed: str, dice: Dice, take_modifiers: TakeModifiers, *, field: bool) -> Report:
    return workshop.prepare(reagents, typed, None, field=field, take_modifiers=take_modifiers, dice=dice)


def _needing_doses(reagents: Reagents, _: str) -> Iterator[Spell]:
    return (spell for spell in reagents.book.repertoire() if spell.level)


_IN_A_LABORATORY = Task(
    name="doses",
    title="Prepare doses in a laboratory",
    gives="Each cast uses one dose. Doses cost gold and time",
    button="Prepare",
    fix="Prepare a dose",
    command="/reagents prepare",
    option="spell",
    do=partial(_prepare, field=False),
    spells=_needing_doses,
    alike=attrgetter("level", "cost", "rare", "banned"),
)
TASKS = (
    _IN_A_LABORATORY,
    structs.replace(
        _IN_A_LABORATORY,
        name="field",
        title="Prepare doses in the field",
        gives="Doses made in the field can fail. You find out when you cast one",
        fix="Prepare in the field",
        other_options={"place": "field"},
        do=partial(_prepare, field=True),
    ),
)
