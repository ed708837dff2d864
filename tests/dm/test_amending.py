"""`/dm amend` and `/dm interrupt`."""

import pytest

from tests.dm.seen import edits, pinged, posts, refused

TEN_D6 = [1, 2, 3, 4, 5, 6, 1, 2, 3, 4]


async def test_an_amendment_keeps_the_die_changes_no_sheet_and_corrects_the_post(game):
    await game("/cast fireball", dice=[4], who="dave")
    before = (await game("/status caster:Dave", who="dm")).text
    amended = await game("/dm amend value:+2 label:high ground", dice=[20])
    for post in posts(amended), edits(amended), await game("/log entry:5"):
        assert post.outcome == "Normal"
        assert "d20 4" in post
        assert "high ground (DM) +2" in post
    assert "it was Partial" in amended
    assert pinged(game, amended, "dave")
    assert (await game("/status caster:Dave")).text == before


async def test_a_label_replaces_the_modifier_that_has_it(game):
    await game("/cast fireball mod +5 lucky socks", dice=[4], who="dave")
    assert "Total 5" in await game("/dm amend value:0 label:lucky socks", who="dm")
    assert "Total 7" in await game("/dm amend value:+2 label:high ground")
    assert "Total 6" in await game("/dm amend value:+1 label:High Ground")


async def test_dice_that_a_new_outcome_needs_are_rolled_once_even_across_an_undo(game):
    assert "Damage" not in await game("/cast fireball", dice=[1], who="dave")
    assert "= 31" in await game("/dm amend value:+5 label:luck", dice=TEN_D6, who="dm")
    assert "Damage" not in posts(await game("/dm amend value:0 label:luck"))
    assert "= 31" in await game("/dm amend value:+5 label:luck", dice=[6] * 10)
    await game("/undo\n/undo\n/undo")
    assert "= 31" in await game("/dm amend value:+5 label:luck", dice=[6] * 10)


@pytest.mark.parametrize(
    ("options", "number"), [("", 6), ("caster:Dave", 5), ("entry:5", 5), ("entry:5 caster:Dave", 5)]
)
async def test_which_cast_is_amended(game, options, number):
    await game("/cast Dave: fireball\n/cast Mira: fireball\n/hp -1 caster:Dave")
    assert f"The DM amends #{number}" in await game(f"/dm amend value:+1 {options}")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "Give value: and label:"),
        ("value:+1 spell:sleep", "spell: alone"),
        ("value:=3", "like +2 or -3"),
        ("value:+1 entry:2", "not a cast"),
        ("value:+1 entry:99", "no entry #99"),
        ("value:+1 entry:5 caster:Mira", "not about Mira"),
        ("value:+1 caster:Mira", "no cast to change"),
        ("value:+1 caster:Morg", "had no roll"),
        ("value:+1 entry:5 level:4", "goes with a ruling"),
        ("spell:wish entry:5", "does not know Wish"),
    ],
)
async def test_a_bad_amendment_is_refused_and_changes_nothing(game, options, words):
    await game("/cast Dave: fireball\n/cast Morg: sleep")
    before = (await game("/party")).text
    assert refused(await game(f"/dm amend {options}"), words)
    assert (await game("/party")).text == before
    assert "#7" not in await game("/log")


async def test_a_wisdom_check_and_a_conduit_roll_are_amended_by_their_own_rules(game):
    await game("/caster create name:Zed level:5 system:mana int:10 spells:sleep", who="zed")
    assert (await game("/cast sleep +1mana", dice=[3, 3, 3])).outcome == "Chaos Burst"
    assert (await game("/dm amend value:+1", who="dm")).outcome == "Success"
    assert (await game("/cast fireball +1lvl", dice=[20], who="morg")).outcome == "Wild Surge"
    assert (await game("/dm amend value:+15", who="dm")).outcome == "Success"


async def test_a_redo_casts_the_corrected_line_on_the_same_dice_and_charges_for_it_alone(game):
    await game("/cast fireball", dice=[4, *TEN_D6], who="dave")
    redone = await game("/dm amend spell:lightning bolt +2sp", dice=[20, 6, 6], who="dm")
    for post in posts(redone), edits(redone):
        assert "Normal · Dave casts Lightning Bolt" in post
        assert "d20 4" in post
        assert "= 31" in post
        assert "71/79" in post
    assert pinged(game, redone, "dave")
    assert "Partial · Dave casts Fireball" in edits(await game("/undo"))
    assert "73/79" in await game("/status caster:Dave")
    await game("/undo")
    assert "79/79" in await game("/status caster:Dave")


