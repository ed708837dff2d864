"""What the magic systems count their costs in."""

from bot.rules.model.house import House
from bot.rules.systems import SYSTEMS
from bot.rules.systems.spec import POINTS

UNITS = tuple(dict.fromkeys(system.spec.unit for system in SYSTEMS.values() if system.spec.unit))
_RENAMING = [system.spec.unit_option for system in SYSTEMS.values() if system.spec.unit_option]


def points_name(house: House) -> str:
    """Return the campaign's own name for spell points. It may be typed wherever `sp` may."""
    for option in _RENAMING:
        if (name := house.option(option)) != POINTS:
            return name
    return POINTS
