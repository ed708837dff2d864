"""The rows of a spell list in a file. A cell that does not matter is skipped, and a note says so."""

import re
from contextlib import suppress
from itertools import takewhile
from typing import Any

from msgspec import Struct

from bot.rules.actions.homebrew import fields
from bot.rules.core import limits, text
from bot.rules.core.badrows import BadRows, named
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.reading import headings, levels
from bot.rules.reading.headings import Layout, Match, Vocabulary
from bot.rules.systems.houserules import CLASSES

_VOCABULARY = Vocabulary(
    {
        "name": "name spell title",
        "level": "level|lvl|lv circle rank tier",
        "classes": "class|classe caster",
        "schools": "school",
        "components": "component comp",
        "needs": "need",
        "casting_time": "castingtime|casttime time ct",
        "range": "range rng",
        "area": "area|areaofeffect|aoe target",
        "duration": "duration dur",
        "save": "save|savingthrow|saving",
        "cost": "cost|manacost|pointcost",
        "effect": "effectdice|damagedice damage dice effect",
        "scaling": "scaling",
        "aliases": "alias|aliase aka",
        "reagents": "reagent ingredient materialcomponent",
        "rare": "rare",
        "cantrip": "cantrip",
        "text": "text description desc summary effect",
        "banned": "banned|ban",
    },
    fillers="spell base of magic the name list",
    others="caster character higher material type sub id max min required slot dc gp gold source book page is has per",
)
_EMPTY = re.compile(r"[-–—?]*|n/a|null|nan", re.IGNORECASE)
_NO_SPELL = re.compile(r"(?:grand |sub)?totals?:?(?: spells)?|sum|count", re.IGNORECASE)
_REMARK = re.compile(r"^[*†#(]|: |[.:]$|(?:\S+ ){6}")
_NAME_MARK = re.compile(r"^[*_]+|[ *_†‡]+$| \((?:r|rev\.?|reversible|ritual)\)", re.IGNORECASE)
_CLASS_LEVEL = re.compile(r"(?P<classes>[^\d(]*?[^\W\d])[ :(]*(?P<level>\d)(?:st|nd|rd|th)?\)?")
_LEVEL_SCHOOL = re.compile(r"(?P<level>\d\w\w[- ]level) (?P<school>.+)|(?P<of>\w+) cantrip", re.IGNORECASE)
_PROSE = re.compile(r"\b(?!levels?\b|points?\b|max|min\b|per\b)[^\W\d]{3}")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d+[-. ]+{_MONTH}|{_MONTH}[-. ]+\d+|\d+/\d+(?:/\d+)?|\d+[-.]\d+[-.]\d+[ \d:]*", re.IGNORECASE)
_DICE = re.compile(r"(?<![a-z])d[\d{%]", re.IGNORECASE)
_MARKS = ("x", "y", "yes", "true", "✓", "✔")


class Wanted(Struct):
    """What one row says for some classes or, with none, for those that have the spell."""

    number: int
    name: str
    classes: tuple[str, ...]
    changes: dict[str, Any]


def _match(row: list[str]) -> Match | None:
    """Read a row as the header, if it can be one. A class may have a column of its own."""
    short = (cell if len(cell) <= headings.LONGEST_HEADING else "" for cell in row)
    bare = [re.sub(r"(?i)level|lvl|spells?|[()_]", "", cell) for cell in short]
    own = {
        name: at for at, cell in enumerate(bare) for part in cell.split("/") if (name := levels.class_in(part, CLASSES))
    }
    own = {name: at for name, at in own.items() if text.key(bare[at]) not in ("range", "ranges")}
    found = _VOCABULARY.match(["" if at in own.values() else cell for at, cell in enumerate(row)], ("name", "level"))
    found.columns |= own
    if "name" not in found.columns or len(found.columns) < 2:
        return None
    found.doubt += 0 if "level" in found.columns else 3
    return found


