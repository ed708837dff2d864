"""The parts that a sum of dice is made of. Each can write itself, and work itself out from faces."""

from collections.abc import Callable, Iterator

from msgspec import Struct

Source = Callable[[int], int]  # From a die's sides to its face.

MOST_EXPLOSIONS = 20  # Of one die.


class Number(Struct, frozen=True):
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def total(self, _: Source) -> int:
        return self.value

    def bounds(self) -> tuple[int, int]:
        return self.value, self.value


class DiceGroup(Struct, frozen=True):
    """Dice of one size. They explode, or some are kept, but not both."""

    count: int
    sides: int
    keep: int = 0  # This many of the highest, or if negative of the lowest. 0 keeps all.
    explodes: bool = False

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{'!' if self.explodes else kept}"

    def throw(self, source: Source) -> tuple[list[int], list[int]]:
        """Roll the dice. Return the faces that count and those that were dropped, each in the order rolled."""
        if self.explodes:
            return [face for _ in range(self.count) for face in self._chain(source)], []
        faces = [source(self.sides) for _ in range(self.count)]
        if not self.keep:
            return faces, []
        kept = sorted(range(self.count), key=faces.__getitem__, reverse=self.keep > 0)[: abs(self.keep)]
        return [faces[at] for at in sorted(kept)], [face for at, face in enumerate(faces) if at not in kept]

    def _chain(self, source: Source) -> Iterator[int]:
        for _ in range(1 + MOST_EXPLOSIONS):
            yield (face := source(self.sides))
            if face < self.sides:
                return

    def total(self, source: Source) -> int:
        return sum(self.throw(source)[0])

    def bounds(self) -> tuple[int, int]:
        counted = abs(self.keep) or self.count
        return counted, counted * self.sides * (1 + MOST_EXPLOSIONS if self.explodes else 1)


class Product(Struct, frozen=True):
    left: "Term"
    right: "Term"
    divides: bool = False  # Rounding down. The divisor has no dice, and is not 0.

    @property
    def sign(self) -> str:
        return "÷" if self.divides else "×"

    def __str__(self) -> str:
        left = f"({self.left})" if isinstance(self.left, Series) else self.left
        right = f"({self.right})" if isinstance(self.right, Series | Product) else self.right
        return f"{left}{self.sign}{right}"

    def _of(self, left: int, right: int) -> int:
        return left // right if self.divides else left * right

    def total(self, source: Source) -> int:
        return self._of(self.left.total(source), self.right.total(source))

    def bounds(self) -> tuple[int, int]:
        rights = self.right.bounds()
        ends = [self._of(left, right) for left in self.left.bounds() for right in rights]
        return min(ends), max(ends)


class Series(Struct, frozen=True):
    """Terms that are added, with the sign 1, or subtracted, with -1. None is a series itself."""

    terms: tuple[tuple[int, "Term"], ...]

    def __str__(self) -> str:
        return "".join(f"{'+' if sign > 0 else '-'}{term}" for sign, term in self.terms).removeprefix("+")

    def total(self, source: Source) -> int:
        return sum(sign * term.total(source) for sign, term in self.terms)

    def bounds(self) -> tuple[int, int]:
        ends = [sorted(sign * end for end in term.bounds()) for sign, term in self.terms]
        return sum(low for low, _ in ends), sum(high for _, high in ends)


Term = Number | DiceGroup | Product | Series


def signed(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    """Return the parts that a term adds to a series, each with its sign."""
    return [(sign * own, each) for own, each in term.terms] if isinstance(term, Series) else [(sign, term)]


def series(terms: list[tuple[int, Term]]) -> Term:
    """Join signed terms into one term."""
    if not terms:
        return Number(0)
    return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Series(tuple(terms))


def pools(term: Term) -> list[DiceGroup]:
    """Return every group of dice in a term."""
    match term:
        case DiceGroup():
            return [term]
        case Product(left, right):
            return pools(left) + pools(right)
        case Series(terms):
            return [pool for _, each in terms for pool in pools(each)]
    return []


def gathered(term: Term) -> Term:
    """Put like dice together and add up the numbers: `1d6+2+1d6-1` becomes `2d6+1`."""
    found: dict[object, tuple[int, Term]] = {}
    bonus = 0
    for place, (sign, each) in enumerate(signed(term)):
        match each:
            case Number(value):
                bonus += sign * value
            case DiceGroup(count, sides, keep=0, explodes=False):
                _, earlier = found.get((sign, sides), (sign, Number(0)))
                found[sign, sides] = sign, DiceGroup(count + earlier.bounds()[0], sides)
            case _:
                found[place] = sign, each
    terms = [(sign, each) for sign, each in found.values() if not isinstance(each, DiceGroup) or each.count]
    return series([*terms, (1 if bonus > 0 else -1, Number(abs(bonus)))] if bonus else terms)
