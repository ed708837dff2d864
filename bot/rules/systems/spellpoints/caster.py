"""A Spellpoints caster's pool, fatigue, study and recovery."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

import data
from bot.rules.core import clock, names, text
from bot.rules.core.audience import INNER, Line
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.plan import Mod
from bot.rules.core.sheet import Count, Stored
from bot.rules.systems.base import FULL_SLEEP, SHORT_SLEEP, Act, Span, at
from bot.rules.systems.scholar import Mind, Scholar, Studies

BODY = ("str", "dex", "con")
SHOCK_PENALTY = 4  # To AC, saves and movement.


class Calling(Struct):
    circles: list[int]
    gain: list[int]
    saves: list[int]
    fatigue: dict[str, tuple[int, int, int]]
    levels_a_biomana_round: int


class Tables(Struct):
    intelligence: list[Mind]
    bonus: list[int]
    shock: list[int]
    priest_circles: int
    priest_learning: int
    opposition_learning: int
    classes: dict[str, Calling]


TABLES = data.toml("systems/spellpoints.toml", Tables)


class Overload(Stored):
    """What Biomana left behind. Times are the caster's own."""

    wakes: Count = 0
    mends: Count = 0  # Until then, rest does nothing.
    rested: Count = 0
    dead: bool = False


class State(Studies):
    casts: dict[str, Count] = {}
    exhausted: bool = False
    studied_at: Count = 0
    left_behind: list[str] = []  # Known, and not in the travelling book.
    cogitated: Count | None = None  # The day of the last Cogitation study, while that rule is on.
    withheld: Count = 0
    trance: tuple[bool, Count] | None = None  # The latest Cogitation check, and when it was made.
    cantrip_until: Count = 0
    overload: Overload | None = None


@cache
def pool_for(calling: str, level: int, intelligence: int) -> int:
    table = TABLES.classes[calling]
    points = sum(table.gain[bisect_right(table.circles, each) - 1] for each in range(table.circles[0], level + 1))
    bonus_so_far = max(0, level - 2) if calling == "bard" else 2 * bisect_right(table.circles, level)
    return points + min(bonus_so_far, at(TABLES.bonus, intelligence - 15))


