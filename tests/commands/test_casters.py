import pytest

DAVE = "/caster create name:Dave level:5 int:17 wis:12"


@pytest.fixture
async def campaign(table):
    await table("/campaign start\nas dave")
    return table


async def test_a_new_caster_is_full_and_says_what_was_not_found(campaign):
    made = await campaign(f"{DAVE} hp:14 spells:fireball, firebrand of doom, wish, Power Word, Kill")
    assert made.posted and "16/16" in made and "14/14" in made
    assert "Not found: firebrand of doom" in made
    assert "Fireball, Wish and Power Word Kill" in made
    assert "INT 18" in await campaign("/cast wish")  # The gates apply on use.


async def test_hp_is_not_tracked_unless_given(campaign):
    assert "HP not tracked" in await campaign(f"{DAVE} spells:sleep")
    for line in "/hp -1", "/cast sleep +2hp":
        assert "/caster edit hp:" in await campaign(line)


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        ("int:17", "wis:"),
        ("system:stamina class:bard int:17 wis:12", "cha:"),
        ("system:mana", "int:"),
        ("int:17 wis:12 class:bard system:weaving", "wizard"),
        ("int:17 wis:12 points:17", "16 at most"),
        ("int:17 wis:12 gold:5", "Leave out gold:"),
        ("system:reagents int:17 points:5", "Leave out points:"),
        ("int:17 wis:12 school:cookery", "necromancy"),
        ("int:17 wis:12 npc:true", "Only a DM"),
        ("int:17 wis:12 player:mira", "Only a DM"),
    ],
)
async def test_a_bad_sheet_is_refused_with_the_fix(campaign, options, fix):
    answer = await campaign(f"/caster create name:Dave level:5 {options}")
    assert answer.private and fix in answer
    assert "Nobody has a character yet" in await campaign("/party")


async def test_a_score_is_never_assumed(campaign):
    assert "/caster edit str:" in await campaign(f"{DAVE} spells:sleep\n/cast sleep +1str")


async def test_a_gained_level_adds_its_points_and_slots_unspent(campaign):
    edited = await campaign(f"{DAVE} spells:fireball\n/cast fireball\n/caster edit level:6")
    assert edited.posted and "10/16" in edited and "16/22" in edited and "1st 4/4 · 2nd 2/2 · 3rd 1/2" in edited


async def test_a_lost_level_leaves_a_valid_sheet(campaign):
    assert "0/2" in await campaign(f"{DAVE} spells:fireball\n/cast fireball\n/caster edit level:1")


async def test_changing_system_keeps_spells_and_changing_back_refills_nothing(campaign):
    await campaign(f"{DAVE} spells:fireball, colour spray, grease\n/cast fireball\n/rest 8h")
    changed = await campaign("/caster edit system:mana")
    assert "5/5 mana" in changed and "ends their sleep" in changed and "Colour Spray and Grease" in changed
    await campaign("/caster edit system:stamina")
    assert "10/16" in await campaign("/caster edit system:weaving")
    assert (await campaign("/cast colour spray")).posted


async def test_a_system_that_needs_another_score_asks_for_it(campaign):
    await campaign("/caster create name:Zed level:3 system:mana int:10")
    assert "wis:" in await campaign("/caster edit system:weaving")
    assert "7/7" in await campaign("/caster edit system:weaving wis:10")


async def test_the_newest_caster_is_active_until_another_is_chosen(campaign):
    made = await campaign(f"{DAVE}\n/caster create name:Old Tom level:1 int:12 wis:12")
    assert "other characters here: Dave" in made
    assert "2/2" in await campaign("/status")
    assert "16/16" in await campaign("/caster use dave\n/status")
    assert "2/2" in await campaign("/status caster:tom")


async def test_a_retired_caster_keeps_their_name_and_can_come_back(campaign):
    await campaign(f"{DAVE} spells:sleep\n/cast sleep\n/caster retire")
    assert "Dave" not in await campaign("/party")
    assert "/caster use" in await campaign(DAVE)
    assert "14/16" in await campaign("/caster use Dave")


@pytest.mark.parametrize("name", ["a:b", "a, b", "#1", "…", "x" * 41])
async def test_a_name_that_a_line_could_not_hold_is_refused(campaign, name):
    answer = await campaign(f"/caster create level:1 int:12 wis:12 name:{name}")
    assert answer.private and ("A name needs" in answer or "limit is 40" in answer)


async def test_an_edit_that_changes_nothing_is_not_logged(campaign):
    assert "changes nothing" in await campaign(f"{DAVE}\n/caster edit level:5")


async def test_the_dm_can_change_points_and_the_maximum(campaign):
    await campaign(f"{DAVE}\nas dm")
    assert "13/16" in await campaign("/dm adjust -3")
    assert "17/20" in await campaign("/dm adjust +4 what:the max")
    assert "level 3 slots 0/1" in await campaign("/dm adjust -1 what:3rd level slot")
    assert "23/26" in await campaign("/caster edit caster:Dave level:6")
    assert "INT -2" in await campaign("/dm adjust -2 what:int")
    assert "slot 1" in await campaign("/dm adjust +1 what:luck")


async def test_the_hundred_and_first_caster_is_refused(campaign):
    for number in range(100):
        await campaign(f"/caster create name:Apprentice number {number} level:20 int:18 wis:12 hp:50 points:0")
    assert "limit is 100" in await campaign(DAVE)
    [file] = (await campaign("/dm rest 8h", who="dm")).files
    assert "Apprentice number 99" in file.read_text(encoding="utf-8")


async def test_an_npc_handed_to_a_player_joins_in_public_as_they_now_are(table):
    await table("/campaign start\n/caster create name:Traitor level:9 int:17 wis:12 npc:true")
    handed = (await table("/caster edit caster:Traitor name:Finn level:5 player:dave")).public
    assert "Finn joins" in handed and "16/16" in handed and "Traitor" not in handed and "46" not in handed
    assert handed.messages[0].content == f"<@{table.person_id('dave')}>"
    assert "Traitor" not in await table("/log entry:3", who="dave")


async def test_a_numbered_name_is_not_taken_for_another_casters_id(table):
    await table("/campaign start")
    assert "#2 " in await table("/caster create name:Goblin class:fighter level:1 hp:7 npc:true")
    await table("/caster create name:Goblin 2 class:fighter level:1 hp:9 npc:true")
    assert "8/9 HP" in await table("/hp change:-1 caster:goblin 2")
    assert "6/7 HP" in await table("/hp change:-1 caster:Goblin (2)")


async def test_a_line_and_its_option_must_name_one_caster(table):
    await table("/campaign start")
    for name in "Dave", "Mira":
        await table(f"/caster create name:{name} level:5 int:17 wis:12 spells:sleep")
    assert "names one character" in await table("/cast spell:Dave: sleep caster:Mira")
    assert "Mira casts Sleep" in await table("/cast spell:Mira: sleep caster:Mira")
    assert "names one character" in await table("/dm amend entry:4 spell:Dave casts sleep")
