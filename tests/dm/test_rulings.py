"""Rulings and the inbox."""

import pytest

from bot.rules.model.entries import read_entry
from tests.dm.seen import edits, pinged, posts, refused
from tests.improv import query

SCALE = "/cast fireball with red dragon scale"


async def test_a_cast_that_no_ruling_can_change_says_so_and_pings_nobody(game):
    cast = await game(SCALE, dice=[12], who="dave")
    assert cast.outcome == "Normal"
    assert "stands whatever the ruling" in cast
    assert not pinged(game, cast, "dm")
    assert "red dragon scale" in await game("/dm inbox", who="dm")


async def test_a_cast_that_a_ruling_could_change_says_how_and_pings_every_dm(game):
    await game("/campaign dm user:kim")
    cast = await game(SCALE, dice=[3], who="dave")
    assert cast.outcome == "Partial"
    assert "could make it Normal (if it counts +2 to +3)" in cast
    assert pinged(game, cast, "dm")
    assert pinged(game, cast, "kim")


async def test_two_rulings_that_matter_only_together_still_ping(game):
    cast = await game(f"{SCALE}, minor green flame", dice=[10], who="dave")  # 10; -1 and -4 together make 5.
    assert "only along with the other" in cast
    assert pinged(game, cast, "dm")


@pytest.mark.parametrize(("words", "default"), [("with ash", "+1"), ("minor ash", "-2"), ("major ash", "-4")])
async def test_the_inbox_has_a_button_that_confirms_the_default(game, words, default):
    await game(f"/cast fireball {words}", dice=[15], who="dave")
    assert f"{default} for now" in await game("/dm inbox", who="dm")
    assert "the outcome stands" in await game(f"press {default}")
    assert "Nothing is open" in await game("/dm inbox")


async def test_a_button_rules_after_a_restart_and_corrects_the_post(game):
    await game(SCALE, dice=[3, 1, 2, 3, 4, 5, 6, 1, 2, 3, 4], who="dave")
    await game("/dm inbox", who="dm")
    await game.restart()
    ruled = await game("press +3", dice=[20, 6, 6])
    for post in posts(ruled), edits(ruled):
        assert post.outcome == "Normal"
        assert "Total 7" in post
        assert "1 + 2 + 3 + 4 + 5 + 6 + 1 + 2 + 3 + 4 = 31" in post
    assert "Amended by #6" in edits(ruled)
    assert pinged(game, ruled, "dave")
    assert "73/79" in await game("/status caster:Dave")
    assert (await game("press +3")).blocked


async def test_the_player_is_not_pinged_when_the_outcome_stands(game):
    await game(SCALE, dice=[3], who="dave")
    ruled = await game("/dm amend value:0 label:red dragon scale", who="dm")
    assert ruled.outcome == "Partial"
    assert not pinged(game, ruled, "dave")


async def test_a_ruling_is_remembered_for_that_spell_and_wording_alone(game):
    await game(SCALE, dice=[10], who="dave")
    await game("/dm amend value:+3 label:Red Dragon Scale", who="dm")
    again = await game("/cast fireball with RED dragon-scale", dice=[2], who="mira")
    assert "Total 6" in again
    assert "ruling" not in again
    assert "Nothing is open" in await game("/dm inbox", who="dm")
    assert "ruling" in await game("/cast lightning bolt with red dragon scale", who="dave")
    assert "ruling" in await game("/cast fireball with blue dragon scale")


async def test_rulings_are_listed_and_dropped(game):
    await game(f"as dave\n{SCALE}\nas dm\n/dm amend value:+3 label:red dragon scale")
    assert "Fireball, “red dragon scale” is +3" in await game("/dm rulings")
    assert refused(await game("/dm rulings drop:sulphur"), "Name one ruling")
    [(_, choice)] = await game.complete("/dm rulings drop:fire")
    assert "ask you again" in await game(f"/dm rulings drop:{choice}")
    assert "None yet" in await game("/dm rulings")
    assert "Total 12" in await game(SCALE, dice=[10], who="dave")


async def test_one_ruling_settles_every_cast_that_waits_for_it_where_it_was_posted(game):
    await game(SCALE, dice=[3], who="dave")
    await game(f"in table/cellar\n{SCALE}", dice=[2], who="mira")
    ruled = await game("in table\n/dm amend entry:5 value:+3 label:red dragon scale", who="dm")
    assert "Normal · Dave casts Fireball" in posts(ruled)
    assert "Normal · Mira casts Fireball" in posts(ruled, "table/cellar")
    assert pinged(game, ruled, "mira")
    assert "Nothing is open" in await game("/dm inbox")


async def test_undoing_one_of_those_amendments_opens_its_own_question_again(game):
    await game(f"as dave\n{SCALE}\nas mira\n{SCALE}\nas dm\n/dm inbox\npress +3\n/undo")
    inbox = await game("/dm inbox")
    assert "Mira's Fireball" in inbox
    assert "Dave's Fireball" not in inbox
    await game("/undo")
    assert "Dave's Fireball" in await game("/dm inbox")
    assert "None yet" in await game("/dm rulings")


