"""A spell's effect dice and scaled values, worked out for a caster level and extra points.

`Damage: {min(level,10)}d6` and `Range: {30+20*points} yards`: a formula in braces stands for a whole number.
`1d6/level max 10` is short for `{min(level,10)}x(1d6)`.
"""

import ast
import operator
import re
from collections.abc import Callable
from functools import lru_cache

from bot.rules.core import limits
from bot.rules.core.dice import Sum
from bot.rules.core.errors import Refusal

MOST_EFFECTS = 4

_FORMULA = re.compile(r"\{([^{}]*)\}")
_SHORT = re.compile(
    r"(?<![\w}])(?P<dice>\([^()]+\)|\d*d\d+|\d+) ?(?:/|per) ?(?P<every>\d+)? ?(?:caster )?(?P<name>level|point)s?"
    r"(?:,? \(?max(?:imum)?\.? ?(?P<most>\d+)(?P<of_dice>d\d+)?\)?)?",
    re.IGNORECASE,
)
_OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}


def _value(node: ast.expr, names: dict[str, int]) -> int:
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.Name(name):
            return names[name]
        case ast.BinOp(left, ast.Div(), ast.Constant(int(divisor))):  # Any other divisor could be 0 at some level.
            return _value(left, names) // divisor
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_value(left, names), _value(right, names))
        case ast.Call(ast.Name("min" | "max" as pick), [_, _, *_] as arguments, []):
            return (min if pick == "min" else max)(_value(argument, names) for argument in arguments)
    raise ValueError


def _filled(text: str, level: int, points: int) -> str:
    def fill(formula: re.Match[str]) -> str:
        try:
            tree = ast.parse(formula[1].strip().lower(), mode="eval")
            return str(min(10**9 - 1, max(0, _value(tree.body, {"level": level, "points": points}))))
        except (SyntaxError, ValueError, KeyError, ZeroDivisionError):
            raise Refusal(
                f"“{formula[0]}” is not a formula. Use level, points, whole numbers, + - *, min, max, and / by a "
                "number, as in `{min(level,10)}d6`."
            ) from None

    return _FORMULA.sub(fill, text)


def _in_full(short: re.Match[str]) -> str:
    """`max 10` caps the copies, and `max 10d6` the dice."""
    dice, times = short["dice"].strip("()"), "level" if short["name"].lower() == "level" else "points"
    if short["every"]:
        times += f"/{short['every']}"
    if short["most"]:
        each = re.match(r"(\d+)d", dice, re.IGNORECASE) if short["of_dice"] else None
        times = f"min({times},{short['most']}/{each[1] if each else 1})"
    return f"{{{times}}}x({dice})"


@lru_cache(maxsize=4096)
def dice_of(effect: str, level: int, points: int = 0) -> tuple[tuple[str, str], ...]:
    """Each effect's label and plain sum of dice."""
    found = []
    for part in filter(str.strip, effect.split(";")):
        label, _, dice = part.rpartition(":")
        total = Sum.read(_filled(_SHORT.sub(_in_full, dice.strip()), level, points))
        if total.least or total.most:
            found.append((label.strip() or "Damage", str(total)))
    return tuple(found)


@lru_cache(maxsize=256)
def scaled(scaling: str, level: int, points: int = 0) -> str:
    return " · ".join(part.strip() for part in _filled(scaling, level, points).split(";"))


@lru_cache(maxsize=256)
def takes_points(effect: str, scaling: str) -> bool:
    formulas = _FORMULA.findall(_SHORT.sub(_in_full, effect) + scaling)
    return any("points" in formula.lower() for formula in formulas)


def check(effect: str, scaling: str) -> None:
    """Refuse now what could not be worked out at the table."""
    if effect.count(";") >= MOST_EFFECTS:
        raise Refusal(f"A spell has at most {MOST_EFFECTS} effects. Fold some into one.")
    for level in (1, limits.MAX_LEVEL):
        dice_of(effect, level)
        scaled(scaling, level)
