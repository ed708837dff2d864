import pytest

PARTY = """
/campaign start system:weaving
as gar
/caster create name:Gar class:fighter level:9 hp:60
as pip
/caster create name:Pip class:thief level:6 hp:30
as dave
/caster create name:Dave level:9 int:18 wis:12 hp:30 spells:fireball, haste, sleep, stoneskin, hold person
as dm
/caster create name:Mordax level:12 int:18 wis:12 hp:40 npc:true spells:hold person, acid arrow, stoneskin, shield
"""


@pytest.fixture
async def game(table):
    """A Weaving campaign whose next entry is #6, as its DM. A round is a minute, and a 12 on the die is Normal."""
    await table(PARTY)
    return table


@pytest.fixture
async def srd(game):
    """The same on the `srd35` list, where a round is 6 seconds. Its next entry is #7."""
    await game("/campaign set option:spell-list value:srd35")
    return game
