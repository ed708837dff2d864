"""A sum of money."""

from bot.rules.core import limits
from bot.rules.model.gauge import Gauge
from bot.rules.resources.ledger import Resource


class Purse(Resource):
    def __init__(self, funds: dict[str, int], key: str, unit: str) -> None:
        self.funds, self.key, self.unit = funds, key, unit

    @property
    def left(self) -> int:
        return self.funds.get(self.key, 0)

    def change(self, by: int, part: str = "") -> None:
        self.funds[self.key] = max(0, min(limits.GOLD.most, self.left + by))

    def gauge(self, part: str = "") -> Gauge:
        return Gauge("amount", self.unit, self.left)
