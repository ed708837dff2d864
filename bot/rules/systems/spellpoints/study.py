"""A Spellpoints caster at their books: the travelling book, morning study and Cogitation Days."""

from bot.rules.core import clock, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import INNER, Line
from bot.rules.model.spells import Spell
from bot.rules.reading import lists
from bot.rules.systems.base import SHORT_SLEEP, Act, Span
from bot.rules.systems.scholar import Scholar
from bot.rules.systems.spellpoints.state import State
from bot.rules.systems.spellpoints.tables import TABLES, Calling


class Student(Scholar[State]):
    name = "spellpoints"
    State = State
    minds = TABLES.intelligence
    classes = tuple(TABLES.classes)
    timers = {"refresh": "study", "cogitation": "Cogitation Day study"}

    @property
    def bard(self) -> bool:
        return self.sheet.caster_class == "bard"

    @property
    def calling(self) -> Calling:
        return TABLES.classes[self.sheet.caster_class]

    def circle(self) -> int:
        return self.calling.circle(self.sheet.level)

    def arrive(self) -> None:
        self.state.studied_at = self.sheet.elapsed
        self.state.cogitation_day = None

    def settle(self) -> None:
        super().settle()
        if not self.has_cogitation_days():
            self.state.cogitation_day = None
        elif self.state.cogitation_day is None:
            self.state.cogitation_day = self.today() + self.interval()

    # The travelling book.

    def packed(self, spell: Spell) -> bool:
        return self.sheet.book and spell.key not in self.state.left_behind

    def mark(self, spell: Spell) -> str:
        return "left behind" if spell.key in self.state.left_behind else ""

    def forget(self, key: str) -> None:
        super().forget(key)
        self.state.left_behind = [each for each in self.state.left_behind if each != key]

    def pack(self, typed: str) -> Act:
        if text.key(typed) == "all":
            keys = set(self.sheet.known)
        else:
            keys = {self.known(self.find(name)).key for name in lists.split(typed, self.catalog)}
        left = self.state.left_behind = [key for key in self.sheet.known if key not in keys]
        lines = ["It holds every spell they know."]
        if left:
            lines = [
                f"It holds {text.some([name for key, name in self.sheet.known.items() if key in keys], 40)}.",
                f"{text.count(len(left), 'spell')} left behind: double cost and a Wisdom check.",
            ]
        return Act("packs a travelling book", lines)

    # Morning study.

    def studied(self) -> bool:
        return self.sheet.elapsed - self.state.studied_at < clock.DAY

    def study(self) -> Act:
        """The post's title is the same on every day, so that a Cogitation Day does not show."""
        self.ready()
        self.need_book("Study")
        if self.cogitation_due():
            self.start("cogitation", self.cogitation_hours() * clock.HOUR)
            return Act("studies", [self.cogitation_line()])
        self.start("refresh", self.sheet.level * clock.TURN if self.bard else clock.HOUR // 2)
        return Act("studies")

    def credit_study(self, span: Span) -> None:
        if not (span.whole and self.sheet.book):
            return
        if span.kind in self.timers or span.slept(SHORT_SLEEP):
            self.state.studied_at = self.sheet.elapsed
        if span.kind == "cogitation":
            begun = (self.sheet.elapsed - span.minutes) // clock.DAY
            self.state.cogitation_day = begun + self.interval()
        elif span.kind == "day" and self.cogitation_due():
            self.state.cogitation_day = self.today() + self.interval()

    def study_status(self) -> list[Line | str]:
        known = self.sheet.known
        lines: list[Line | str] = [
            "Morning study is done."
            if self.studied()
            else "Morning study was missed: casts need a Wisdom check until `/spellpoints study`."
        ]
        if left := [known[key] for key in self.state.left_behind if key in known]:
            lines.append(f"Not in the travelling book: {text.some(left)}")
        if self.has_cogitation_days() or self.cogitating():
            lines.append(Line(self.cogitation_line(), INNER))
        return lines

    # Cogitation Days.

    def has_cogitation_days(self) -> bool:
        return self.on("cogitation-day") and not self.bard

    def private(self) -> bool:
        return self.has_cogitation_days()

    def today(self) -> int:
        return self.sheet.elapsed // clock.DAY

    def interval(self) -> int:
        return max(1, self.score("int") // 2)

    def cogitation_hours(self) -> int:
        return 2 * self.circle()

    def days_to_cogitation(self) -> int:
        day = self.state.cogitation_day
        return self.interval() if day is None else max(0, day - self.today())

    def move_cogitation(self, days: int) -> None:
        self.state.cogitation_day = self.today() + max(0, self.days_to_cogitation() + days)

    def cogitation_due(self) -> bool:
        return self.has_cogitation_days() and not self.days_to_cogitation()

    def cogitating(self) -> bool:
        """Whether the penalties of a Cogitation Day apply. They do all through a wizard's recovery from Biomana."""
        return self.cogitation_due() or (self.state.overload is not None and not self.bard)

    def cogitation_line(self) -> str:
        if not self.cogitating():
            return f"The next Cogitation Day is in {text.count(self.days_to_cogitation(), 'day')}."
        until = "they have recovered from Biomana" if self.state.overload else "`/spellpoints study` is finished"
        return f"Cogitation Day: half the pool, double cost and a Wisdom check, until {until}."

    def need_cogitation_days(self) -> None:
        if self.bard:
            raise Refusal("Bards have no Cogitation Days. Their daily study is `/spellpoints study`.")
        if not self.has_cogitation_days():
            raise Refusal(
                "Cogitation Days are off. A DM can use `/campaign set option:spellpoints.cogitation-day value:on`."
            )

    def force_cogitation(self) -> Act:
        self.need_cogitation_days()
        self.state.cogitation_day = self.today()
        return self.study()

    def cogitation_day(self) -> Act:
        self.need_cogitation_days()
        lines = [
            self.cogitation_line(),
            f"It comes every {self.interval()} days, and takes {self.cogitation_hours()} hours of study.",
        ]
        if not self.cogitation_due():
            lines.append("`/spellpoints cogitation-day force:true` holds it today.")
        return Act("and the Cogitation Day", lines)
