"""Doses, each made for one spell, which may spoil and may be duds."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from bot.rules.core import clock, limits, text
from bot.rules.model.audience import DMS, Line
from bot.rules.model.gauge import Gauge
from bot.rules.model.stored import Count, Stored
from bot.rules.resources.ledger import Resource
from bot.rules.resources.spellbook import Spellbook


class Dose(Stored):
    spell: str
    level: Count
    made: Count  # When it was, or will be, finished.
    field: bool = False
    dud: bool = False


def tally(doses: Sequence[Dose]) -> str:
    """Return doses in words, like `Sleep x2, Web x1`."""
    return ", ".join(f"{spell} x{count}" for spell, count in Counter(dose.spell for dose in doses).items())


class Doses(Resource):
    key = "dose"

    def __init__(self, held: list[Dose], coming: int, now: int, life: int, book: Callable[[], Spellbook]) -> None:
        """View the doses `held`, oldest first, with `coming` more in the making.

        A dose keeps for `life` minutes, or with 0 for good.
        """
        self.held, self.coming, self.now, self.life, self.book = held, coming, now, life, book

    def life_left(self, dose: Dose) -> int | None:
        """Return the minutes until a dose spoils, or None if doses never do."""
        return max(0, dose.made + self.life - self.now) if self.life else None

    def fresh(self, spell: str = "") -> list[Dose]:
        """Return the unspoiled doses of one spell, or of all, oldest first."""
        return [dose for dose in self.held if spell in ("", dose.spell) and self.life_left(dose) != 0]

    def spoiled(self) -> list[Dose]:
        return [dose for dose in self.held if self.life_left(dose) == 0]

    def need_room(self, count: int) -> None:
        limits.DOSES.check(len(self.held) + self.coming + count)

    def add(self, doses: list[Dose]) -> None:
        self.held[:] = sorted([*self.held, *doses], key=lambda dose: dose.made)

    def remove(self, doses: list[Dose]) -> None:
        gone = set(map(id, doses))
        self.held[:] = [dose for dose in self.held if id(dose) not in gone]

    def parts(self) -> Iterable[str]:
        known = (spell.name for spell in self.book().repertoire() if spell.level)
        return dict.fromkeys([*known, *(dose.spell for dose in self.held)])

    def change(self, by: int, part: str = "") -> None:
        if by < 0:
            self.remove(self.fresh(part)[:-by])
        elif spell := self.book().catalog.get(part):
            self.need_room(by)
            self.add([Dose(spell.name, spell.level, self.now) for _ in range(by)])

    def gauge(self, part: str = "") -> Gauge:
        return Gauge("stock", f"{part} dose", len(self.fresh(part)))

    def shelves(self) -> Iterator[Line]:
        """Return lines for each spell's fresh doses. Only DMs see which are duds."""
        for _, group in groupby(sorted(self.fresh(), key=lambda dose: dose.spell), lambda dose: dose.spell):
            doses = list(group)
            parts = [tally(doses)]
            if in_field := sum(dose.field for dose in doses):
                parts.append(f"{in_field} made in the field")
            if life := self.life_left(doses[0]):
                parts.append(f"the oldest spoils in {clock.span(life)}")
            yield Line(" · ".join(parts))
            if duds := [f"no. {place}" for place, dose in enumerate(doses, 1) if dose.dud]:
                yield Line(f"↳ Dud, counting from the next to be cast: {text.some(duds)} (DMs only)", DMS)
