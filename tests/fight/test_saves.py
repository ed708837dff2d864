"""A character who saves is not held."""

import pytest

from tests.dm.seen import refused, shows_command
from tests.ongoing.reading import running

ON_PIP = "Pip: Hold Person · from Mordax"


@pytest.fixture
async def held(game):
    """#6, an NPC's cast on Gar and Pip."""
    await game("/cast Mordax: hold person on Gar, Pip", dice=[12])
    return game


async def test_a_save_ends_an_npcs_spell_on_the_saver_alone_in_public(held):
    assert "Gar saves against Mordax's Hold Person" in (await held("press Saved", who="gar")).public
    assert await running(held) == [ON_PIP]
    assert refused(await held("/apply saved:true entry:6 caster:Gar"), "by #7")
    assert refused(await held("/apply saved:true entry:6 caster:Pip"), "Only Pip's player or a DM")
    assert refused(await held("/apply saved:true entry:6 caster:Dave", who="dave"), "not cast on Dave")
    assert "Running again: Hold Person on Gar" in await held("/undo", who="gar")
    await held("/undo entry:8")
    assert await running(held) == [ON_PIP]


async def test_a_dm_is_asked_who_saved_or_names_several(held):
    assert (await held("/apply saved:true")).buttons == ["Gar", "Pip", "All of them"]
    await held("/apply saved:true caster:Gar, Pip")
    assert await running(held) == []


@pytest.mark.parametrize(
    ("spell", "has_button"),
    [("hold person", True), ("charm person", True), ("sleep", False), ("fireball", False), ("haste", False)],
)
async def test_only_a_save_that_negates_has_the_button(game, spell, has_button):
    assert ("Saved" in (await game(f"/cast Dave: {spell} on Gar, free")).buttons) == has_button
    assert (await game("/apply entry:6 saved:true", who="gar")).posted == has_button


async def test_after_an_hour_of_the_targets_time_only_a_dm_records_a_save(game):
    await game("/cast Dave: charm person on Gar, Pip, free\n/dm time by:1h caster:Gar\n/dm time by:59m caster:Pip")
    assert refused(await game("/apply saved:true", who="gar"), "only a DM")
    assert (await game("/apply saved:true", who="pip")).posted
    assert "Gar saves" in await game("/apply saved:true caster:Gar", who="dm")


@pytest.mark.parametrize("manner", ["secret", "disguise sleep 2"])
async def test_a_save_against_a_secret_cast_is_a_dms_and_gives_nothing_away(game, manner):
    assert "Saved" not in (await game(f"/cast hold person on Gar, {manner}", dice=[19], who="dave")).buttons
    for who in "gar", "dave":
        assert (await game("/apply entry:6 saved:true caster:Gar", who=who)).refused
    saved = await game("/apply entry:6 saved:true", who="dm")
    assert "Gar saves" in saved and not saved.posted and not shows_command(saved)
    assert "saves" not in await game("/log caster:Gar", who="gar") and "saves" not in await game("/log")
    assert "Gar saves" in await game("/log", who="dave") and await running(game) == []


async def test_a_save_holds_through_a_redo_of_the_same_spell_and_not_of_another(held):
    await held("/apply saved:true caster:Gar\n/dm amend spell:hold person on Pip, Gar")
    assert await running(held, "gar") == [ON_PIP]
    await held("/dm amend spell:stoneskin on Gar", who="dm")
    assert await running(held, "gar") == ["Gar: Stoneskin · from Mordax"]


async def test_undoing_time_does_not_bring_the_spell_back_on_one_who_has_saved_since(held):
    await held("/dm time by:30m\n/apply saved:true caster:Gar\n/undo entry:7")
    assert await running(held, "gar") == [ON_PIP]


async def test_saving_against_a_second_cast_leaves_the_first(held):
    await held("dice 12\n/cast Mordax: hold person on Pip\n/apply saved:true caster:Pip")
    assert ON_PIP in await running(held, "gar")


async def test_a_player_cannot_take_back_a_cast_that_was_saved_against(game):
    await game("as dave\n/cast charm person on Gar, free\nas gar\npress Saved")
    assert refused(await game("/undo", who="dave"), "Undo #7 first")
