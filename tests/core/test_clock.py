"""Durations and dates, as people write them."""

import pytest

from bot.rules.core import clock
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.reading import durations
from bot.rules.views import rolls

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
        (1560, ["1 day, 2 hours", "1d 2h", "1d2h0m"]),
        (1740, ["1d5h"]),
        (480, ["overnight", "8 hours of sleep", "8h rest", "sleep for eight hours", "a full night's sleep", "8-hour"]),
        (20, ["twenty minutes", "about 20 mins", "20 minutes later", "1200 seconds"]),
        (45, ["forty-five minutes", "forty five min", "three quarters of an hour", "¾ hour"]),
        (120, ["a couple of hours", "1 hour + 6 turns"]),
        (2160, ["a day and a half", "one and a half days"]),
        (2, ["61s", "1.5m"]),
        (4320, ["3d", "three days"]),
        (10_080, ["a week"]),
    ],
)
def test_durations(minutes, forms):
    assert {form: durations.read(form).minutes for form in forms} == dict.fromkeys(forms, minutes)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "8",
        "h",
        "0h",
        "-1h",
        "1d2",
        "2-8 hours",
        "2 nights",
        "2 half hours",
        "2 hours of study daily",
        "an hour or two",
        "1 round per level",
        "8 hours of 2 days",
        "1 hour of each day",
        "a few hours",
        "two 8 hours",
        "1h 90",
        "1h a",
        "1h30 5",
        "1,000 min",
        "1e3h",
        "11/2h",
        "8 parsecs",
        "8h or so",
    ],
)
def test_what_is_no_duration_is_refused(typed):
    with pytest.raises(Refusal, match="Write it like `8h`"):
        durations.read(typed)


@pytest.mark.parametrize(
    ("typed", "faces", "minutes", "shown"),
    [
        ("1d6 hours", [4], 240, ["Rolled 1d6 hours: 4"]),
        ("d4+1 turns", [2], 30, ["Rolled 1d4+1 turns: 2 + 1 = 3"]),
        ("1d8x10 minutes", [2], 20, ["Rolled 1d8×10 minutes: (2) × 10 = 20"]),
        ("1d6×10 min", [5], 50, ["Rolled 1d6×10 minutes: (5) × 10 = 50"]),
        ("1 day and 2d4 hours of travel", [1, 2], 1620, ["Rolled 2d4 hours: 1 + 2 = 3"]),
        ("1d4 h, 1d6 turns", [1, 2], 80, ["Rolled 1d4 hours: 1", "Rolled 1d6 turns: 2"]),
    ],
)
def test_dice_in_a_duration_are_rolled_and_shown(typed, faces, minutes, shown):
    length = durations.read(typed, Dice(lambda _: faces.pop(0)))
    assert (length.minutes, rolls.rolled_time(length)) == (minutes, shown)
    with pytest.raises(Refusal, match="cannot be rolled"):
        durations.read(typed)


def test_what_may_be_dice_or_days_is_asked_about():
    dice = Dice(lambda _: 4)
    with pytest.raises(Refusal, match=r"1 day and 6 hours.*`1d6 hours`.*`1d 6h`"):
        durations.read("1d6h", dice)


@pytest.mark.parametrize(("typed", "why"), [("1d4-1 hours", "no time at all"), ("1d4 years", "1,000 days")])
def test_a_duration_is_refused_before_its_dice_are_rolled(typed, why):
    dice = Dice(lambda _: 2)
    with pytest.raises(Refusal, match=why):
        durations.read(typed, dice)
    assert not dice.rolled


def test_rounds_follow_the_campaign_and_round_up_to_a_minute():
    length = durations.read("15 rounds", round_seconds=6)
    assert (length.seconds, length.minutes, length.in_rounds) == (90, 2, True)
    assert (clock.exact_span(90), clock.exact_span(90, 6)) == ("1 minute 30 seconds", "15 rounds")
    mixed = durations.read("1 turn 2 rounds", round_seconds=6)
    assert (mixed.seconds, mixed.in_rounds) == (612, False)


def test_a_rest_is_of_the_kind_that_its_time_names():
    def kind(typed, chosen=None):
        return durations.rest_kind(durations.read(typed), chosen, ("sleep", "study", "meditate"))

    assert [kind("8h"), kind("8h rest"), kind("8h", "study")] == [None, None, "study"]
    assert [kind("2 hours of meditation"), kind("2h studying", "study")] == ["meditate", "study"]
    for typed, chosen in ("2h of study", "sleep"), ("8h of sleep and study", None), ("8 hours of travel", None):
        with pytest.raises(Refusal):
            kind(typed, chosen)


def test_a_duration_has_a_limit():
    assert durations.read("1000d").minutes == 1_440_000
    with pytest.raises(Refusal, match="The limit is 1,000 days"):
        durations.read("1000d 1m")


def test_what_the_bot_writes_it_can_read():
    assert clock.span(1561) == "1 day 2 hours 1 minute"
    for minutes in range(1, 5000, 37):
        assert durations.read(clock.span(minutes)).minutes == minutes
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
