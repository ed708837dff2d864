"""`/status` as a panel, and `/odds` with its controls."""

import pytest

from tests.improv import newest

CLERIC = "as odo\n/caster create name:Odo class:cleric level:5 wis:16 hp:20"


async def test_the_panel_lists_what_can_be_cast_with_its_cost(game):
    await game("/items add name:Potion of Healing effect:Healing: 2d4+2 count:2")
    panel = await game("/status")
    spells = ["Sleep · 2 SP", "Web · 4 SP", "Fireball · 6 SP", "Haste · 6 SP"]  # Twice the spell's level.
    assert panel.choices == [*spells, "Potion of Healing · 2 left"]
    assert panel.buttons == ["Rest", "Hit points", "Recap"]
    assert (await game("/caster edit points:5\n/status")).choices[:-1] == spells[:2]


async def test_only_those_who_may_act_get_controls(game):
    assert not (other := await game("/status caster:Dave", who="gar")).buttons and not other.choices
    assert "Rest" in (await game("/status caster:Dave", who="dm")).buttons
    shared = await game("/status share:true", who="dave")
    assert shared.public.buttons == ["My character"] and not shared.choices
    assert "44/44 HP" in (own := await game("press My character", who="gar")) and own.private


async def test_a_dm_with_no_character_chooses_one(game):
    assert (await game("/status", who="dm")).choices == ["Gar", "Dave"]
    assert "/cast Dave: Web" in await game("pick Dave\npick Web")


async def test_a_spell_with_a_target_and_a_modifier_takes_four_controls(game):
    before = newest(game)
    screen = await game("/status\npick Haste\npick Gar\npick +2sp")
    assert "/cast Haste +2sp on Gar" in screen and "Cost 6 + 2 extra" in screen and screen.private
    assert newest(game) == before
    cast = await game("press Cast", dice=[14])
    assert "Dave casts Haste" in cast.public and "Target: Gar" in cast.public and "38/46" in cast.public


async def test_the_last_cast_takes_two_and_sleep_three(game):
    await game("/cast fireball +1sp at the ogre", dice=[14])
    assert (await game("/status")).choices[0] == "Fireball +1sp at the ogre · 7 SP"
    assert "32/46" in (await game("pick Fireball +1sp\npress Cast", dice=[14])).public
    assert (await game("press Rest\npick Sleep")).buttons[:2] == ["Pass the time", "Wake"]
    assert "46/46" in (await game("press Pass the time")).public


async def test_one_prepared_spell_is_swapped_in_five(game):
    await game(f"{CLERIC}\n/slots prepare spells:bless x5, aid x5, prayer")
    screen = await game("/status\npress Rest\npick Prepare\npick Take out Bless\npick Command")
    assert "/slots prepare spells:-Bless, +Command" in screen and "Command" not in screen.choices
    assert "Bless 4/4, Command 1/1" in (await game("press Prepare")).public


@pytest.mark.parametrize(
    ("first", "second", "line"),
    [
        ("+1sp", "+3sp", "+3sp"),
        ("instant", "slow 2", "slow 2"),
        ("silent", "+1sp", "+1sp silent"),
        ("still", "still", ""),
    ],
)
async def test_of_two_modifiers_that_conflict_the_newer_wins(game, first, second, line):
    screen = await game(f"/odds fireball\npick {first}\npick {second}")
    assert f"`{f'/cast Fireball {line}'.strip()}`" in screen.messages[0].embeds[0]["description"]


async def test_only_modifiers_that_this_spell_allows_are_offered(game):
    offered = [label.partition(" · ")[0] for label in (await game("/odds sleep")).choices]
    assert "+1sp" in offered and "+2sp" not in offered and "+1str" not in offered  # Level 1, and no STR is known.


