"""Durations and dates, as people write them."""

import pytest

from bot.rules.core import clock
from bot.rules.core.errors import Refusal

NOW = 24 * 60 + 8 * 60  # Day 2, 08:00.


@pytest.mark.parametrize(
    ("minutes", "forms"),
    [
        (480, ["8h", "8 Hours.", " 8 hrs ", "8:00", "+8h", "for 8 hours", "eight hours", "８ｈ"]),
        (390, ["6.5 hours", "6,5h", "six and a half hours", "6½ hours", "6 ½h", "6 1/2 hours"]),
        (90, ["1h30", "1h 30m", "1 hour and 30 minutes", "90 min", "1:30", "an hour and a half"]),
        (30, [".5h", "half an hour", "½ hour", "1/2 hour", "3 turns"]),
        (20, ["2 turns", "20 rounds"]),
        (1, ["a round", "1m"]),
        (720, ["half a day"]),
        (1560, ["1 day, 2 hours", "1d2h"]),
        (4320, ["3d", "three days"]),
        (10_080, ["a week"]),
    ],
)
def test_durations(minutes, forms):
    assert {form: clock.duration(form) for form in forms} == dict.fromkeys(forms, minutes)


@pytest.mark.parametrize(
    "typed",
    ["", "8", "h", "0h", "-1h", "0.5m", "1d2", "1h a", "1h30 5", "1,000 min", "1e3h", "11/2h", "8 parsecs", "8h or so"],
)
def test_what_is_no_duration_is_refused(typed):
    with pytest.raises(Refusal, match="Write it like `8h`"):
        clock.duration(typed)


def test_a_duration_has_a_limit():
    assert clock.duration("1000d") == 1_440_000
    with pytest.raises(Refusal, match="The limit is 1,000 days"):
        clock.duration("1000d 1m")


def test_what_the_bot_writes_it_can_read():
    assert clock.span(1561) == "1 day 2 hours 1 minute"
    for minutes in range(1, 5000, 37):
        assert clock.duration(clock.span(minutes)) == minutes
        assert clock.read_date(clock.date(minutes), NOW) == minutes


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("Day 3, 14:10", "Day 3, 14:10"),
        ("d3 14.10", "Day 3, 14:10"),
        ("day 3 at 2:30 PM.", "Day 3, 14:30"),
        ("day 30", "Day 30, 08:00"),
        ("2pm", "Day 2, 14:00"),
        ("9 a.m.", "Day 2, 09:00"),
        ("12am", "Day 2, 00:00"),
        ("12pm", "Day 2, 12:00"),
        ("noon", "Day 2, 12:00"),
        ("day 1, midnight", "Day 1, 00:00"),
    ],
)
def test_dates_keep_what_is_left_out(typed, date):
    assert clock.date(clock.read_date(typed, NOW)) == date


@pytest.mark.parametrize("typed", ["", "3", "at", "day 0", "24:00", "9:60", "0pm", "13pm", "day 314:10", "Tuesday"])
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(Refusal, match="Write it like `Day 3, 14:10`"):
        clock.read_date(typed, NOW)


async def test_the_dm_sets_and_moves_the_date(table):
    assert "Day 3, 14:10" in await table("/campaign start\n/dm time to:day 3, 2:10pm")
    assert "Day 3, 15:40" in await table("/dm time by:1h30")