class Caster(Scholar[State]):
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

    def unit(self) -> str:
        return self.house.options["unit"]

    def circle(self) -> int:
        return bisect_right(self.calling.circles, self.sheet.level)

    def earned(self) -> int:
        sheet = self.sheet
        return pool_for(sheet.caster_class, sheet.level, self.score("int")) + sheet.level * bool(sheet.school)

    def points(self) -> int:
        return max(0, super().points() - self.state.withheld)

    def arrive(self) -> None:
        self.state.studied_at = self.sheet.elapsed
        self.state.cogitated = None

    def enrol(self, dice: Dice) -> list[str]:
        if self.bard and self.sheet.school:
            raise Refusal("Only wizards specialise. Give a bard `school:none`.")
        return []

    def settle(self) -> None:
        super().settle()
        state, maximum = self.state, self.maximum()
        if not self.private():
            state.cogitated = None
        elif state.cogitated is None:
            state.cogitated = self.today()
        left = maximum - state.spent
        state.withheld = min(left, max(state.withheld, left - maximum // 2)) if self.cogitating() else 0
        state.exhausted |= bool(state.spent) and left == state.withheld

    # Fatigue.

    def fatigue(self) -> str:
        used, maximum = self.state.spent, self.maximum() - self.state.withheld
        if self.state.exhausted:
            return "Exhausted"
        return "Fine" if not used or used < maximum // 2 else "Tired" if used < maximum * 3 // 4 else "Weak"

    def body(self) -> list[str]:
        """The scores that fatigue or Biomana has lowered."""
        overload, shown = self.state.overload, []
        for name, loss in zip(BODY, self.calling.fatigue[self.fatigue()], strict=True):
            base = self.sheet.scores.get(name)
            ceiling = 1 + overload.rested // clock.DAY if overload else None
            if base is None:
                shown.append(f"{name.upper()} {ceiling} at most" if ceiling else f"{name.upper()} -{loss}" * bool(loss))
            elif (now := max(1, min(base - loss, ceiling or base))) != base:
                shown.append(f"{name.upper()} {base} → {now}")
        if overload and not self.bard and (penalty := SHOCK_PENALTY - overload.rested // clock.DAY) > 0:
            shown.append(f"AC, saves and movement {penalty} worse")
        return list(filter(None, shown))

    def coma(self) -> int:
        return max(0, self.state.overload.wakes - self.sheet.elapsed) if self.state.overload else 0

    def dead(self) -> bool:
        return bool(self.state.overload and self.state.overload.dead)

    def ready(self) -> None:
        if self.dead():
            raise Refusal(f"{self.sheet.name} is dead. A DM can raise them with `/dm adjust what:death by:-1`.")
        if coma := self.coma():
            raise Refusal(
                f"{self.sheet.name} is in a coma. Wait it out with `/rest time:{clock.span(coma)}`, "
                "or a DM can shorten it with `/dm adjust what:coma`."
            )

    def summary(self) -> str:
        if self.dead():
            return f"{self.pool()} · Dead"
        body = ", ".join(self.body())
        return f"{self.pool()} · {self.fatigue()}" + f" ({body})" * bool(body) + " · in a coma" * bool(self.coma())

    def status(self) -> Sequence[Line | str]:
        state, known = self.state, self.sheet.known
        repeats = [f"{known.get(key, key)} x{casts}" for key, casts in state.casts.items()]
        left = [known[key] for key in state.left_behind if key in known]
        lines: list[Line | str] = [
            "Morning study is done." if self.studied() else "Morning study was missed: casts need a Wisdom check.",
            f"Cast since the last full rest: {text.some(repeats)}" * bool(repeats),
            f"Not in the travelling book: {text.some(left)}" * bool(left),
        ]
        if state.overload and not self.dead():
            wait = state.overload.mends - self.sheet.elapsed
            lines += [
                f"The coma lasts {clock.span(self.coma())} more." * bool(self.coma()),
                "Scores return at 1 for each day of rest" + f", starting in {clock.span(wait)}" * (wait > 0) + ".",
            ]
        if self.private() or self.cogitating():
            lines.append(Line(self.cogitation_line(), INNER))
        return lines

    def adjustable(self) -> list[str]:
        return [*super().adjustable(), *["coma"] * bool(self.coma()), *["death"] * self.dead()]

    def adjust(self, what: str, by: int) -> None:
        overload = self.state.overload
        if overload and what == "coma":
            change = max(by * clock.HOUR, -self.coma())
            overload.wakes += change
            overload.mends += change
        elif overload and what == "death":
            overload.dead = by > 0
        else:
            super().adjust(what, by)

    # Study and the book.

    def studied(self) -> bool:
        return self.sheet.elapsed - self.state.studied_at < clock.DAY

    def today(self) -> int:
        return self.sheet.elapsed // clock.DAY

    def private(self) -> bool:
        return self.on("cogitation-day") and not self.bard

    def days_to_cogitation(self) -> int:
        last = self.today() if self.state.cogitated is None else self.state.cogitated
        return last + max(1, self.score("int") // 2) - self.today()

    def cogitation_due(self) -> bool:
        return self.private() and self.days_to_cogitation() <= 0

    def cogitating(self) -> bool:
        """Whether the penalties of a Cogitation Day apply."""
        timer = self.sheet.timer
        forced = timer is not None and timer.kind == "cogitation"
        return forced or self.cogitation_due() or (self.state.overload is not None and not self.bard)

    def cogitation_line(self) -> str:
        if not self.cogitating():
            return f"The next Cogitation Day is in {text.count(self.days_to_cogitation(), 'day')}."
        until = "they have recovered from Biomana" if self.state.overload else "`/spellpoints study` is finished"
        return f"Cogitation Day: half the pool, double cost and a Wisdom check, until {until}."

    def study(self, *, cogitate: bool = False) -> Act:
        self.ready()
        self.need_book("Study")
        if cogitate or self.cogitation_due():
            self.start("cogitation", 2 * self.circle() * clock.HOUR)
        else:
            self.start("refresh", self.sheet.level * clock.TURN if self.bard else clock.HOUR // 2)
        return Act("studies")

    def need_cogitation_days(self) -> None:
        if self.bard:
            raise Refusal("Bards have no Cogitation Days. Their daily study is `/spellpoints study`.")
        if not self.private():
            raise Refusal(
                "Cogitation Days are off. A DM can use `/campaign set option:spellpoints.cogitation-day value:on`."
            )

    def force_cogitation(self) -> Act:
        self.need_cogitation_days()
        return self.study(cogitate=True)

    def cogitation_day(self) -> Act:
        self.need_cogitation_days()
        every = f"It comes every {self.score('int') // 2} days, and takes {2 * self.circle()} hours of study."
        return Act(
            "and the Cogitation Day",
            [self.cogitation_line(), every, "`/spellpoints cogitation-day force:true` holds it today."],
        )

    def pack(self, typed: str) -> Act:
        if text.key(typed) == "all":
            packed = self.repertoire()
        else:
            packed = [self.known(self.find(name)) for name in names.split(typed, self.catalog)]
        keys = {spell.key for spell in packed}
        self.state.left_behind = [key for key in self.sheet.known if key not in keys]
        left = len(self.state.left_behind)
        return Act(
            "packs a travelling book",
            [
                f"It holds {text.some([spell.name for spell in packed], 40) if left else 'every spell they know'}.",
                f"{text.count(left, 'spell')} left behind: double cost and a Wisdom check." * bool(left),
            ],
        )

    # Rest.

    def rest_kinds(self) -> tuple[str, ...]:
        return ("sleep", *["cogitate"] * self.on("cogitation"), *["rest"] * bool(self.state.overload))

    def begin_rest(self, kind: str, mods: list[Mod], dice: Dice) -> list[str]:
        if kind == "cogitate" or self.dead():
            self.ready()
        if kind != "cogitate":
            return []
        if self.state.trance and self.sheet.elapsed - self.state.trance[1] < clock.HOUR:
            return [f"The check made within this hour stands: it {'passed' if self.state.trance[0] else 'failed'}."]
        face, needs = dice.roll(20), self.score("int") - 2
        self.state.trance = face <= needs, self.sheet.elapsed
        return [f"Cogitation check, d20: {face} against {needs} (INT - 2): {'passed' if face <= needs else 'failed'}."]

    def advance(self, span: Span) -> list[str]:
        state = self.state
        if self.dead():
            return []
        self.mend(span)
        awake = span.whole and self.sheet.book and not self.coma()
        if awake and (span.kind in self.timers or span.slept(SHORT_SLEEP)):
            state.studied_at = self.sheet.elapsed
        if awake and (span.kind == "cogitation" or (span.kind == "day" and self.cogitation_due())):
            state.cogitated = (
                (self.sheet.elapsed - span.minutes) // clock.DAY if span.kind == "cogitation" else self.today()
            )
        share = 8 if span.kind == "sleep" else 4 if span.kind == "cogitate" and state.trance and state.trance[0] else 0
        hours = span.total // clock.HOUR - span.earlier // clock.HOUR
        if share and hours:
            self.recover(hours * -(-self.maximum() // share))
        if span.slept(FULL_SLEEP) or (share and hours and not state.spent):
            state.casts = {}
        if span.slept(FULL_SLEEP):
            state.exhausted = False
        return []

    def mend(self, span: Span) -> None:
        overload = self.state.overload
        if overload and span.kind in ("sleep", "rest", "cogitate", "day"):
            overload.rested += max(0, min(span.minutes, self.sheet.elapsed - overload.mends))
            lost = max(SHOCK_PENALTY, *(self.sheet.scores.get(name, 0) - 1 for name in BODY))
            if overload.rested >= lost * clock.DAY:
                self.state.overload = None
