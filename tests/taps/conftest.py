import pytest

PARTY = """
/campaign start system:weaving
as gar
/caster create name:Gar class:fighter level:5 hp:44
as dave
/caster create name:Dave level:9 int:18 wis:12 hp:30 spells:fireball, web, haste, sleep
"""


@pytest.fixture
async def game(table):
    """Gar the fighter, and Dave, a weaver with 46 points, as Dave."""
    await table(PARTY)
    return table
