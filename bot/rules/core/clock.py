"""Game time, in minutes: reading and writing durations and dates."""

import re
from typing import Literal, get_args

from msgspec import Struct

from bot.rules.core import limits
from bot.rules.core.dice import Rolled
from bot.rules.core.errors import Refusal
from bot.rules.core.text import clean, count

TURN, HOUR, DAY = 10, 60, 24 * 60
FIRST_MORNING = 8 * HOUR
MINUTE_SECONDS = 60
Unit = Literal["second", "round", "minute", "turn", "hour", "day", "week", "month", "year"]
UNITS: dict[str, Unit] = {unit: unit for unit in get_args(Unit)}
_MINUTES = {"minute": 1, "turn": TURN, "hour": HOUR, "day": DAY, "week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}
SECONDS = {"second": 1} | {unit: MINUTE_SECONDS * size for unit, size in _MINUTES.items()}  # A round's vary.

_DATE = re.compile(
    r"(?:d(?:ay)? ?(?P<day>[0-9]+)(?:[, ]+|$))?"
    r"(?:(?:at )?(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-5][0-9])|(?= ?[ap])) ?(?:(?P<half>[ap])\.?m)?)?"
)


class Length(Struct, frozen=True):
    """A length of time that somebody gave."""

    seconds: int
    in_rounds: bool = False
    rolls: list[Rolled] = []  # Each is labelled with its unit: `hours`.
    doing: str = ""  # The `sleep` of `8 hours of sleep`.

    @property
    def minutes(self) -> int:
        """Return the length in minutes, rounded up, since clocks keep no seconds."""
        return -(-self.seconds // MINUTE_SECONDS)


def span(minutes: int) -> str:
    """Write a length of time, like `1 day 2 hours`."""
    parts = (minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute")
    return " ".join(count(number, unit) for number, unit in parts if number) or "0 minutes"


def exact_span(seconds: int, round_seconds: int = 0) -> str:
    """Write a length like `1 minute 30 seconds` or, given the length of a round, `15 rounds`."""
    if round_seconds:
        return count(-(-seconds // round_seconds), "round")
    minutes, spare = divmod(seconds, MINUTE_SECONDS)
    if not spare:
        return span(minutes)
    return f"{span(minutes)} {count(spare, 'second')}" if minutes else count(spare, "second")


def date(minutes: int) -> str:
    """Write a moment of game time, like `Day 3, 14:10`."""
    return f"Day {minutes // DAY + 1}, {minutes % DAY // HOUR:02}:{minutes % HOUR:02}"


def read_date(text: str, now: int) -> int:
    """Read a moment like `Day 3, 14:10`, `day 3` or `2pm`. What is left out stays as it is `now`."""
    typed = clean(text, limits.LABEL).lower().rstrip(".")
    match = _DATE.fullmatch(typed.replace("noon", "12:00").replace("midnight", "0:00"))
    day, hour, minute, half = match.groups() if match else (None,) * 4
    hours = range(1, 13) if half else range(24)
    if not (day or hour) or (day and not int(day)) or (hour and int(hour) not in hours):
        raise Refusal("That is not a date. Write it like `Day 3, 14:10`, `day 3` or `14:10`.")
    limits.DATE.check(int(day or 0))
    time = now % DAY
    if hour:
        time = (int(hour) % 12 + (12 if half == "p" else 0) if half else int(hour)) * HOUR + int(minute or 0)
    return (int(day) - 1 if day else now // DAY) * DAY + time
