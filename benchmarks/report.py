"""Rows of figures, and the Markdown tables that show them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

Unit = Callable[[float], str]


def milliseconds(value: float) -> str:
    return f"{value * 1000:,.2f} ms"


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
        """The two sides of a round ran moments apart, so the median of their ratios cancels drift."""
        if not self.baseline:
            return median(self.figures)
        return median(ours / theirs for ours, theirs in zip(self.figures, self.baseline, strict=True))

    def cells(self) -> list[str]:
        show: Unit = "{:.2f}x".format if self.baseline else self.unit
        goal, met = "", None
        if self.most is not None:
            goal, met = f"at most {show(self.most)}", self.score <= self.most
        elif self.least is not None:
            goal, met = f"at least {show(self.least)}", self.score >= self.least
        beside = [self.unit(median(self.baseline)), show(self.score)] if self.baseline else ["", ""]
        result = {None: "", True: "met", False: "**missed**"}[met]
        return [self.name, self.unit(median(self.figures)), *beside, goal, result]


@dataclass(frozen=True)
class Table:
    title: str
    method: str
    rows: list[Row]
    sides: tuple[str, str] = ("Spellwright", "Bare bot")

    def __str__(self) -> str:
        body = [["Measure", *self.sides, "Ratio", "Goal", "Result"], ["---", "--:", "--:", "--:", "---", "---"]]
        body += [row.cells() for row in self.rows]
        used = [column for column in zip(*body, strict=True) if any(column[2:])]
        lines = [f"| {' | '.join(cells)} |" for cells in zip(*used, strict=True)]
        return "\n".join([f"## {self.title}", "", self.method, "", *lines, ""])
