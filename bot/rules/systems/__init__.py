"""The magic systems. A new one is a package here, named in this table."""

from bot.rules.systems.base import AnySystem
from bot.rules.systems.mana.system import Mana
from bot.rules.systems.reagents.system import Reagents
from bot.rules.systems.slots.system import SlotMagic
from bot.rules.systems.spec import check_together
from bot.rules.systems.spellpoints.system import Spellpoints
from bot.rules.systems.stamina.system import Stamina
from bot.rules.systems.weaving.system import Weaving

_ALL: tuple[type[AnySystem], ...] = (Weaving, Spellpoints, Reagents, Stamina, Mana, SlotMagic)
check_together([system.spec for system in _ALL])
SYSTEMS = {system.spec.name: system for system in _ALL}
ORDINARY = SlotMagic.spec.name  # For a class that the campaign's own system lacks.
