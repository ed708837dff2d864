"""The small formulas that spells' effects and house rules are written in.

`Damage: {min(level,10)}d6` and `Range: {30+20*points} yards`: a formula in braces stands for a whole number.
`1d6/level max 10` is short for `{min(level,10)}x(1d6)`.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Self

from msgspec import Struct

from bot.rules.core import limits
from bot.rules.core.dice import Sum
from bot.rules.core.errors import Refusal

Bounds = tuple[int, int]  # The least and the greatest.

MOST_EFFECTS = 4

_FORMULA = re.compile(r"\{([^{}]*)\}")
_FORMULA_TEXT = re.compile(r"(?:[-+*/(), a-z]|[0-9](?![a-z]))+")
_DIVISOR = re.compile(r"[/÷] ?(?:\{|\([^;]*\{)")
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


def _bounds(node: ast.expr, names: Mapping[str, Bounds]) -> Bounds:
    """Return the least and greatest value of a formula, given those of each name."""
    match node:
        case ast.Constant(int(number)):
            return number, number
        case ast.Name(name):
            return names[name]
        case ast.BinOp(left, ast.Div(), ast.Constant(int(divisor))) if divisor:  # Any other could be 0 at some level.
            low, high = _bounds(left, names)
            return low // divisor, high // divisor
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            rights = _bounds(right, names)
            ends = [_OPERATORS[type(op)](one, other) for one in _bounds(left, names) for other in rights]
            return min(ends), max(ends)
        case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as arguments, []):
            pick = min if name == "min" else max
            lows, highs = zip(*(_bounds(argument, names) for argument in arguments), strict=True)
            return pick(lows), pick(highs)
    raise ValueError


class Formula(Struct, frozen=True):
    """Names, whole numbers, + - *, min, max, and / by a number, which rounds down."""

    tree: ast.expr
    names: frozenset[str]

    @classmethod
    @lru_cache(maxsize=1024)
    def read(cls, text: str) -> Self:
        """Read a formula. A bad one raises `ValueError`, since only the caller knows which names to suggest."""
        text = text.strip().lower()
        if not _FORMULA_TEXT.fullmatch(text):
            raise ValueError
        try:
            tree = ast.parse(text, mode="eval").body
        except SyntaxError:
            raise ValueError from None
        called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
        names = frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in called)
        _bounds(tree, dict.fromkeys(names, (0, 0)))
        return cls(tree, names)

    def __str__(self) -> str:
        return ast.unparse(self.tree).replace(" * ", "*").replace(" / ", "/")

    @lru_cache(maxsize=4096)  # noqa: B019 (formulas are themselves cached, and small)
    def value(self, **names: int) -> int:
        """Return the formula's value, or 0 if that is less."""
        return max(0, self.signed_value(**names))

    def signed_value(self, **names: int) -> int:
        return _bounds(self.tree, {name: (value, value) for name, value in names.items()})[0]


class Scale(Struct, frozen=True):
    """A list of values from level 1, whose last stands for all beyond it, or a formula. `reading.scales` makes one."""

    values: tuple[int, ...] = ()
    formula: Formula | None = None

    @classmethod
    @lru_cache(maxsize=1024)
    def stored(cls, text: str) -> Self:
        """Read a scale back from its own `str`."""
        values = text.split(", ")
        return cls(tuple(map(int, values))) if all(map(str.isdecimal, values)) else cls(formula=Formula.read(text))

    def __str__(self) -> str:
        return str(self.formula) if self.formula else ", ".join(map(str, self.values))

    @property
    def names(self) -> frozenset[str]:
        return self.formula.names if self.formula else frozenset(["level"] if len(self.values) > 1 else [])

    def at(self, level: int, scores: Mapping[str, int] = MappingProxyType({})) -> int:
        """Return the value at this level, with these ability scores."""
        if self.formula:
            return self.formula.value(level=level, **{name: scores[name] for name in self.names if name != "level"})
        return self.values[min(max(level, 1), len(self.values)) - 1]

    def most(self, level: int, scores: Mapping[str, Bounds]) -> int:
        """Return the greatest value that any scores within these bounds could give."""
        return _bounds(self.formula.tree, {**scores, "level": (level, level)})[1] if self.formula else self.at(level)


def _filled(text: str, level: int, points: int) -> str:
    def fill(formula: re.Match[str]) -> str:
        try:
            return str(min(10**9 - 1, Formula.read(formula[1]).value(level=level, points=points)))
        except (ValueError, KeyError):
            raise Refusal(
                f"“{formula[0]}” is not a formula. Use level, points, whole numbers, + - *, min, max, and / by a "
                "number, as in `{min(level,10)}d6`."
            ) from None

    return _FORMULA.sub(fill, text)


def _in_full(short: re.Match[str]) -> str:
    """Turn `1d6/level max 10` into a formula. `max 10` caps the copies, and `max 10d6` caps the dice."""
    dice, times = short["dice"].strip("()"), "level" if short["name"].lower() == "level" else "points"
    if short["every"]:
        times += f"/{short['every']}"
    if short["most"]:
        each = re.match(r"(\d+)d", dice, re.IGNORECASE) if short["of_dice"] else None
        times = f"min({times},{short['most']}/{each[1] if each else 1})"
    return f"{{{times}}}x({dice})"


@lru_cache(maxsize=4096)
def dice_of(effect: str, level: int, points: int = 0) -> tuple[tuple[str, str], ...]:
    """Return each effect's label and plain sum of dice, at this caster level."""
    found = []
    for part in filter(str.strip, effect.split(";")):
        label, _, dice = part.rpartition(":")
        total = Sum.read(_filled(_SHORT.sub(_in_full, dice.strip()), level, points))
        if total.least or total.most:
            label = label.strip() or "Damage"
            found.append((label[0].upper() + label[1:], str(total)))
    return tuple(found)


@lru_cache(maxsize=256)
def scaled(scaling: str, level: int, points: int = 0) -> str:
    """Return the text with its formulas worked out."""
    return " · ".join(part.strip() for part in _filled(scaling, level, points).split(";"))


@lru_cache(maxsize=256)
def takes_points(effect: str, scaling: str) -> bool:
    """Return whether extra points change the spell's effect or scaling."""
    formulas = _FORMULA.findall(_SHORT.sub(_in_full, effect) + scaling)
    return any("points" in formula.lower() for formula in formulas)


def check(effect: str, scaling: str) -> None:
    """Refuse an effect or scaling that could not be worked out when the spell is cast."""
    if effect.count(";") >= MOST_EFFECTS:
        raise Refusal(f"A spell has at most {MOST_EFFECTS} effects. Fold some into one.")
    if _DIVISOR.search(_FORMULA.sub("{}", effect)):
        raise Refusal("A formula could be 0 at some level, so dice cannot be divided by one. Divide by a number.")
    for level in (1, limits.MAX_LEVEL):
        dice_of(effect, level)
        scaled(scaling, level)
