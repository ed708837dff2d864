"""The rows that changed little or not at all."""

import re
from typing import Any

from bot.rules.core import clock, tables
from bot.rules.core.options import Value
from bot.rules.model import rows
from bot.rules.model.house import Ruling
from bot.rules.model.plan import Say, ruled_as

Old = dict[str, Any]  # A format-1 document. Whatever had its default was left out.

_MINUTES = {"day": clock.DAY, "hour": clock.HOUR, "turn": 10, "minute": 1}


def option(name: str, shown: str) -> Value:
    """Read an option's value, which format 1 stored as it was shown."""
    match name:
        case "dm-channel":
            return 0 if shown == "none" else int(shown.strip("<#>"))
        case "reagents.price":
            return int(shown.removesuffix("%"))
        case "reagents.time" | "reagents.shelf-life" if shown != "none":
            words = re.sub(r",|s\b", "", shown).split()
            return sum(int(count) * _MINUTES[unit] for count, unit in zip(words[::2], words[1::2], strict=True))
        case "reagents.shelf-life":
            return 0
    return shown


def table(old: Old) -> tables.Table:
    return tables.Table([tables.Row(*row) for row in old["rows"]])


def question(old: Old, disguise: str) -> rows.Question:
    """Convert a question for the DM. `disguise` is the spell that its cast seemed to be, if any."""
    new = rows.Question(**old)
    if old.get("say"):
        new.say, new.spell = Say(*old["say"]), ruled_as(new.spell, disguise)
    return new


def row(kind: str, key: str, old: Any) -> object:
    """Convert a row of any kind that needs nothing else from its campaign."""
    match kind:
        case "option":
            return option(key, old)
        case "table":
            return table(old)
        case "dms":
            return rows.Dms(**old)
        case "modifier":
            return rows.Modifier(**old)
        case "ruling":
            return Ruling(**old)
    return old
