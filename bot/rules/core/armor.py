"""Armour, as a sheet records it."""

import re

import data
from bot.rules.core import limits, text

CLASSES = data.toml("armor.toml", dict[str, int])


def read(typed: str) -> tuple[str, int]:
    """The armour (empty for none) and its magical plus, from `full plate +2` or `+2 chain`."""
    typed = text.unhinted(typed, limits.LABEL).lower()
    plus = re.search(r"[-+][0-9]\b", typed)
    name = text.pick(re.sub(r"[-+][0-9]\b|\barmou?r\b", "", typed), CLASSES, "an armour")
    return ("", 0) if name == "none" else (name, int(plus[0]) if plus else 0)


def show(name: str, plus: int) -> str:
    return f"{name} {plus:+}" if plus else name
