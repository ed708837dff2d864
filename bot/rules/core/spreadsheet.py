"""Writing CSV that is safe to open in a spreadsheet."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

HEAD = codecs.BOM_UTF8

# A cell that begins like a formula is run. Where the separator is a semicolon, a cell can begin after one too.
_FORMULA = re.compile(r"(^|;)(?=[ \"]*[-=+@])")


def rows(cells: Iterable[Iterable[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([_FORMULA.sub(r"\1'", str(cell)) for cell in row] for row in cells)
    return out.getvalue().encode()
