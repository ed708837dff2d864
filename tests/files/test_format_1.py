"""Format 1's corners. The release itself played `played` of corners-1.json, and showed the rest of that file."""

import gzip
import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.formats import casts
from bot.rules.model.entries import read_entry
from bot.rules.views import castpost
from tests.files.exports import packed, records, restore
from tests.fixtures.make import FOLDER
from tests.harness import new_table
from tests.improv import newest, on_disk, query

SHOWN = json.loads((FOLDER / "corners-1.json").read_text(encoding="utf-8"))
EXPORT = FOLDER / "corners-1.jsonl.gz"
REWORDED = {  # Patterns for what the bot words afresh at each showing, and has since put differently.
    "It goes off at the start of their next turn": "The spell goes off at the start of the caster's next turn",
    r"Done for them by the DM, (<@\d+>)\.": r"The DM, \1, did this for them.",
    r"Done for them by a DM\.": "A DM did this for them.",
    r"A natural": "But a natural",
}
BAND = r"A total of (\S+)(?: to (\S+)| or (more|less))? is [\w +]+\."


@pytest.fixture
async def old(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((FOLDER / "corners-1.db.gz").read_bytes()))
    async with new_table(path) as table:
        await table("as dm")
        yield table


def entry(table, number):
    return read_entry(query(table, "SELECT body FROM entries WHERE number = ?", number)[0][0])


def _as_range(band):
    """Write a band as 0.1.0 did: `(6-21)`, `(22+)` or `(<0)`."""
    low, high, end = band.groups()
    return {"more": f"({low}+)", "less": f"(<{int(low) + 1})", None: f"({low}-{high})" if high else f"({low})"}[end]


def words(post):
    """Return a post's words, whatever their layout."""
    post = re.sub(BAND, _as_range, re.sub(r"(?<=\d) \+ (?=\d)|Success · (?=[A-Z][\w ]* casts)", " ", post))
    return sorted(re.sub("[·¦]", " ", post).removesuffix("Redo").split())


def reworded(post):
    for then, now in REWORDED.items():
        post = re.sub(then, now, post)
    return post


def figures(party):
    party = re.sub(r"Slots:|\b\d(?:st|nd|rd|th) ", "", party)
    return sorted(re.findall(r"level \d+|[\d,]*\d(?:/\d+)?|[A-Z][a-z]+", party))


async def test_every_entry_reads_as_it_did(old):
    for number, views in SHOWN["log"].items():
        for who, text in views.items():
            assert words((await old(f"/log entry:{number}", who=who)).text) == words(reworded(text))


async def test_an_export_holds_what_the_database_does(old, table):
    assert "The Corners is restored" in await restore(table, EXPORT.read_bytes())
    assert figures((await table("/party")).text) == figures(SHOWN["party"])
    assert on_disk(table) == on_disk(old)
    for number in map(int, SHOWN["log"]):
        assert entry(table, number).cast == entry(old, number).cast


async def test_undo_goes_back_as_it_did_and_redo_comes_forward_again(old):
    """#13's modifier is free again only through #15, which undid a cast that an erasure has since buried."""
    start, last = on_disk(old), newest(old)
    for number, party in SHOWN["undone"].items():
        before = newest(old)
        await old(f"/undo entry:{number}")
        assert figures((await old("/party")).text if newest(old) > before else "") == figures(party or ""), number
    assert SHOWN["undone"]["13"] and not SHOWN["undone"]["16"]
    assert {kind for kind, _ in on_disk(old)}.isdisjoint({"spell", "ruling", "question", "table", "modifier"})
    for undo in range(newest(old), last, -1):
        assert "Brought back" in await old(f"/undo entry:{undo}")
    assert on_disk(old) == start


async def test_words_became_numbers(old):
    bolt = entry(old, 38).cast
    assert [(each.label, each.faces, each.total) for each in bolt.rolls] == [
        ("Less", [4], -1),
        ("Mixed", [2, 3], 3),
        ("Flat", [], 7),
        ("One", [5], 5),
    ]
    assert bolt.plan.cost == "2"
    assert [(each.label, each.left) for each in bolt.left] == [("SP", 44), ("1", 3), ("HP", 18), ("STR", 9)]
    [roll] = entry(old, 40).rolls
    assert (roll.dice, roll.faces, roll.total, roll.label) == ("1d4-2d6+3", [3, 2, 5], -1, "bad luck")
    assert entry(old, 21).cast.condition == "Fine" and entry(old, 42).cast.plan.disguise == ("Sleep", 1)
    assert [entry(old, number).cast.npc for number in (36, 37, 45)] == [True, True, False]
    assert [entry(old, number).cast.free for number in (38, 39)] == [False, True]
    assert [entry(old, number).retyped for number in (43, 46)] == [False, True]
    assert [entry(old, number).reserved for number in (24, 25, 26, 35)] == [True, True, False, False]


