"""`/campaign export`, `restore` and `delete`."""

import gzip
import json
import os
import random
import shutil
import tracemalloc
from contextlib import nullcontext

import pytest

from bot.rules.actions.campaign import archive, exporting, restoring
from bot.rules.core import limits
from bot.rules.service import Service
from bot.rules.session.session import Who
from bot.rules.systems import houserules
from bot.store import disk, filling, log
from tests import improv
from tests.files import saga
from tests.files.exports import SAMPLE, export, hand_edits, of_huge_entries, packed, records, restore, stored

ENTRIES = 100_000 if os.environ.get("SPELLWRIGHT_FULL") else 5_000


def edited(finder, change):
    """The sample export, with one change made to the first line that holds this text."""
    lines = records()
    line = next(line for line in lines if finder in json.dumps(line))
    change(line.get("entry") or line.get("value") or line)
    return packed(lines)


def with_rows(*more):
    head, *lines, _ = records()
    return packed([head, *more, *lines, {"end": len(more) + len(lines)}])


def magic(sheet):
    return sheet["castings"]["1"]["states"][sheet["castings"]["1"]["system"]]


async def test_a_restored_campaign_exports_the_same_rows_and_log(table):
    await restore(table, SAMPLE.read_bytes())
    again = records((await table("/campaign export")).files[0])
    assert [line for line in again if "kind" in line] == [line for line in records() if "kind" in line]
    for old, new in zip(
        *([line["entry"] for line in each if "entry" in line] for each in (records(), again[:-2])), strict=True
    ):
        old.pop("pings", None)
        old.pop("twin", None)
        old.get("post", {}).pop("buttons", None)
        assert new == old | {"imported": True}


async def test_another_server_keeps_the_people_and_not_the_roles(table):
    answer = await restore(table, edited('"format"', lambda head: head.update(server=5)))
    assert f"DM: <@{table.person_id('dm')}>" in answer
    assert "<@&" not in answer.text
    assert "Dave casts Sleep" in await table("/cast sleep", who="dave")
    assert "<@&" in (await restore(table, SAMPLE.read_bytes(), "same")).text


async def test_restoring_needs_a_free_channel_and_the_right_to_manage_it(table):
    assert "Manage Channels" in await table(f"/campaign restore file:{SAMPLE}", who="dave")
    await table("/campaign start", who="dm")
    assert "has a campaign already" in await restore(table, SAMPLE.read_bytes())


async def test_an_export_saved_again_by_an_editor_restores(table):
    content = b"\xef\xbb\xbf" + gzip.decompress(packed(records())).replace(b"\n", b"\r\n\r\n").rstrip()
    assert "The Old Keep is restored" in await restore(table, gzip.compress(content))


