"""Reagents: the secret check in the field, and the duds that it makes."""

import re

from tests.harness import new_table
from tests.systems.steps import dm, play, refused, start

ASH = "name:Ash level:5 int:14 hp:10 gold:1000 spells:fireball, sleep"
FIELD = "/reagents prepare spell:fireball x2 place:field"


async def test_each_dose_has_its_own_check_and_only_a_dm_sees_it(table):
    await start(table, "reagents", ASH)
    await table(FIELD, dice=[14, 15])
    await play(table, "/wait")
    entry = await table("/log entry:3", who="dm")
    assert "14 against 14 (INT 14): good" in entry and "15 against 14 (INT 14): dud" in entry
    assert "Dud, counting from the next to be cast: no. 2" in await table("/reagents stock caster:Ash")
    assert (await table("/cast fireball", who="pat")).outcome == "Success"
    assert "Dud 100%" in await table("/odds Ash: fireball", who="dm")
    dud = await table("/cast fireball", who="pat")
    assert dud.outcome == "Dud" and "Damage" not in dud and "0 Fireball doses left" in dud


async def test_the_dms_modifiers_count_on_every_dose_in_the_field_and_none_in_a_laboratory(table):
    await start(table, "reagents", ASH)
    await dm(table, "/dm modifier add value:-4 label:driving rain until:next cast")
    await table("/reagents prepare spell:sleep", dice=[20])
    assert (await play(table, "/wait", "/cast sleep")).outcome == "Success"
    await table(FIELD, dice=[10, 11])
    entry = await table("/log entry:7", who="dm")
    assert "10 against 10 (INT 14, -4 driving rain): good" in entry and "11 against 10" in entry


async def test_a_player_cannot_undo_a_field_check_or_a_dud_and_a_refund_is_a_good_dose(table):
    await start(table, "reagents", ASH)
    await table(FIELD, dice=[20, 1])
    assert refused(await table("/undo"), "only a DM")
    await play(table, "/wait", "/cast fireball")
    assert refused(await table("/undo"), "only a DM")
    await dm(table, "/undo entry:5 refund:true")
    assert [(await table("/cast fireball")).outcome for _ in range(2)] == ["Success", "Success"]


async def seen_by_ash(faces: list[int]) -> list[str]:
    """All that the owner can see of four doses, short of casting one."""
    async with new_table() as table:
        await start(table, "reagents", ASH, "shelf-life 7d")
        await table("/dm modifier add value:-2 label:damp hidden:true", who="dm")
        seen = [(await table("/reagents prepare spell:fireball x5 place:field", dice=faces, who="pat")).text]

        async def look():
            for line in "/reagents stock", "/status share:true", "/party", "/odds fireball", "/spells list", "/help":
                seen.append((await table(line, who="pat")).text)
            for line in "/cast spell:", "/cast spell:fireball", "/reagents discard spell:":
                seen.append(repr(await table.complete(line)))

        async def by_dm(line):
            seen.append((await play(table, line, who="dm")).public_text)

        await by_dm("/dm time by:2h")
        await look()
        seen.append((await play(table, "/wake")).text)
        await look()
        seen.append((await play(table, "/reagents discard spell:fireball")).text)
        await by_dm("/status caster:Ash share:true")
        await by_dm("/dm adjust what:dose fireball by:-1")
        await by_dm("/undo")
        await by_dm("/dm time by:8d")
        await look()
        for line in "/log", "/undo entry:5", *(f"/log entry:{number}" for number in range(4, 12)):
            seen.append((await table(line)).text)
        seen.append((await table("/log csv:true")).files[0].read_text(encoding="utf-8"))
        return [re.sub(r"<t:\d+:\w>|\d{4}-\d\d-\d\d [\d:]+", "", text) for text in seen]


async def test_a_dud_looks_like_a_good_dose_to_its_owner():
    duds = await seen_by_ash([20, 20, 1, 20, 20])
    assert duds == await seen_by_ash([1] * 5)
    assert not re.search(r"\b(duds?|failed)\b", " ".join(duds), re.IGNORECASE)
