"""Slots at the table: lists, preparing, casting, and the DM's part."""

import pytest

from tests.files.exports import export, restore
from tests.systems.steps import dm, play, refused, start

ODO = "name:Odo class:cleric level:5 wis:16"
MAGE = "name:Ida level:1 int:16 school:invocation spells:magic missile, shield, detect magic, light"


async def third_edition(table, sheet, *options):
    await play(table, "/campaign start system:stamina", *(f"/campaign set {option}" for option in options))
    return await play(table, f"/caster create system:slots {sheet}", who="pat")


async def test_a_day(table):
    assert "Slots: 1st 5/5 · 2nd 5/5 · 3rd 1/1 · nothing prepared" in await start(table, "slots", ODO)
    assert refused(await table("/cast bless"), "has not prepared Bless", "/slots prepare")
    await play(table, "/slots prepare spells:cure light wounds x2, bless, bless x2")
    assert "Success 100%" in await table("/odds bless")
    assert "level 1 slots 4/5 · 1/2 Cure Light Wounds" in await play(table, "/cast cure light wounds")
    assert refused(await table("/cast cause light wounds"), "has not prepared")
    assert refused(await table("/cast bless slot 2"), "Leave out `slot`")
    assert refused(await table("/cast cure light wounds swap bless"), "Leave out `swap`")
    await play(table, "/cast cure light wounds")
    assert refused(await table("/cast cure light wounds"), "no Cure Light Wounds left", "/rest")
    assert "Level 1: Cure Light Wounds 0/2, Bless 3/3" in await table("/status")
    assert "Prepared: 3/3" in await table("/spells info bless")
    assert [label for label, _ in await table.complete("/cast spell:")] == ["Bless ⟨3/3 prepared⟩"]


