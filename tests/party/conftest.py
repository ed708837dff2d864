import pytest

PARTY = """
/campaign start name:The Barrow
as odo
/caster create name:Odo class:cleric level:5 wis:16 hp:30
/slots prepare spells:cure light wounds x3, bless, cause light wounds
as grunt
/caster create name:Grunt class:fighter level:5 hp:44
/hp change:-20
as dave
/caster create name:Dave level:7 int:17 wis:12 hp:14 spells:fireball, sleep, web, magic missile
as dm
/caster create name:Mordax level:7 int:17 wis:10 hp:20 npc:true spells:lightning bolt, web
"""


@pytest.fixture
async def game(table):
    """A Weaving campaign whose next entry is #8, as its DM. Grunt is at 24/44, and Mordax is an NPC not yet met."""
    await table(PARTY)
    return table
