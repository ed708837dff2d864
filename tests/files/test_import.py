"""`/dm import` and `/dm table`, with files as spreadsheets save them."""

import csv
import io
import random
import zipfile
from datetime import datetime

import openpyxl
import pytest

from bot.rules.actions.campaign import validation
from bot.rules.actions.homebrew import lookup, merging, owntables
from bot.rules.core import tables
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.reading import slotfile, tablefile
from bot.rules.systems.houserules import DEFAULTS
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


def workbook(*sheets, active=0):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Tab {number}")
        for row in rows:
            sheet.append(row)
    book.active = active
    book.save(out)
    return out.getvalue()


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


VARIANTS = {
    "Excel's plain CSV": lambda rows: written(rows).encode("cp1252"),
    "Excel's Unicode text": lambda rows: written(rows, delimiter="\t").encode("utf-16"),
    "workbook": lambda rows: workbook([["Read me"]], [[], [None, "Title"], *([None, *row] for row in rows)]),
    "markdown": lambda rows: "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---", ":--"], *rows[1:]]),
    "notes and a total": lambda rows: written(
        [[*rows[0], "", ""], [*rows[1], "", "my pick"], *rows[2:], ["Total", "4"], ["Source: my notebook"]]
    ),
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
    assert "Changed (1): Sleep Sleep: level 1 → 2" in answer
    assert "Columns not used: Notes" in answer


@pytest.mark.parametrize("header", ["Die Roll,Surge Effect", "Roll (d100),Wild Surge Result", "d%,Wild Surge"])
async def test_a_table_is_headed_as_people_head_them(load, header):
    assert "1-100: Frogs" in await load(f"{header}\n01-00,Frogs", "what:surge")


@pytest.mark.parametrize(
    ("what", "header", "most"), [("spells", "name,level", 10_000), ("surge", "roll,result", 1_100)]
)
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
    await load("name,level\nAa,1\nZap,2")
    await table("/dm spell name:Zap effect:1d6")
    assert "Row 3: that spell has changed since the preview" in await table("press Confirm")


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
    ("spells", "", "The file is empty. It needs a header row with both name and level"),
    ("spells", "name,level\n", "The file has no spells"),
    ("spells", "Zauber;Grad\nAa;1", "The headings that I saw: Zauber and Grad"),
    ("spells", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(501), "neither text nor an .xlsx workbook"),
    ("spells", zipped("content.xml", "<sheet/>"), "not an .xlsx workbook that I can open"),
    ("spells", zipped("xl/sharedStrings.xml", " " * (10 * 2**20 + 1)), "bytes in a workbook, unpacked"),
    ("spells", "name,level,damage\nAa,1,2-10", "Row 2: No dice roll from 2 to 10"),
    ("spells", "name,level,damage\nAa,1,8-Feb", "turned it into a date"),
    ("spells", workbook([["name", "level", "damage"], ["Aa", 1, datetime(2026, 2, 8)]]), "turned it into a date"),
    ("spells", "name,level,damage\nAa,1,1d6+", "Row 2"),
    ("spells", "name,level,class\nHex,1,Warlock", "Classes skipped: Warlock"),
    ("spells", "name,level,alias\nAa,1,Sleep", "Row 2: “Sleep” means Sleep already"),
    ("surge", "d100,result\n1-50,a\n51-98,b", "Row 3: there is a gap after it. Give 99-100 a result"),
    ("surge", "d6,result\n1-6,a\n7,b", "Row 3: 1d6 rolls 1-6"),
    ("surge", "2d6,result\n1-12,a", "Row 2: 2d6 rolls 2-12"),
    ("surge", workbook([["d6", "result"], [datetime(2026, 1, 6), "a"]]), "turned it into a date"),
    ("cleric slots", "level,1st\n1,1\n3,2", "Row 3: there is a gap before it. Give level 2 a row"),
    ("spells", "name,level,lvl\nAa,1,1", "Row 1: two columns give level"),
    ("spells", "Title\nname,level\nAa,1\n\nBb,#DIV/0!", "Row 5: “#DIV/0!” is not a spell level"),
    ("spells", "name,level\nAa,1\n,2", "Row 3: The name is empty"),
    ("spells", "name,level\nAa,1\nBb,", "Row 3: No spell here is called “Bb”"),
    ("spells", "name,level\nAa,1\naa,2", "Row 3: Aa is on row 2 too"),
    ("spells", "name,level\nColor Spray,1\nColour Spray,2", "Row 3: Colour Spray is on row 2 too"),
    ("spells", "name,level\nInvisibility, Greater,4", "Row 2: It has more cells than the header"),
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
        assert says in answer, content[:80]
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
        ("surge", [["2d6+1", "result"], ["3-7", "a"], ["8+", "b"]]),
        ("bard slots", [["level", "0", "1st"], ["1", "2", "-"], ["2", "3", "0"]]),
        ("conduit", CONDUIT),
        ("conduit", [CONDUIT[0], ["1-20", "Success"]]),
        ("conduit", [CONDUIT[0], ["-4 or less", "Cosmic Horror"], ["-3", "Chaos Burst"], ["-2 to 9", "Success"]]),
    ],
)
async def test_a_table_that_is_handed_over_is_safe_and_imports_as_it_was(table, load, what, rows):
    await load(written(rows), f"what:{what} confirm:true")
    first = await table(f"/dm table what:{what}")
    content = first.files[0].read_bytes()
    assert not [
        cell for row in csv.reader(content.decode().splitlines()) for cell in row if cell.startswith(tuple("=+-@"))
    ]
    assert (await load(content, f"what:{what} confirm:true")).posted
    assert (await table(f"/dm table what:{what}")).text == first.text


