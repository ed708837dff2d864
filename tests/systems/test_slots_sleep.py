"""Slots: what a night gives back, and what cannot be gained or seen by trickery."""

import pytest

from tests.systems.steps import dm, play, refused, start

NIGHT = ("/rest time:8h", "/wait")


@pytest.fixture
async def odo(table):
    await start(table, "slots", "name:Odo class:cleric level:2 wis:10")
    await play(table, "/slots prepare spells:bless, command")
    return table


async def test_a_new_list_waits_for_a_night_once_they_have_cast(odo):
    await play(odo, "/cast bless")
    assert "starts after the next night's sleep" in await play(odo, "/slots prepare spells:light x2")
    assert refused(await odo("/cast light"), "has not prepared")
    await play(odo, "/cast command", "/rest time:7h", "/wait")
    assert "Slots: 1st 0/2" in await odo("/status")
    assert "new list is prepared" in await play(odo, *NIGHT)
    await play(odo, "/cast light", "/cast light")
    await dm(odo, "/dm time by:1d")
    assert "Light 2/2" in await odo("/status")


async def test_preparing_todays_list_again_drops_tomorrows(odo):
    await play(odo, "/cast bless", "/slots prepare spells:light", "/slots prepare spells:bless, command")
    assert refused(await odo("/cast bless"), "left today")
    await play(odo, *NIGHT, "/cast bless")


async def break_sleep(table, hours):
    await play(table, "/rest time:8h")
    await dm(table, f"/dm time by:{hours}h")
    await play(table, "/wake")


async def test_a_broken_night_counts(odo):
    await play(odo, "/cast bless")
    await break_sleep(odo, 7)
    assert "Slots: 1st 1/2" in await odo("/status")
    assert "Slots: 1st 2/2" in await play(odo, "/rest time:1h", "/wait")
    assert "Ready now" in await play(odo, "/slots prepare spells:light")


async def test_what_is_cast_in_the_night_stays_spent(odo):
    await play(odo, "/cast bless")
    await break_sleep(odo, 7)
    assert "do not come back" in await play(odo, "/cast command", "/rest time:1h", "/wait")
    assert "Bless 1/1, Command 0/1" in await odo("/status")
    assert "starts after the next night's sleep" in await play(odo, "/slots prepare spells:light")
    await dm(odo, "/dm rest time:8h")
    assert "Slots: 1st 2/2" in await odo("/status")


async def test_changing_level_or_system_gives_nothing_back(odo):
    await play(odo, "/cast bless", "/cast command", "/caster edit level:1", "/caster edit level:2")
    await play(odo, "/caster edit system:stamina int:10", "/caster edit system:slots")
    assert "Slots: 1st 0/2" in await odo("/status")


async def test_a_list_from_a_higher_level_is_cut_to_fit(odo):
    await play(odo, "/caster edit level:9", "/slots prepare spells:bless, command, light, aid", "/caster edit level:2")
    assert "No longer fitting: Light, Aid" in await odo("/status")
    assert refused(await odo("/cast light"), "has not prepared")


async def test_a_wizard_needs_the_book(table):
    await start(table, "slots", "name:Ida level:1 int:12 spells:shield")
    await play(table, "/slots prepare spells:shield", "/caster edit book:false", "/cast shield")
    assert refused(await table("/slots prepare spells:shield"), "spellbook")
    assert "without the spellbook" in await play(table, *NIGHT)
    assert (await table("/cast shield")).private
    await play(table, "/caster edit book:true", *NIGHT, "/cast shield")


async def test_nothing_gives_a_secret_cast_away(odo):
    await play(odo, "/cast bless secret")
    prepared = (await odo("/slots prepare spells:light")).public
    assert "Odo prepares spells" in prepared
    for seen in prepared, await odo("/status Odo", who="kim"), await odo("/party", who="kim"):
        assert not any(word in seen for word in ("Bless", "Command", "1/2", "night's sleep, and"))
    await play(odo, *NIGHT, who="pat")
    assert "Slots: 1st 2/2" in await odo("/status Odo", who="kim")


async def test_a_secret_cast_in_the_night_stays_hidden(odo):
    await break_sleep(odo, 7)
    await play(odo, "/cast bless secret", "/rest time:1h")
    assert "spent" not in (await odo("/wait")).public
    assert "Bless" not in await odo("/status Odo", who="kim")
