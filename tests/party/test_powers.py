"""Potions, powers, stacks and scrolls of several spells."""

import pytest

from tests.dm.seen import refused
from tests.files import exports

POTIONS = "/items add name:Potion of Healing effect:Healing: 2d4+2 count:3"
FLYING = "/items add name:Potion of Flying lasts:1 hour"
SCROLL = "/items add name:Scroll spells:knock, web, web"


@pytest.mark.parametrize(
    "line",
    [
        "/items use name:potion",
        "/items use name:heal",
        "/items use name:Potion of Healing ⟨3 left⟩ on:me",
        "/cast potion of healing",
        "/cast Potion of Healing on Grunt",
        "/cast healing potion",
        "/cast I drink my potion # it tastes of mint",
        "/cast Grunt: use a potion",
        "He gulps it down. @Spellwright [use potion]",
    ],
)
async def test_a_potion_heals_its_user_however_it_is_named(game, line):
    await game(POTIONS, who="grunt")
    used = await game(line, dice=[3, 4])
    assert "Potion of Healing" in used.public and "2 left" in used
    assert "33/44" in await game("press Apply")


async def test_a_potion_can_be_given_to_another_and_its_odds_spend_nothing(game):
    await game(POTIONS, who="dave")
    assert "Healing 2d4+2" in await game("/odds potion on Grunt")
    assert "2 left" in await game("/items use name:potion on:Grunt", dice=[1, 1])
    assert "28/44" in await game("press Apply", who="grunt")


async def test_a_lasting_effect_runs_on_its_user_and_goes_with_an_undo(game):
    await game(f"{FLYING}\n/items use name:flying", who="grunt")
    assert "Potion of Flying" in await game("/ongoing list caster:Grunt")
    assert refused(await game("/cast potion of flying"), "has no item like")
    await game("/undo")
    assert "Potion of Flying" not in await game("/ongoing list caster:Grunt")
    assert "Potion of Flying: 1 left" in await game("/items list")


async def test_a_power_goes_by_its_holders_level_unless_it_has_its_own(game):
    await game("/items add name:Lay on Hands effect:Healing: {2*level} charges:5", who="grunt")
    assert "Healing: 10" in await game("/cast lay on hands on Dave")
    assert "Healing: 14" in await game("/caster edit level:7\n/items use name:lay on hands")
    assert "Healing: 6" in await game("/items edit name:hands level:3\n/items use name:hands")


async def test_a_power_with_no_effect_is_only_counted(game):
    await game("/items add name:Turn Undead charges:2 daily:true\n/cast turn undead", who="odo")
    assert "0/2 charges" in await game("/cast turn undead at the ghouls")
    assert refused(await game("/items use name:turn"), "A night's sleep refills it")
    assert "1/2 charges" in await game("/rest 8h\n/wait\n/items use name:turn")


async def test_a_known_spell_comes_before_an_item_of_its_name(game):
    await game("/items add name:Sleep charges:3\n/items add name:Haste charges:3", who="dave")
    assert "d20" in await game("/cast sleep")
    assert "2/3 charges" in await game("/cast use sleep")
    assert "2/3 charges" in await game("/cast haste")


async def test_every_line_that_is_offered_for_an_item_can_be_cast(game):
    wand, ring = "name:Wand spells:fireball x2 charges:5 lasts:1 turn", "name:Ring +1 effect:1d6 charges:2"
    await game(f"{POTIONS}\n{SCROLL}\n/items add {wand}\n/items add {ring}", who="grunt")
    lines = [value for _, value in await game.complete("/cast spell:")]
    assert sorted(lines) == sorted(
        ["Potion of Healing", "Knock from Scroll", "Web from Scroll", "use Wand", "Fireball from Wand", "Ring +1"]
    )
    for line in lines:
        assert (await game(f"/cast {line} on Dave")).posted, line


async def test_two_items_that_fit_are_asked_about_and_the_target_is_kept(game):
    await game(f"{POTIONS}\n{FLYING}", who="grunt")
    assert (await game("/items use name:potion on:Dave")).buttons == ["Potion of Healing", "Potion of Flying"]
    await game("press Potion of Flying")
    assert "Potion of Flying" in await game("/ongoing list caster:Dave")


async def test_an_item_that_holds_spells_can_be_used_by_its_name(game):
    await game(f"/items add name:Wand of Fire spells:fireball charges:5\n{SCROLL}", who="grunt")
    assert "casts Fireball" in await game("/items use name:wand on:the ogre")
    assert (await game("/items use name:scroll")).buttons == ["Knock", "Web"]


@pytest.mark.parametrize("line", ["/items use name:potion secret:true", "/cast ||potion||", "/cast potion, secret"])
async def test_a_secret_use_shows_neither_the_item_nor_the_count(game, line):
    await game(POTIONS, who="dave")
    used = await game(line)
    assert "Potion of Healing" in used and "Potion" not in used.public
    assert "gives Potion of Healing to Odo" in (await game("/items give name:potion to:Odo")).public
    assert "2 left" not in await game("/items list caster:Odo", who="grunt")