async def test_reset_goes_back_to_the_shipped_table(table, load):
    assert "no Wild Surge table of its own" in await table("/dm table what:surge reset:true")
    assert "until you load one" in await table("/dm table what:dangerous")
    await load(written(DIE), "what:surge confirm:true")
    assert "written for Spellwright" in await table("/dm table what:surge reset:true\n/dm table what:surge")


async def test_every_bad_row_is_named_at_once(load):
    answer = await load("name,level,damage\nAa,ten,\nBb,1,\nCc,ten,\nDd,ten,\nEe,,1d6\nFf,1,1-7\nBb,2,")
    for says in "Rows 2 and 4-5: “ten”", "Row 6: No spell here", "Row 7: No dice", "Row 8: Bb is on row 3":
        assert says in answer
    answer = await load("d20,result\n1-3,a\n5-9,b\n9-18,c", "what:surge")
    for says in "Give 4 a result", "overlaps row 3 at 9", "Give 19-20 a result":
        assert says in answer


@pytest.fixture
async def level_for(table, load):
    """A spell's first line of facts, as a Stamina caster of a class sees it."""
    for name in "wizard", "cleric", "druid":
        await table(f"/caster create name:{name} system:stamina class:{name} level:9 int:16 wis:16")
    return lambda name, spell: table(f"/spells info spell:{spell} caster:{name}")


async def test_a_row_changes_a_spell_only_for_the_classes_that_it_names(load, level_for):
    answer = await load("class,name,level,effect\ndruid,Cure Light Wounds,2,Healing: 3d8", "confirm:true")
    assert "for druid, level 1 → 2" in answer
    assert "3d8" in (druid := await level_for("druid", "cure light wounds"))
    assert "Level 2" in druid
    assert "Level 1" in (cleric := await level_for("cleric", "cure light wounds"))
    assert "knows it" in cleric
    assert "3d8" not in cleric


async def test_a_row_that_names_no_class_opens_the_spell_to_none(table, load, level_for):
    await load("name,level\nCure Light Wounds,2", "confirm:true")
    assert "Level 2" in await level_for("cleric", "cure light wounds")
    assert (await table("/spells add spells:cure light wounds caster:wizard")).private
    await load("name,level,class\nCure Light Wounds,4,wizard", "confirm:true")
    assert "Spells added" in await table("/spells add spells:cure light wounds caster:wizard")
    assert "Level 2" in await level_for("cleric", "cure light wounds")


async def test_a_spell_of_an_edition_not_yet_in_play_is_taken_from_nobody(table, load):
    assert "New (1)" in await load("name,level,class\nCure Minor Wounds,1,bard", "confirm:true")
    await table("/caster create name:Cor system:stamina class:cleric level:1 int:10 wis:16")
    answer = await table("/spells info spell:cure minor wounds caster:Cor")
    assert "Level 0" in answer
    assert "Cor knows it" in answer


