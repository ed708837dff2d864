"""Armour, as a sheet records it."""

import re

from bot.rules.core import data, limits, text

CLASSES = data.toml("armor.toml", dict[str, int])

_PLUS = re.compile(r"([-+]) ?([0-9])\b")


def read(typed: str) -> tuple[str, int]:
    """Return the armour (empty for none) and its magical plus, from `full plate +2` or `+2 chain`."""
    typed = text.unhinted(typed, limits.LABEL).lower()
    plus = _PLUS.search(typed)
    name = text.pick(re.sub(r"\barmou?r\b", "", _PLUS.sub("", typed, count=1)), CLASSES, "an armour")
    return ("", 0) if name == "none" else (name, int(plus[1] + plus[2]) if plus else 0)


def show(name: str, plus: int) -> str:
    return f"{name} {plus:+}" if plus else name
