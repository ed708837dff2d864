import pytest

PARTY = """
/campaign start system:weaving
/caster create name:Lich level:9 int:18 wis:12 hp:40 npc:true spells:haste, shield, armor, magic missile
as grunt
/caster create name:Grunt class:fighter level:5 hp:44
as dave
/caster create name:Dave level:12 int:18 wis:12 hp:30 spells:haste, shield, armor, charm person, magic missile
as mira
/caster create name:Mira level:7 int:18 wis:12 hp:30 spells:haste, shield, armor
as dave
"""


@pytest.fixture
async def game(table):
    """A campaign whose next entry is #6, as Dave. A round is a minute.

    Haste lasts 3 rounds and 1 a level, and Shield 5 rounds a level. A 10 on the die works, and a 2 with `mod -5` fails.
    """
    await table(PARTY)
    return table
