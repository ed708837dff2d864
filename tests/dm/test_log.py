"""`/log`: pages, one entry, and the CSV file."""

import csv
import re

from tests.dm.seen import refused


def numbers(page):
    return [int(number) for number in re.findall(r"(?m)^\W*#(\d+)", page.messages[0].embeds[0]["description"])]


def rows(answer):
    [file] = answer.files
    with file.open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.DictReader(opened))


async def test_pages_cover_the_log_once_newest_first_across_a_restart(game):
    await game("\n".join(["/roll d6"] * 16))
    first = await game("/log", who="dave")
    await game("/roll d6")
    await game.restart()
    second = await game("press Older")
    assert first.private
    assert numbers(first) + numbers(second) == list(range(20, 0, -1))
    assert second.buttons == ["Newest"]
    assert (await game("/log before:11")).text == second.text


async def test_a_casters_pages_hold_their_entries_alone(game):
    await game("\n".join(["/roll d6 caster:Dave\n/roll d6 caster:Mira"] * 11))
    first = await game("/log caster:Dave", who="mira")
    assert numbers(first) + numbers(await game("press Older")) == [*range(25, 4, -2), 2]


async def test_an_entry_shows_who_when_what_was_typed_and_every_die(game):
    await game("/cast fireball +2sp at the ogre", dice=[14, 1, 2, 3, 4, 5, 6, 1, 2, 3, 4], who="dave")
    entry = await game("/log entry:5", who="mira")
    for part in f"By <@{game.person_id('dave')}>", "spell:fireball +2sp at the ogre", "d20 14", "= 31", "Day 1, 08:00":
        assert part in entry


async def test_an_amendment_is_not_listed_as_a_second_cast(game):
    await game("/cast Dave: fireball", dice=[4])
    log = await game("/dm amend value:+2\n/log")
    assert "#6 Amends #5 · Normal · Dave casts Fireball #5 Partial · Dave casts Fireball" in log


async def test_the_file_has_a_row_for_each_entry_and_only_what_its_reader_may_see(game):
    await game("/dm modifier add value:-3 label:cursed ring hidden:true\n/cast Morg: sleep\n/undo")
    whole, seen = rows(await game("/log csv:true")), rows(await game("/log csv:true", who="dave"))
    assert [row["entry"] for row in seen] == list("1234567")
    assert "cursed ring" in whole[4]["details"]
    assert set(seen[4].values()) == {"5", "(secret)", ""}
    assert seen[5] == whole[5]
    assert [seen[5][name] for name in ("caster", "title", "marks")] == ["Morg", "Success · Morg casts Sleep", "undone"]
    assert [row["entry"] for row in rows(await game("/log csv:true caster:Morg"))] == list("467")


async def test_no_cell_is_a_formula(game):
    await game(
        '/roll d6 =HYPERLINK("x")\n/dm modifier add value:-2 label:wind\n/dm modifier add value:+2 label:@SUM(A1)'
    )
    cells = [cell for row in rows(await game("/log csv:true")) for cell in row.values()]
    assert any("HYPERLINK" in cell for cell in cells)
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []


async def test_options_that_cannot_go_together_are_refused(game):
    assert refused(await game("/log entry:2 csv:true"), "one at a time")
    assert refused(await game("/log entry:99"), "no entry #99")