@pytest.mark.parametrize(
    ("spells", "why"),
    [
        ("cure light wounds x2, bless x4", "6 level 1 spells, and Odo has 5 slots of that level. Leave out 1"),
        ("bless x999999999, bless x999999999", "Leave out"),
        ("flame strike", "until level 9"),
        ("entangle", "outside a cleric's spheres"),
        ("fireball", "wizard spell"),
        ("bless x0", "at least one"),
        (", ".join(f"spell {chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(121)), "The limit is 120"),
    ],
    ids=range(7),
)
async def test_a_list_that_does_not_fit_changes_nothing(table, spells, why):
    await start(table, "slots", ODO)
    assert refused(await table(f"/slots prepare spells:{spells}"), why)
    assert "nothing prepared" in await table("/status")


async def test_only_a_dm_opens_another_sphere(table):
    await start(table, "slots", ODO)
    assert refused(await table("/spells add entangle"), "A DM can grant it")
    await dm(table, "/spells add entangle caster:Odo")
    await play(table, "/slots prepare spells:entangle", "/cast entangle")


async def test_a_specialist(table):
    assert "Slots: 1st 2/2" in await start(table, "slots", MAGE)
    assert refused(await table("/spells add sleep"), "barred to Ida")
    assert refused(await table("/slots prepare spells:light, detect magic"), "one of them for a school spell")
    assert "Light 1/1, Shield 1/1 (school)" in await play(table, "/slots prepare spells:shield, light")
    await play(table, "/caster edit school:enchantment")
    assert refused(await table("/cast shield"), "barred to Ida")
    assert "No longer fitting: Shield" in await table("/status")


@pytest.mark.parametrize("order", [("light", "shield"), ("shield", "light"), ("shield", "shield")])
async def test_a_specialist_who_does_not_prepare(table, order):
    await start(table, "slots", MAGE, "casting spontaneous")
    assert refused(await table("/slots prepare spells:light"), "does not prepare")
    await play(table, f"/cast {order[0]}")
    if order[0] == "light":
        assert refused(await table("/cast light"), "no level 1 slot left for Light")
    assert "level 1 slots 0/2" in await play(table, f"/cast {order[1]}")
    assert refused(await table("/cast shield"), "/rest")


async def test_a_sorcerer_may_use_a_higher_slot(table):
    joined = await third_edition(table, "name:Sol class:sorcerer level:4 cha:11 spells:sleep, light, web")
    assert "Slots: cantrips 6/6 · 1st 6/6 · 2nd 3/3" in joined
    assert refused(await table("/cast web"), "need CHA 12")
    await play(table, *["/cast sleep"] * 6)
    assert refused(await table("/cast sleep slot 1"), "Use `slot 2`")
    assert (await table("/cast sleep")).buttons == ["Use a level 2 slot"]
    assert "level 2 slots 2/3" in await play(table, "press Use")


async def test_domains(table):
    assert "/slots domains" in await third_edition(table, "name:Odo class:cleric level:1 wis:12")
    assert refused(await table("/slots prepare spells:burning hands"), "fire domain")
    assert refused(await table("/slots domains first:fire second:fire"), "two different")
    assert "Burning Hands or Endure Elements" in await play(table, "/slots domains first:fire second:sun")
    assert refused(await table("/slots prepare spells:burning hands x2"), "Burning Hands fits only a domain slot")
    assert refused(await table("/slots prepare spells:bless x3"), "one of them for a domain spell")
    await play(table, "/slots prepare spells:endure elements, bless, burning hands")
    assert "1d4" in await play(table, "/cast burning hands")
    await dm(table, "/campaign set sheets value:dm")
    assert (await table("/slots domains first:war second:sun")).private


async def test_a_cleric_gives_up_a_spell_for_a_cure(table):
    await third_edition(table, "name:Odo class:cleric level:3 wis:12")
    await play(table, "/slots domains first:fire second:sun")
    await play(table, "/slots prepare spells:light, protection from evil, burning hands, hold person")
    asked = await table("/cast cure light wounds on the guard")
    assert asked.buttons == ["Give up Protection From Evil", "Give up Hold Person"]
    assert "in place of Protection From Evil" in await play(table, "press Give up Protection")
    for given in "light", "burning hands", "protection from evil":
        assert refused(await table(f"/cast cure light wounds swap {given}"), "name one of Hold Person")
    assert "level 2 slots 1/2" in await play(table, "/cast cure light wounds swap hold person")
    assert refused(await table("/cast hold person"), "left today")


async def test_the_list_is_kept_until_the_dm_sets_one(table):
    await third_edition(table, ODO)
    await dm(table, "/campaign set system value:mana")
    assert "Spell list: srd35" in await table("/status")
    assert "Spell list: classic" in await play(table, "/caster create name:Eli system:slots class:elf level:1 int:9")
    await dm(table, "/campaign set spell-list value:adnd")
    assert "Spell list: adnd" in await table("/status Odo")
    assert "Spell list: classic" in await table("/status Eli")
    await play(table, "/caster edit level:2")
    sorcerer = await table("/caster create name:Sol system:slots class:sorcerer level:1 cha:12")
    assert refused(sorcerer, "adnd list has no sorcerer", "value:srd35")


async def test_a_bard_whose_score_changes_with_the_list(table):
    await start(table, "slots", "name:Lu class:bard level:4 int:14 spells:sleep")
    await dm(table, "/campaign set spell-list value:srd35")
    assert refused(await table("/cast sleep"), "/caster edit cha:")
    await play(table, "/caster edit cha:14", "/cast sleep")
    assert refused(await table("/caster create name:Mo class:bard level:4 int:14"), "needs CHA")


async def test_the_dm_gives_and_takes(table):
    await start(table, "slots", ODO)
    await play(table, "/slots prepare spells:bless, command", "/cast bless", "/cast command")
    await dm(table, "/dm adjust by:+1 what:slot 1")
    await play(table, "/cast command")
    assert refused(await table("/cast bless"), "left today")
    await dm(table, "/dm adjust by:+1 what:bless")
    assert "Slots: 1st 4/5" in await table("/status")
    await dm(table, "/dm adjust by:-5 what:slot 1")
    assert (await table("/cast bless")).private
    await dm(table, "/dm adjust by:+1 what:max slot 3")
    await play(table, "/slots prepare spells:prayer x2")


async def test_undo_and_refund(table):
    await start(table, "slots", ODO)
    await play(table, "/slots prepare spells:bless", "/cast bless", "/undo")
    assert "Ready now" in await play(table, "/slots prepare spells:command")
    await play(table, "/cast command")
    assert "5/5 · 1/1 Command" in await dm(table, "/undo entry:7 refund:true")
    assert "starts after the next night's sleep" in await play(table, "/slots prepare spells:bless")


async def test_two_classes_each_have_a_list(table):
    await table("/campaign start system:slots\n/caster create name:Ves class:cleric level:1 int:12 wis:12")
    await table("/caster multiclass class:wizard level:1 spells:sleep, light")
    assert "Sleep 1/1" in await table("/slots prepare spells:sleep")
    assert "caster:Ves as cleric or caster:Ves as wizard" in await table("/slots prepare spells:light")
    assert "As cleric: Sleep is a wizard spell" in await table("/slots prepare spells:sleep, bless")
    sheet = await table("/slots prepare spells:light class:cleric\n/status")
    assert "Light 1/1" in sheet and "Sleep 1/1" in sheet


async def test_compare(table):
    assert "7 spells a day, among them 1 of level 3 and 4 of level 1" in await table("/help topic:compare")


async def test_a_day_half_spent_survives_an_export(table):
    await third_edition(table, "name:Lu class:bard level:4 cha:14 spells:sleep")
    await play(table, "/cast sleep", "/caster create name:Odo system:slots class:cleric level:1 wis:12")
    await play(table, "/slots domains first:fire second:sun", "/slots prepare spells:bless x2, burning hands")
    await play(table, "/cast bless", "/slots prepare spells:command", "/rest time:2h", "/wait")
    assert (await restore(table, await export(table), "other")).posted
    status = await table("/status Odo")
    assert "Bless 1/2, Burning Hands 1/1 (domain)" in status
    assert "After a night's sleep: Command" in status
    assert "1st 2/3" in await table("/status Lu")
