"""Which slot, and which prepared spell, a cast spends."""

from collections.abc import Callable

from msgspec import Struct

from bot.rules.core import text
from bot.rules.core.errors import Amendable, Lacking, Refusal
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import Plan
from bot.rules.reading.request import Request
from bot.rules.resources.ledger import Resource
from bot.rules.resources.slots import Slots
from bot.rules.systems.slots import daylist
from bot.rules.systems.slots.book import Book, Place
from bot.rules.systems.slots.daylist import PreparedSpell, Uses
from bot.rules.systems.slots.state import DayList

MOST_OFFERED = 4


def _charge(plan: Plan, level: int, *also: str) -> None:
    plan.cost, plan.spend = "1 slot", dict.fromkeys([f"slot {level}", *also], 1)


class Day(Struct):
    """All that a caster has to cast with."""

    book: Book
    slots: Slots
    extra: Uses
    copies: Uses

    def room(self) -> dict[Place, int]:
        """Return how many there are of each kind of slot."""
        room = {Place(level): most - self.extra.most.get(str(level), 0) for level, most in self.slots.most.items()}
        return room | {Place(int(level), extra=True): most for level, most in self.extra.most.items()}

    def _is_free(self, place: Place) -> bool:
        free, extra = self.slots.free(place.level), self.extra.left(str(place.level))
        return bool(free and extra) if place.extra else free > extra

    def charge_any(self, plan: Plan, request: Request, places: list[Place]) -> None:
        """Put a free slot on the plan, for a caster who does not prepare.

        The extra slot goes first, since less fits it.
        """
        name, asked = self.book.owner, request.number("slot")
        if "swap" in request.texts:
            raise Refusal(f"{name} does not prepare spells, so there is none to give up. Leave out `swap`.")
        higher = [Place(level) for level in self.slots.most if level > places[0].level and not places[0].extra]
        own = sorted(places, key=lambda place: not place.extra)
        free = [place for place in (*own, *higher) if self._is_free(place)]
        for place in free:
            if place.level == asked or (not asked and place in own):
                return _charge(plan, place.level, *([f"extra {place.level}"] if place.extra else []))
        none = f"{name} has no level {asked or places[0].level} slot left for {plan.spell}."
        if not free:
            raise Lacking(none, "A night's sleep gives them back: `/rest time:8h`.")
        other = f"slot {free[0].level}"
        if asked:
            raise Refusal(f"{none} Use `{other}`.")
        raise Amendable(f"{none} Add `{other}`, or `/rest`.", {f"Use a level {free[0].level} slot": other})

    def _has_slot_back(self, level: int, held: list[PreparedSpell]) -> bool:
        """Return whether a DM has given back a slot of this level, and named no spell for it."""
        cast = sum([each.count - each.left for each in held if each.place.level == level])
        return cast > self.slots.most[level] - self.slots.free(level)

    def charge_prepared(
        self, plan: Plan, request: Request, places: list[Place], today: DayList, *, at_once: bool
    ) -> None:
        """Put a prepared copy and its slot on the plan, or refuse.

        `at_once` is whether a new list would take effect now.
        """
        name, spell = self.book.owner, request.spell
        if "slot" in request.numbers:
            raise Refusal("A prepared spell is cast from the slot that holds it. Leave out `slot`.")
        swaps = self.book.calling.swaps
        can_swap = swaps and swaps in spell.name and not places[0].extra
        held = daylist.fit(today, self.book, self.room(), self.copies.spent, None if can_swap else places[0].level).held
        ready = [each for each in held if each.left and self.slots.free(each.place.level)]
        spare = [each for each in ready if can_swap and not each.place.extra and each.place.level >= places[0].level]
        if "swap" in request.texts:
            if not can_swap:
                raise Refusal(f"{name} cannot give up a prepared spell for {spell.name}. Leave out `swap`.")
            return self._swap(plan, request.texts["swap"], spare)
        mine = [each for each in held if each.spell.key == spell.key]
        if self.book.calling.reverses:
            mine += [each for each in held if each.spell.key in (spell.base, spell.reverse)]
        for each in mine:
            if each in ready:
                _charge(plan, each.place.level, f"spell {each.name}")
                plan.cost += "" if each.spell.key == spell.key else f", reversing {each.name}"
                return None
        for each in mine:
            if self._has_slot_back(each.place.level, held):
                return _charge(plan, each.place.level)
        lacks = f"{name} has no {spell.name} left today." if mine else f"{name} has not prepared {spell.name}."
        if spare:
            spare.sort(key=lambda each: each.place)
            offers = {f"Give up {each.name}": f"swap {each.name}" for each in spare[:MOST_OFFERED]}
            raise Amendable(f"{lacks} Give up another spell for it, like `swap {spare[0].name}`.", offers)
        if mine:
            raise Lacking(lacks, "A night's sleep prepares it again: `/rest time:8h`.")
        when = "" if at_once else ", to have it after a night's sleep"
        raise Lacking(
            lacks, f"Add it with `/slots prepare spells:+{spell.name}`{when}. `/status` shows what is prepared."
        )

    def _swap(self, plan: Plan, typed: str, spare: list[PreparedSpell]) -> None:
        if not spare:
            raise Refusal(f"{self.book.owner} has no spell left of that level or higher to give up. `/rest` first.")
        key = self.book.find(typed).key
        given = next((each for each in spare if each.spell.key == key), None)
        if given is None:
            names = text.some([each.name for each in spare])
            raise Refusal(f"That cannot be given up for {plan.spell}. After `swap`, name one of {names}.")
        _charge(plan, given.place.level, f"spell {given.name}")
        plan.cost += f", in place of {given.name}"


class Recall(Resource):
    """For a DM: a prepared spell together with its slot."""

    key = "prepared"

    def __init__(self, copies: Uses, slots: Slots, held: Callable[[], list[PreparedSpell]]) -> None:
        self.copies, self.slots, self.held = copies, slots, held

    def parts(self) -> list[str]:
        return list(self.copies.most)

    def change(self, by: int, part: str = "") -> None:
        before = self.held()
        self.copies.change(by, part)
        for was, now in zip(before, self.held(), strict=True):
            if now.left != was.left:
                self.slots.change(now.left - was.left, str(now.place.level))

    def gauge(self, part: str = "") -> Gauge:
        return self.copies.gauge(part)
