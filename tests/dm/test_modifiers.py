"""The DM's standing modifiers."""

import pytest

from tests.dm.seen import refused

WIND = "/dm modifier add value:-2 label:wind"


async def total(game, line):
    """What a cast's modifiers add to a die of 10."""
    words = (await game(f"/cast {line}", dice=[10])).text.split()
    return int(words[words.index("Total") + 1]) - 10


async def test_a_modifier_is_for_everyone_until_removed(game):
    assert "-2 wind" in (await game(WIND)).public
    assert [await total(game, f"{name}: fireball") for name in ("Dave", "Dave", "Mira")] == [-1, -1, -1]
    assert "wind" in await game("/status", who="mira")
    assert "wind" in await game("/odds fireball")
    assert (await game("/dm modifier remove label:Wind", who="dm")).posted
    assert await total(game, "Dave: fireball") == 1


@pytest.mark.parametrize(
    ("options", "hit", "missed"),
    [
        ("caster:Dave", "Dave: fireball", "Mira: fireball"),
        ("only:fireball", "Dave: fireball", "Dave: lightning bolt"),
        ("only:evocation", "Dave: fireball", "Dave: sleep mod -2 to match"),
        ("only:Invocation/Evocation", "Dave: fireball", "Dave: sleep mod -2 to match"),
    ],
)
async def test_a_modifier_keeps_to_its_caster_spell_or_school(game, options, hit, missed):
    await game(f"{WIND} {options} until:next cast")
    assert [await total(game, line) for line in (missed, hit, hit)] == [1, -1, 1]


async def test_everyones_next_cast_means_once_each(game):
    await game(f"{WIND} until:next cast")
    assert [await total(game, f"{name}: fireball") for name in ("Dave", "Dave", "Mira", "Mira")] == [-1, 1, -1, 1]


async def test_odds_refusals_and_undo_do_not_use_up_a_modifier(game):
    await game(f"{WIND} caster:Dave until:next cast\n/odds Dave: fireball\n/cast Dave: fireball +9sp")
    await game("/cast Dave: fireball\n/undo")
    assert await total(game, "Dave: fireball") == -1


async def test_a_casters_modifier_runs_on_their_time_and_everyones_on_the_date(game):
    await game(f"{WIND} until:2h\n/dm modifier add value:+5 label:blessing caster:Dave until:2h")
    await game("/rest 2h caster:Dave\n/wait caster:Dave")
    assert await total(game, "Dave: fireball") == -1
    await game("/dm time by:119 min")
    assert await total(game, "Dave: fireball") == -1
    await game("/dm time by:1 min")
    assert await total(game, "Dave: fireball") == 1
    assert "None" in await game("/dm modifier list")


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("only:illusions", "every roll, illusion only"),
        ("only:necro", "every roll, necromancy only"),
        ("only:Enchantment/Charm", "every roll, enchantment only"),
        ("only:charm person", "every roll, Charm Person only"),
        ("until:the next roll", "every roll, next cast"),
        ("until:permanent", "every roll ¦"),
        ("caster:everyone", "every roll ¦"),
    ],
)
async def test_options_are_read_as_a_dm_writes_them(game, options, says):
    assert says in (await game(f"{WIND} {options}")).public


async def test_setting_the_date_back_neither_prolongs_nor_revives_a_modifier(game):
    await game(f"{WIND} until:1h\n/dm modifier add value:-1 label:rain until:3h\n/dm time by:2h")
    for line in "/dm time to:Day 1, 08:00", "/undo":
        listed = await game(f"{line}\n/dm modifier list")
        assert "rain: every roll, for 1 hour" in listed
        assert "wind" not in listed


async def test_a_cost_modifier_changes_the_cost_and_not_the_roll(game):
    await game("/dm modifier add value:+3 label:dead magic to:cost")
    cast = await game("/cast Dave: fireball", dice=[10])
    assert "Total 11" in cast
    assert "dead magic" in cast
    assert "70/79" in cast


async def test_a_roll_modifier_creates_no_check(game):
    await game("/dm modifier add value:-50 label:wind")
    cast = await game("/cast sleep", dice=[20], who="morg")
    assert cast.outcome == "Success"
    assert "d20" not in cast


async def test_the_same_label_replaces_and_shared_labels_are_told_apart(game):
    await game(f"{WIND}\n/dm modifier add value:-4 label:Wind\n{WIND} caster:Dave")
    assert await total(game, "Dave: fireball") == -5
    assert refused(await game("/dm modifier remove label:wind"), "label:#6 or label:#7")
    await game("/dm modifier remove label:#6\n/dm modifier remove label:wind caster:Dave")
    assert await total(game, "Dave: fireball") == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add value:0 label:wind", "does nothing"),
        ("add value:lots label:wind", "+2 or -3"),
        ("add value:+101 label:wind", "The limit is 100"),
        ("add value:+1 label:!", "Give it a label"),
        ("add value:+1 label:wind to:cost hidden:true", "cannot be hidden"),
        ("add value:+1 label:wind until:teatime", "8h"),
        ("add value:+1 label:wind until:teatime", "also takes next cast and removed"),
        ("add value:+1 label:wind only:zzyzx", "zzyzx"),
        ("add value:+1 label:wind caster:Nobody", "No character here"),
        ("remove label:wind", "No modifier is labelled"),
    ],
)
async def test_a_bad_modifier_is_refused(game, line, words):
    assert refused(await game(f"/dm modifier {line}"), words)
    assert "None" in await game("/dm modifier list")


async def test_words_that_ask_for_secrecy_hide_a_modifier_and_refuse_an_adjustment(table):
    await table("/campaign start system:weaving\n/caster create name:Dave level:5 int:17 wis:12")
    added = await table("/dm modifier add value:-2 label:||cursed ring||")
    assert "cursed ring" in added and "cursed ring" not in added.public
    assert refused(await table("/dm adjust by:-2 reason:the curse (DM only)"), "Leave out reason:")
