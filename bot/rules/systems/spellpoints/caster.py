"""A Spellpoints caster's pool and body: fatigue, what Biomana leaves behind, and rest."""

from collections.abc import Sequence
from math import ceil

from bot.rules.core import clock, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Line
from bot.rules.model.plan import Mod
from bot.rules.systems.base import FULL_SLEEP, Span
from bot.rules.systems.spellpoints.state import SHOCK_PENALTY, Overload
from bot.rules.systems.spellpoints.study import Student
from bot.rules.systems.spellpoints.tables import pool_for

BODY = ("str", "dex", "con")
HOURS_TO_FILL = {"sleep": 8, "cogitate": 4}
RESTFUL = ("sleep", "rest", "cogitate", "day")  # The kinds of time that mend Biomana's harm.


class Caster(Student):
    def unit(self) -> str:
        return self.house.options["unit"]

    def earned(self) -> int:
        sheet = self.sheet
        return pool_for(sheet.caster_class, sheet.level, self.score("int")) + (sheet.level if sheet.school else 0)

    def points(self) -> int:
        return max(0, super().points() - self.state.withheld)

    def enrol(self, dice: Dice) -> list[str]:
        if self.bard and self.sheet.school:
            raise Refusal("Only wizards specialise. Give a bard `school:none`.")
        return []

    def settle(self) -> None:
        super().settle()
        state, maximum = self.state, self.maximum()
        if not self.rest_to_mend():
            state.overload = None
        left, half = maximum - state.spent, maximum // 2
        if self.cogitating():  # Spending frees none of what is withheld.
            state.withheld = min(max(state.withheld, left - half), left, maximum - half)
        else:
            state.withheld = 0
        if state.spent and left == state.withheld:
            state.exhausted = True

    # Fatigue, and the harm of Biomana.

    def fatigue(self) -> str:
        used, maximum = self.state.spent, self.maximum() - self.state.withheld
        if self.state.exhausted:
            return "Exhausted"
        if not used or used < maximum // 2:
            return "Fine"
        return "Tired" if used < maximum * 3 // 4 else "Weak"

    def body(self) -> list[str]:
        """The scores that fatigue or Biomana has lowered."""
        overload, shown = self.state.overload, []
        ceiling = 1 + overload.days_rested() if overload else None
        for name, loss in zip(BODY, self.calling.fatigue[self.fatigue()], strict=True):
            if base := self.sheet.scores.get(name):
                if (now := max(1, min(base - loss, ceiling or base))) != base:
                    shown.append(f"{name.upper()} {base} → {now}")
            elif ceiling:
                shown.append(f"{name.upper()} {ceiling} at most")
            elif loss:
                shown.append(f"{name.upper()} -{loss}")
        if overload and not self.bard and (penalty := SHOCK_PENALTY - overload.days_rested()) > 0:
            shown.append(f"AC, saves and movement {penalty} worse")
        return shown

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
                f"or a DM can end it with `/dm adjust what:coma by:-{ceil(coma / clock.HOUR)}`."
            )

    def rest_to_mend(self) -> int:
        """The minutes of rest that will bring back the last point that Biomana took."""
        overload = self.state.overload
        if overload is None:
            return 0
        days = max(SHOCK_PENALTY, *(self.sheet.scores.get(name, 0) - 1 for name in BODY))
        return max(0, overload.mends - self.sheet.elapsed) + max(0, days * clock.DAY - overload.rested)

    # Telling.

    def summary(self) -> str:
        if self.dead():
            return f"{self.pool()} · Dead"
        condition = self.fatigue()
        if self.state.overload:
            condition += ", in a coma" if self.coma() else ", frail from Biomana"
        if body := self.body():
            condition += f" ({', '.join(body)})"
        return f"{self.pool()} · {condition}"

    def status(self) -> Sequence[Line | str]:
        if self.dead():
            return []
        state, lines = self.state, self.study_status()
        if repeats := [f"{self.sheet.known.get(key, key)} x{casts}" for key, casts in state.casts.items()]:
            lines.append(f"Cast since the last full rest: {text.some(repeats)}")
        if state.exhausted:
            lines.append("Exhausted until eight hours' sleep.")
        if self.sheet.max_hp and (state.overload or self.calling.fatigue[self.fatigue()][BODY.index("con")]):
            lines.append("The lower CON may cost hit points, if the DM says so.")
        if self.coma():
            lines.append(self.gauge("coma hours"))
        if state.overload:
            wait = state.overload.mends - self.sheet.elapsed
            start = f", starting in {clock.span(wait)}" if wait > 0 else ""
            lines.append(f"Scores return at 1 for each day of rest{start}. {self.gauge('frail days')}")
        return lines

    # What a DM can adjust.

    def adjustable(self) -> list[str]:
        applies = {
            "exhaustion": True,
            "cogitation day": self.has_cogitation_days(),
            "coma hours": self.coma(),
            "frail days": self.state.overload and not self.dead(),
            "death": self.dead(),
        }
        return [
            *super().adjustable(),
            *(what for what, shown in applies.items() if shown),
            *(f"repeats {self.sheet.known[key]}" for key in self.state.casts if key in self.sheet.known),
        ]

    def adjust(self, what: str, by: int) -> None:
        state, overload = self.state, self.state.overload
        if what == "exhaustion":
            if by < 0 and state.exhausted and not self.points():
                raise Refusal("An empty pool is Exhausted at once. First give a point, with `/dm adjust by:+1`.")
            state.exhausted = by > 0
        elif what == "cogitation day":
            self.move_cogitation(by)
        elif what.startswith("repeats "):
            key = text.key(what.removeprefix("repeats "))
            if (casts := state.casts.pop(key, 0) + by) > 0:
                state.casts[key] = casts
        elif overload and what == "coma hours":
            change = max(by * clock.HOUR, -self.coma())
            overload.wakes += change
            overload.mends += change
        elif overload and what == "frail days":
            self.change_frailty(overload, by * clock.DAY)
        elif overload and what == "death":
            overload.dead = by > 0
        else:
            super().adjust(what, by)

    def change_frailty(self, overload: Overload, minutes: int) -> None:
        """More puts off the mending. Less brings its start forward, then counts as rest."""
        earliest = max(overload.wakes, self.sheet.elapsed)
        start = max(overload.mends, earliest) + minutes
        overload.mends = max(start, earliest)
        overload.rested += overload.mends - start

    def gauge(self, what: str) -> str:
        if what == "cogitation day":
            return self.cogitation_line()
        if what == "coma hours":
            return f"The coma lasts {clock.span(self.coma())} more." if self.coma() else "They are awake."
        if what == "frail days":
            left = self.rest_to_mend()
            return f"Full recovery takes {clock.span(left)} more." if left else "They have recovered."
        if what.startswith("repeats "):
            name = what.removeprefix("repeats ")
            return f"{text.count(self.state.casts.get(text.key(name), 0), 'cast')} of {name} since the last full rest"
        return super().gauge(what)

    # Rest.

    def rest_kinds(self) -> tuple[str, ...]:
        kinds = {"sleep": True, "cogitate": self.on("cogitation"), "rest": self.state.overload}
        return tuple(kind for kind, helps in kinds.items() if helps)

    def begin_rest(self, kind: str, mods: list[Mod], dice: Dice) -> list[str]:
        if kind == "cogitate" or self.dead():
            self.ready()
        return self.enter_trance(dice) if kind == "cogitate" else []

    def enter_trance(self, dice: Dice) -> list[str]:
        """A check holds for an hour, so that stopping and starting again rerolls nothing."""
        trance = self.state.trance
        if trance and self.sheet.elapsed - trance[1] < clock.HOUR:
            passed, check = trance[0], "The check made within this hour stands"
        else:
            face, needs = dice.roll(20), self.score("int") - 2
            passed, check = face <= needs, f"Cogitation check, d20: {face} against {needs} (INT - 2)"
            self.state.trance = passed, self.sheet.elapsed
        if passed:
            return [f"{check}: passed."]
        return [f"{check}: failed.", "This rest gives no points. `/wake` and sleep instead, or try again in an hour."]

    def advance(self, span: Span) -> list[str]:
        state = self.state
        if self.dead():
            return []
        if state.overload and span.kind in RESTFUL:
            state.overload.rested += max(0, min(span.minutes, self.sheet.elapsed - state.overload.mends))
        if not self.coma():
            self.credit_study(span)
        if earned := self.points_for(span):
            self.recover(earned)
        if span.slept(FULL_SLEEP) or (earned and not state.spent):
            state.casts = {}
        if span.slept(FULL_SLEEP):
            state.exhausted = False
        return []

    def points_for(self, span: Span) -> int:
        entranced = self.state.trance is not None and self.state.trance[0]
        if not (span.kind == "sleep" or (span.kind == "cogitate" and entranced)):
            return 0
        hours = span.total // clock.HOUR - span.earlier // clock.HOUR
        return hours * ceil(self.maximum() / HOURS_TO_FILL[span.kind])
