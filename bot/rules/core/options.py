"""A house rule that `/campaign set` can change."""

from collections.abc import Callable

from msgspec import Struct

from bot.rules.core import text

_SAME = dict.fromkeys(("yes", "true", "enabled", "1"), "on") | dict.fromkeys(("no", "false", "disabled", "0"), "off")


class Option(Struct, frozen=True):
    """The first value is the default. With `reader`, the others are only examples."""

    means: str
    values: tuple[str, ...] = ("off", "on")
    reader: Callable[[str], str] | None = None

    def read(self, typed: str) -> str:
        """The value as it is stored and shown."""
        typed = text.unhinted(typed)
        if self.reader:
            return self.reader(typed)
        word = _SAME.get(typed.lower(), "")
        return word if word in self.values else text.pick(typed, self.values, "a value of this option")