async def test_other_words_are_read_as_a_typed_line_is(game):
    assert (await game("/odds sleep secret\npick Other words")).form == ["target", "more", "note"]
    screen = await game("fill target:the two guards more:with sand note:hush")
    assert "/cast Sleep with sand on the two guards, secret # hush" in screen
    assert "Sleep" not in (await game("press Cast", dice=[14])).public
    asked = await game("/odds web\npick Other words\nfill target:Gar twice")
    assert asked.refused and len(asked.buttons) > 1


@pytest.mark.parametrize("change", ["value:+2sp label:ley line", "value:-3 label:wind"])
async def test_nothing_is_spent_if_the_cost_or_odds_have_changed(game, change):
    await game(f"/odds fireball\nas dm\n/dm modifier add {change}\nas dave")
    before, again = newest(game), await game("press Cast", dice=[14])
    assert again.private and "have changed" in again and newest(game) == before
    assert (await game("press Cast", dice=[14])).posted


async def test_a_hidden_modifier_does_not_show_as_changed_odds(game):
    await game("/odds fireball\nas dm\n/dm modifier add value:-1 label:curse hidden:true\nas dave")
    assert (await game("press Cast", dice=[14])).posted


@pytest.mark.parametrize("style", ["embed", "plain"])
async def test_a_control_outlives_a_restart_acts_once_and_checks_who_used_it(game, style):
    if style == "plain":
        await game("as dm\n/campaign set option:style value:plain\nas dave")
    cast = (await game("/odds fireball")).custom_ids[0]
    await game.restart()
    assert "not your character" in await game.press_id(cast, who="gar")
    assert "40/46" in (await game.press_id(cast, who="dave", dice=[14])).public
    before = newest(game)
    assert "done already" in await game.press_id(cast) and newest(game) == before


async def test_a_line_too_long_for_a_button_is_cast_whole(game):
    target = "the " + "very " * 30 + "old duke"
    await game(f'/odds web on "{target}", secret\npick +1sp')
    await game.restart()
    cast = await game("press Cast", dice=[14])
    assert target in cast and "41/46" in cast and "Web" not in cast.public


async def test_a_long_list_goes_by_level_and_every_spell_can_be_reached(game):
    await game("as cor\n/caster create name:Cor system:stamina class:cleric level:17 wis:20 int:14")
    panel = await game("/status")
    turns = [label for label in panel.choices if label.startswith(("Cantrips", "Level"))]
    reached = {label.partition(" · ")[0] for turn in turns for label in (await game(f"pick {turn}")).choices}
    known = (await game("/spells list")).text
    assert len(turns) > 8 and all(name in reached and name in known for name in ("Light", "Bless", "Heal", "Miracle"))


async def test_hit_points_recap_and_what_waits(game):
    await game("/cast fireball at Gar", dice=[14, *[2] * 9])
    assert (await game("/status\npress Hit points", who="gar")).form == ["amount", "reason"]
    assert "40/44" in (hurt := await game("fill amount:-4 reason:an arrow")).public and "an arrow" in hurt.public
    assert "Fireball on Gar" in await game("press Recap")
    applied = await game("press Back\npress Half · Fireball")
    assert "31/44" in applied.public and not any(label.startswith("Apply") for label in applied.buttons)


async def test_the_rest_menu_has_only_what_would_do_something(game):
    assert not any(label.startswith("Study") for label in (await game("/status\npress Rest")).choices)
    assert "Study for 3 hours" in (await game("/cast web\n/status\npress Rest")).choices


async def test_only_a_dm_is_offered_to_pass_the_time_where_dms_do(game):
    await game("as dm\n/campaign set option:timers value:dm\nas dave\n/rest 8h")
    assert (await game("/status")).buttons[0] == "Wake"
    assert (await game("/status caster:Dave", who="dm")).buttons[0] == "Pass the time"


@pytest.mark.parametrize(
    "action", ["do:zz:wake`3`", "do:1:nothing`3", "do:1:panel", "do:1:panel`x", "do:1:`7", "do:1:odds`3"]
)
async def test_a_control_that_makes_no_sense_is_refused(game, action):
    assert "too old" in await game.press_id(f"sw:1:{action}")