class _Reader:
    def __init__(self, rows: list[tuple[int, dict[str, str]]]) -> None:
        self.skipped: dict[str, list[int]] = {}
        self.foreign: dict[str, None] = {}
        in_class_columns = {cells.get(name, "") for _, cells in rows for name in CLASSES}
        self.ones_are_marks = "level" in rows[0][1] and in_class_columns <= {"", "0", "1"}

    def skip(self, number: int, what: str) -> None:
        self.skipped.setdefault(what, []).append(number)

    def _classes(self, written: str) -> list[str]:
        found = []
        for item in levels.class_items(written, CLASSES):
            if name := levels.class_in(item, CLASSES):
                found.append(name)
            elif text.key(item) in ("all", "any", "allclasses"):
                found += CLASSES
            elif item.lower() not in fields.NOTHING:
                self.foreign[headings.shown(item)] = None
        return found

    def _with_levels(self, written: str) -> dict[str, int | None] | None:
        """Return each class's level from a cell like `Sor/Wiz 3, Clr 4`, or None for a cell of another shape."""
        parts = [_CLASS_LEVEL.fullmatch(part) for part in fields.items(written, r"[,;]|(?<=[\d)]) (?=[A-Za-z]{2})")]
        if not parts or not all(parts) or levels.level_in(written) is not None:
            return None
        return {name: int(part["level"]) for part in parts if part for name in self._classes(part["classes"])}

    def _in_columns(self, cells: dict[str, str], level: int | None) -> dict[str, int | None]:
        found: dict[str, int | None] = {}
        for name in CLASSES:
            cell = cells.get(name, "").lower()
            if cell in _MARKS or levels.class_in(cell, CLASSES) or (self.ones_are_marks and cell == "1"):
                found[name] = level
            elif cell not in ("", "no", "n", "false", "none") and not self.ones_are_marks:
                found[name] = levels.read_level(fields.tidy(cell))
        return found

    def _levels(self, cells: dict[str, str], columns: bool) -> dict[str, int | None]:
        """Return each class's level. A row that names no class has one level, under no name."""
        level_cell, class_cell = fields.tidy(cells.get("level", "")), fields.tidy(cells.get("classes", ""))
        if both := _LEVEL_SCHOOL.fullmatch(level_cell):
            level_cell = both["level"] or "0"
            cells.setdefault("schools", both["school"] or both["of"])
        if (found := self._with_levels(class_cell)) is not None:
            return found
        if (found := self._with_levels(level_cell)) or (found is not None and not class_cell):
            return found
        classes = self._classes(class_cell) if text.key(class_cell) not in ("", "all", "any", "none") else None
        if classes == []:
            return {}
        level = levels.read_level(level_cell) if level_cell else None
        if classes:
            return dict.fromkeys(classes, level)
        return self._in_columns(cells, level) if columns else {"": level}

    def _effect(self, number: int, cell: str, changes: dict[str, Any]) -> None:
        """Read the effect's cell, and refuse bad dice. Prose becomes the description, unless the row has one."""
        if _DATE.fullmatch(cell):
            raise Refusal("The effect is a date. If a spreadsheet turned it into a date, write the dice, like `2d4`.")
        try:
            effect = fields.read_field("effect", cell)
            if (
                _DICE.search(effect)
                or ":" in cell
                or not effect
                or not (_PROSE.search(cell.lower()) or cell[0] in "+-")
            ):
                changes["effect"] = effect
                return
        except Refusal:
            if not _PROSE.search(re.sub(r"\{.*?\}", "", cell[: limits.TEXT.most].lower())):
                raise
        if "text" in changes:
            self.skip(number, "skipped an effect that is not dice")
        else:
            self.skip(number, "an effect that is not dice is kept as the description, and is not rolled")
            self._field(number, "text", cell, changes)

    def _readable_part(self, field: str, cell: str) -> str:
        if field == "text" and len(cell := text.clean(cell[: 2 * limits.TEXT.most], limits.LIST)) > limits.TEXT.most:
            return cell[: limits.TEXT.most - 20].rstrip() + "..."
        if field == "schools":
            items = fields.school_items(fields.tidy(cell))
            return ", ".join(item for item in items if unless_refused(fields.read_schools, item))
        if field in ("components", "needs"):
            return ", ".join(takewhile(fields.LETTERS.__contains__, fields.letter_items(fields.tidy(cell))))
        return ""

    def _field(self, number: int, field: str, cell: str, changes: dict[str, Any]) -> None:
        label = field.replace("_", " ")
        try:
            if (value := fields.read_field(field, cell)) is not None:
                changes[field] = value
        except Refusal:
            if field == "banned":
                raise
            part = ""
            with suppress(Refusal):
                if part := self._readable_part(field, cell):
                    changes[field] = fields.read_field(field, part)
            if field == "text" and part:
                self.skip(number, f"cut the description to {limits.TEXT.most:,} characters")
            else:
                self.skip(number, f"skipped {'part of ' if field in changes else ''}the {label}, which I could not use")

    def read(self, number: int, written: dict[str, str]) -> list[Wanted]:
        cells = {field: cell for field, cell in written.items() if not _EMPTY.fullmatch(cell)}
        name = cells.pop("name", "")
        alone = not cells and (_REMARK.search(name[:200]) or levels.level_in(name) is not None or not text.key(name))
        if alone or _NO_SPELL.fullmatch(name) or (not name and any(map(_NO_SPELL.fullmatch, cells.values()))):
            self.skip(number, "skipped, as no spell is named there")
            return []
        by_class = self._levels(cells, columns=not written.keys().isdisjoint(CLASSES))
        if not by_class:
            self.skip(number, "skipped, as it is for no class that is played here")
            return []
        name = fields.spell_name(_NAME_MARK.sub("", name[:200]))
        changes: dict[str, Any] = {}
        for field, cell in cells.items():
            if field in fields.READERS and field not in ("level", "classes", "effect"):
                self._field(number, field, cell, changes)
        if "effect" in cells:
            self._effect(number, cells["effect"], changes)
        return [
            Wanted(
                number,
                name,
                tuple(each for each in by_class if each and by_class[each] == level),
                changes if level is None else {"level": level, **changes},
            )
            for level in dict.fromkeys(by_class.values())
        ]


def read(content: bytes) -> tuple[list[Wanted], list[str], BadRows]:
    """Return what the good rows say, notes on what was skipped, and the bad rows."""
    found = headings.read(content, Layout(_match, "both `name` and `level`", limits.SPELL_ROWS))
    if not found.rows:
        found.bad.need_none()
        raise Refusal("The file has no spells. Put a name and a level on each row below the header.")
    reader, wanted = _Reader(found.rows), []
    for number, cells in found.rows:
        with found.bad.at(number):
            wanted += reader.read(number, cells)
    notes = [f"Classes skipped: {text.some(list(reader.foreign))}"] if reader.foreign else []
    notes += [f"{named(numbers)}: {what}." for what, numbers in reader.skipped.items()]
    return wanted, notes + found.notes, found.bad
