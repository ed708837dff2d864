"""A number on a sheet or an item, which may be typed as a value, `7`, or as a change, `+1`."""

from msgspec import Struct

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal

_UNITS = {"hp": ("hp",), "level": ("level", "levels"), "gold": ("gp", "gold"), "points": ("sp", "points", "mana")}
_UNITS |= dict.fromkeys(("charges", "left"), ("charge", "charges"))


class Number(Struct, frozen=True):
    option: str
    size: int
    is_change: bool

    def __str__(self) -> str:
        return f"{self.size:+}" if self.is_change else str(self.size)

    def value(self, now: int | None, least: int, most: int) -> int:
        """Return the new value, and refuse one out of range. `now` is None where there is nothing to change."""
        if self.is_change and now is None:
            raise Refusal(f"There is no `{self.option}:` to change yet. Give the whole number, with no sign.")
        value = self.size + (now or 0) * self.is_change
        if not least <= value <= most:
            given = f"`{self.option}:{self}` makes {value:,}" if self.is_change else f"You gave {value:,}"
            raise Refusal(f"{given}, but `{self.option}:` must be from {least:,} to {most:,}. Give another number.")
        return value


def read(option: str, typed: int | str) -> Number:
    """Read what was given for the option. A sign makes it a change."""
    sign, size = text.amount(str(typed), "`7`, or `+1` for one more", limits.GOLD, units=_UNITS.get(option, ()))
    return Number(option, -size if sign == "-" else size, sign in ("+", "-"))