@pytest.mark.parametrize(
    "content",
    [
        "classname,name,BaseLevel\nCleric,Moth Cloud,1\nMage,Moth Cloud,2\nWitch,Moth Cloud,5",
        'name,level\nMoth Cloud,"Clr 1, Sor/Wiz 2, Witch 5"',
        "Spell,Cleric,Druid,Wizard Level\nMoth Cloud,1,-,2nd",
    ],
)
async def test_a_spell_has_a_level_for_each_class(table, load, level_for, content):
    await load(content, "confirm:true")
    assert "Level 1" in await level_for("cleric", "moth cloud")
    assert "Level 2" in await level_for("wizard", "moth cloud")
    assert "does not know" in await level_for("druid", "moth cloud")
    assert "Unchanged (1)" in await load(content)
    await table("/dm spell name:Moth Cloud level:3")
    assert "Level 3" in await level_for("wizard", "moth cloud")
    assert "Spells added" in await table("/spells add spells:moth cloud caster:wizard")


async def test_true_seeing_is_not_true_sight(table, load):
    assert "True Seeing: level 5 → 7" in await load("name,level\nTrue Seeing,7", "confirm:true")
    assert "Level 6" in await table("/spells info spell:true sight")


async def test_a_listed_spell_is_changed_on_no_guess(load):
    answer = await load("name,level\nPower Word: Stun,6\nMelf's Acid Arrow,2\nFirebal,1\nGrog's Fireball,5")
    assert "Power Word Stun: level 7 → 6" in answer
    assert "Read “Melf's Acid Arrow” as Acid Arrow" in answer
    assert "New (2): Firebal (1) and Grog's Fireball (5)" in answer
    assert "If it is Fireball, write that name" in answer


async def test_what_does_not_matter_is_skipped_and_said(table, load):
    rows = [
        ["Title", "Spell Level (0-9)", "School", "Classes", "Components", "Effect", "Damage Type", "Material Cost"],
        ["Level 1"],
        [
            "Moth",
            "1",
            "Conjuration (Creation)/Insect",
            "Warlock, Wizard",
            "V, M: a wick",
            "Moths eat 10 hats",
            "x",
            "5",
        ],
        ["Hex", "1", "", "Warlock"],
    ]
    answer = await load(written(rows), "confirm:true")
    for says in "Classes skipped: Warlock", "Row 3: skipped part of the schools", "Row 4: skipped", "Row 2: skipped":
        assert says in answer
    assert "Columns not used: Damage Type and Material Cost" in answer
    answer = await table("/spells info spell:moth")
    assert "Level 1 · conjuration" in answer
    assert "Components: V, M" in answer
    assert "Damage" not in answer


async def test_a_long_preview_comes_whole_as_a_file(load):
    names = ["Sleep", "Web", "Fly", "Haste", "Slow", "Knock", "Light", "Shield", "Blink", "Fear", "Maze", "Jump"]
    answer = await load("name,level\n" + "".join(f"{name},9\n" for name in names))
    assert "And 2 more" in answer
    assert "Jump: level 1 → 9" in answer.files[0].read_text(encoding="utf-8")


async def test_the_open_sheet_of_a_workbook_is_read(load):
    answer = await load(workbook([["name", "level"], ["Aa", 1]], [["name", "level"], ["Bb", 2.0]], active=1))
    assert "New (1): Bb (2)" in answer
    assert "Read the sheet “Tab 2”, and not Tab 1" in answer


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("#,Result\n1-99,a\n0,b", "d100. 1-99: a 100: b"),
        ("d%,Result\n1-95,a\n96-0,b", "d100. 1-95: a 96-100: b"),
        ("d10,Omen\n0,b\n1-9,a", "d10. 1-9: a 10: b"),
        ("from,to,effect\n1,2,a\n3,,b", "d3. 1-2: a 3: b"),
        ("d4,Effect,d4,Effect\n1,a,3,c\n2,b,4,d", "d4. 1: a 2: b 3: c 4: d"),
        ("#,Roll (2d4),Effect\n1,4 or less,a\n2,5+,b", "2d4. 2-4: a 5-8: b"),
    ],
)
async def test_rolls_are_read_as_tables_print_them(load, content, says):
    assert says in await load(content, "what:surge")


