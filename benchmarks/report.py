"""Rows of figures, and the Markdown tables that show them."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

Unit = Callable[[float], str]

WIDTH = 120


def milliseconds(value: float) -> str:
    return f"{value * 1000:,.2f} ms"


def whole_milliseconds(value: float) -> str:
    return f"{value * 1000:,.0f} ms"


def seconds(value: float) -> str:
    return f"{value:,.2f} s"


def mebibytes(value: float) -> str:
    return f"{value / 2**20:,.1f} MiB"


def whole(value: float) -> str:
    return f"{value:,.0f}"


@dataclass(frozen=True)
class Row:
    """Figures by round. The goal bounds the ratio, or with no baseline the figure itself."""

    name: str
    figures: Sequence[float]
    baseline: Sequence[float] = ()
    unit: Unit = milliseconds
    most: float | None = None
    least: float | None = None

    @property
    def score(self) -> float:
        """Return the median figure, or the median of each round's ratio, which cancels drift."""
        if not self.baseline:
            return median(self.figures)
        return median(ours / theirs for ours, theirs in zip(self.figures, self.baseline, strict=True))

    @property
    def show(self) -> Unit:
        return "{:.2f}x".format if self.baseline else self.unit

    @property
    def goal(self) -> str:
        bound, words = (self.most, "") if self.least is None else (self.least, "at least ")
        return "" if bound is None else words + (f"{bound:.2g}x" if self.baseline else self.unit(bound))

    @property
    def missed(self) -> bool:
        too_high = self.most is not None and self.score > self.most
        return too_high or (self.least is not None and self.score < self.least)

    @property
    def result(self) -> str:
        return f"**{self.show(self.score)}**" if self.missed else self.show(self.score)

    def cells(self) -> list[str]:
        if not self.baseline:
            return [self.name, self.result, "", "", self.goal]
        return [self.name, self.unit(median(self.figures)), self.unit(median(self.baseline)), self.result, self.goal]


@dataclass(frozen=True)
class Listing:
    title: str
    method: str
    head: list[str]
    body: list[list[str]]

    def __str__(self) -> str:
        """Return the Markdown, without any column that is empty."""
        rule = ["---", *["--:"] * (len(self.head) - 1)]
        used = [column for column in zip(self.head, rule, *self.body, strict=True) if any(column[2:])]
        lines = [f"| {' | '.join(cells)} |" for cells in zip(*used, strict=True)]
        return "\n".join([f"### {self.title}", "", wrapped(self.method), "", *lines])


def wrapped(words: str) -> str:
    return textwrap.fill(words, WIDTH, break_long_words=False, break_on_hyphens=False)


@dataclass(frozen=True)
class Table:
    title: str
    method: str
    rows: list[Row]
    sides: tuple[str, str] = ("Spellwright", "Bare bot")

    def __str__(self) -> str:
        head = ["", *self.sides, "Ratio", "Goal"]
        return str(Listing(self.title, self.method, head, [row.cells() for row in self.rows]))


@dataclass(frozen=True)
class Grid:
    """One result in each cell, or none. The rows of a line share its goal."""

    title: str
    method: str
    columns: list[str]
    lines: Mapping[str, Sequence[Row | None]]
    sides: tuple[str, str] = ("Spellwright", "Bare bot")

    def __str__(self) -> str:
        body = []
        for name, cells in self.lines.items():
            rows = [row for row in cells if row]
            body.append([name, *(row.result if row else "" for row in cells), *_typical(rows), rows[0].goal])
        return str(Listing(self.title, self.method, ["", *self.columns, *self.sides, "Goal"], body))


def _typical(rows: list[Row]) -> list[str]:
    """Return the median of each side, for a line of ratios."""
    if not rows[0].baseline:
        return ["", ""]
    sides = [each for row in rows for each in row.figures], [each for row in rows for each in row.baseline]
    return [rows[0].unit(median(side)) for side in sides]


Section = list[Listing | Table | Grid]
