"""What spending does to the body: fatigue, and the harm that Biomana leaves. A DM can adjust each."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple

from bot.rules.core import clock, text
from bot.rules.core.data import at
from bot.rules.core.errors import Lacking, Refusal
from bot.rules.model.gauge import Gauge
from bot.rules.resources.ledger import Resource
from bot.rules.resources.pool import Pool
from bot.rules.systems.span import Span
from bot.rules.systems.spellpoints import biomana
from bot.rules.systems.spellpoints.state import SHOCK_PENALTY, Overload, State, Subsystem

BODY = ("str", "dex", "con")
RESTFUL = ("sleep", "rest", "cogitate", "day")  # The kinds of time that mend Biomana's harm.


class Strain(NamedTuple):
    """What magic has taken from the body for now."""

    losses: tuple[int, ...]  # Of each score in `BODY`.
    ceiling: int = 0  # On those scores, after Biomana.
    penalty: int = 0  # To AC, saves and movement.

    def worst(self, other: "Strain") -> "Strain":
        """Return the worse of each figure, since two classes share one body."""
        ceiling = min(filter(None, (self.ceiling, other.ceiling)), default=0)
        return Strain(tuple(map(max, self.losses, other.losses)), ceiling, max(self.penalty, other.penalty))

    def score(self, name: str, full: int) -> int:
        """Return one of the scores in `BODY` as it is under the strain."""
        return max(1, min(full - self.losses[BODY.index(name)], self.ceiling or full))

    def lowered(self, scores: Mapping[str, int]) -> Iterator[str]:
        """Return each figure that is lowered, in words."""
        for name, loss in zip(BODY, self.losses, strict=True):
            if full := scores.get(name):
                if (now := self.score(name, full)) != full:
                    yield f"{name.upper()} {full} → {now}"
            elif self.ceiling:
                yield f"{name.upper()} falls to {self.ceiling}"
            elif loss:
                yield f"{name.upper()} -{loss}"
        if self.penalty:
            yield f"AC, saves and movement {self.penalty} worse"


class Health(Subsystem):
    def fatigue(self, pool: Pool) -> str:
        """Return Fine, Tired, Weak or Exhausted."""
        used, maximum = self.state.spent, pool.maximum - self.state.withheld
        if self.state.exhausted:
            return "Exhausted"
        if not used or used < maximum // 2:
            return "Fine"
        return "Tired" if used < maximum * 3 // 4 else "Weak"

    def coma(self) -> int:
        """Return the minutes of coma that are left."""
        return max(0, self.state.overload.wakes - self.sheet.elapsed) if self.state.overload else 0

    def is_dead(self) -> bool:
        return bool(self.state.overload and self.state.overload.dead)

    def rest_to_mend(self) -> int:
        """Return the minutes of rest that will bring back the last point that Biomana took."""
        overload = self.state.overload
        if overload is None:
            return 0
        days = max(SHOCK_PENALTY, *(self.sheet.scores.get(name, 0) - 1 for name in BODY))
        return max(0, overload.mends - self.sheet.elapsed) + max(0, days * clock.DAY - overload.rested)

    def mend(self, span: Span) -> None:
        """Count restful time toward recovery from Biomana."""
        if (overload := self.state.overload) and span.kind in RESTFUL:
            overload.rested += max(0, min(span.minutes, self.sheet.elapsed - overload.mends))

    def need_able(self) -> None:
        if self.is_dead():
            raise Refusal(f"{self.sheet.name} is dead. A DM can raise them with `/dm adjust what:death by:-1`.")
        if coma := self.coma():
            raise Lacking(
                f"{self.sheet.name} is in a coma.",
                f"Wait it out with `/rest time:{clock.span(coma)}`, "
                f"or a DM can end it with `/dm adjust what:coma by:-{ceil(coma / clock.HOUR)}`.",
            )

    def shorten_coma(self, minutes: int) -> None:
        """Bring the waking forward, and with it the frail days that follow."""
        if overload := self.state.overload:
            minutes = min(minutes, self.coma())
            overload.wakes -= minutes
            overload.mends -= minutes

    def strain(self, pool: Pool) -> Strain:
        """Return what this class's fatigue and Biomana take from the body."""
        losses, overload = self.calling.fatigue[self.fatigue(pool)], self.state.overload
        if overload is None:
            return Strain(losses)
        days = overload.days_rested()
        return Strain(losses, 1 + days, 0 if self.bard else max(0, SHOCK_PENALTY - days))

    def condition(self, pool: Pool, strain: Strain | None) -> str:
        """Return how tired and harmed the caster is, with the scores that any `strain` lowers."""
        if self.is_dead():
            return "Dead"
        words = self.fatigue(pool)
        if self.state.overload:
            words += ", in a coma" if self.coma() else ", frail from Biomana"
        lowered = ", ".join(strain.lowered(self.sheet.scores)) if strain else ""
        return f"{words} ({lowered})" if lowered else words

    def hit_point_reminder(self, strain: Strain) -> str:
        """Return what the lowered CON costs in hit points by the 2nd edition, which the table may apply."""
        full, level = self.sheet.scores.get("con"), self.sheet.level
        if not full:
            is_lowered = strain.ceiling or strain.losses[BODY.index("con")]
            return "The lower CON may cost hit points. Set `/caster edit con:` to see how many." if is_lowered else ""
        now = strain.score("con", full)
        if now == full:
            return ""
        lost = at(self.tables.hit_points, full - 1) - at(self.tables.hit_points, now - 1)
        if not lost:
            return f"The drop to CON {now} costs no hit points."
        cost = f"{text.count(lost * level, 'hit point')} ({lost} a level)"
        return f"The drop to CON {now} costs {cost}, if the DM uses that rule. They are not taken off here."

    def status(self) -> Iterator[str]:
        overload = self.state.overload
        if self.state.exhausted:
            yield "They stay Exhausted until they sleep for eight hours."
        if collapse := self.state.collapse:
            yield f"When the Biomana spell ends, {biomana.fate(self, collapse)}."
        if self.coma():
            yield f"The coma lasts {clock.span(self.coma())} more."
        if overload:
            wait = overload.mends - self.sheet.elapsed
            start = f", starting in {clock.span(wait)}" if wait > 0 else ""
            whole = clock.span(self.rest_to_mend())
            yield f"Scores return at 1 for each day of rest{start}. Full recovery takes {whole} more."

    def resources(self, pool: Pool) -> list[Resource]:
        overload = self.state.overload
        harms = [Harm(self, overload, pool, key) for key in ("coma hours", "frail days", "death")] if overload else []
        return [Exhaustion(self.state, pool), *harms]


