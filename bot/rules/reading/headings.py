"""Finding a file's header row, and what each column under it holds."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice

from msgspec import Struct

from bot.rules.core import limits, text
from bot.rules.core.badrows import BadRows, named
from bot.rules.core.errors import Refusal
from bot.rules.reading import spreadsheet
from bot.rules.reading.workbook import Grid, Line

HEADER_WITHIN = 20  # Rows that hold something.
LONGEST_HEADING = 60

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_RULE = re.compile(r":?-{2,}:?|=+")  # Under the header of a table in markdown.


class Match(Struct):
    """A row, taken as the header."""

    columns: dict[str, int]
    doubt: int = 0  # Of the rows that could be the header, the first with the least is.
    notes: list[str] = []
    twice: str = ""  # A field that two columns give equally well.


class Layout(Struct):
    """What a kind of file must have."""

    match: Callable[[list[str]], Match | None]
    wanted: str
    limit: limits.Limit


class Found(Struct):
    header: list[str]
    columns: dict[str, int]
    rows: list[tuple[int, dict[str, str]]]
    notes: list[str]
    bad: BadRows


class Vocabulary:
    """The headings of each field, best first. `fillers` may stand around one, and `others` make it something else."""

    def __init__(self, fields: Mapping[str, str], fillers: str, others: str) -> None:
        around = f"(?:{fillers.replace(' ', '|')})*"
        self._others = set(others.split())
        self._headings = {
            field: [re.compile(f"{around}(?:{heading})s?{around}") for heading in headings.split()]
            for field, headings in fields.items()
        }

    def match(self, row: Sequence[str], single: Sequence[str] = ()) -> Match:
        """Find each field's column. A heading that is only a field's name comes before one that holds it."""
        found = Match({})
        cells = {at: cell for at, cell in enumerate(row) if 0 < len(cell) <= LONGEST_HEADING}
        whole = {at: [text.key(_ASIDE.sub("", cell).replace("#", "number"))] for at, cell in cells.items()}
        words = {at: [word.lower() for word in _WORD.findall(cell)] for at, cell in cells.items()}
        for keys in whole, {at: each for at, each in words.items() if self._others.isdisjoint(each)}:
            for field, headings in self._headings.items():
                free = [at for at in keys if at not in found.columns.values()]
                fitting = ([at for at in free if any(map(heading.fullmatch, keys[at]))] for heading in headings)
                best = [] if field in found.columns else next(filter(None, fitting), [])
                if best:
                    found.columns[field] = best[0]
                    found.twice = field if len(best) > 1 and field in single and keys is whole else found.twice
                if best and keys is not whole:
                    found.notes.append(f"Read the column “{shown(row[best[0]])}” as {field.replace('_', ' ')}.")
                    found.doubt += 1 if field in single else 0
        return found


def shown(cell: str, most: int = 40) -> str:
    """Return the start of a cell, cleaned for a message."""
    return text.clean(cell[:most], limits.LIST) + ("…" if len(cell) > most else "")


def _top(grid: Grid) -> list[Line]:
    """Return the first rows. A fault among them is raised later, since the separator may be the wrong one."""

    def failing(refusal: Refusal) -> Iterator[Line]:
        yield from ()
        raise refusal

    top: list[Line] = []
    try:
        for line in islice(grid.lines, HEADER_WITHIN):
            top.append(line)
    except Refusal as refusal:
        if grid.sheet:
            raise
        grid.lines = failing(refusal)
    return top


def _not_found(tops: list[list[Line]], layout: Layout) -> Refusal:
    widest = max((list(filter(None, row)) for top in tops for _, row in top[:5]), key=len, default=[])
    if not widest:
        return Refusal(f"The file is empty. It needs a header row with {layout.wanted}, and rows under that.")
    seen = f"The headings that I saw: {text.some(list(map(shown, widest)))}."
    return Refusal(f"No header row has {layout.wanted}. {seen} Add or rename them, and check `what:`.")


def _under(header: list[str], match: Match, body: Iterator[Line], limit: limits.Limit) -> Found:
    found, aside = Found(header, match.columns, [], list(match.notes), BadRows()), []
    unheaded = [at for at, cell in enumerate(header) if not cell and at not in match.columns.values()]
    for count, (number, row) in enumerate(body, 1):
        limit.check(count)
        cells = {field: row[at] if at < len(row) else "" for field, at in match.columns.items()}
        if row == header or all(map(_RULE.fullmatch, filter(None, row))):
            continue
        if header[-1] and any(row[len(header) : len(header) + 1]):  # A spreadsheet would have widened the header.
            found.bad.add(number, "It has more cells than the header. Put quotes around text that holds the separator.")
            continue
        if any(row[len(header) :]) or any(row[at] for at in unheaded if at < len(row)):
            aside.append(number)
        if any(cells.values()):
            found.rows.append((number, cells))
    if unused := [shown(cell) for at, cell in enumerate(header) if cell and at not in match.columns.values()]:
        found.notes.append(f"Columns not used: {text.some(unused)}")
    if aside:
        found.notes.append(f"{named(aside)}: skipped the cells that have no heading.")
    return found


def read(content: bytes, layout: Layout) -> Found:
    """Find the header, and return the numbered rows under it, by field. Refuse more rows than the layout's limit."""
    grids = spreadsheet.grids(content)
    tops = list(map(_top, grids))
    candidates = []
    for grid, rows in ((grid, top[at:]) for grid, top in zip(grids, tops, strict=True) for at in range(len(top))):
        if match := layout.match(rows[0][1]):
            candidates.append((match, grid, rows))
            if not match.doubt:
                break
    if not candidates:
        raise _not_found(tops, layout)
    match, grid, ((number, header), *rest) = min(candidates, key=lambda candidate: candidate[0].doubt)
    if match.twice:
        raise Refusal(f"Row {number}: two columns give `{match.twice}`. Rename or remove one.")
    found = _under(header, match, chain(rest, grid.lines), layout.limit)
    if others := [
        shown(other.sheet) for other, top in zip(grids, tops, strict=True) if top and other.sheet != grid.sheet
    ]:
        found.notes.append(f"Read the sheet “{shown(grid.sheet)}”, and not {text.some(others)}.")
    return found
