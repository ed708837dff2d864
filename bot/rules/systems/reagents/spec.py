"""Reagents' outcomes and options."""

import re
from math import ceil

from msgspec import Struct

from bot.rules.core import clock, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.core.options import DEFAULT, Option, Value
from bot.rules.model.house import House
from bot.rules.model.plan import Outcome
from bot.rules.reading import durations
from bot.rules.systems import tuning
from bot.rules.systems.base import SUCCESS
from bot.rules.systems.reagents import cantrips
from bot.rules.systems.spec import Spec


class Tables(Struct):
    prices: list[int]
    boon: int


def share(price: int, percent: int) -> int:
    """Return a percentage of a price, rounded up."""
    return ceil(price * percent / 100)


def _price(typed: str) -> Value:
    """Read a price option.

    A percentage, with or without its sign, is stored as a number, and prices in gold as text.
    """
    if typed.lower() == DEFAULT:
        return 100
    if not re.fullmatch(r"(?i)[-+=]?[0-9]+|.*(%|percent)", typed):
        prices = tuning.by_spell_level(re.sub(r"(?i) ?(gp|gold)\b", "", typed), limits.GOLD)
        return f"{prices}, {prices}" if prices.isdecimal() else prices
    sign, percent = text.amount(typed, "`50%`", units=("%", "percent"))
    if sign:
        raise Refusal("Give the share of the article's prices, like `50%` or `200%`.")
    return percent


def _price_table(value: Value) -> list[str]:
    if isinstance(value, str):
        return tuning.spell_table(value)
    return tuning.rows(
        [share(price, value) for price in House({}).figures("reagents", Tables).prices[1:]], "Spell levels"
    )


def _time(typed: str) -> int:
    length = durations.read(re.sub(r"(?i)( (a|per) |/)(spell )?level$", "", typed)).minutes
    if not clock.TURN <= length <= clock.DAY:
        raise Refusal("Preparing takes from `1 turn` to `1 day` for each spell level. Choose within that.")
    return length


def _length(minutes: int) -> str:
    return "1 turn" if minutes == clock.TURN else clock.span(minutes)


SPEC = Spec(
    name="reagents",
    edition="classic",
    unit="gp",
    lowest_level=0,
    own_spells=lambda *_: cantrips.as_spells(),
    work={"prepare": "preparation"},
    outcomes={
        "Dud": Outcome("bad", advice="The dose was badly made, and is gone."),
        SUCCESS: Outcome("good", works=True),
    },
    options={
        "reagents.price": Option(
            "a dose's price",
            ("100%", "50%", "200%", "25*level*level"),
            _price,
            lambda value: value if isinstance(value, str) else f"{value}%",
            _price_table,
            takes="a share of the article's, a list in gp from spell level 1, or a formula",
        ),
        "reagents.time": Option(
            "time to prepare a dose, for each spell level", ("1 turn", "1 hour", "1 day"), _time, _length, timed=True
        ),
        "reagents.weight": Option("coins that a dose weighs, for each spell level", ("2", "3")),
        "reagents.shelf-life": tuning.period("how long a dose keeps", ("none", "7 days", "30 days"), "none"),
        "reagents.components": Option("ingredients are named, and some are not for sale"),
    },
    guide=(
        "Each cast uses up a dose that you made for that spell. There is no daily limit, and cantrips are free.",
        "{?work}`/reagents prepare spell:{spell}` makes a dose. It costs gold, and takes time.",
        "Away from a laboratory, add `place:field`. Doses made in the field can fail. You find out when you cast one.",
        "{?edits}When you find gold, add it: `/reagents gold change:+100`.",
        "{?edits}Your mentor gives you two free doses, once. Choose them with `/reagents boon`.",
    ),
)
