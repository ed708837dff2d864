"""Spell slots, by spell level."""

from collections.abc import Mapping

from bot.rules.model.gauge import Gauge
from bot.rules.resources.ledger import Resource


class Slots(Resource):
    key = "slot"

    def __init__(self, used: dict[str, int], most: Mapping[int, int]) -> None:
        """`most` has each spell level that is open, lowest first."""
        self.used, self.most = used, most

    def free(self, level: int) -> int:
        return max(0, self.most.get(level, 0) - self.used.get(str(level), 0))

    def lowest_free(self, level: int) -> int | None:
        """Of this level or higher."""
        return next((each for each in self.most if each >= level and self.free(each)), None)

    def parts(self) -> list[str]:
        return list(map(str, self.most))

    def change(self, by: int, part: str = "") -> None:
        most = self.most.get(int(part), 0)
        self.used[part] = max(0, min(most, min(most, self.used.get(part, 0)) - by))

    def gauge(self, part: str = "") -> Gauge:
        return Gauge("slots", part, self.free(int(part)), self.most.get(int(part), 0))

    def __str__(self) -> str:
        return f"slots {', '.join([f'{self.free(level)}/{most}' for level, most in self.most.items()])}"
