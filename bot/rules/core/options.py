"""A house rule that `/campaign set` can change."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from bot.rules.core import text

Value = str | int

_SAME = dict.fromkeys(("yes", "true", "enabled", "1"), "on") | dict.fromkeys(("no", "false", "disabled", "0"), "off")


class Option(Struct, frozen=True):
    """`values` are as they are typed, and the first is the default. With `reader`, the others are only examples."""

    means: str
    values: tuple[str, ...] = ("off", "on")
    reader: Callable[[str], Value] | None = None
    show: Callable[[Any], str] = str

    def read(self, typed: str) -> Value:
        """The value as it is stored."""
        typed = text.unhinted(typed)
        if self.reader:
            return self.reader(typed)
        word = _SAME.get(typed.lower(), "")
        return word if word in self.values else text.pick(typed, self.values, "a value of this option")