@pytest.mark.parametrize("receipt", ["Cost 2 + 1 a · 3/4 HP · ▰▰▰▰▱▱▱▱ 4/8 SP · Fine", "Cost 2 · ▰ 4/8 SP · odd"])
def test_words_that_are_not_numbers_are_kept(receipt):
    plan = {"system": "stamina", "spell": "Light"}
    stored = {"plan": plan, "caster": "Cor", "outcome": "Success", "receipt": receipt, "rolls": {"Glow 1d4": "faint"}}
    *paid, glow = [line.text for line in castpost.post(casts.cast(stored, npc=False)).lines if line.text]
    assert (" · ".join(paid), glow) == (receipt, "Glow 1d4: faint")


async def test_old_buttons_work(old):
    buttons = SHOWN["buttons"]
    healed = await old.press_id(buttons["heal"])
    assert "18 → 20/20" in healed and "10 → 12/12" in healed and entry(old, 41).wounded == [18, 29]
    assert "Owl Eyes" in (await old.press_id(buttons["spells"])).public
    assert "9 hours" in await old("/spells info spell:owl eyes caster:Dave")
    await old.press_id(buttons["table"])
    assert "A goose appears" in await old("/dm table what:surge")
    assert "Zed casts Slow" in await old.press_id(buttons["cast"], who="zed")


async def test_an_old_preview_lays_its_rows_over_listed_spells_and_the_campaigns_own(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((FOLDER / "corners-1.db.gz").read_bytes()))
    own = {"name": "Moth Cloud", "level": 2, "aliases": ["Moths"]}
    previewed = [[2, {"name": "Color Spray", "casting_time": "7"}], [3, {"name": "Moths", "range": "9 yards"}]]
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO rows VALUES (1, 'spell', 'mothcloud', 1, ?)", [json.dumps(own).encode()])
        offer = json.dumps([["import", "spells", json.dumps(previewed)]]).encode()
        db.execute("UPDATE offers SET body = ? WHERE instr(body, 'Owl Eyes')", [offer])
    async with new_table(path) as table:
        assert "Colour Spray and Moth Cloud" in await table.press_id(SHOWN["buttons"]["spells"], who="dm")
        assert "Casting time: 7" in await table("/spells info spell:colour spray caster:Dave")
        moths = await table("/spells info spell:moth cloud caster:Dave")
        assert "Level 2" in moths and "9 yards" in moths


async def test_old_casts_are_amended_and_refunded(old):
    assert (await old("/dm amend entry:38 value:+1 label:luck")).outcome == "Better"  # 22, where its band began.
    assert (await old("/dm amend entry:33 value:-4 label:wind")).outcome == "Cosmic Horror"  # 7 on the DM's table.
    redone = await old("/undo entry:51\n/dm amend spell:fireball entry:45")
    assert "Dave casts Fireball" in redone and "d20 9" in redone and "34/46 SP" in redone
    assert "1 Sleep dose left" in await old("/undo entry:28 refund:true")


async def test_trickery_keeps_its_rulings_and_questions(old):
    assert "Minor variation: red (ruled) -1" in await old("/cast light disguise sleep 1, minor red, slot 2", who="dave")
    await old("/dm amend entry:44 value:-3 label:blue", who="dm")
    assert "blue" not in await old("/dm inbox")


async def test_sheets_play_on(old):
    assert "Sleep x1 and Magic Missile x1" in await old("/status caster:Wounded")
    assert "next level" in await old("/spells learn spell:light caster:Wounded")
    assert "50 gp refunded" in await old("/wake caster:Ash")
    ash = await old("/status caster:Ash")
    assert "spider silk x1" in ash and "1,780 gp" in ash
    assert "50 gp, 3 hours" in await old("/spells info spell:web caster:Ash")
    assert "Ash casts Ice Storm/Wall of Ice" in await old("/cast Ash: ice storm")
    assert "8 hours of it was their own sleep" in await old("/dm rest time:8h")


async def test_homebrew_outlasts_a_shipped_spell_of_its_name(old):
    await old("/dm rest time:8h")
    assert "Water 1d12: 7" in await old("/cast quench fire", who="dave", dice=[12, 7])
    cause = await old("/cast cause light wounds", dice=[12])
    assert cause.outcome == "Normal" and "Damage" not in cause and "touch" not in cause
    assert "lasts 18 turns" in await old("/cast web", dice=[12])
    assert "Cost 2 mana" in await old("/mana release curse\n/mana bind curse", who="zed")


@pytest.mark.parametrize(
    "row",
    [
        {"kind": "caster", "key": "9", "value": []},
        {"kind": "option", "key": "reagents.time", "value": "3 moons"},
        {"kind": "spell", "key": "x", "value": {"name": "X", "colour": "red"}},
        {"kind": "spell", "key": "x", "value": {"name": "X", "level": "one"}},
        {"kind": "mystery", "key": "", "value": 1},
    ],
)
async def test_a_spoiled_export_is_refused(table, row):
    head, *lines, _ = records(EXPORT)
    lines = [line for line in lines if line.get("key") != row["key"] or line.get("kind") != row["kind"]]
    assert "cannot be restored" in await restore(table, packed([head, row, *lines, {"end": len(lines) + 1}]))
