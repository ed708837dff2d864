"""Every option and table that a DM can change: the shared ones, and each system's own."""

import re

from bot.rules.core import clock, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.core.options import Option
from bot.rules.model import editions
from bot.rules.model.house import House
from bot.rules.model.rows import DM_CHANNEL
from bot.rules.model.sheet import Rest
from bot.rules.reading import durations
from bot.rules.systems import SYSTEMS, healing
from bot.store.store import CHANNELS as CHANNELS


def _channel(typed: str) -> int:
    if typed.lower() in ("none", "off"):
        return 0
    if match := re.fullmatch(r"[<‹]#([0-9]{1,19})>", typed):
        return int(match[1])
    raise Refusal("Name a text channel of this server, like `#dm-notes`, or `none`.")


def _campaign_name(typed: str) -> str:
    if not text.clean(typed, limits.NAME):
        raise Refusal("Give the campaign a name.")
    return typed


def _round(typed: str) -> int:
    if typed.lower() == "default":
        return 0
    length = durations.read(f"{typed} seconds" if typed.isdecimal() else typed)
    if length.in_rounds or length.seconds > 60 * clock.TURN:
        raise Refusal("A round runs from `1 second` to `10 minutes`. `default` follows the spell list.")
    return length.seconds


def edition(house: House) -> str:
    """Return the campaign's spell list: the one that the DM set, or else its default system's."""
    chosen = house.option("spell-list")
    return chosen if chosen in editions.EDITIONS else SYSTEMS[house.option("system")].spec.edition


def round_seconds(house: House) -> int:
    """Return the length of the campaign's round."""
    return house.number("round") or ROUND_SECONDS[edition(house)]


HEALING = healing.NAME
ROUND_SECONDS = {"adnd": 60, "classic": 10, "srd35": 6}

OPTIONS = {
    "name": Option("what the campaign is called", ("The campaign",), _campaign_name),
    "system": Option("the magic system of new characters", tuple(SYSTEMS)),
    "spell-list": Option("the spell list", ("default", *editions.EDITIONS), takes="each system's own, or one for all"),
    "sheets": Option("who may make and edit sheets", ("players", "dm")),
    "timers": Option(
        "who passes the time of a rest or other work",
        ("players", "dm", "real"),
        takes="its player, a DM or the real clock",
    ),
    "round": Option(
        "the length of a round",
        ("default", "6 seconds", "10 seconds", "1 minute"),
        _round,
        lambda seconds: clock.exact_span(seconds) if seconds else "default",
        says=lambda _, options: clock.exact_span(round_seconds(House(options))),
        takes="by default, the spell list's",
    ),
    "deaths-door": Option("HP can fall below 0, and a character dies at -10"),
    HEALING: healing.OPTION,
    "style": Option("how posts look", ("embed", "plain"), takes="embeds, or plain text for screen readers"),
    DM_CHANNEL: Option(
        "the channel that gets a copy of secrets and of the DM's inbox",
        ("none",),
        _channel,
        lambda channel: f"<#{channel}>" if channel else "none",
    ),
    **{name: option for system in SYSTEMS.values() for name, option in system.spec.options.items()},
}
DEFAULTS = {name: option.read(option.values[0]) for name, option in OPTIONS.items()}
TABLE_KINDS = {name: kind for system in SYSTEMS.values() for name, kind in system.spec.table_kinds.items()}
CLASSES = tuple(dict.fromkeys(name for system in SYSTEMS.values() for name in system.spec.classes))
RESTS: tuple[Rest, ...] = tuple(dict.fromkeys(kind for system in SYSTEMS.values() for kind in system.spec.rests))
