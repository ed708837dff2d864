"""`/log`: pages, one entry, and the CSV file."""

import csv
import re

from tests.dm.seen import refused
from tests.ongoing.reading import body, told


def numbers(page):
    return [int(number) for number in re.findall(r"(?m)^\W*#(\d+)", body(page))]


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
    assert second.buttons == ["Newer", "Newest"]
    assert (await game("/log before:11")).text == second.text
    assert numbers(await game("press Newer")) == list(range(20, 10, -1))
    assert numbers(last := await game("press Newer")) == list(range(21, 11, -1))
    assert last.buttons == ["Older"]


async def test_a_casters_pages_hold_their_entries_alone(game):
    await game("\n".join(["/roll d6 caster:Dave\n/roll d6 caster:Mira"] * 11))
    first = await game("/log caster:Dave", who="mira")
    assert numbers(first) + numbers(await game("press Older")) == [*range(25, 4, -2), 2]
    assert numbers(await game("press Newer")) == numbers(first)


async def test_a_line_carries_the_facts_and_links_to_its_post(game):
    await game("/cast magic missile at Mira", dice=[10, 1, 2, 3, 4, 1], who="dave")  # Five of 1d4+1.
    await game("/cast fireball at the ogre", dice=[1], who="mira")
    await game("/cast shield", who="morg")
    log = await game("/log")
    assert told(log)[:3] == [
        "#7 Morg: Shield, lasts 25 rounds",
        "#6 Mira: Fireball on the ogre · Fizzle",
        "#5 Dave: Magic Missile on Mira, 16",
    ]
    [channel, message] = re.search(r"\[#5\]\(https://discord.com/channels/\d+/(\d+)/(\d+)\)", body(log)).groups()
    assert await game.bot.desk.service.entry_at(int(channel), int(message)) == (1, 5)


async def test_a_casters_log_holds_what_was_done_to_them_but_no_secret(game):
    await game("/cast magic missile at Mira", dice=[10], who="dave")
    await game("/cast sleep at Mira, secret", dice=[10])
    await game("as dm\n/dm time by:1h caster:Dave\n/dm rest 8h")
    assert numbers(await game("/log caster:Mira")) == [8, 6, 5, 3]
    assert numbers(await game("/log caster:Mira", who="mira")) == [8, 5, 3]
    assert [row["entry"] for row in rows(await game("/log caster:Mira csv:true"))] == list("358")


async def test_an_entry_shows_who_when_what_was_typed_and_every_die(game):
    await game("/cast fireball +2sp at the ogre", dice=[14, 1, 2, 3, 4, 5, 6, 1, 2, 3, 4], who="dave")
    entry = await game("/log entry:5", who="mira")
    for part in f"By <@{game.person_id('dave')}>", "spell:fireball +2sp at the ogre", "d20 14", "= 31", "Day 1, 08:00":
        assert part in entry


async def test_an_amendment_is_not_listed_as_a_second_cast(game):
    await game("/cast Dave: fireball", dice=[4])
    log = await game("/dm amend value:+2\n/log")
    assert re.fullmatch(
        r"#6 Amends #5 · Dave: Fireball, (\d+)\n#5 Dave: Fireball, \1 · Partial", "\n".join(told(log)[:2])
    )


async def test_the_file_has_a_row_for_each_entry_and_only_what_its_reader_may_see(game):
    await game("/dm modifier add value:-3 label:cursed ring hidden:true\n/cast Morg: sleep\n/undo")
    whole, seen = rows(await game("/log csv:true")), rows(await game("/log csv:true", who="dave"))
    assert [row["entry"] for row in seen] == list("1234567")
    assert "cursed ring" in whole[4]["details"]
    assert set(seen[4].values()) == {"5", "(secret)", ""}
    assert seen[5] == whole[5]
    assert [seen[5][name] for name in ("caster", "title", "marks")] == ["Morg", "Morg casts Sleep", "undone"]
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