async def test_a_redo_keeps_amendments_and_the_modifier_that_the_cast_used_up(game):
    await game("/dm modifier add value:-3 label:hex caster:Dave until:next cast")
    await game("/cast fireball", dice=[10], who="dave")
    await game("/dm amend value:+2 label:high ground\n/dm amend spell:fireball +1sp", who="dm")
    redone = await game("/dm amend spell:Dave: fireball +2sp")
    assert "Total 12" in redone
    assert "71/79" in redone
    assert "hex" not in await game("/dm modifier list")


async def test_a_redo_with_one_more_die_in_the_check_keeps_the_damage(game):
    await game("/caster create name:Zed level:5 system:mana int:10 spells:fireball", who="zed")
    assert "= 15" in await game("/cast fireball +2mana", dice=[6, 6, 1, 2, 3, 4, 5])
    redone = await game("/dm amend spell:fireball +3mana", dice=[6], who="dm")
    assert "3d6: 6 + 6" in redone
    assert "Damage 5d6: 1 + 2 + 3 + 4 + 5 = 15" in posts(redone)


async def test_a_redo_of_a_secret_cast_stays_secret(game):
    await game("/cast fireball secret", who="dave")
    redone = await game("/dm amend spell:lightning bolt", who="dm")
    assert "Lightning Bolt" in redone
    assert "Lightning Bolt" not in redone.public
    assert "/log entry:5" in redone.public


async def test_only_a_casters_latest_change_can_be_redone(game):
    await game("as dave\n/cast fireball\n/hp -3")
    assert refused(await game("/dm amend spell:sleep", who="dm"), "First take back #6")


async def test_an_interruption_leaves_the_cost_spent(game):
    await game("/cast fireball", dice=[15], who="dave")
    spoiled = await game("/dm interrupt caster:Dave", who="dm")
    for post in posts(spoiled), edits(spoiled):
        assert post.outcome == "Interrupted"
        assert "Damage" not in post
    assert pinged(game, spoiled, "dave")
    assert "73/79" in await game("/status caster:Dave")
    assert refused(await game("/dm interrupt"), "interrupted already")
    assert refused(await game("/dm amend value:+1"), "/undo the interruption first")


async def test_undoing_an_amendment_says_where_the_cast_stands_and_tells_the_player(game):
    await game("/cast fireball", dice=[15], who="dave")
    undone = await game("/dm interrupt\n/undo", who="dm")
    assert "#5 stands as Normal" in posts(undone)
    assert pinged(game, undone, "dave")
    assert "#5 stands as Interrupted" in await game("/undo entry:7")
    assert (await game("/log entry:5")).outcome == "Interrupted"


async def test_an_undone_cast_cannot_be_amended(game):
    await game("/cast Dave: fireball\n/undo")
    assert refused(await game("/dm amend entry:5 value:+1"), "was undone")


@pytest.mark.parametrize(("options", "mark"), [("", "(DM)"), ("hidden:true", "(hidden)")])
async def test_a_label_copied_from_the_post_replaces_that_line(game, options, mark):
    await game(f"/dm modifier add value:-3 label:cursed ring {options}")
    assert f"cursed ring {mark}" in await game("/cast Dave: fireball", dice=[10])
    amended = await game(f"/dm amend value:-1 label:cursed ring {mark}")
    assert "Total 10" in amended
    assert ("cursed ring" in amended.public) == (not options)


@pytest.mark.parametrize(("again", "seen"), [("", "casts a spell (secret)"), ("disguise sleep 3", "casts Sleep")])
async def test_a_redo_never_unmasks_a_disguised_spell(game, again, seen):
    await game("/cast fireball disguise sleep 3", dice=[15], who="dave")
    redone = await game(f"/dm amend spell:fireball +2sp {again}", who="dm")
    assert "71/79" in redone
    assert seen in redone.public
    assert "Fireball" not in redone.public
    assert "Fireball" not in await game("/log entry:5", who="mira")


async def test_an_amendment_never_rolls_on_a_table_again(game):
    """The surge is first drawn by an amendment that is then undone, so only the log remembers it."""
    await game("/cast fireball +1lvl", dice=[10], who="morg")
    assert "(d100: 37)" in await game("/dm amend value:-9 label:storm", dice=[37], who="dm")
    await game("/undo")
    assert "(d100: 37)" in await game("/dm amend value:-8 label:gale", dice=[80])
