"""Each kind of secret: who is told what. `test_twins.py` shows that nobody else learns more."""

import pytest
from discord import Permissions
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.dm.seen import edits, pinged, posts, refused, shows_command

LICH = "/caster create name:The Lich level:18 int:19 wis:12 hp:77 npc:true spells:fireball, web"
RING = "/dm modifier add value:-3 label:cursed ring caster:Dave hidden:true"
BACKSTAGE = "in dm-notes\nin table\n/campaign set option:dm-channel value:dm-notes"


async def test_an_npc_is_in_no_view_until_its_first_public_cast(game):
    for line in LICH, "/cast Lich: web secret", "/hp -3 caster:Lich", "/status caster:Lich share:true":
        assert refused(await game(line), "Lich")
    for line in "/party", "/log", "/log entry:6", "/status caster:Nobody":
        assert "Lich" not in await game(line, who="dave")
    assert "#6 (secret)" in await game("/log")
    assert refused(await game("/status caster:The Lich"), "No character here")
    assert await game.complete("/status caster:Li") == []


async def test_after_it_players_see_its_name_spell_and_outcome_and_damage_but_no_other_number(game):
    cast = await game(f"{LICH}\n/cast Lich: fireball at Dave", dice=[10, *[2] * 10])
    assert "166/172" in cast
    assert cast.public.text == (
        "Normal · The Lich casts Fireball ¦ Target: Dave Damage: 20 20-foot radius · save for half ¦ #6 · Day 1, 08:00"
        " ¦ Apply ¦ Half"
    )
    assert not shows_command(cast)
    assert "The Lich · NPC Their numbers are private." in await game("/party", who="dave")
    assert "Web" not in await game("/spells list caster:Lich")
    assert refused(await game("/odds Lich: fireball"), "not your character")


async def test_a_met_npcs_system_and_class_show_nowhere(game):
    async def views():
        lines = "/campaign show", "/spells info spell:acid splash"
        return [(await game(line, who="eve")).text for line in lines], await game.complete("/spells info spell:acid")

    before = await views()
    await game("/caster create name:Seer level:9 system:stamina class:sorcerer cha:17 int:12 wis:12 npc:true", who="dm")
    assert (await game("/cast Seer: acid splash free")).posted
    assert await views() == before


async def test_a_player_may_take_the_name_of_an_npc_they_have_not_met(game):
    await game(LICH)
    assert (await game("/caster create name:The Lich level:1 int:12 wis:12", who="eve")).posted
    assert refused(await game("/status caster:The Lich", who="dm"), "The Lich (5) and The Lich (6)")
    assert "172/172" in await game("/status caster:The Lich (5)")


async def test_party_rests_skip_npcs_unless_named(game):
    await game(f"{LICH}\n/cast Lich: web secret\n/dm rest time:8h")
    assert "168/172" in await game("/status caster:Lich")
    rest = await game("/dm rest time:8h npcs:Lich")
    assert "172/172" in rest
    assert "Lich" not in rest.public
    assert not shows_command(rest)


async def test_a_secret_cast_shows_its_outcome_and_hides_the_pool_until_a_full_rest(game):
    cast = await game("/cast fireball secret at the duke # sorry", dice=[10], who="dave")
    assert "73/79" in cast
    assert cast.public.text == "Normal · Dave casts a spell (secret) ¦ #5 · Day 1, 08:00"
    assert not shows_command(cast)
    assert "the duke" in await game("/log entry:5", who="dm")
    later = await game("/cast sleep", who="dave")
    assert "71/79" in later
    assert "Their roll and cost are private" in later.public
    assert "71/79" not in later.public
    await game("/rest 5h\n/wait")
    assert "79" not in await game("/status caster:Dave", who="mira")
    await game("/dm rest time:8h", who="dm")
    assert "79/79" in await game("/status caster:Dave", who="mira")


async def test_trickery_shows_the_faked_spell_and_the_spellcraft_penalty(game):
    cast = await game("/cast fireball disguise sleep 3 at the guard", dice=[15], who="dave")
    assert "Fireball" in cast
    shown = "Dave casts Sleep ¦ Target: the guard Spellcraft -3 ¦ #5 · Day 1, 08:00"
    assert cast.public.text.endswith(shown)
    for line in "/dm amend value:+1", "/dm interrupt", "/undo", "/undo entry:5 refund:true":
        answer = await game(line, who="dm")
        assert answer.posted
        assert "Fireball" not in answer.public


async def test_a_hidden_modifier_counts_but_players_see_no_total(game):
    assert (await game(RING)).private
    cast = await game("/cast fireball", dice=[7], who="dave")
    assert cast.outcome == "Partial"
    assert "d20 7" in cast
    for answer in cast, await game("/log entry:6"), await game("/odds fireball"), await game("/status"):
        assert "cursed ring" not in answer
        assert "Total" not in answer
    assert "Added to d20 +1" in await game("/odds fireball")
    assert "Added to d20 -2" in await game("/odds Dave: fireball", who="dm")
    assert "cursed ring (hidden) -3 Total 5" in await game("/log entry:6")


