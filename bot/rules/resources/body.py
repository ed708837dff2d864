"""Hit points, scores, items and the timer, which belong to the character and not to any casting."""

from bot.rules.core import clock, limits
from bot.rules.core.errors import Refusal
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import Plan
from bot.rules.model.sheet import SCORES, Sheet, Timer
from bot.rules.resources.hitpoints import HitPoints
from bot.rules.resources.items import Items
from bot.rules.resources.ledger import Ledger, Resource


class Score(Resource):
    def __init__(self, sheet: Sheet, name: str) -> None:
        self.scores, self.key = sheet.scores, name

    def change(self, by: int, part: str = "") -> None:
        self.scores[self.key] = max(1, min(limits.MAX_SCORE, self.scores[self.key] + by))

    def gauge(self, part: str = "") -> Gauge:
        return Gauge("score", self.key.upper(), self.scores[self.key])


class Body:
    def __init__(self, sheet: Sheet, least_hp: int = 0) -> None:
        self.sheet = sheet
        self.hp = HitPoints(sheet, least_hp)
        self.items = Items(sheet.items)

    def ledger(self) -> Ledger:
        return Ledger([self.hp, self.items, *[Score(self.sheet, name) for name in SCORES if name in self.sheet.scores]])

    def score(self, name: str) -> int:
        if name not in self.sheet.scores:
            raise Refusal(f"That needs {self.sheet.name}'s {name.upper()}. Set it with `/caster edit {name}:`.")
        return self.sheet.scores[name]

    def gauge(self, name: str) -> Gauge:
        """Return a score as a sheet shows it."""
        return Score(self.sheet, name).gauge()

    def sacrifice(self, plan: Plan, what: str, amount: int) -> None:
        """Add hit points or a score to the price. One point must be left."""
        left = self.hp.need_tracked() if what == "hp" else self.score(what)
        if amount >= left:
            raise Refusal(f"{self.sheet.name} has {left} {what.upper()} and must keep 1. Sacrifice less.")
        plan.spend[what] = amount

    def need_book(self, doing: str) -> None:
        if not self.sheet.book:
            raise Refusal(f"{doing} needs the spellbook. When it is to hand, use `/caster edit book:true`.")

    def need_idle(self) -> None:
        if self.sheet.timer:
            raise Refusal(
                f"{self.sheet.name} has a timer running already. Finish it with `/wait`, or end it with `/wake`."
            )

    def start(self, timer: Timer) -> None:
        self.need_idle()
        limits.DAYS.check(-(-timer.length // clock.DAY))
        self.sheet.timer = timer