def test_a_table_rolls_its_own_dice_and_those_in_its_result():
    table, _ = tablefile.read(b"2d6,Result\n2-6,A goose\n7-12,2d4 frogs fall", tables.TableKind("Surge"))
    faces = iter([3, 4, 1, 2])
    dice = Dice(lambda _: next(faces))
    drawn = table.roll(dice)
    assert dice.rolled == [(6, 3), (6, 4), (4, 1), (4, 2)]
    assert (drawn.dice, drawn.roll, drawn.result, drawn.rolls[0].total) == ("2d6", 7, "2d4 frogs fall", 3)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Level,1st,2nd\n1st,1,—\n2nd,2+1,-\n3rd,3+1,1", {1: {1: 1}, 2: {1: 2}, 3: {1: 3, 2: 1}, 20: {1: 3, 2: 1}}),
        ("Level,XP,Spells per day,\n,,1,2\n9,5000,1,\n10-11,9000,2,0", {8: {}, 9: {1: 1}, 11: {1: 2, 2: 0}}),
        ("Caster level;Cantrips;Level 1;Level 2\n1;3;1;0\n2+;4;2;1", {1: {0: 3, 1: 1}, 20: {0: 4, 1: 2, 2: 1}}),
        ("level,1\n1-20,1\n21,9\nTotal,29", {20: {1: 1}}),
    ],
)
def test_slot_tables_are_read_as_dms_keep_them(content, expected):
    table, _ = slotfile.read(content.encode())
    assert {level: table.at(level) for level in expected} == expected


async def test_a_slot_table_goes_out_comes_back_and_is_undone(table, load):
    shipped = await table("/dm table what:weaving slots")
    assert "Level 5: 4 2 1" in shipped
    edited = shipped.files[0].read_bytes().replace(b"5,,4,2,1,", b"5,,4,3,1,")
    assert "Level 5: 4 3 1" in await load(edited, "what:weaving slots")
    assert "This campaign's own" in await table("press Confirm\n/dm table what:weaving slots")
    assert "Level 5: 4 2 1" in await table("/dm table what:wizard slots")
    assert "Level 5: 4 2 1" in await table("/undo\n/dm table what:weaving slots")


def test_damaged_files_are_read_or_refused():
    chance, lists = random.Random(9), lookup.class_lists([lookup.Played("weaving", "wizard")], DEFAULTS)
    readers = [
        (SPELLS, lambda content: merging.merge(content, lists, {})),
        (DIE, lambda content: tablefile.read(content, tables.TableKind("Surge"))),
        ([["level", "1st", "2nd"], ["1", "1", "-"], ["2", "2+1", "0"]], slotfile.read),
    ]
    pieces = [*'",;|\n\t-0{}()/:²½ß', "d6", "Wiz 3", "0d0", "to", "9" * 5000, "class", "\ufdfa" * 50]
    outcomes = set()
    for rows, read in readers * 200:
        content = written(rows)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(content))
            content = content[:at] + chance.choice(pieces) + content[at + chance.randint(0, 3) :]
        try:
            outcomes.add(bool(read(content.encode())))
        except Refusal:
            outcomes.add(False)
    assert outcomes == {True, False}


def merged(content):
    return merging.merge(content.encode(), lookup.class_lists([lookup.Played("weaving", "wizard")], DEFAULTS), {})


@pytest.mark.parametrize(
    ("cell", "effect"),
    [
        ("2-8 fire", "Fire: 2d4"),
        ("Healing: 5", "Healing: 5"),
        ("2/level", "2/level"),
        ("10 feet per level", None),
        ("+1", None),
    ],
)
def test_only_dice_in_an_effect_column_are_rolled(cell, effect):
    assert merged(f"name,level,effect\nMoth,1,{cell}").steps[0].brew.effect == effect


def test_what_an_import_stores_is_fit_to_restore():
    steps = merged('name,level,range,alias\nMoth,"Clr 1, Wiz 2",5 yds/level,Mo\nSleep,2,,\nWeb,Drd 3,touch,').steps
    assert len(steps) == 3
    for step in steps:
        validation.row("spell", step.brew.name.lower(), step.brew)
    steps[1].brew.versions[0].text = "`code`"
    with pytest.raises(Refusal, match="could not be typed"):
        validation.row("spell", "sleep", steps[1].brew)
    table, _ = tablefile.read(b"2d6,result\n2-12,a", tables.TableKind("Surge"))
    owntables.need_sound("table", "surge", table)
    table.dice = "3d6"
    with pytest.raises(Refusal, match="3d6 rolls 3-18"):
        owntables.need_sound("table", "surge", table)


