"""Mana: unbound casts on the Chaos Conduit."""

import pytest

from bot.rules.core import tables
from bot.rules.systems.houserules import TABLE_KINDS
from tests.systems.steps import dm, play, refused, start

ZED = "name:Zed level:5 int:10 hp:20 spells:magic missile, fireball, teleport"


async def test_each_edge_of_the_table(table):
    await start(table, "mana", ZED)
    for faces, outcome, rolled in [
        ([2, 3], "Cosmic Horror", "Cosmic Horror (d100: 7)"),
        ([3, 3], "Success + Cosmic Horror", "Cosmic Horror (d100: 7)"),
        ([3, 4], "Success + Cosmic Horror", "Cosmic Horror (d100: 7)"),
        ([4, 4], "Chaos Burst", "Chaos Burst (d100: 7)"),
        ([4, 5], "Chaos Burst", "Chaos Burst (d100: 7)"),
        ([5, 5], "Success", ""),
    ]:
        cast = await table("/cast magic missile", dice=[*faces, 7] if rolled else faces)
        assert cast.outcome == outcome
        assert rolled in cast if rolled else "d100" not in cast
        assert ("Damage" in cast) == outcome.startswith("Success")
        assert ("next turn" in cast and "Surprised" in cast) == outcome.startswith("Success")
        assert ("The spell fails" in cast) != outcome.startswith("Success")
        assert "5/5 mana" in cast


async def test_the_articles_odds(table):
    await start(table, "mana", ZED)
    for mana, chances in {
        "": ("Success 16.7%", "Success + Cosmic Horror 30.6%"),  # 47.2%, mostly with a Horror.
        "+1mana": ("Success + Cosmic Horror 11.6%", "Cosmic Horror 4.6%"),  # 16.2%
        "+2mana": ("Success + Cosmic Horror 2.3%", "Cosmic Horror 0.4%"),  # 2.7%
    }.items():
        shown = (await table(f"/odds magic missile {mana}")).text.partition("One more point")[0]
        assert all(chance in shown for chance in chances), shown


async def test_intelligence_modifiers(table):
    await start(table, "mana", ZED)
    chart = {3: -3, 4: -2, 5: -2, 6: -1, 8: -1, 9: 0, 12: 0, 13: 1, 15: 1, 16: 2, 17: 2, 18: 3, 20: 3}
    for score, modifier in chart.items():
        await play(table, f"/caster edit int:{score}")
        assert f"Added to 2d6 {modifier:+}" in await table("/odds magic missile")


async def test_mana_encumbrance_blood_and_other_modifiers_add_up(table):
    await start(table, "mana", ZED.replace("int:10", "int:16"))
    await play(table, "/caster edit encumbrance:4")
    await dm(table, "/dm modifier add value:-1 label:ley storm")
    cast = await table("/cast fireball +4mana +3hp mod +2 ritual circle", dice=[2, 2, 2, 2])
    assert cast.outcome == "Success"
    for text in "4d6", "Encumbrance -4", "Blood +3", "Total 10", "Cost 4 mana and 3 HP", "1/5 mana", "17/20 HP":
        assert text in cast


async def test_no_dice_is_the_modifiers_alone_and_fewer_is_a_horror_that_still_costs(table):
    await start(table, "mana", ZED)
    assert (await table("/cast fireball +10hp")).outcome == "Success"
    assert "Cosmic Horror 100%" in await table("/odds teleport +1mana +9hp")
    cast = await table("/cast teleport +1mana +9hp confirm", dice=[42])
    assert cast.outcome == "Cosmic Horror"
    assert "too few dice to roll" in cast and "d100: 42" in cast and "4/5 mana" in cast and "1/20 HP" in cast


async def test_an_empty_pool_still_casts_but_offers_must_be_there_to_give(table):
    await start(table, "mana", f"{ZED} points:0")
    assert (await table("/cast magic missile", dice=[6, 6])).outcome == "Success"
    assert refused(await table("/cast magic missile +1mana"), "0/5", "Spend less mana")
    assert refused(await table("/cast magic missile +20hp"), "must keep 1")
    await play(table, "/caster create name:Yan level:1 int:10 spells:sleep")
    assert refused(await table("/cast sleep +1hp"), "/caster edit hp:")


async def test_a_scroll_and_an_interruption(table):
    await start(table, "mana", ZED)
    scroll = await play(table, "/cast web free")
    assert "Cost nothing" in scroll and "Surprised" not in scroll
    await play(table, "/cast fireball +3mana")
    assert (await dm(table, "/dm interrupt")).outcome == "Interrupted"
    assert "2/5 mana" in await table("/status")


async def test_a_dm_can_replace_the_conduit_and_the_horrors(table, tmp_path):
    await start(table, "mana", ZED)
    for kind, rows in {"conduit": "11 or less,Cosmic Horror\n12+,Success", "horror": "1-2,Eyes\n3-4,Teeth"}.items():
        (tmp_path / "table.csv").write_text(f"roll,result\n{rows}\n", encoding="utf-8")
        await table(f"/dm import file:{tmp_path / 'table.csv'} what:{kind}", who="dm")
        await dm(table, "press Confirm")
    cast = await table("/cast magic missile", dice=[5, 6, 3])
    assert cast.outcome == "Cosmic Horror" and "(d4: 3) Teeth" in cast


@pytest.mark.parametrize("kind", ["surge", "burst", "horror"])
def test_our_tables_have_twenty_different_results_on_a_d100(kind):
    rows = tables.shipped(TABLE_KINDS[kind]).rows
    assert len({row.result for row in rows}) >= 20 and rows[-1].high == 100
