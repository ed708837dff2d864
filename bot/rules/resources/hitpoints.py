"""A character's hit points."""

from bot.rules.core.errors import Refusal
from bot.rules.model.gauge import Gauge
from bot.rules.model.sheet import Sheet
from bot.rules.resources.ledger import Resource


class HitPoints(Resource):
    key = "hp"

    def __init__(self, sheet: Sheet, floor: int) -> None:
        self.sheet, self.floor = sheet, floor

    @property
    def missing(self) -> int:
        return self.sheet.max_hp - self.left if self.sheet.max_hp else 0

    @property
    def left(self) -> int:
        """Their hit points now. Wounds outlast a lower maximum, so that lowering and raising it heals nobody."""
        return max(self.floor, self.sheet.max_hp - self.sheet.wounds)

    @property
    def is_dead(self) -> bool:
        """Whether they have reached a floor below zero. Without such a floor, the table says who is dead."""
        return bool(self.sheet.max_hp) and self.left == self.floor < 0

    def need_tracked(self) -> int:
        """Return their hit points. Refuse if those are not tracked."""
        if not self.sheet.max_hp:
            raise Refusal(f"HP are not tracked for {self.sheet.name}. Set the maximum with `/caster edit hp:` first.")
        return self.left

    def parts(self) -> list[str]:
        return [""] if self.sheet.max_hp else []

    def change(self, by: int, part: str = "") -> None:
        """Hurt or heal them. Healing does nothing for the dead."""
        if not self.is_dead:
            self.set(self.left + by)

    def set(self, left: int) -> None:
        """Put their hit points at this figure, as far as their range allows. It is the only way back from death."""
        self.sheet.wounds = self.sheet.max_hp - max(self.floor, min(self.sheet.max_hp, left))

    def gauge(self, part: str = "") -> Gauge:
        return Gauge("share", "HP", self.left, self.sheet.max_hp)

    def __str__(self) -> str:
        return str(self.gauge()) if self.sheet.max_hp else "HP not tracked"