class Exhaustion(Resource):
    key = "exhaustion"

    def __init__(self, state: State, pool: Pool) -> None:
        self.state, self.pool = state, pool

    def change(self, by: int, part: str = "") -> None:
        if by < 0 and self.state.exhausted and not self.pool.points:
            raise Refusal("A caster with no points is always Exhausted. First give one, with `/dm adjust by:+1`.")
        self.state.exhausted = by > 0

    def gauge(self, part: str = "") -> Gauge:
        return self.pool.gauge()


class Harm(Resource):
    def __init__(self, health: Health, overload: Overload, pool: Pool, key: str) -> None:
        self.health, self.overload, self.pool, self.key = health, overload, pool, key

    def parts(self) -> list[str]:
        applies = {"coma hours": self.health.coma(), "frail days": not self.overload.dead, "death": self.overload.dead}
        return [""] if applies[self.key] else []

    def change(self, by: int, part: str = "") -> None:
        overload = self.overload
        if self.key == "death":
            overload.dead = by > 0
        elif self.key == "coma hours":
            self.health.shorten_coma(-by * clock.HOUR)
        else:  # More puts off the mending. Less brings its start forward, then counts as rest.
            earliest = max(overload.wakes, self.health.sheet.elapsed)
            start = max(overload.mends, earliest) + by * clock.DAY
            overload.mends = max(start, earliest)
            overload.rested += overload.mends - start

    def gauge(self, part: str = "") -> Gauge:
        coma, to_mend = self.health.coma(), self.health.rest_to_mend()
        if self.key == "coma hours":
            return Gauge("wait", "The coma lasts", coma) if coma else Gauge("state", "They are awake", 0)
        if self.key == "frail days":
            return (
                Gauge("wait", "Full recovery takes", to_mend) if to_mend else Gauge("state", "They have recovered", 0)
            )
        return self.pool.gauge()
