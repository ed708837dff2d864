"""`/undo`: who may, what depends on what, refunds, and bringing an entry back."""

import pytest

from tests.dm.seen import edits, posts, refused


async def test_undo_says_which_entry_marks_its_post_and_keeps_both_in_the_log(game):
    await game("/cast shield", who="morg")
    undone = await game("/undo")
    assert "Undone #5 · Morg casts Shield" in posts(undone)
    assert "22/22" in posts(undone)
    assert "Undone · Morg casts Shield" in edits(undone)
    log = await game("/log")
    assert "#5 Morg: Shield, lasts 25 rounds (undone)" in log
    assert "#6 Undone #5" in log
    assert refused(await game("/undo entry:5"), "undone already")


async def test_undo_again_goes_further_back_and_skips_other_peoples_entries(game):
    await game("as dave\n/hp -1\n/hp -2\nas mira\n/hp -3\nas dave\n/undo")
    assert "Undone #5" in await game("/undo")
    assert "30/30 HP" in await game("/status")
    assert "27/30 HP" in await game("/status caster:Mira")


@pytest.mark.parametrize(
    "line",
    ["/hp -3 caster:Dave", "/dm adjust by:-3 caster:Dave", "/dm rest time:8h", "as mira\n/hp -3", "/cast Morg: sleep"],
)
async def test_a_player_cannot_undo_what_someone_else_did(game, line):
    await game(line)
    for player in "dave", "morg":
        assert refused(await game("/undo entry:5", who=player), "not yours to undo")


@pytest.mark.parametrize("line", ["/cast sleep", "/roll d20", "/spells learn spell:haste"])
async def test_only_a_dm_can_undo_a_roll(game, line):
    await game(line, who="dave")
    assert refused(await game("/undo"), "only a DM can take it back")
    assert "Undone #5" in (await game("/undo", who="dm")).public


async def test_a_player_cannot_get_back_the_cost_of_an_interrupted_cast(game):
    await game("as morg\n/cast shield\nas dm\n/dm interrupt")
    assert refused(await game("/undo", who="morg"), "Later entries depend on it: #6")
    assert "20/22" in await game("/status")


async def test_a_player_cannot_undo_the_sheet_under_a_roll(game):
    await game("as dave\n/caster edit wis:18\n/cast fireball")
    assert refused(await game("/undo entry:5"), "Later entries depend on it: #6")


async def test_a_player_cannot_test_a_field_dose_and_take_it_back(game):
    await game("as ash\n/caster create name:Ash level:3 system:reagents int:14 gold:500 spells:light")
    await game("/reagents prepare spell:light place:field", dice=[20])
    assert (await game("/wait\n/cast light")).outcome == "Dud"
    assert refused(await game("/undo"), "only a DM can take it back")


async def test_editing_rerolls_no_pool(game):
    await game("/caster create name:Cor level:3 system:stamina int:12 wis:10", dice=[1, 1, 1], who="cor")
    before = (await game("/status")).text
    assert refused(await game("/undo"), "only a DM can take it back")
    for there, back in ("level:1", "level:3"), ("system:mana", "system:stamina"):
        assert (await game(f"/caster edit {there}")).posted
        assert (await game(f"/caster edit {back}", dice=[6, 6, 6])).posted
        assert (await game("/status")).text == before


async def test_recreating_a_caster_is_seen(game):
    await game("/caster retire", who="dave")
    assert refused(await game("/caster create name:Dave level:12 int:18 wis:12"), "Bring them back")
    await game("/caster use caster:Dave\n/caster edit name:Old Dave\n/caster retire")
    again = await game("/caster create name:Dave level:12 int:18 wis:12")
    assert "other characters here: Old Dave" in again.public


async def test_a_failed_learning_roll_is_not_escaped_by_editing(game):
    await game("/spells learn spell:haste", dice=[100], who="dave")
    await game("/caster edit system:mana\n/caster edit system:weaving")
    assert refused(await game("/spells learn spell:haste", dice=[1]), "DM")
    assert "Haste" not in await game("/spells list")


async def test_dependents_are_named_and_a_dm_is_offered_a_refund(game):
    await game("as dave\n/cast fireball +2sp\nas mira\n/cast sleep\nas dave\n/cast sleep\n/hp -1")
    blocked = await game("/undo entry:5", who="dm")
    assert refused(blocked, "Later entries depend on it: #8 and #7")
    await game.restart()
    refund = await game("press Refund")
    assert "77/79" in posts(refund)
    assert "level 3 slots 4/4" in posts(refund)
    assert "Refunded by #9" in edits(refund)
    assert refused(await game.press_id(blocked.custom_ids[0]), "refunded already")
    assert "69/79" in await game("/undo")
    assert "77/79" in await game("/undo entry:5 refund:true")


