"""`/ongoing end` and `add`, what each reader is shown, and `/recap`."""

import pytest

from tests.dm.seen import refused, shows_command
from tests.ongoing.reading import running, told


async def test_a_target_ends_their_own_and_its_caster_ends_it_for_all(game):
    await game("/cast haste on Grunt, Dave and Lich", dice=[10])
    await game("/cast haste on the party", dice=[10])
    assert "Haste on Grunt ends" in (await game("/ongoing end name:hast", who="grunt")).public
    assert refused(await game("/ongoing end name:haste"), "its caster, its target or a DM")
    assert "Haste on Dave and Mira ends" in await game("/ongoing end name:haste", who="dave")
    assert await running(game) == []
    await game("/undo")
    assert len(await running(game)) == 2


async def test_where_a_name_is_not_enough_it_asks_and_autocomplete_gives_the_number(game):
    await game("dice 10\n/cast shield\nas mira\ndice 10\n/cast shield\nas dm")
    assert refused(await game("/ongoing end name:shield"), "#6 Dave's Shield and #7 Mira's Shield")
    [(label, value), _] = await game.complete("/ongoing end name:sh")
    assert (label, value) == ("#7 Shield ⟨Mira⟩", "#7 Shield")
    assert await game.complete("/ongoing end name:", who="dave") == [("Shield ⟨Dave⟩", "Shield")]
    await game(f"as dm\n/ongoing end name:{label}\n/ongoing end name:shield on:Dave")
    assert await running(game) == []


async def test_add_keeps_a_torch_and_changes_the_time_left(game):
    assert "Torch on Dave · 1 hour" in (await game("/ongoing add name:Torch lasts:6 turns")).public
    assert "Rolled 2d4 rounds" in await game("/ongoing add name:Potion lasts:2d4 rounds on:Grunt and me", dice=[3, 4])
    await game(
        "/ongoing add name:torch lasts:until ended\ndice 10\n/cast haste on Mira\n/ongoing add name:haste lasts:2r"
    )
    assert await running(game) == [
        "Grunt: Potion · 7 rounds · from Dave",
        "Dave: Torch · until ended",
        "Dave: Potion · 7 rounds",
        "Mira: Haste · 2 rounds · from Dave",
    ]
    assert "Torch on Mira" in await game("/ongoing add name:Torch", who="mira")


@pytest.mark.parametrize(
    ("who", "line", "fix"),
    [
        ("dave", "add name:Torch", "lasts:"),
        ("dave", "add name:Lamp lasts:soon", "1h30"),
        ("dave", "add name:Lamp lasts:2000d", "1,000 days"),
        ("dave", "add name:#", "needs a letter"),
        ("dave", "add name:Lamp on:Lich", "Choose from"),
        ("dave", "add name:Lamp on:,", "on:Grunt"),
        ("dm", "add name:Lamp", "on:Grunt"),
        ("mira", "add name:Torch on:Dave lasts:1r", "its caster, its target or a DM"),
        ("nobody", "add name:Lamp on:Dave", "/caster create"),
        ("dave", "end name:Lamp", "/ongoing list"),
        ("dave", "end name:?", "/ongoing list"),
        ("dave", "end name:Torch on:Mira", "on them"),
    ],
)
async def test_refusals_name_the_fix(game, who, line, fix):
    await game("/ongoing add name:Torch")
    assert refused(await game(f"/ongoing {line}", who=who), fix)
    assert await running(game) == ["Dave: Torch · until ended"]


async def test_a_character_holds_only_so_many_added_things(game):
    await game("\n".join(f"/ongoing add name:Candle {n}" for n in range(25)))
    assert refused(await game("/ongoing add name:Lamp"), "The limit is 25")


