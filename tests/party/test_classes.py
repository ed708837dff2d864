"""Characters without magic, and with two classes."""

import pytest

from tests.dm.seen import refused

VESNA = "/caster create name:Vesna level:5 int:17 wis:13 hp:22 spells:sleep, light"
CLERIC = "/caster multiclass class:cleric level:4\n/slots prepare spells:bless, light"


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("class:thief", "Level 3 thief"),
        ("class:Fighting-Man", "Level 3 fighting man"),
        ("class:figther", "Read “figther” as fighter"),
        ("class:Pirate Queen system:none", "Level 3 pirate queen"),
        ("class:cleric system:none", "Level 3 cleric"),
        ("class:cleirc wis:14", "Level 3 cleric, Slots"),
        ("class:priest wis:14", "Weaving has no cleric, so they use Slots"),
        ("class:mage int:14 wis:9", "Level 3 wizard, Weaving"),
    ],
)
async def test_a_class_finds_its_system(game, options, says):
    assert says in (await game(f"/caster create name:Kit level:3 {options}", who="kit")).public


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("class:warlock", "system:none"),
        ("class:mage/cleric", "/caster multiclass"),
        ("class:fighter spells:sleep", "Leave out spells:"),
        ("class:cleric system:weaving wis:12", "leave out system:"),
        ("class:cleric", "needs WIS"),
    ],
)
async def test_a_class_that_does_not_fit_is_refused(game, options, says):
    assert refused(await game(f"/caster create name:Kit level:3 {options}", who="kit"), says)


async def test_a_fighter_has_hit_points_a_clock_and_no_magic(game):
    assert "For 8 hours" in await game("/rest 8h", who="grunt")
    assert "Finished 8 hours of sleep" in await game("/wait")
    assert "level 5 → 6" in await game("/caster edit level:6")
    assert "no magic" in await game("/cast fireball")
    assert "Damage 5d6" in await game("press Cast it free")
    for line in "/spells add sleep", "/weaving cancel sleep":
        assert refused(await game(line), "no class that casts spells")
    assert [line for _, line in await game.complete("/cast ")] == ["Fireball free"]  # Only what they cast before.
    assert "Grunt · level 6 fighter · 24/44 HP" in await game("/party")


async def test_two_classes_share_one_body_and_the_spell_picks_the_class(game):
    await game(f"{VESNA}\n{CLERIC}", who="vesna")
    assert "Vesna casts Bless" in await game("/cast bless")
    assert "20/22 HP" in await game("/cast sleep +2hp", dice=[10])
    assert refused(await game("/cast bless +2sp"), "Slots has no")
    asked = await game("/cast light")
    assert asked.buttons == ["As wizard", "As cleric"]
    assert "d20" not in await game("press As cleric")
    assert "12/16 SP" in await game("/cast light", dice=[10])  # Only the wizard can cast it now.
    assert (await game("/party")).text.count("Vesna") == 1
    await game("/rest 8h\n/wait")
    assert (await game("/cast light as cleric")).posted
    assert "16/16" in await game("/status")


async def test_autocomplete_offers_both_classes(game):
    await game(f"{VESNA}\n{CLERIC}", who="vesna")
    assert {"Sleep", "Bless", "Light as cleric"} <= {value for _, value in await game.complete("/cast ")}


async def test_an_edit_says_which_class(game):
    await game(f"{VESNA}\n{CLERIC}", who="vesna")
    assert refused(await game("/caster edit level:6"), "class:wizard or class:cleric")
    assert "cleric level 4 → 6" in await game("/caster edit class:cleric level:6")
    assert "22/30 HP" not in await game("/caster edit hp:30")
    assert "3/16" in await game("/caster edit points:3")
    assert "5/16" in await game("/dm adjust by:+2 caster:Vesna", who="dm")


async def test_dropping_a_class_and_taking_it_up_again_refills_nothing(game):
    await game("/cast fireball\n/caster multiclass class:fighter level:2", who="dave")
    assert "SP" not in (await game("/caster multiclass class:wizard remove:true\n/status")).text
    assert refused(await game("/caster multiclass class:fighter remove:true"), "only class")
    assert "23/29" in await game("/caster multiclass class:wizard level:7")
    await game("/caster multiclass class:fighter remove:true\n/caster edit class:thief")
    assert "23/29" in await game("/caster edit class:wizard")


async def test_one_castings_work_is_not_the_others(game):
    sheet = "name:Bea level:5 int:12 wis:12 system:stamina"
    await game(f"/caster create {sheet}\n/caster multiclass class:cleric level:5 system:stamina", who="bea")
    await game("/dm time by:2d awake:true", who="dm")
    assert refused(await game("/stamina study", who="bea"), "caster:Bea as cleric")
    await game("/stamina study caster:Bea as cleric\n/wait")
    assert (await game("/status")).text.count("overdue") == 1
    await game("/stamina study caster:as wizard\n/wait")
    assert "overdue" not in await game("/status")


async def test_sheets_dm_covers_a_second_class(game):
    await game("/campaign set option:sheets value:dm")
    assert refused(await game("/caster multiclass class:cleric level:9", who="dave"), "only DMs")


async def test_a_specialists_title_is_a_class(game):
    assert "Level 3 illusionist" in await game(
        "/caster create name:Ivy class:Illusionist level:3 int:16 wis:9", who="ivy"
    )


async def test_a_line_may_begin_with_its_casters_name(game):
    for line in "/odds Odo casts bless", "/odds odo, bless":
        assert "Odo's Bless" in await game(line)
    assert "not your character" in await game("/cast Odo casts bless", who="dave")


async def test_the_wrong_one_of_two_classes_is_named(game):
    await game("/caster multiclass class:cleric level:3", who="dave")
    assert "Leave out as cleric" in await game("/cast sleep as cleric")
    await game("/caster multiclass class:wizard system:stamina")
    assert "Cleric slot 1 -1" in await game("/dm adjust caster:Dave what:slot 1 by:-1", who="dm")


async def test_an_edit_shows_only_the_figures_that_changed(game):
    await game("/items add name:Wand spells:sleep charges:5 left:3", who="grunt")
    edited = await game("/items edit name:wand left:5")
    assert "3/5 charges → 5/5 charges" in edited and "Sleep" not in edited
