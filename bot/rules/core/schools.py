"""Specialist wizards."""

from msgspec import Struct

from bot.rules.core import data


class Specialist(Struct):
    title: str
    barred: set[str]


class Schools(Struct):
    learn_bonus: int
    open_divination: int
    specialists: dict[str, Specialist]


SCHOOLS = data.toml("schools.toml", Schools)
