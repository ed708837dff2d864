"""As many homebrew spells as a campaign may have, in the files that a DM would send."""

import csv
import io
from itertools import product
from random import Random

from openpyxl import Workbook

from benchmarks.steps import DM, Script, Step
from tests.wire.world import File

OWNERS = (
    "Abra Belmor Cazz Drusk Elvar Fenn Gorm Hesper Ilyra Jorn Kestrel Lumo Mirabel Nox Orrin Pell Quill Rook Sable Tarn"
)
QUALITIES = ["Ashen", "Bitter", "Creeping", "Dire", "Frozen", "Gilded", "Hollow", "Lurking", "Radiant", "Woven"]
THINGS = ["Arrow", "Bolt", "Cloak", "Door", "Eye", "Flame", "Grasp", "Mist", "Sphere", "Ward"]
NAMES = [f"{owner}'s {quality} {thing}" for owner, quality, thing in product(OWNERS.split(), QUALITIES, THINGS)]
GRANTED_AT_ONCE = 200  # As many names as fit in one option.
IMPORT = Step(DM, "/dm import file:homebrew confirm:true", private=True)

Rows = list[list[object]]


def rows(count: int = len(NAMES), words: int = 0) -> Rows:
    """Return a heading and a row for each spell, whose description has this many words."""
    random = Random(0)
    made: Rows = [["name", "level", "effect", "range", "duration", "description"]]
    for name in NAMES[:count]:
        effect, duration = random.choice((("1d6/level max 10", ""), ("", "1 round/level"), ("", "")))
        description = " ".join(random.choices(QUALITIES + THINGS, k=words))
        made.append([name, random.randint(1, 4), effect, "10 yards/level", duration, description])
    return made


def as_csv(rows: Rows) -> File:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return File("homebrew.csv", text.getvalue().encode())


def as_workbook(rows: Rows) -> File:
    book, data = Workbook(), io.BytesIO()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(data)
    return File("homebrew.xlsx", data.getvalue())


def learning(player: str, table: int, count: int = len(NAMES)) -> Script:
    """Return the steps that give a player's character the homebrew."""
    return granting(player, table, NAMES[:count])


def granting(player: str, table: int, names: list[str]) -> Script:
    """Return the steps that give a player's character these spells."""
    parts = (names[start : start + GRANTED_AT_ONCE] for start in range(0, len(names), GRANTED_AT_ONCE))
    return [Step(player, f"/spells add spells:{', '.join(part)}", table) for part in parts]
