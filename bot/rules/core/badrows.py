"""Naming every bad row of a file at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby

from bot.rules.core import text
from bot.rules.core.errors import Refusal

MOST_EXPLAINED = 200


def named(numbers: Iterable[int], most: int | None = 6) -> str:
    """Name rows for a message, like `Rows 2-5 and 9`."""
    ordered = sorted(set(numbers))
    runs = [[number for _, number in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])]
    spans = [str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs]
    return f"{'Row' if len(ordered) == 1 else 'Rows'} {text.some(spans, most or len(spans))}"


class BadRows:
    def __init__(self) -> None:
        self._rows: dict[str, list[int]] = {}

    def add(self, number: int, problem: str) -> None:
        self._rows.setdefault(problem, []).append(number)

    @contextmanager
    def at(self, number: int) -> Iterator[None]:
        """Note a refusal against the row, and go on."""
        try:
            yield
        except Refusal as refusal:
            self.add(number, str(refusal))

    def need_none(self) -> None:
        """Refuse the file if any row is bad, naming every one."""
        found = sorted(self._rows.items(), key=lambda pair: min(pair[1]))
        lines = [f"{named(numbers, None)}: {problem}" for problem, numbers in found[:MOST_EXPLAINED]]
        if rest := [number for _, numbers in found[MOST_EXPLAINED:] for number in numbers]:
            lines.append(f"{named(rest, None)}: also wrong. Mend those above to be told why.")
        if lines:
            raise Refusal("\n".join(lines))