async def test_a_refund_gives_back_sacrifices_and_follows_a_redo(game):
    await game("as dave\n/cast sleep\nas dm\n/dm amend spell:fireball +4hp")
    refund = await game("/undo entry:5 refund:true")
    assert "Refunded #5" in refund
    assert "79/79" in posts(refund)
    assert "30/30 HP" in posts(refund)


async def test_a_player_is_told_of_refunds_but_cannot_take_one(game):
    blocked = await game("as morg\n/cast shield\n/hp -1\n/undo entry:5")
    assert refused(blocked, "a DM can leave it standing")
    assert blocked.buttons == []
    assert refused(await game("/undo entry:5 refund:true"), "Only a DM can refund")


@pytest.mark.parametrize("line", ["/hp -1 caster:Dave", "/cast Dave: fireball free", "/undo"])
async def test_only_a_paid_cast_has_a_refund(game, line):
    await game(line)
    assert refused(await game("/undo entry:5 refund:true"), "no cost that can be refunded")


async def test_entries_about_other_casters_do_not_depend_on_it(game):
    await game("/cast Dave: fireball\n/cast Mira: fireball")
    assert "79/79" in await game("/undo caster:Dave")
    assert "73/79" in await game("/status caster:Mira")


@pytest.mark.parametrize("line", ["/dm rest time:8h", "/dm time by:3d", "/dm time to:Day 9, 14:00"])
async def test_party_rests_and_clock_moves_are_undone_whole(game, line):
    before = await game("/cast Dave: fireball\n/cast Morg: sleep\n/rest 8h caster:Mira\n/party")
    assert (await game(f"{line}\n/party")).text != before.text
    assert (await game("/undo\n/party")).text == before.text


async def test_an_undone_timer_loses_its_button(game):
    await game("/rest 8h", who="dave")
    assert edits(await game("/undo")).buttons == []
    assert edits(await game("/undo entry:6")).buttons == ["Pass the time"]
    assert (await game("press Pass")).posted


async def test_an_undone_entry_is_brought_back_with_its_dice(game):
    await game("/cast Dave: fireball", dice=[4])
    back = await game("/undo\n/undo entry:6", dice=[20])
    assert "Brought back #5" in posts(back)
    assert edits(back).outcome == "Partial"
    assert "73/79" in await game("/status caster:Dave")
    assert refused(await game("/undo entry:6"), "no longer stands")
    assert "79/79" in await game("/undo entry:7")


async def test_an_entry_is_not_brought_back_over_later_changes(game):
    await game("/cast Dave: fireball\n/undo\n/cast Dave: sleep")
    assert refused(await game("/undo entry:6"), "Too much has changed")


async def test_a_player_cannot_bring_back_what_the_dm_undid(game):
    await game("as dave\n/caster edit level:20\nas dm\n/undo")
    assert refused(await game("/undo entry:6", who="dave"), "not yours to undo")


async def test_amendments_come_off_newest_first_and_not_back_onto_an_undone_cast(game):
    await game("/cast Dave: fireball\n/dm amend value:+1 label:a\n/dm amend value:+1 label:b")
    assert refused(await game("/undo entry:5"), "#7 and #6")
    assert refused(await game("/undo entry:6"), "depend on it: #7")
    await game("/undo\n/undo\n/undo")
    assert refused(await game("/undo entry:9"), "Too much has changed")


@pytest.mark.parametrize(
    ("options", "words"),
    [("entry:1", "/campaign delete"), ("entry:50", "no entry #50"), ("entry:2 caster:Mira", "not about Mira")],
)
async def test_what_cannot_be_undone(game, options, words):
    assert refused(await game(f"/undo {options}"), words)


async def test_undo_does_not_take_a_campaign_past_a_limit(game):
    await game("\n".join(f"/dm modifier add value:1 label:luck {number}" for number in range(50)))
    await game("/dm modifier remove label:luck 0\n/dm modifier add value:1 label:more luck")
    assert refused(await game("/undo entry:55"), "The limit is 50")


async def test_a_newcomer_has_nothing_to_undo(game):
    assert refused(await game("/undo", who="eve"), "nothing recent to undo")