async def test_a_secret_spell_is_its_casters_and_the_dms_alone_even_on_somebody_else(game):
    await game("as mira\ndice 10\n/cast haste on Grunt\nas dave\ndice 10\n/cast haste on Grunt, secret")
    in_the_open = "Grunt: Haste · 10 rounds · from Mira"
    assert await running(game) == [in_the_open, "Grunt: Haste · 15 rounds · from Dave · secret"]
    assert await running(game, "grunt") == [in_the_open]
    assert not (await game("/ongoing end name:haste", who="dave")).posted
    ended = await game("/undo\nas dm\n/dm time by:1h")
    assert ended.public_text.count("Haste") == 1 and "Ended: Haste on Grunt · secret" in ended
    assert "Ended: Haste on Grunt · secret" in await game("/recap", who="dave")
    assert "· secret" not in await game("/recap", who="grunt")


async def test_what_a_dm_hides_is_hidden_from_its_holder(game):
    assert not (await game("/ongoing add name:Poison lasts:1h on:Dave hidden:true", who="dm")).posted
    assert refused(await game("/ongoing end name:poison", who="dave"), "Nothing called")
    await game("/ongoing add name:Poison lasts:2h hidden:true")
    assert await running(game) == ["Dave: Poison · 2 hours · secret"]


async def test_an_npcs_spell_shows_players_no_time_and_only_a_dm_ends_it(game):
    await game("/cast Lich: haste on Dave", dice=[10], who="dm")
    assert "Haste" not in (await game("/dm round count:11")).public
    assert not (await game("/ongoing add name:Haste lasts:5 rounds")).posted
    assert await running(game, "dave") == ["Dave: Haste · from Lich"]
    for line in "end name:haste", "add name:haste lasts:1r":
        assert refused(await game(f"/ongoing {line}"), "Only a DM")
    rage = await game("/ongoing add name:Rage lasts:7 rounds on:Lich", who="dm")
    assert "Rage on Lich" in rage.public and "7 rounds" not in rage.public and not shows_command(rage)


async def test_a_renamed_npc_is_not_linked_to_what_ran_before(game):
    await game("as dm\ndice 10\n/cast Lich: haste on me and Dave\n/caster edit caster:Lich name:Baron")
    await game("/cast Baron: magic missile", dice=[10])
    assert await running(game, "dave") == ["Dave: Haste", "Someone: Haste"]
    for line in "/status Baron", "/ongoing list caster:Baron":
        assert "Haste" not in await game(line)
    assert refused(await game("/ongoing end name:haste on:Baron"), "Nothing called")
    assert "Ended: Haste on Dave and someone" in (await game("/dm time by:1h", who="dm")).public
    assert "Haste" not in await game("/log caster:Baron", who="dave")


async def test_a_recap_tells_what_happened_what_runs_and_what_waits(game):
    await game(
        "as grunt\n/rest 1h\nas dave\ndice 10\n/cast haste on Grunt\nas dm\n/ongoing add name:Curse on:Mira hidden:true"
    )
    await game("/cast Lich: magic missile at Grunt", dice=[10, 1, 1, 1, 1, 1])
    recap = await game("/recap", who="grunt")
    assert recap.private
    lines = told(recap)
    assert lines[:7] == [
        "Since your last entry, #6",
        "#7 Dave: Haste on Grunt, lasts 15 rounds",
        "#9 Lich: Magic Missile on Grunt, 10",
        "Running",
        "Haste on Grunt · 15 rounds",
        "Grunt",
        "44/44 HP",
    ]
    assert "1 hour to go" in recap and "/apply entry:9" in recap and "Inbox" not in recap
    assert refused(await game("/recap caster:Dave"), "not your character")


async def test_a_long_absence_shows_the_latest_and_what_was_done_to_them(game):
    await game("dice 10\n/cast haste on Grunt\n" + "\n".join(["/roll d6"] * 15))
    lines = told(await game("/recap", who="grunt"))
    assert [int(line.split()[0][1:]) for line in lines if line.startswith("#")] == [6, *range(12, 22)]
    assert told(await game("press Earlier"))[0].startswith("#11")


async def test_a_dms_recap_has_the_inbox(game):
    await game("/cast shield with amber", dice=[10])
    recap = await game("/recap", who="dm")
    assert "Inbox #6 Dave's Shield" in recap and "/dm inbox" in recap