async def test_the_players_words_find_the_cast_that_asked_though_it_is_not_the_latest(game):
    await game(f"as dave\n{SCALE}\n/cast sleep")
    assert "The DM amends #5" in await game("/dm amend value:+2 label:red dragon scale", who="dm")


async def test_a_ruling_can_be_changed(game):
    await game(SCALE, dice=[3], who="dave")
    await game("/dm amend value:+3 label:red dragon scale", who="dm")
    assert "Total 4" in await game("/dm amend value:0 label:red dragon scale")
    assert "is +0" in await game("/dm rulings")


async def test_a_ruling_out_of_range_is_refused(game):
    await game(SCALE, who="dave")
    assert refused(await game("/dm amend value:+4 label:red dragon scale", who="dm"), "runs from +0 to +3")


async def test_a_ruling_can_raise_a_variations_level_for_later_casts(game):
    await game("as dave\n/cast fireball major snowball\nas dm\n/dm amend value:-2 label:snowball level:4")
    assert "73/79" in await game("/status caster:Dave")
    later = await game("/cast fireball major snowball", who="dave")
    assert "Spell level 4 -4" in later
    assert "65/79" in later


async def test_closing_a_question_leaves_the_cast_and_remembers_nothing(game):
    await game(SCALE, who="dave")
    assert (await game("/dm inbox close:5", who="dm")).private
    assert "Nothing is open" in await game("/dm inbox")
    assert "None yet" in await game("/dm rulings")
    assert refused(await game("/dm inbox close:5"), "Nothing about #5 is open")


@pytest.mark.parametrize("line", ["/undo", "/dm interrupt", "/dm amend spell:fireball"])
async def test_a_question_goes_with_its_cast(game, line):
    await game(f"as dave\n{SCALE}\nas dm\n/dm inbox\n{line}")
    assert refused(await game("press +3"), "settled already")
    assert "Nothing is open" in await game("/dm inbox")


async def test_the_inbox_has_pages_oldest_first(game):
    for caster in "Dave", "Mira":
        for thing in "ash", "salt", "iron":
            await game(f"/cast {caster}: sleep with {caster} {thing}")
    first, second = await game("/dm inbox"), await game("press 2 more")
    assert "Dave ash" in first and "Mira salt" not in first
    assert second.buttons == [*(f"{value:+} · #{entry}" for entry in (9, 10) for value in range(4)), "Back"]
    assert (await game("/dm inbox page:2")).buttons == second.buttons


async def test_a_dangerous_cast_goes_to_the_inbox_to_be_seen(game):
    await game("/caster create name:Cor level:5 system:stamina class:cleric wis:15 int:11 con:13", who="cor")
    await game("/dm time by:2d awake:true", who="dm")
    assert (await game("/cast bless", who="cor")).outcome == "Dangerous"
    assert "Cor's Bless, Dangerous" in await game("/dm inbox", who="dm")
    await game("press Seen")
    assert "Nothing is open" in await game("/dm inbox")


@pytest.mark.parametrize(
    ("typed", "label", "value", "total"),
    [
        ("with ash", "with ash", "+3", 14),
        ("minor green flame", "Minor green flame", "-1", 10),
        ("major snowball", "major snowball", "-2", 9),
    ],
)
async def test_the_words_rule_with_their_keyword_too(game, typed, label, value, total):
    await game(f"/cast fireball {typed}", dice=[10], who="dave")
    ruled = await game(f"/cast sleep\nas dm\n/dm amend value:{value} label:{label}")
    assert "Ruling, remembered" in ruled
    assert f"Total {total}" in posts(ruled)
    assert "Nothing is open" in await game("/dm inbox")


@pytest.mark.parametrize("name", ["fireball with ash", "Fireball, “ash”", "sleep", "with sand"])
async def test_a_ruling_is_dropped_by_any_name_that_picks_it_out(game, name):
    for line in "fireball with ash", "fireball with soot", "sleep with sand":
        await game(f"/cast Dave: {line}\n/dm inbox\npress +2")
    assert refused(await game("/dm rulings drop:fireball"), "Name one ruling")
    assert "Ruling dropped" in await game(f"/dm rulings drop:{name}")
    left = await game("/dm rulings")
    assert [words in left for words in ("ash", "soot", "sand")] == ["ash" not in name, True, "ash" in name]


async def test_a_ruling_is_held_to_the_range_of_each_cast_that_waits_for_it(game):
    """A component runs from 0 to +3, and a minor variation from -6 to 0."""
    await game("/cast fireball minor sparks", dice=[10], who="mira")
    await game("/cast fireball with sparks", dice=[10], who="dave")
    await game("/dm amend entry:6 value:+3 label:sparks", who="dm")
    assert "sparks (ruled) +0" in await game("/log entry:5")
    assert "sparks (ruled) +3" in await game("/log entry:6")


async def test_a_command_is_logged_with_its_first_entry_alone(game):
    await game("/cast fireball with sparks", dice=[10], who="mira")
    await game("/cast fireball with sparks", dice=[10], who="dave")
    await game("/dm amend entry:6 value:+3 label:sparks", who="dm")
    first, second = (read_entry(body) for (body,) in query(game, "SELECT body FROM entries WHERE number IN (7, 8)"))
    assert (first.typed, second.typed) == ("/dm amend entry:6 value:+3 label:sparks", "")