@pytest.mark.parametrize(
    ("edition", "name"), [("adnd", "Cure Minor Wounds"), ("adnd", "Cure Light Wounds"), ("srd35", "Cure Light Wounds")]
)
async def test_a_clerics_spell_keeps_its_dice_in_a_fighters_flask(table, load, edition, name):
    await table(f"/campaign set option:spell-list value:{edition}")
    await load(f"name,level,class,effect\n{name},1,cleric,Healing: 7d4", "confirm:true")
    await table(f"/caster create name:Bran class:fighter level:3 hp:20\n/items add name:Flask spells:{name}")
    assert "7d4" in await table(f"/cast {name} from flask")


async def test_a_row_for_two_classes_changes_both_under_either_name(table, load):
    answer = await load('name,level,classes,duration\nTrue Seeing,6,"cleric, wizard",1 hour', "confirm:true")
    assert "for cleric, level 5 → 6" in answer
    assert "for wizard, duration" in answer
    assert "1 hour" in await table("/spells info spell:true sight")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("1,Sorcerer Wizard", "sorcerer/wizard 1"),
        ("1,Magic User Cleric", "wizard/cleric 1"),
        ("1,Bard Warlock Wizard", "bard/wizard 1"),
        (",Clr 4 Drd 5", "cleric 4, druid 5"),
    ],
)
async def test_spaces_part_classes(load, cells, expected):
    assert f"Moth Cloud ({expected})" in await load(f"name,level,class\nMoth Cloud,{cells}")


@pytest.mark.parametrize("dash", [" - ", " – ", ", "])
async def test_a_dash_before_a_radius_is_no_minus(load, dash):
    assert "Moth Cloud 15' Radius (2)" in await load(f'name,level\n"Moth Cloud{dash}15\' Radius",2')


@pytest.mark.parametrize(
    "cap", ["(max:5)", " (max: 5d6)", " [maximum 5 dice]", ", up to 5d6", " (to a maximum of 5d6)", " fire (max 5)"]
)
async def test_a_cap_however_it_is_written(table, load, cap):
    await load(f'name,level,damage\nMoth Cloud,1,"1d6/level{cap}"', "confirm:true")
    assert "5d6" in await table("/caster create name:Wiz level:9 int:16 wis:10\n/cast moth cloud free")


async def test_an_owners_version_beside_the_plain_spell_is_a_new_spell(load):
    answer = await load("name,level,range\nMagic Missile,1,120 feet\nOda's Magic Missile,1,60 feet")
    assert "New (1): Oda's Magic Missile (1)" in answer
    assert "Changed (1): Magic Missile" in answer


@pytest.mark.parametrize("first", ["You roll about laughing.", "It rains 2d6 frogs"])
async def test_a_table_without_rolls_is_told_so(load, first):
    assert "no column of rolls" in await load(f"Effect,Mood\n{first},good\nA goose appears.,bad", "what:surge")


@pytest.mark.parametrize("name", ["Doom Bolt", "Acid Splash"])
@pytest.mark.parametrize("by_file", [False, True])
async def test_changing_an_npcs_hidden_spell_keeps_it_hidden(table, load, name, by_file):
    await table(
        f"/caster create name:Lich level:18 int:19 wis:12 npc:true\n/spells add spells:{name} level:1 caster:Lich"
    )
    if by_file:
        changed = await load(f"name,level,effect\n{name},2,9d4", "confirm:true")
    else:
        changed = await table(f"/dm spell name:{name} level:2 effect:9d4")
    assert name in changed
    assert name not in changed.public
    assert "Level 2" in await table(f"/spells info spell:{name}")
    for line in "/log", "/campaign show", f"/spells info spell:{name}":
        seen = await table(line, who="dave")
        assert "9d4" not in seen
        assert seen.refused or name not in seen
    assert name in (await table(f"/cast Lich: {name} free", who="dm")).public
    assert "9d4" in await table(f"/spells info spell:{name}", who="dave")