def bad_files():
    whole, lines = SAMPLE.read_bytes(), records()
    modifiers = [{"kind": "modifier", "key": str(n), "value": {"label": "x", "value": 1}} for n in range(1, 35)]
    modifiers += [{**modifiers[0], "key": str(n)} for n in range(37, 53)]
    yield b"", "The file is empty"
    yield gzip.decompress(whole), "If it was unpacked, gzip it again"
    yield whole[: len(whole) // 2], "not a whole .jsonl.gz file"
    yield whole[:-4], "not a whole .jsonl.gz file"
    yield packed(lines[:-1]), "cut short"
    yield packed([lines[0], *lines[2:]]), "Lines are missing"
    yield packed([*lines[:-3], *lines[-2:]]), "out of order"
    yield packed(lines + lines), "Lines are missing or were added"
    yield gzip.compress(b"name,level\n"), "Line 1 of the file cannot be restored"
    yield packed([{"format": "other", "version": 1}]), "not a Spellwright export"
    yield packed([{"format": "spellwright", "version": 99}, {"new": 1}]), "newer Spellwright (format 99"
    yield gzip.compress(b"x" * 2**23, 1), "bytes in one line"
    yield with_rows(lines[1]), "there twice"
    yield packed([lines[0], *lines[2:-1], lines[1], lines[-1]]), "lines are out of order"
    yield edited('"kind": "roll"', lambda entry: entry.update(typed="a" * 2**20)), "bytes in one entry"
    yield with_rows({"kind": "channel", "key": "1", "value": True}), "not part of any campaign"
    yield with_rows({"kind": "option", "key": "dm-channel", "value": "<#1>"}), "option is unknown"
    yield with_rows({"kind": "option", "key": "timers", "value": "never"}), "not a value of this option"
    yield with_rows({"kind": "active", "key": "9" * 19, "value": 1}), "not a Discord id"
    yield with_rows({**modifiers[0], "key": "900"}), "names an entry that is not there"
    yield with_rows(*modifiers), "The limit is 50 DM's modifiers"
    yield (
        edited('"Dave"', lambda sheet: sheet["castings"]["1"].update(level=21)),
        "Line 2 of the file cannot be restored",
    )
    yield edited('"Dave"', lambda sheet: sheet.update(name="<@1>")), "could not be typed"
    yield edited('"Dave"', lambda sheet: sheet.update(elapsed=2**62)), "too large"
    yield edited('"Dave"', lambda sheet: sheet.update(scores={})), "A score that is needed is missing"
    yield edited('"Cor"', lambda sheet: magic(sheet)["rolls"].pop()), "Cor's sheet lacks something"
    yield edited('"kind": "spell"', lambda spell: spell.update(effect="1+" * 999)), "The limit is 300 characters"
    yield edited('"kind": "table"', lambda table: table["rows"].pop(0)), "there is a gap"
    yield edited('"kind": "ruling"', lambda ruling: ruling.update(level=77)), "ruling's level"
    yield edited('"faces": [14]', lambda entry: entry["cast"].update(faces=[21])), "dice do not fit"
    yield edited('"faces": [14]', lambda entry: entry["cast"].update(left=[["bar", "SP", 2**64, 1]])), "too large"
    yield edited('"kind": "undo"', lambda entry: entry.update(kind="amend")), "has no cast"
    yield edited('"kind": "roll"', lambda entry: entry.update(typed="a\nb")), "could not be typed"


async def test_a_bad_file_is_refused_and_leaves_nothing_behind(table):
    for content, says in bad_files():
        answer = await restore(table, content)
        assert says in answer
        assert answer.private
        assert stored(table.database) == {}, says


async def test_the_unpacked_size_is_capped(table):
    spaces = gzip.compress(b" " * 2**19 + b"\n")
    assert "unpacked" in await restore(table, packed(records()[:1]) + spaces * 801)
    assert stored(table.database) == {}


async def test_commands_work_on_whatever_hand_edit_is_accepted(table):
    """The `errors` fixture fails the test if any of them crashes."""
    lines, restored = records(), 0
    edits, chance = hand_edits(lines), random.Random(2)
    in_rows = [edit for edit in edits if "value" in edit[1]]
    for place, (index, line) in enumerate([*chance.sample(in_rows, 20), *chance.sample(edits, 10)]):
        answer = await restore(table, packed([*lines[:index], line, *lines[index + 1 :]]), f"copy{place}")
        if answer.private:
            assert "cannot be restored" in answer
            continue
        restored += 1
        old = lines[index]
        name = old["value"]["name"] if old.get("kind") == "caster" else "Dave"
        commands = [f"/log entry:{old['entry']['number']}", "/log csv:true"] if "entry" in old else []
        commands = commands or [f"/status caster:{name}", f"/cast {name}: sleep", "/dm rest time:8h", "/dm inbox"]
        for command in commands:
            await table(command)
        assert (await table("/campaign export")).files
    assert restored >= 5


async def test_whatever_can_be_stored_is_restored(table, tmp_path):
    (tmp_path / "big.csv").write_text(
        "roll,result\n" + "".join(f"{n},{'é' * 1_000}\n" for n in range(1, 1_001)), "utf-8"
    )
    options = [
        f"/campaign set option:{name} value:{value}"
        for name, option in houserules.OPTIONS.items()
        for value in option.values[1:][-1:]
        if name not in ("sheets", "timers", "system")
    ]
    lines = [
        "/campaign start name:“Ω” `x` <#1> ¨",
        f"/dm import file:{tmp_path / 'big.csv'} what:surge confirm:true",
        "/dm spell name:화염구 level:0 alias:none, ズズ reagents:-, ½ newt components:VSM",
        "/caster create name:김 e\u200b\u0301 level:5 int:17 wis:12 con:10 hp:9 spells:화염구, sleep",
        "/cast 화염구 with <@12> “sand” № 1 at \\n 👨‍🎨 # a\\",
        "/dm amend value:+2 label:<@12> “sand” № 1",
        "/cast sleep minor `blue` … flame",
        "/dm modifier add value:+1 label:風 “x” only:화염구",
        "/caster edit system:stamina",
        *options,
        *(f"/campaign dm user:friend{n}" for n in range(20)[1:]),
    ]
    for line in lines:
        assert (await table(line)).posted, line
    path = (await table("/campaign export")).files[0]
    assert "is restored" in await restore(table, path.read_bytes(), "second")


ODD = [*"ßΐŉǰİıᾳﬃǆ½¨№ズ김ｆ ae1.'-<@>`", "\u0301", "\u200b", "\u200d", "\u0345", "\u1100", "\u1161", "<@1>", "👨"]
WITH_TEXT = {  # Each line, and the most characters that its text can have.
    "/spells add spells:{} level:1": 60,
    "/dm spell name:{} level:2": 60,
    "/dm spell name:sleep alias:{}": 60,
    "/dm spell name:web reagents:{}": 60,
    "/dm spell name:web duration:{}": 60,
    "/dm spell name:web effect:{}: 1d6": 295,
    "/dm spell name:light scaling:{}": 300,
    "/caster edit name:{}": 40,
    "/campaign set option:name value:{}": 40,
    "/dm modifier add value:+1 label:{}": 60,
    "/cast sleep with {}": 60,
    "/cast sleep minor {}": 60,
    "/cast sleep # {}": 290,
    "/dm amend value:+1 label:{}": 60,
    "/roll d6 {}": 60,
}


async def test_odd_text_restores_wherever_it_can_be_typed(table):
    await table("/campaign start\n/caster create name:Al level:20 int:19 wis:19 spells:sleep")
    chance, taken = random.Random(3), set()
    for line, most in WITH_TEXT.items():
        texts = ["ΐa", "ß" + "a" * (most - 1), ("ΐ " * most)[:most], "a<@1>\u0301"]
        texts += ["".join(chance.choices(ODD, k=chance.choice([3, 8, most // 2]))) for _ in range(8)]
        for text in texts:
            if (await table(line.format(text))).posted:
                taken.add(line)
        await table("/dm rest time:8h")
    await table(f"/dm spell name:fly effect:{'1+' * 146}1d6 fire")
    assert taken == set(WITH_TEXT)
    assert "is restored" in await restore(table, await export(table), "second")


async def test_random_play_restores(table):
    await improv.seat_party(table)
    for who, line in improv.moves(seed=8, count=150):
        await table(line, who=who)
    assert "is restored" in await restore(table, await export(table), "second")


async def test_text_that_the_first_release_stored_past_its_own_limits_restores(table):
    """It gave a name capitals, and an effect its label, after it had measured them."""
    names = {
        "ιa": "\u0399\u0308\u0301a",
        "ι" * 30: " ".join(["\u0399\u0308\u0301"] * 30),
        "ss" + "a" * 59: "SS" + "a" * 59,
    }
    spells = [{"kind": "spell", "key": key, "value": {"name": name, "level": 1}} for key, name in names.items()]
    spells[0]["value"] |= {"effect": f"F{'i' * 295}: 1d6", "duration": "@someone\u0301"}
    assert "is restored" in await restore(table, with_rows(*spells))


async def test_a_formula_that_cannot_be_worked_out_refuses_only_its_own_cast(table):
    spell = {"kind": "spell", "key": "sleep", "value": {"name": "Sleep", "effect": "{level}3/level; 999d6"}}
    assert "is restored" in await restore(table, with_rows(spell))
    assert (await table("/cast sleep", who="dave")).private
    assert await table.complete("/cast ")
    assert (await table("/status\n/spells list\n/cast ice spear")).posted


@pytest.mark.parametrize("limit", ["ENTRIES", "UNPACKED_BYTES", "EXPORT_BYTES"])
async def test_deletion_is_not_offered_on_an_export_past_the_limits_of_restore(table, monkeypatch, limit):
    await restore(table, SAMPLE.read_bytes())
    monkeypatch.setattr(limits, limit, limits.Limit(50, "things", "Use fewer."))
    asked = await table("/campaign delete")
    assert "would not restore. The limit is 50 things" in asked and not asked.buttons and "confirm" not in asked
    exported = await table("/campaign export")
    assert exported.files and "would refuse it" in exported


async def test_deletion_is_not_offered_on_an_export_that_discord_cannot_carry(table):
    await restore(table, SAMPLE.read_bytes())
    service = table.bot.desk.service
    with pytest.raises(Exception, match="larger than Discord lets") as refusal:
        who = Who(0, 0, table.person_id("dm"), 1, upload_limit=1_000)
        await service.run_in(lambda: service.load(1), who, lambda session: exporting.delete(session, None))
    assert "confirm" not in str(refusal.value)


async def test_huge_entries_take_little_memory_in_and_out_and_give_their_disk_back(table):
    content = of_huge_entries(40)
    tracemalloc.start()
    assert "is restored" in await restore(table, content)
    await table("/campaign delete\npress Confirm")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15 * 2**20  # Less than the log, and no more for a longer one.
    assert sum(file.stat().st_size for file in table.database.parent.glob("table.db*")) < 2**20


@pytest.mark.parametrize("fault", ["full", "nearly full", "bug"])
async def test_a_restore_that_fails_part_way_leaves_nothing_and_others_play_on(table, monkeypatch, errors, fault):
    await table("/campaign start")
    if fault == "full":
        await table.bot.desk.service.store.execute("PRAGMA max_page_count=300")
    elif fault == "nearly full":
        usage, free = shutil.disk_usage(table.database), iter([2**40, 2**40, disk.SPARE_BYTES - 1])
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=next(free)))
    else:
        monkeypatch.setattr(archive.Reader, "take_rows", None)
    with errors.expect("not callable") if fault == "bug" else nullcontext():
        assert (await restore(table, of_huge_entries(8), "second")).private
    assert [len(stored(table.database)[name]) for name in ("campaigns", "entries")] == [1, 1]
    assert (await table("in table\n/roll d6")).posted


async def test_start_up_clears_a_restore_that_was_cut_off(table):
    store = table.bot.desk.service.store
    draft = await store.create(guild=1)
    async for chunk in archive.Reader(SAMPLE.read_bytes()).entries():
        await filling.add_entries(store, draft, chunk, [5])
    assert stored(table.database)["entries"]
    await table.restart()
    assert stored(table.database) == {}


async def test_newer_previews_and_offers_push_out_older_ones(table, tmp_path):
    (tmp_path / "a.csv").write_text("name,level\n" + "".join(f"Charm {n},1\n" for n in range(200)))
    await table("/campaign start\n/caster create name:Al level:5 int:17 wis:12 spells:sleep, shield")
    previews = [await table(f"/dm import file:{tmp_path}/a.csv") for _ in range(log.LARGE_OFFERS + 1)]
    assert "too old" in await table.press_id(previews[0].custom_ids[0])
    assert "Imported" in await table.press_id(previews[1].custom_ids[0])
    for _ in range(log.OFFERS_EACH + 1):
        assert (await table("/cast s")).buttons
    assert len(stored(table.database)["offers"]) == log.OFFERS_EACH


async def test_whoever_restores_is_a_dm_within_the_limit(table):
    await restore(table, edited('"kind": "dms"', lambda dms: dms.update(users=list(range(1, 20)))))
    assert "is restored" in await restore(table, await export(table), "second")


async def test_a_long_campaign_fits_discords_upload_limit_and_restores(tmp_path):
    """Set SPELLWRIGHT_FULL=1 for all 100,000 entries. Fewer must fit their share of the limit."""
    dice = random.Random(2)
    service = await Service.open(tmp_path / "saga.db", lambda sides: dice.randint(1, sides))
    try:
        await saga.Saga(service, ENTRIES).play()
        file = (await service.run(Who(saga.GUILD, saga.CHANNEL, saga.DM, 2), exporting.export)).private.file
        print(f"{ENTRIES:,} entries: {len(file.content) / 2**20:.2f} MiB")
        assert len(file.content) <= 10 * 2**20 * ENTRIES / 100_000
        reply = await restoring.restore(service, Who(7, 8, 9, 3), file.content)
        assert f"It has 6 characters, and the log to #{ENTRIES}." in [line.text for line in reply.public.card.lines]
    finally:
        await service.close()


async def test_delete_hands_over_an_export_and_then_removes_everything(table):
    await restore(table, SAMPLE.read_bytes())
    asked = await table("/campaign delete")
    assert asked.private
    assert "Only a DM" in await table.press_id(asked.custom_ids[0], who="dave")
    await table("/roll dice:d6")
    again = await table.press_id(asked.custom_ids[0], who="dm")
    assert "has changed since" in again
    assert "The Old Keep is deleted" in (await table.press_id(again.custom_ids[0])).public
    assert stored(table.database) == {}
    assert "no campaign in this channel" in await table("/party")
    assert "is restored" in await restore(table, again.files[0].read_bytes())
    assert "campaign that is not in this channel" in await table.press_id(again.custom_ids[0])
    rolls = [gzip.decompress(each).count(b'"kind":"roll"') for each in (SAMPLE.read_bytes(), await export(table))]
    assert rolls[1] == rolls[0] + 1
