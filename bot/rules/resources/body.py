"""Hit points, scores, items and the timer, which belong to the character and not to any casting."""

from bot.rules.core import clock, limits
from bot.rules.core.errors import Lacking, Refusal
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import Plan
from bot.rules.model.sheet import SCORES, Sheet, Timer
from bot.rules.resources.hitpoints import HitPoints
from bot.rules.resources.items import Items
from bot.rules.resources.ledger import Ledger, Resource


class Score(Resource):
    """An ability score as it is now. A gain goes first to the points that were sacrificed."""

    def __init__(self, sheet: Sheet, name: str) -> None:
        self.sheet, self.key = sheet, name

    @property
    def lost(self) -> int:
        """The sacrificed points that are still to come back."""
        return self.sheet.sacrificed.get(self.key, (0, 0))[0]

    def change(self, by: int, part: str = "") -> None:
        scores, sacrificed = self.sheet.scores, self.sheet.sacrificed
        scores[self.key] = max(1, min(limits.MAX_SCORE, scores[self.key] + by))
        if by > 0 and self.key in sacrificed:
            lost, since = sacrificed.pop(self.key)
            if lost > by:
                sacrificed[self.key] = lost - by, since

    def gauge(self, part: str = "") -> Gauge:
        now = self.sheet.scores[self.key]
        return Gauge("score", self.key.upper(), now, now + self.lost if self.lost else 0)


class Sacrifices(Resource):
    """The points of each score that were spent on a spell, and will come back."""

    key = "sacrifice"

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    def parts(self) -> list[str]:
        return []

    def change(self, by: int, part: str = "") -> None:
        sheet, score = self.sheet, Score(self.sheet, part)
        if by > 0:
            score.change(min(by, score.lost))
        elif taken := min(-by, sheet.scores[part] - 1):
            lost, since = sheet.sacrificed.get(part, (0, sheet.elapsed))
            sheet.sacrificed[part] = lost + taken, since
            score.change(-taken)

    def gauge(self, part: str = "") -> Gauge:
        return Score(self.sheet, part).gauge()

    def regain(self, minutes: int) -> None:
        """Give back a point of each score for each so many minutes that have passed. With 0, the wait never starts."""
        sheet = self.sheet
        for name, (lost, since) in list(sheet.sacrificed.items()):
            points, spare = divmod(max(0, sheet.elapsed - since), minutes) if minutes else (0, 0)
            sheet.sacrificed[name] = lost, sheet.elapsed - spare
            if points:
                self.change(points, name)


class Body:
    def __init__(self, sheet: Sheet, least_hp: int = 0) -> None:
        self.sheet = sheet
        self.hp = HitPoints(sheet, least_hp)
        self.items = Items(sheet.items)

    def ledger(self) -> Ledger:
        scores = [Score(self.sheet, name) for name in SCORES if name in self.sheet.scores]
        return Ledger([self.hp, self.items, *scores, Sacrifices(self.sheet)])

    def score(self, name: str) -> int:
        """Return a score, or refuse if the sheet lacks it."""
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
        plan.spend[what if what == "hp" else f"{Sacrifices.key} {what}"] = amount

    def need_book(self, doing: str) -> None:
        """Refuse what the character is `doing` if their spellbook is not to hand."""
        if not self.sheet.book:
            raise Refusal(
                f"{doing} needs the spellbook. When {self.sheet.name} has it again, use `/caster edit book:true`."
            )

    def need_idle(self) -> None:
        """Refuse if a timer is running."""
        if self.sheet.timer:
            raise Lacking(
                f"{self.sheet.name} is already resting or working.",
                "`/wait` passes the time to finish that, and `/wake` stops it now.",
            )

    def start(self, timer: Timer) -> None:
        """Start a timer. Refuse if one is running, or if it is too long."""
        self.need_idle()
        limits.DAYS.check(-(-timer.length // clock.DAY))
        self.sheet.timer = timer
