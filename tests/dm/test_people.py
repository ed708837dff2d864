"""Co-DMs, DM roles, server managers, absent players, handing over and `sheets: dm`."""

import pytest

from tests.dm.seen import refused

NOT_DM = "Only a DM of this campaign"
SECRET = "/dm modifier add value:-3 label:cursed ring hidden:true"


async def test_a_co_dm_has_the_powers_and_the_secrets_until_removed(game):
    assert "is now a DM" in (await game(f"{SECRET}\n/campaign dm user:kim")).public
    assert "cursed ring" in await game("/log entry:5", who="kim")
    await game("/dm adjust by:-1 caster:Dave\n/campaign dm user:kim remove:true")
    assert "cursed ring" not in await game("/log entry:5")
    assert refused(await game("/dm inbox"), NOT_DM)
    for number in 7, 8:
        assert refused(await game(f"/undo entry:{number}"), "not yours to undo")


async def test_a_campaign_can_start_with_a_second_dm(table):
    await table("/campaign start dm:kim")
    for name in "dm", "kim":
        assert "Nothing is open" in await table("/dm inbox", who=name)


async def test_whoever_has_the_dm_role_is_a_dm_and_the_role_is_pinged(game):
    await game("/campaign dm role:Keepers")
    assert refused(await game("/dm inbox", who="kim"), NOT_DM)
    assert "Nothing is open" in await game("role Keepers\n/dm inbox")
    cast = await game("/cast fireball with ash", dice=[3], who="dave")
    assert f"<@&{game.role_id('Keepers')}>" in cast.messages[0].content


async def test_a_server_manager_sees_no_secret_until_publicly_appointed(game):
    await game(SECRET)
    assert "cursed ring" not in await game("/log entry:5", who="admin")
    assert refused(await game("/campaign export"), NOT_DM)
    assert f"<@{game.person_id('admin')}> made this change" in (await game("/campaign dm user:admin")).public
    assert "cursed ring" in await game("/log entry:5")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "one at a time"),
        ("user:kim role:Keepers", "one at a time"),
        ("user:dm", "a DM already"),
        ("user:kim remove:true", "not a DM"),
        ("user:dm remove:true", "needs a DM"),
        ("role:everyone", "no secrets"),
        ("user:Spellwright", "A bot cannot"),
    ],
)
async def test_a_bad_appointment_is_refused(game, options, words):
    assert refused(await game(f"/campaign dm {options}"), words)


@pytest.mark.parametrize("line", ["/cast Dave: sleep", "/cast sleep caster:Dave", "/hp -3 caster:Dave"])
async def test_a_dm_acts_for_an_absent_player_and_the_post_says_so(game, line):
    assert refused(await game(line, who="mira"), "not your character")
    assert ("did this for them" in (await game(line, who="dm")).public) != line.startswith("/hp")  # Wounds go unsaid.


async def test_a_dms_own_caster_is_not_marked(game):
    await game("/caster create name:Own level:3 int:17 wis:12 spells:sleep")
    cast = await game("/cast sleep")
    assert "Own casts Sleep" in cast
    assert "did this for them" not in cast


@pytest.mark.parametrize("giver", ["dave", "dm"])
async def test_a_caster_is_handed_over_with_their_secrets(game, giver):
    await game("as dave\n/cast web secret\n/hp -1")
    handed = await game("/caster edit caster:Dave player:eve", who=giver)
    assert f"<@{game.person_id('eve')}>" in handed.public
    assert "Web" in await game("/log entry:5", who="eve")
    assert "Web" not in await game("/log entry:5", who="dave")
    assert refused(await game("/cast Dave: sleep"), "not your character")
    assert refused(await game("/undo"), "not yours to undo")
    assert "Dave casts Sleep" in await game("/cast sleep", who="eve")


@pytest.mark.parametrize(
    "line",
    [
        "/caster create name:Twin level:1 int:12 wis:12",
        "/caster edit level:13",
        "/caster edit player:eve",
        "/spells add spells:haste",
        "/spells forget spell:web",
    ],
)
async def test_sheets_dm_reserves_edits_for_dms(game, line):
    await game("/campaign set option:sheets value:dm")
    assert refused(await game(line, who="dave"), "only DMs change sheets")
    assert (await game(f"{line} {'player:dave' if 'create' in line else 'caster:Dave'}", who="dm")).posted


@pytest.mark.parametrize("line", ["/cast sleep", "/hp -3", "/rest 8h", "/spells learn spell:haste"])
async def test_sheets_dm_leaves_play_to_the_players(game, line):
    await game("/campaign set option:sheets value:dm")
    assert (await game(line, who="dave")).posted


async def test_sheets_dm_is_not_escaped_by_undoing_an_older_edit(game):
    await game("as dave\n/caster edit level:3\nas dm\n/campaign set option:sheets value:dm")
    assert refused(await game("/undo", who="dave"), "only DMs change sheets")


@pytest.mark.parametrize(
    ("names", "awake"), [("Dave and Mira", 2), ("dave & mira", 2), ("Dave, Mira, and Morg", 3), ("Salt and Pepper", 1)]
)
async def test_casters_are_listed_as_people_write_lists(game, names, awake):
    await game("/caster create name:Salt and Pepper level:1 int:9 wis:9")
    assert (await game(f"/dm rest time:8h except:{names}")).text.count("Did not sleep") == awake
