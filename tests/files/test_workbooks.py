"""Small workbooks that stand for a great deal are refused, within a memory cap."""

import io
import subprocess
import sys
import zipfile

import pytest

from bot.rules.reading import workbook

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml"
HEADER = "<row>" + "".join(f'<c t="str"><v>{name}</v></c>' for name in ("name", "level", "text")) + "</row>"
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20, 400 * 2**20))
from bot.rules.actions.homebrew import spellfile
from bot.rules.core.errors import Refusal
try:
    spellfile.read(sys.stdin.buffer.read())
except Refusal as refusal:
    print(refusal)
"""


def made(rows, *, sheets=1, shared="", before=""):
    """A workbook whose sheets all name one part, and which has one shared string."""
    listed = "".join(f'<sheet name="S{n}" sheetId="{n + 1}" r:id="r"/>' for n in range(sheets))
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{KIND}.sheet.main+xml"/>'
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{KIND}.sharedStrings+xml"/></Types>',
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{PACKAGE}/relationships">'
        f'<Relationship Id="r" Type="{OFFICE}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>',
        "xl/sharedStrings.xml": f'{before}<sst xmlns="{MAIN}"><si><t>{shared}</t></si></sst>',
        "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{MAIN}"><sheetData>{HEADER}{rows}</sheetData></worksheet>',
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


SHARING = "<row>" + '<c t="s"><v>0</v></c>' * 3 + "</row>"
TOO_MUCH = {
    "one long string": (lambda: made(SHARING * 5_000, shared="x" * 200_000 + " "), "characters in a workbook's cells"),
    "5,000 sheets": (lambda: made(SHARING * 100, sheets=5_000), "100 sheets"),
    "one large part, many times": (lambda: made(f"<row>{' ' * 9_000}</row>" * 1_000, sheets=100), "unpacked"),
    "one endless comment": (lambda: made(f"<!--{' ' * 9_000_000}-->"), "that I can open"),
    "millions of cells": (lambda: made(f"<row>{'<c/>' * 1_000}</row>" * 2_000), "cells, values and styles"),
    "one endless row": (lambda: made(f"<row>{'<c/>' * 500_000}</row>"), "not an `.xlsx` workbook that I can open"),
    "an entity": (lambda: made(SHARING, shared="&a;", before='<!DOCTYPE sst [<!ENTITY a "b">]>'), "that I can open"),
}


def test_a_workbook_of_this_make_can_be_read():
    first, _ = workbook.sheets(made(f'{SHARING}<row r="1048576"><c><v>7</v></c></row>', sheets=2, shared="Moth"))
    assert [(number, row[:3]) for number, row in first.lines][1:] == [(2, ["Moth"] * 3), (1_048_576, ["7", "", ""])]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this memory cap.")
@pytest.mark.parametrize("kind", TOO_MUCH)
def test_too_much_is_refused_by_name(kind):
    make, expected = TOO_MUCH[kind]
    done = subprocess.run([sys.executable, "-c", CAPPED], input=make(), capture_output=True, check=True)
    assert expected in done.stdout.decode()
