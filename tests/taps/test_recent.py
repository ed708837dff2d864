"""The bot remembers what a character usually casts and rolls."""

import pytest


def values(choices):
    return [value for _, value in choices]


async def test_recent_lines_come_once_each_and_first_only_in_an_empty_box(game):
    await game("/cast web on the duke\n/cast fireball +1sp at the ogre\n/cast WEB on the duke # again!")
    assert values(await game.complete("/cast spell:"))[:3] == ["Web on the duke", "Fireball +1sp at the ogre", "Sleep"]
    assert values(await game.complete("/cast spell:fi")) == ["Fireball", "Fireball +1sp at the ogre"]


async def test_a_line_that_does_not_fit_is_left_out_and_never_shortened(game):
    await game(f'/cast web on "the {"very " * 20}old duke", secret')
    assert not any("very" in value for value in values(await game.complete("/cast spell:")))


async def test_again_drops_what_was_true_only_then(game):
    await game("/cast fireball +1sp hurt 3 chain 1 distracted 2 silent at the ogre # take that", dice=[19])
    again = await game("/cast again", dice=[14])
    assert all(words in again.public for words in ("the ogre", "Extra points", "No verbal component", "32/46"))
    assert not any(words in again for words in ("Hurt", "Chained", "Distracted", "take that"))


@pytest.mark.parametrize("line", ["web on the duke, secret", "web on the duke secret:true", "||web on the duke||"])
async def test_a_secret_cast_is_repeated_in_secret_and_never_in_a_post(game, line):
    await game(f"/cast {line}", dice=[14])
    again = await game("/cast again", dice=[14])
    assert "Web" in again and "Web" not in again.public and "duke" not in again.public
    await game("/caster reveal")
    post = await game("He waves. @Spellwright [cast again]")
    assert "needs a private reply" in post and "Web" not in post
    assert await game.complete("/cast caster:Dave spell:", who="gar") == []
    assert "duke" not in await game("/status caster:Dave")


async def test_a_confirmation_is_asked_afresh(game):
    await game("/hp =0\n/cast sleep confirm")
    assert "Confirm" in (await game("/cast again")).buttons


async def test_with_nothing_to_repeat_again_is_refused(game):
    assert "no cast of Dave's to repeat" in await game("/cast again")


async def test_a_label_names_its_roll(game):
    await game("/roll 1d20+5 attack, 2d4 damage\n/cast sleep")
    assert "14 · Dave rolls 1d20+5" in await game("/roll Attack", dice=[9])
    assert "7 · Dave rolls 2d4" in await game("@Spellwright [roll damage]", dice=[3, 4])
    assert (await game("/roll parry")).refused and (await game("/roll attack", who="gar")).refused
    assert values(await game.complete("/roll dice:", who="dave"))[:2] == ["2d4 damage", "1d20+5 attack"]


@pytest.mark.parametrize("line", ["1d20+2 listen secret:true", "1d20+2 listen, secret", "3#d6 listen (DM only)"])
async def test_a_secret_roll_repeats_in_secret_however_it_is_reached(game, line):
    await game(f"/roll {line}")
    offered = values(await game.complete("/roll dice:"))[0]
    for again in "/roll listen", f"/roll {offered}", "/status\npick Roll":
        rolled = await game(again)
        assert "listen" in rolled and "listen" not in rolled.public and rolled.posted
    assert "needs a private reply" in await game("@Spellwright [roll listen]")


async def test_a_dms_secret_roll_for_a_character_is_not_offered_to_their_player(game):
    await game("/roll 1d20 notice the trap caster:Dave secret:true", who="dm")
    assert values(await game.complete("/roll caster:Dave dice:")) == ["secret 1d20 notice the trap"]
    assert await game.complete("/roll dice:", who="dave") == []
    assert (await game("/roll notice the trap")).refused


async def test_erasing_a_person_clears_their_lines(game):
    await game("/cast web on the duke\n/roll d20 attack\n/forget-me confirm:true")
    panel = await game("/status caster:Dave", who="dm")
    assert not any("duke" in label or "attack" in label for label in panel.choices)
    assert (await game("/cast Dave: again")).refused and (await game("/roll Dave: attack")).refused
