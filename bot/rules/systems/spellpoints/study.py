"""Morning study and Cogitation Days. As a resource, it is the days until the next of those."""

from collections.abc import Iterator

from bot.rules.core import clock
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import INNER, Line
from bot.rules.model.gauge import Gauge
from bot.rules.model.house import House
from bot.rules.model.report import Report
from bot.rules.model.sheet import Casting
from bot.rules.resources.ledger import Resource
from bot.rules.systems.span import SHORT_SLEEP, Span
from bot.rules.systems.spellpoints.state import Subsystem


def has_days(casting: Casting, house: House) -> bool:
    return house.on("spellpoints.cogitation-day") and casting.caster_class != "bard"


class Study(Subsystem, Resource):
    key = "cogitation day"

    def is_fresh(self) -> bool:
        """Return whether the last morning's study still holds."""
        return self.sheet.elapsed - self.state.studied_at < clock.DAY

    def has_days(self) -> bool:
        """Return whether the caster has Cogitation Days."""
        return has_days(self.caster.casting, self.house)

    def is_due(self) -> bool:
        """Return whether a Cogitation Day's study is waiting to be done."""
        return self.has_days() and not self._days_to_go()

    def is_cogitating(self) -> bool:
        """Return whether the penalties of a Cogitation Day apply.

        They do all through a wizard's recovery from Biomana.
        """
        return self.is_due() or (self.state.overload is not None and not self.bard)

    def _today(self) -> int:
        return self.sheet.elapsed // clock.DAY

    def _interval(self) -> int:
        return max(1, self.caster.body.score("int") // 2)

    def _hours(self) -> int:
        return 2 * self.calling.circle(self.caster.level)

    def _days_to_go(self) -> int:
        day = self.state.cogitation_day
        return self._interval() if day is None else max(0, day - self._today())

    def parts(self) -> list[str]:
        return [""] if self.has_days() else []

    def change(self, by: int, part: str = "") -> None:
        self.state.cogitation_day = self._today() + max(0, self._days_to_go() + by)

    def gauge(self, part: str = "") -> Gauge:
        return Gauge("time", "The next Cogitation Day is in", self._days_to_go() * clock.DAY)

    def normalize(self) -> None:
        if not self.has_days():
            self.state.cogitation_day = None
        elif self.state.cogitation_day is None:
            self.change(0)

    def begin(self, *, force: bool = False) -> Report:
        """Start the morning's study, or the Cogitation Day's if it is due or forced.

        The post's title is the same on every day, so that a Cogitation Day does not show.
        """
        if force:
            self._need_days()
            self.state.cogitation_day = self._today()
        self.caster.need_able()
        self.caster.body.need_book("Study")
        if self.is_due():
            self.caster.start("cogitation", self._hours() * clock.HOUR)
            return Report("studies", [self._line()])
        self.caster.start("refresh", self.caster.level * clock.TURN if self.bard else clock.HOUR // 2)
        return Report("studies")

    def credit(self, span: Span) -> None:
        """Count finished study, or the sleep that study follows by itself."""
        if not (span.whole and self.sheet.book):
            return
        if span.kind in self.caster.spec.work or span.slept(SHORT_SLEEP):
            self.state.studied_at = self.sheet.elapsed
        if span.kind == "cogitation":
            begun = (self.sheet.elapsed - span.minutes) // clock.DAY
            self.state.cogitation_day = begun + self._interval()
        elif span.kind == "day" and self.is_due():
            self.state.cogitation_day = self._today() + self._interval()

    def _line(self) -> str:
        if not self.is_cogitating():
            return f"{self.gauge()}."
        until = "they have recovered from Biomana" if self.state.overload else "`/spellpoints study` is finished"
        return f"Cogitation Day: half the pool, double cost and a Wisdom check, until {until}."

    def status(self) -> Iterator[Line | str]:
        if self.is_fresh():
            yield "Morning study is done."
        else:
            yield "Morning study was missed, so every cast needs a Wisdom check. Use `/spellpoints study`."
        if self.has_days() or self.is_cogitating():
            yield Line(self._line(), INNER)

    def _need_days(self) -> None:
        if self.bard:
            raise Refusal("Bards have no Cogitation Days. Their daily study is `/spellpoints study`.")
        if not self.has_days():
            raise Refusal(
                "Cogitation Days are off. A DM can use `/campaign set option:spellpoints.cogitation-day value:on`."
            )

    def calendar(self) -> Report:
        """Return when the next Cogitation Day comes."""
        self._need_days()
        lines = [self._line(), f"It comes every {self._interval()} days, and takes {self._hours()} hours of study."]
        if not self.is_due():
            lines.append("`/spellpoints cogitation-day force:true` moves it to today.")
        return Report("and their Cogitation Day", lines)
