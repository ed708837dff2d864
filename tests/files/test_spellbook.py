"""`/spells`, and the `spell-list` option."""

import pytest

from bot.store.log import OFFERS_EACH


@pytest.fixture
async def game(table):
    await table("/campaign start\nas dave\n/caster create name:Dave level:5 int:17 wis:12 spells:fireball, sleep")
    return table


async def test_add_says_what_became_of_each_name(game):
    answer = await game("/spells add spells:web, magic misile, sleep, bless, Zorblax")
    for part in "Spells added: Web and Magic Missile", "Not found: Zorblax", "Sleep is known already", "priest spell":
        assert part in answer
    assert "Level 1: Magic Missile, Sleep Level 2: Web Level 3: Fireball" in await game("/spells list")


async def test_adding_nothing_is_a_refusal(game):
    answer = await game(f"/spells add spells:{', '.join(f'Zorblax {n}' for n in range(300))}")
    assert answer.private
    assert "Not found" in answer


async def test_an_unlisted_spell_is_added_with_a_level_and_the_dm_is_told(game):
    answer = await game("/spells add spells:moth cloud, web level:1")
    assert "New to the campaign, at level 1: Moth Cloud" in answer
    assert f"<@{game.person_id('dm')}>" in answer.public_text
    assert "Cost 2" in await game("/cast moth cloud")
    assert "Moth Cloud" in await game("/dm inbox", who="dm")
    assert "Level 2: Moth Cloud, Web" in await game("/dm spell name:moth cloud level:2\n/spells list caster:Dave")


async def test_a_player_cannot_change_a_spell_on_another_list(game):
    await game("as zed\n/caster create name:Zed level:5 system:mana int:13\n/spells add spells:acid arrow level:1")
    assert "Level 1: Acid Arrow" in await game("/spells list")
    assert "Level 2" in await game("/spells info spell:acid arrow", who="dave")


async def test_adding_with_a_level_does_not_lift_a_ban(game):
    await game(
        "as dm\n/dm spell name:acid arrow banned:true\nas zed\n/caster create name:Zed level:5 system:mana int:13"
    )
    assert "is banned" in await game("/spells add spells:acid arrow level:1")


async def test_learning_rolls_against_intelligence(game):
    assert "Dave learns Web" in await game("/spells learn spell:web", dice=[75])
    assert "fails to learn Light" in await game("/spells learn spell:light", dice=[76])
    assert "knows Web already" in await game("/spells learn spell:web")
    assert "Light" not in await game("/spells list")


async def test_a_list_is_learned_with_a_roll_for_each(game):
    answer = await game("/spells learn spell:web, sleep, light, web, bless, knock", dice=[75, 76, 1])
    for part in "studies 3 spells", "Learns Web", "Fails to learn Light", "Learns Knock", "knows Sleep", "priest":
        assert part in answer.public
    assert "Level 1: Sleep Level 2: Knock (not memorized), Web (not memorized)" in await game("/spells list")
    await game("/undo", who="dm")
    assert "Web" not in await game("/spells list", who="dave")


async def test_nothing_is_rolled_for_a_list_with_a_doubt_or_past_the_limit(game):
    assert (await game("/spells learn spell:web, ligh")).private
    assert "The limit is 20" in await game(f"/spells learn spell:{'web, ' * 21}")
    assert "Web" not in await game("/spells list")


async def test_a_reverse_is_no_second_try_at_a_spell(game):
    assert "fails to learn Enlarge" in await game("/spells learn spell:enlarge", dice=[100])
    for line in "/spells learn spell:reduce", "/spells add spells:enlarge reversed":
        assert "could not learn Enlarge" in await game(line)


async def test_a_list_is_pasted_as_it_stands(game):
    await game("/spells add spells:1st: mm (x2), armour • 2nd: Melf's Acid Arrow (DC 15) / lock")
    assert "Level 1: Armor, Magic Missile, Sleep Level 2: Acid Arrow, Knock" in await game("/spells list")
    assert "forgets 2 spells" in await game("/spells forget spell:1st: mm x2; 2nd: melf's acid arrow")


async def test_a_level_lists_only_what_is_new(game):
    answer = await game("/spells add spells:Melf's Acid Arrow, Zed's Fireball; 4th: Moth Cloud 2 level:2")
    assert "at level 2: Zed's Fireball; at level 4: Moth Cloud 2." in answer
    assert "Level 2: Acid Arrow, Zed's Fireball" in await game("/spells list")


@pytest.mark.parametrize(
    "command",
    [
        "/spells add spells:",
        "/spells add spells:knock, ",
        "/caster edit spells:",
        "/caster create name:Al level:1 int:9 wis:9 spells:",
    ],
)
async def test_one_button_accepts_the_guesses(game, command):
    answer = await game(f"{command}mirror img, magic missile spell, Zzyzx")
    assert "The button adds Mirror Image and Magic Missile" in answer
    assert "Mirror Image" not in await game("/spells list")
    assert "adds 2 spells" in await game("press Accept the guesses")
    assert "Magic Missile" in await game("/spells list")


async def test_the_guesses_are_for_whoever_typed_the_list_and_may_still_change_it(game):
    await game("/spells add spells:knock, mirror img")
    assert "not yours" in await game("press Accept the guesses", who="eve")
    await game("/campaign set option:sheets value:dm", who="dm")
    assert "only DMs change sheets" in await game("press Accept the guesses", who="dave")


async def test_the_guesses_outlast_a_players_older_buttons(game):
    for _ in range(OFFERS_EACH):
        await game("/spells add spells:mirror img")
    assert "adds 1 spell" in await game("/spells add spells:knock, mirror img")
    assert "Mirror Image" in await game("press Accept the guesses")


async def test_accepting_the_guesses_rolls_for_the_whole_list(game):
    assert "tries to learn Knock and Mirror Image" in await game("/spells learn spell:knock, mirror img")
    assert "studies 2 spells" in await game("press Accept the guesses", dice=[1, 1])


async def test_forgetting_is_all_or_nothing(game):
    assert "Web is not among Dave's own spells" in await game("/spells forget spell:sleep, web")
    assert "forgets 2 spells" in await game("/spells forget spell:sleep, fireball")
    assert "None yet" in await game("/spells list")


@pytest.mark.parametrize("line", ["/spells add spells:web", "/spells forget spell:sleep"])
async def test_only_those_with_the_right_change_a_list(game, line):
    assert "Dave is not your character" in await game(f"{line} caster:Dave", who="eve")
    await game("/campaign set option:sheets value:dm", who="dm")
    assert "only DMs change sheets" in await game(line, who="dave")


async def test_info_shows_the_facts_at_the_casters_level(game):
    answer = await game("/spells info spell:firebal")
    for part in "Level 3 · invocation", "Components: V, S, M", "Damage at level 5: 5d6", "Dave knows it":
        assert part in answer
    assert "Level 2" in await game("/spells info spell:web", who="visitor")
    assert "No spell on this list is called" in await game("/spells info spell:zorblax")


async def test_spells_follow_a_change_of_list_and_come_back(game):
    await game("/spells add spells:colour spray, taunt\nas dm")
    assert "Kept, but not on their spell list" in await game("/campaign set option:spell-list value:srd35")
    assert "Dave casts Fireball" in await game("/cast fireball", who="dave")
    assert "Taunt" in (await game("/spells list")).text.partition("Not on their spell list")[2]
    answer = await game("as dm\n/campaign set option:spell-list value:default\n/spells list caster:Dave")
    assert "Level 1: Colour Spray, Sleep, Taunt" in answer