async def test_part_of_a_stack_is_given_and_joins_the_same_thing(game):
    await game(POTIONS, who="grunt")
    await game(f"{POTIONS}\n/items give name:potion to:Grunt count:2", who="dave")
    assert "1 left" in await game("/items list")
    assert "Potion of Healing: 5 left" in await game("/items list caster:Grunt")
    assert refused(await game("/items give name:potion to:Grunt count:2"), "only 1")
    await game("/items remove name:potion count:4", who="grunt")
    assert "1 left" in await game("/items list")


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        ("name:Wand spells:web charges:3 count:2", "one use"),
        ("name:Scroll spells:web, knock count:2", "one use"),
        ("name:Potion lasts:a while", "length of time"),
        ("name:Potion of Healing effect:2d4+2", "effect:Healing: 2d4+2"),
    ],
)
async def test_an_item_that_makes_no_sense_is_refused(game, options, fix):
    assert refused(await game(f"/items add {options}", who="dave"), fix)


async def test_a_signed_number_is_a_change(game):
    await game("/items add name:Wand spells:web charges:9 left:4", who="dave")
    assert "4/9 charges → 6/9 charges" in await game("/items edit name:wand left:+2")
    assert "7/10 charges" in await game("/items edit name:wand charges:+1")
    assert "5 left" in await game(f"{POTIONS}\n/items edit name:potion count:+2")


async def test_each_spell_of_a_scroll_is_cast_once(game):
    await game(f"{SCROLL}\n/cast knock from scroll", who="grunt")
    assert refused(await game("/cast knock from scroll"), "already been used")
    assert "Knock (used), Web x2" in await game("/items list")
    await game("/cast web from scroll\n/cast web from scroll")
    assert "Scroll" not in await game("/items list")


async def test_daily_spells_with_no_charges_each_come_back(game):
    await game("/items add name:Birthright spells:light, levitate daily:true", who="grunt")
    await game("/cast light from birthright\n/cast levitate from birthright")
    assert refused(await game("/cast light from birthright"), "A night's sleep")
    assert "2/2 uses a day" in await game("/rest 8h\n/wait\n/items list")


async def test_a_refund_brings_back_only_the_use_that_was_paid(game):
    await game(f"{SCROLL}\n/cast knock from scroll\n/cast web from scroll\n/cast web from scroll", who="grunt")
    await game("/items add name:Scroll spells:fireball")
    await game("/undo entry:9 refund:true", who="dm")
    held = await game("/items list caster:Grunt")
    assert "Scroll: 1 left · level 5 · Fireball" in held and "Scroll 2: 1/3 uses · level 3 · Knock, Web (used)" in held


async def test_a_refund_brings_back_the_last_potion(game):
    await game(f"{FLYING}\n/items use name:potion", who="grunt")
    await game("/undo entry:9 refund:true", who="dm")
    assert "Potion of Flying: 1 left · lasts 1 hour" in await game("/items list caster:Grunt")


@pytest.mark.parametrize("loot", ["/items give name:rod to:Grunt", "/caster edit player:grunt"])
async def test_an_npcs_own_spell_can_be_cast_from_its_looted_rod(game, loot):
    await game("/spells add spells:Soul Rot level:3 caster:Mordax")
    await game("/items add name:Rod spells:soul rot charges:3 caster:Mordax")
    assert (await game("/spells info soul rot", who="grunt")).refused
    await game(f"{loot} caster:Mordax", who="dm")
    assert "casts Soul Rot" in await game("/cast soul rot from rod", who="grunt")


async def test_a_power_does_not_reveal_a_hidden_spell_of_its_name(game):
    await game("/spells add spells:Soul Rot level:3 caster:Mordax")
    await game("/items add name:Soul Rot charges:2\n/cast soul rot", who="grunt")
    assert (await game("/spells info soul rot")).refused


async def test_items_come_through_an_export(game):
    await game(f"{POTIONS}\n{FLYING}\n{SCROLL}\n/cast knock from scroll\n/cast potion of healing", who="grunt")
    before = await game("/items list")
    [export] = (await game("/campaign export", who="dm")).files
    await game(f"in second\n/campaign restore file:{export}")
    assert (await game("/items list", who="grunt")).text == before.text


@pytest.mark.parametrize(("who", "level", "dice"), [("dave", 3, "5d6"), ("dave", 7, "7d6"), ("grunt", 9, "5d6")])
async def test_a_free_cast_is_at_the_caster_level_and_at_least_the_spells_own(game, who, level, dice):
    assert f"Damage {dice}" in await game(f"/caster edit level:{level} str:9\n/cast fireball free", who=who)


async def test_a_paladins_free_cast_is_at_their_lower_caster_level(game):
    await game("/caster create name:Pal class:paladin level:15 wis:14", who="pal")
    assert "Damage 7d6" in await game("/cast fireball free")


@pytest.mark.parametrize("slip", [{"count": 3}, {"used": {"Web": 3}}, {"used": {"Wish": 1}}, {"effect": "1+" * 200}])
async def test_an_export_whose_item_contradicts_itself_is_refused(game, slip):
    await game(SCROLL, who="grunt")
    lines = exports.records((await game("/campaign export", who="dm")).files[0])
    [sheet] = [line["value"] for line in lines if isinstance(line.get("value"), dict) and "items" in line["value"]]
    sheet["items"]["scroll"] |= slip
    assert refused(await exports.restore(game, exports.packed(lines), "second"), "An item contradicts itself")