@pytest.mark.parametrize("lines", [f"{RING}\n/cast Dave: fireball", f"/cast Dave: fireball\n{RING}"])
async def test_an_amendment_under_a_hidden_modifiers_label_is_hidden(game, lines):
    amended = await game(f"{lines}\n/dm amend value:-5 label:cursed ring")
    assert "cursed ring (hidden) -5" in amended
    assert "cursed ring" not in amended.public
    assert not shows_command(amended)
    assert "cursed ring" not in await game("/log entry:7", who="dave")


async def test_a_ruling_on_an_unseen_npcs_cast_posts_nothing(game):
    await game(f"{LICH}\n/cast Lich: fireball secret, with bone dust\n/cast Dave: fireball with bone dust")
    ruled = await game("/dm amend caster:Lich value:+3 label:bone dust")
    assert not ruled.posted
    assert "#7" in await game("/dm inbox")
    assert "Lich" not in await game("/log entry:8", who="dave")


async def test_sharing_posts_only_what_everyone_may_see(game):
    await game(f"{LICH}\n{RING}")
    for line, secret in ("/party share:true", "Lich"), ("/status caster:Dave share:true", "cursed ring"):
        shared = await game(line)
        assert "79/79" in shared.public
        assert secret in shared
        assert secret not in shared.public


async def test_the_dm_channel_gets_secrets_and_questions_and_nothing_else(game):
    await game(BACKSTAGE)
    assert not posts(await game("/cast Dave: sleep"), "dm-notes").messages
    assert "Fireball" in posts(await game("/cast Dave: fireball secret"), "dm-notes")
    assert "172/172" in posts(await game(LICH), "dm-notes")
    assert len(posts(await game("/cast Mira: fireball with ash"), "dm-notes").buttons) == 4


async def test_a_secret_casts_question_pings_in_the_dm_channel_alone(game):
    cast = await game(f"{BACKSTAGE}\n/cast Dave: fireball secret, with ash", dice=[3])
    assert pinged(game, posts(cast, "dm-notes"), "dm")
    assert not pinged(game, posts(cast), "dm")


async def test_a_ruling_pressed_in_the_dm_channel_is_posted_beside_the_cast(game):
    await game(f"{BACKSTAGE}\nas dave\nin table/cellar\n/cast fireball with ash", dice=[3])
    ruled = await game("as dm\nin dm-notes\npress +3")
    assert pinged(game, posts(ruled, "table/cellar"), "dave")
    assert edits(ruled).outcome == "Normal"
    assert not posts(ruled, "dm-notes").messages


@pytest.mark.parametrize("line", ["/dm rest time:8h", "/party share:true", "/campaign dm user:kim"])
async def test_a_command_in_a_linked_dm_channel_is_posted_for_the_players(game, line):
    answer = await game(f"{BACKSTAGE}\n/campaign link channel:dm-notes\nin dm-notes\n{line}")
    assert [message.channel for message in answer.public.messages] == ["table"]


async def test_a_secret_given_in_the_dm_channel_is_shown_there_once(game):
    answer = await game(f"{BACKSTAGE}\n/campaign link channel:dm-notes\nin dm-notes\n{LICH}\n/cast Lich: fireball")
    assert answer.text.count("166/172") == 1
    assert "166/172" in posts(answer, "dm-notes")
    assert "The Lich casts Fireball" in posts(answer)


@pytest.mark.parametrize(("channel", "words"), [("table", "Everyone can read"), ("nowhere", "Name one text channel")])
async def test_a_dm_channel_must_keep_secrets(game, channel, words):
    assert refused(await game(f"/campaign set option:dm-channel value:{channel}"), words)


def let_into_notes(game, target, kind):
    overwrite = Overwrite(target, kind, allow=Permissions.view_channel.flag)
    game.raw._server._backend.set_overwrite(game.channel_id("dm-notes"), overwrite)


@pytest.mark.parametrize("by_role", [False, True])
async def test_a_dm_channel_that_one_player_can_read_is_refused_unless_they_are_a_dm(game, by_role):
    mira, scribes = game.person_id("mira"), game.role_id("scribes")
    game.raw._server.give_role(mira, scribes)
    let_into_notes(game, *((scribes, OverwriteType.ROLE) if by_role else (mira, OverwriteType.MEMBER)))
    answer = await game(BACKSTAGE)
    assert refused(answer, f"<@{mira}> can read")
    assert f"<@{game.person_id('dave')}>" not in answer
    assert "dm-channel: none" in await game("/campaign show")
    await game("/campaign dm role:scribes" if by_role else "/campaign dm user:mira")
    assert "House rule · dm-channel" in await game(BACKSTAGE)


async def test_a_private_games_only_channel_is_no_dm_channel_even_before_anyone_has_a_caster(table):
    line = "/campaign set option:dm-channel value:dm-notes"
    assert refused(await table(f"in dm-notes\n/campaign start\n{line}"), "where the players play")
    assert "House rule · dm-channel" in await table(f"/campaign link channel:table\n{line}")
