"""The magic systems. A new one is a package here, named in this table."""

from bot.rules.systems.base import AnySystem
from bot.rules.systems.mana import tasks as mana_tasks
from bot.rules.systems.mana.system import Mana
from bot.rules.systems.reagents import tasks as reagents_tasks
from bot.rules.systems.reagents.system import Reagents
from bot.rules.systems.slots import tasks as slots_tasks
from bot.rules.systems.slots.system import SlotMagic
from bot.rules.systems.spec import check_together
from bot.rules.systems.spellpoints.system import Spellpoints
from bot.rules.systems.stamina.system import Stamina
from bot.rules.systems.task import Decision, Task
from bot.rules.systems.weaving import tasks as weaving_tasks
from bot.rules.systems.weaving.system import Weaving

TASKS: dict[type[AnySystem], tuple[Task, ...]] = {  # Each system, and the work that its casters can pick from a menu.
    Weaving: weaving_tasks.TASKS,
    Spellpoints: (),
    Reagents: reagents_tasks.TASKS,
    Stamina: (),
    Mana: mana_tasks.TASKS,
    SlotMagic: slots_tasks.TASKS,
}
DECISIONS: dict[type[AnySystem], dict[str, Decision]] = {SlotMagic: slots_tasks.DECISIONS}
check_together([system.spec for system in TASKS])
SYSTEMS = {system.spec.name: system for system in TASKS}
ORDINARY = SlotMagic.spec.name  # For a class that the campaign's own system lacks.
