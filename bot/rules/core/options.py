"""A house rule that `/campaign set` can change."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

from bot.rules.core import text

Value = str | int
Options = Mapping[str, Value]

DEFAULT = "default"

_SAME = dict.fromkeys(("yes", "true", "enabled", "1"), "on") | dict.fromkeys(("no", "false", "disabled", "0"), "off")


@lru_cache(maxsize=256)
def numbers(stored: str) -> tuple[int, ...]:
    """Return the numbers of a stored list like `1, 3, 5`."""
    return tuple(map(int, stored.split(", ")))


class Option(Struct, frozen=True):
    """A house rule. The first of its `values` is the default. With a `reader`, the others are only examples."""

    means: str
    values: tuple[str, ...] = ("off", "on")
    reader: Callable[[str], Value] | None = None
    show: Callable[[Any], str] = str
    table: Callable[[Any], list[str]] = lambda _: []  # The figures that a value gives.
    says: Callable[[Any, Options], str] = lambda *_: ""  # What stands for `{its.name}` in a line of `/help`.
    words: tuple[str, ...] = ()  # Of the cast line, which do nothing while it is off.
    scored: bool = False  # Its formula may use a character's scores.
    timed: bool = False  # It takes lengths of time, which may be given in the campaign's rounds.
    takes: str = ""  # The form of a value, where the examples do not show it.

    @property
    def in_full(self) -> str:
        """Return what the option means, with the form of its value."""
        return f"{self.means}: {self.takes}" if self.takes else self.means

    def read(self, typed: str) -> Value:
        """Return a typed value as it is stored."""
        typed = text.unhinted(typed)
        if self.reader:
            return self.reader(typed)
        word = _SAME.get(typed.lower(), "")
        return word if word in self.values else text.pick(typed, self.values, "a value of this option")
