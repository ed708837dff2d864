"""`/dm import` and `/dm table`, with files as spreadsheets save them."""

import csv
import io

import pytest

from tests.files.exports import stored

SPELLS = [["name", "level", "effect", "components"], ["Épée of Dawn", "3", "1d6/level", "V, S"], ["Moth", "1", "", ""]]
DIE = [["roll", "result"], ["01-05", "A goose, honking."], ["06-95", 'It says "café".'], ["96-00", "-2; +1 later"]]
CONDUIT = [["roll", "result"], ["5 or less", "Cosmic Horror"], ["6-9", "Chaos Burst"], ["10+", "Success"]]
READ = {
    "spells": (SPELLS, "New (2): Épée of Dawn (3) and Moth (1)"),
    "surge": (DIE, 'd100. 1-5: A goose, honking. 6-95: It says "café". 96-100: -2; +1 later'),
    "conduit": (CONDUIT, "5 or less: Cosmic Horror 6-9: Chaos Burst 10 or more: Success"),
}


def written(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


VARIANTS = {
    "clean": written,
    "semicolons": lambda rows: written(rows, delimiter=";", quoting=csv.QUOTE_ALL),
    "tabs": lambda rows: written(rows, delimiter="\t"),
    "byte-order mark": lambda rows: "\ufeff" + written(rows),
    "old line ends": lambda rows: written(rows, lineterminator="\r").rstrip(),
    "title and gaps": lambda rows: written([["My list"], [], rows[0], ["", ""], *rows[1:], [" "], []]),
    "header case": lambda rows: written([[f" {cell.upper()} " for cell in rows[0]], *rows[1:]]),
    "column order": lambda rows: written([["", *reversed(row), ""] for row in rows]),
    "header twice": lambda rows: "sep=;\n" + written([*rows[:2], rows[0], *rows[2:]], delimiter=";"),
}


@pytest.fixture
async def load(table, tmp_path):
    await table("/campaign start")

    async def load(content, options=""):
        (tmp_path / "file.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return await table(f"/dm import file:{tmp_path / 'file.csv'} {options}")

    return load


@pytest.mark.parametrize("what", READ)
async def test_every_variant_reads_the_same(load, what):
    rows, expected = READ[what]
    for name, variant in VARIANTS.items():
        assert expected in await load(variant(rows), f"what:{what}"), name


async def test_levels_are_read_as_people_write_them(load):
    answer = await load("Spell Name,Lvl,Notes\nAa,3rd,x\nBb,Level 2\nCc,4.0\nDd,cantrip\nEe,'5\nSleep,2")
    assert "New (5): Aa (3), Bb (2), Cc (4), Dd (0) and Ee (5)" in answer
    assert "Changed (1): Sleep (2)" in answer
    assert "Columns not used: Notes" in answer


@pytest.mark.parametrize("header", ["Die Roll,Surge Effect", "Roll (d100),Wild Surge Result", "d%,Wild Surge"])
async def test_a_table_is_headed_as_people_head_them(load, header):
    assert "1-100: Frogs" in await load(f"{header}\n01-00,Frogs", "what:surge")


@pytest.mark.parametrize(("what", "header", "most"), [("spells", "name,level", 2_000), ("surge", "roll,result", 1_000)])
async def test_a_huge_file_is_refused_without_reading_it_all(load, monkeypatch, what, header, most):
    reader, readers = csv.reader, []

    def watched(*arguments, **dialect):
        readers.append(reader(*arguments, **dialect))
        return readers[-1]

    monkeypatch.setattr(csv, "reader", watched)
    assert f"The limit is {most:,}" in await load(f"{header}\n" + "1,1\n" * (2**19 - 5), f"what:{what}")
    assert max(each.line_num for each in readers) == most + 2


async def test_nothing_changes_until_confirm_and_one_undo_takes_it_back(table, load):
    preview = await load(written(SPELLS))
    assert preview.private
    assert "Homebrew" not in await table("/campaign show")
    await table.restart()
    assert "Imported · spells" in await table("press Confirm")
    assert "done already" in await table.press_id(preview.custom_ids[0])
    assert "Damage at level 5: 5d6" in await table("/spells info spell:epee of dawn")
    assert "Homebrew" not in await table("/undo\n/campaign show")


async def test_confirm_checks_the_campaign_as_it_is_then(table, load):
    await load("name,level,alias\nAa,1,\nBb,1,Zap")
    await table("/dm spell name:Zap level:1")
    assert "Row 3: “Zap” means Zap already" in await table("press Confirm")
    assert "Homebrew: 1 spell" in await table("/campaign show")


async def test_two_thousand_spells_fit_and_one_more_does_not(table, load):
    names = [f"Spell {n}" for n in range(2_000)]
    content = "name,level\n" + "".join(f"{name},1\n" for name in names)
    assert "The limit is 2,000" in await load(content + "Last,1")
    assert "New (2,000)" in await load(content, "confirm:true")
    await table("/caster create name:Dave level:1 int:17 wis:12")
    for start in range(0, 2_000, 500):
        assert "adds 500 spells" in await table(f"/spells add spells:{','.join(names[start : start + 500])}")
    assert "Level 1: Spell 0, Spell 1" in await table("/spells list")


BAD = [
    ("spells", "", "No header row has both name and level"),
    ("spells", "name,level\n", "The file has no spells"),
    ("spells", "name,level\nÉpée,1".encode("cp1252"), "save it as “CSV UTF-8”"),
    ("spells", "name,level\nAa,1".encode("utf-16"), "save it as “CSV UTF-8”"),
    ("spells", "name,level,lvl\nAa,1,1", "Row 1: two columns give level"),
    ("spells", "Title\nname,level\nAa,1\n\nBb,#DIV/0!", "Row 5: “#DIV/0!” is not a spell level"),
    ("spells", "name,level\nAa,1\n,2", "Row 3: The name is empty"),
    ("spells", "name,level\nAa,1\nBb,", "Row 3: No spell here is called “Bb”"),
    ("spells", "name,level\nAa,1\naa,2", "Row 3: Aa is on row 2 too"),
    ("spells", "name,level\nColor Spray,1\nColour Spray,2", "Row 3: Colour Spray is on row 2 too"),
    ("spells", "name,level\nInvisibility, Greater,4", "Row 2 has more cells than the header"),
    ("spells", 'name,level,notes\nAa,1,"open\nBb,2,', "Row 2 has a quote that is never closed"),
    ("spells", "name,level\n" + "x" * 2**21, "The limit is 2,097,152 bytes"),
    ("surge", 'roll,result\n1,Rain\n2,"Snow\n3,Hail\n', "Row 3 has a quote that is never closed"),
    ("surge", "roll,result\n1-3,a\n6,b", "Row 3: there is a gap before it. Give 4-5 a result"),
    ("surge", "roll,result\n2-3,a", "Row 2: there is a gap before it"),
    ("surge", "roll,result\n1-3,a\n3-6,b", "Row 3: it overlaps row 2 at 3"),
    ("surge", "roll,result\n1,a\n2,", "Row 3: The result is empty"),
    ("surge", "roll,result\n,a", "Row 2: The roll is empty"),
    ("surge", "roll,result\n05-Jan,a", "turned it into a date"),
    ("surge", "roll,result\n2026-01-05,a", "turned it into a date"),
    ("surge", "roll,result\n1,a\n2+,b", "Row 3: this table is rolled on one die"),
    ("conduit", "roll,result\n1-9,Tea", "Row 2: “Tea” is not an outcome"),
]


async def test_a_bad_file_is_refused_by_row_and_changes_nothing(table, load):
    before = stored(table.database)
    for what, content, says in BAD:
        answer = await load(content, f"what:{what} confirm:true")
        assert answer.private
        assert says in answer
    after = stored(table.database)
    assert (after["rows"], after["entries"]) == (before["rows"], before["entries"])


async def test_own_tables_are_rolled_on_and_kept_from_players_until_then(table, load):
    assert "goose" not in (await load(written(DIE), "what:burst confirm:true")).public
    await load(written(CONDUIT), "what:conduit confirm:true")
    await table("/caster create name:Zed level:5 system:mana int:10 spells:sleep")
    answer = await table("/cast sleep +2mana", dice=[2, 2, 2, 1, 5])
    assert answer.outcome == "Chaos Burst"
    assert "(d100: 5) A goose, honking" in answer


@pytest.mark.parametrize(
    ("what", "rows"),
    [
        ("surge", DIE),
        ("conduit", CONDUIT),
        ("conduit", [CONDUIT[0], ["1-20", "Success"]]),
        ("conduit", [CONDUIT[0], ["-4 or less", "Cosmic Horror"], ["-3", "Chaos Burst"], ["-2 to 9", "Success"]]),
    ],
)
async def test_a_table_that_is_handed_over_is_safe_and_imports_as_it_was(table, load, what, rows):
    await load(written(rows), f"what:{what} confirm:true")
    first = await table(f"/dm table what:{what}")
    content = first.files[0].read_bytes()
    assert not [cell for row in csv.reader(content.decode().splitlines()) for cell in row if cell[0] in "=+-@"]
    assert (await load(content, f"what:{what} confirm:true")).posted
    assert (await table(f"/dm table what:{what}")).text == first.text


async def test_reset_goes_back_to_the_shipped_table(table, load):
    assert "no Wild Surge table of its own" in await table("/dm table what:surge reset:true")
    assert "until you load one" in await table("/dm table what:dangerous")
    await load(written(DIE), "what:surge confirm:true")
    assert "Spellwright's own" in await table("/dm table what:surge reset:true\n/dm table what:surge")
