"""Game time, in minutes: reading and writing durations and dates."""

import re
from fractions import Fraction

from bot.rules.core import limits
from bot.rules.core.errors import Refusal
from bot.rules.core.text import clean, count

ROUND, TURN, HOUR, DAY = 1, 10, 60, 24 * 60
FIRST_MORNING = 8 * HOUR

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
_PART = re.compile(r"([0-9]+(?:[.,][0-9]{1,2})?|\.[0-9]{1,2}|an?\b) ?([a-z]*)(?:,? and |, | |)")
_DATE = re.compile(r"(?:d(?:ay)? ?([0-9]+)[, ]*)?(?:at )?(?:([0-9]{1,2})(?:[:.]([0-5][0-9])|(?= ?[ap]m)) ?([ap]m)?)?")


def duration(text: str) -> int:
    """`8h`, `6.5 hours`, `1h30`, `1:30`, `90 min`, `2 turns`, `3d`."""
    typed = clean(text, limits.LABEL)
    rest = re.sub(r"^([0-9]+):([0-5][0-9])$", r"\1h\2", typed.lower().removeprefix("+").rstrip("."))
    rest = rest.replace("half an hour", "30m")
    minutes, unit = Fraction(0), 0
    while part := _PART.match(rest):
        unit = _UNITS.get(part[2], ROUND if unit == HOUR and not part[2] else 0)
        if not unit:
            break
        minutes += unit * (1 if part[1][0] == "a" else Fraction(part[1].replace(",", ".")))
        rest = rest[part.end() :]
    if rest or minutes < 1:
        raise Refusal(f"“{typed}” is not a length of time. Write it like `8h`, `1h30`, `90 min`, `2 turns` or `3d`.")
    limits.DAYS.check(-(-minutes // DAY))
    return int(minutes)


def span(minutes: int) -> str:
    parts = (minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute")
    return " ".join(count(number, unit) for number, unit in parts if number) or "0 minutes"


def date(minutes: int) -> str:
    return f"Day {minutes // DAY + 1}, {minutes % DAY // HOUR:02}:{minutes % HOUR:02}"


def read_date(text: str, now: int) -> int:
    """`Day 3, 14:10`, `day 3` or `2pm`. What is left out stays as it is."""
    match = _DATE.fullmatch(clean(text, limits.LABEL).lower().rstrip("."))
    if not match or not match[0] or int(match[1] or 1) < 1 or int(match[2] or 0) > (12 if match[4] else 23):
        raise Refusal("That is not a date. Write it like `Day 3, 14:10`, `day 3` or `14:10`.")
    day, hour, minute, half = match.groups()
    limits.DATE.check(int(day or 0))
    time = now % DAY
    if hour:
        time = (int(hour) % 12 + 12 * (half == "pm") if half else int(hour)) * HOUR + int(minute or 0)
    return (int(day) - 1 if day else now // DAY) * DAY + time
