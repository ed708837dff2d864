"""A count of each of several named things."""

from collections.abc import Callable, Iterable

from bot.rules.model.gauge import Gauge, Style
from bot.rules.resources.ledger import Resource


class Tally(Resource):
    def __init__(
        self, key: str, counts: dict[str, int], style: Style, names: Callable[[], Iterable[str]] = tuple
    ) -> None:
        """View the counts. `names` gives the things that could be counted, besides those that are."""
        self.key, self.counts, self.style, self.names = key, counts, style, names

    def parts(self) -> list[str]:
        return sorted({*self.counts, *self.names()})

    def change(self, by: int, part: str = "") -> None:
        self.counts[part] = self.counts.get(part, 0) + by
        if self.counts[part] <= 0:
            del self.counts[part]

    def gauge(self, part: str = "") -> Gauge:
        return Gauge(self.style, part, self.counts.get(part, 0))
