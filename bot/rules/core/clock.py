"""Game time, in minutes: reading and writing durations and dates."""

import re
from fractions import Fraction

from msgspec import Struct

from bot.rules.core import limits
from bot.rules.core.dice import Rolled
from bot.rules.core.errors import Refusal
from bot.rules.core.text import clean, count

ROUND, TURN, HOUR, DAY = 1, 10, 60, 24 * 60
FIRST_MORNING = 8 * HOUR
MINUTE_SECONDS = 60

_UNITS = {
    word: minutes
    for words, minutes in (
        ("m min mins minute minutes r rd rds round rounds", ROUND),
        ("t turn turns", TURN),
        ("h hr hrs hour hours", HOUR),
        ("d day days", DAY),
        ("w wk wks week weeks", 7 * DAY),
        ("month months", 30 * DAY),
        ("y yr yrs year years", 365 * DAY),
    )
    for word in words.split()
}
_NUMBERS = {
    word: str(number)
    for number, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"], 1
    )
} | {"a": "1", "an": "1"}
_IDIOMS = [  # Tried in order, once the numbers are in figures.
    (re.compile(r"^(?:for |\+)"), ""),
    (re.compile(r"^([0-9]+):([0-5][0-9])$"), r"\1h\2"),
    (re.compile(r"^([0-9]+) and 1 half "), r"\1.5 "),
    (re.compile(r"^([0-9]+) ?([a-z]+) and 1 half$"), r"\1.5 \2"),
    (re.compile(r"\bhalf 1 "), "0.5 "),
    (re.compile(r"(?:^| )1/2| ?1\N{FRACTION SLASH}2"), ".5"),  # The second is what cleaning makes of ½.
]
_PART = re.compile(r"([0-9]+(?:[.,][0-9]{1,2})?|\.[0-9]{1,2})(?![0-9]) ?([a-z]*)(?:,? and |, ?| |)")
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
        """Rounded up, as clocks keep no seconds."""
        return -(-self.seconds // MINUTE_SECONDS)


def _in_figures(typed: str) -> str:
    """`an hour and a half` is `1.5 hour`."""
    *words, last = typed.lower().rstrip(".!").split(" ")
    typed = " ".join([*(_NUMBERS.get(word, word) for word in words), last])
    for idiom, plain in _IDIOMS:
        typed = idiom.sub(plain, typed)
    return typed


def duration(text: str) -> int:
    """`8h`, `6.5 hours`, `1h30`, `1:30`, `90 min`, `2 turns`, `3d`, `half a day`."""
    typed = clean(text, limits.LABEL)
    rest = _in_figures(typed)
    minutes, unit = Fraction(0), 0
    while part := _PART.match(rest):
        unit = _UNITS.get(part[2], ROUND if unit == HOUR and not part[2] else 0)
        if not unit:
            break
        minutes += unit * Fraction(part[1].replace(",", "."))
        rest = rest[part.end() :]
    if rest or minutes < 1:
        raise Refusal(f"“{typed}” is not a length of time. Write it like `8h`, `1h30`, `90 min`, `2 turns` or `3d`.")
    limits.DAYS.check(-(-minutes // DAY))
    return int(minutes)


def span(minutes: int) -> str:
    parts = (minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute")
    return " ".join(count(number, unit) for number, unit in parts if number) or "0 minutes"


def exact_span(seconds: int, round_seconds: int = 0) -> str:
    """`1 minute 30 seconds`, or given the length of a round, `15 rounds`."""
    if round_seconds:
        return count(-(-seconds // round_seconds), "round")
    minutes, spare = divmod(seconds, MINUTE_SECONDS)
    if not spare:
        return span(minutes)
    return f"{span(minutes)} {count(spare, 'second')}" if minutes else count(spare, "second")


def date(minutes: int) -> str:
    return f"Day {minutes // DAY + 1}, {minutes % DAY // HOUR:02}:{minutes % HOUR:02}"


def read_date(text: str, now: int) -> int:
    """`Day 3, 14:10`, `day 3` or `2pm`. What is left out stays as it is."""
    typed = clean(text, limits.LABEL).lower().rstrip(".")
    match = _DATE.fullmatch(typed.replace("noon", "12:00").replace("midnight", "0:00"))
    day, hour, minute, half = match.groups() if match else (None,) * 4
    hours = range(1, 13) if half else range(24)
    if not (day or hour) or (day and not int(day)) or (hour and int(hour) not in hours):
        raise Refusal("That is not a date. Write it like `Day 3, 14:10`, `day 3` or `14:10`.")
    limits.DATE.check(int(day or 0))
    time = now % DAY
    if hour:
        time = (int(hour) % 12 + 12 * (half == "p") if half else int(hour)) * HOUR + int(minute or 0)
    return (int(day) - 1 if day else now // DAY) * DAY + time
