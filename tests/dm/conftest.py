import pytest

PARTY = """
/campaign start name:The Barrow
as dave
/caster create name:Dave level:12 int:18 wis:12 hp:30 spells:fireball, lightning bolt, magic missile, sleep, web
as mira
/caster create name:Mira level:12 int:18 wis:12 hp:30 spells:fireball, magic missile, sleep
as morg
/caster create name:Morg level:5 system:spellpoints int:17 wis:14 hp:13 spells:fireball, sleep, shield
as dm
"""


@pytest.fixture
async def game(table):
    """A campaign whose next entry is #5, as its DM.

    Dave and Mira weave: 79 points, and +1 on a Fireball, which is Fizzle at 0-2, Partial at 3-5 and Normal at 6-21.
    Morg has 22 spellpoints, and casts Shield with no dice.
    """
    await table(PARTY)
    return table
