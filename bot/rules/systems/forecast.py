"""What a system's rules would give: the chances of a plan, and a day's casting."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from bot.rules.core import text
from bot.rules.core.dice import Dice, ways
from bot.rules.core.errors import Refusal
from bot.rules.model.plan import Check, Plan
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.systems.base import AnySystem

M = TypeVar("M", bound=AnySystem)
_Shape = tuple[int, int, tuple[int, ...], tuple[str, ...], bool]  # A check's fields, less its modifiers.

MOST_CASTS = 500  # A spell that costs nothing has no end.


def chances(system: AnySystem, plan: Plan) -> dict[str, Fraction]:
    """Return the exact chance of each outcome that can happen, best first."""
    check = plan.check
    if check is None:
        return {plan.outcome: Fraction(1)}
    shape = check.dice, check.sides, check.edges, check.outcomes, check.under
    return dict(_chances(type(system), shape, check.modifier()))


@lru_cache(maxsize=1024)
def _chances(system: type[AnySystem], shape: _Shape, modifier: int) -> dict[str, Fraction]:
    dice, sides, edges, outcomes, under = shape
    check = Check(dice, sides, [], edges, outcomes, under)
    counts = dict.fromkeys(reversed(list(system.spec.outcomes)), 0)
    for rolled, count in enumerate(ways(check.dice, check.sides), check.dice):
        counts[system.outcome(check, rolled, modifier)] += count
    return {outcome: Fraction(count, check.sides**check.dice) for outcome, count in counts.items() if count}


def _casts_in_a_row(system: M, spell: Spell, request_for: Callable[[M, Spell], Request]) -> int:
    twin = system.scratch()
    for casts in range(MOST_CASTS):
        try:
            plan = twin.plan(request := request_for(twin, spell))
        except Refusal:
            return casts
        twin.ledger().pay(plan.spend)
        twin.after_cast(request, Dice(lambda sides: sides))
    return MOST_CASTS


def day(system: M, *spells: Spell, request_for: Callable[[M, Spell], Request] = lambda _, spell: Request(spell)) -> str:
    """Return in words how often each spell can be cast before the rules refuse."""
    counts = ((_casts_in_a_row(system, spell, request_for), spell.level) for spell in dict.fromkeys(spells))
    return ", or ".join(
        f"{'at least ' if casts == MOST_CASTS else ''}{text.count(casts, 'cast')} of one level {level} spell"
        for casts, level in counts
    )
