"""Lengths of game time, as people write them: `1h30`, `twenty minutes`, `2d4 rounds`, `8 hours of sleep`."""

import re
from collections.abc import Collection
from fractions import Fraction
from math import ceil

from bot.rules.core import limits, numberwords, text
from bot.rules.core.clock import MINUTE_SECONDS, SECONDS, Length
from bot.rules.core.dice import Dice, Sum
from bot.rules.core.errors import Refusal
from bot.rules.model.sheet import Rest
from bot.rules.reading import prose

UNITS = prose.spellings(
    second="s sec secs",
    round="r rd rds rnd rnds",
    minute="m min mins",
    turn="t tn tns",
    hour="h hr hrs",
    day="d",
    week="w wk wks",
    month="mo",
    year="y yr yrs",
)
_UNITS = UNITS | prose.spellings(fortnight="")  # No duration is stored in those.
_SECONDS = SECONDS | {"fortnight": 2 * SECONDS["week"]}
_ACTIVITY = r"(?:sleep|rest|stud[yi]|meditat|cogitat|travel|march|wait|watch|downtime)[a-z]*"
_DOING_FIRST = re.compile(rf"(?P<doing>{_ACTIVITY}):? (?P<time>.+)")
_DOING_LAST = re.compile(rf"(?P<time>.+?)(?:'s?)?,? (?:(?:of|spent) (?!an? )|(?={_ACTIVITY}$))(?P<doing>[a-z' ]+)")
_IDIOMS = [  # Tried in order, once the numbers are in figures.
    (re.compile(idiom), plain)
    for idiom, plain in (
        (r"^(?:(?:for|about|another) |[+~])+| (?:later|pass|passes)$", ""),
        (r"^(?:overnight|(?:all|the|a|1) (?:full |whole |good )?night)$", "8h"),
        (r"^([0-9]+):([0-5][0-9])$", r"\1h\2"),
        (r"\b(?:a )?couple (?:of )?", "2 "),
        (r" ?([0-9])\N{FRACTION SLASH}", r" \1/"),  # What cleaning makes of ½.
        (r"\b(?<![0-9] )(?:a |1 )?half\b", "1/2"),
        (r"\b(?<![0-9] )(?:a |([13]) )?quarters?\b", lambda quarters: f"{quarters[1] or 1}/4"),
        (r"(/[0-9])[- ](?:of )?(?:an? )?", r"\1 "),
        (r"\ban? (?:full |whole )?", "1 "),
        (r"^([0-9]+) ?([a-z]+) and ([0-9]/[0-9])$", r"\1 \3 \2"),
        (r"([0-9]) and ([0-9]/)", r"\1 \2"),
    )
]
_ROLL = r"(?:[0-9(][-+*x×/ ()0-9]*?)??d[0-9%](?:[-+*x×/÷ ()0-9%!]|d[0-9%]|k[hl]?[0-9])*(?<! )"
_AMOUNT = r"(?:[0-9]+ )?[1-9]/[2-9]|[0-9]+(?:[.,][0-9]{1,2})?|\.[0-9]{1,2}"
_JOINT = r"\.?(?:,? and | plus |, ?| ?\+ ?| |)"
_ROLLED_PART = re.compile(rf"({_ROLL}) ?([a-z]+){_JOINT}")
_PART = re.compile(rf"({_AMOUNT})(?![0-9])(?:[- ]?([a-z]+))?{_JOINT}")
_DAYS_AND = re.compile(r"([0-9]+)d([0-9]+)([a-z]+)")
_REAL_DICE = 2, 3, 4, 6, 8, 10, 12, 20, 100

Amount = tuple[Sum | Fraction, str]  # How many, and of which unit.


def read(typed: str, dice: Dice | None = None, round_seconds: int = MINUTE_SECONDS) -> Length:
    """Read a length of time, and roll any dice in it. With no `dice`, a length that must be rolled is refused."""
    typed = text.unhinted(typed, limits.LABEL)
    time, doing = _without_doing(numberwords.in_figures(typed.lower().rstrip(".!")))
    for idiom, plain in _IDIOMS:
        time = idiom.sub(plain, time).strip()
    parts, sizes = _parts(time), _SECONDS | {"round": round_seconds}
    rolls = [(amount, unit) for amount, unit in parts if isinstance(amount, Sum)]
    fixed = sum(amount * sizes[unit] for amount, unit in parts if isinstance(amount, Fraction))
    if rolls and dice is None:
        raise Refusal("This length cannot be rolled. Give a fixed one, like `8h`.")
    if fixed + sum(amount.least * sizes[unit] for amount, unit in rolls) < 1:
        problem = "could come to no time at all" if rolls else "is not a length of time"
        raise Refusal(f"“{typed}” {problem}. Write it like `8h`, `1h30`, `90 min`, `2 turns` or `3d`.")
    longest = fixed + sum(amount.most * sizes[unit] for amount, unit in rolls)
    limits.DAYS.check(ceil(Fraction(longest, _SECONDS["day"])))
    rolled = [amount.roll(dice, f"{unit}s") for amount, unit in rolls] if dice else []
    seconds = fixed + sum(each.total * sizes[unit] for each, (_, unit) in zip(rolled, rolls, strict=True))
    return Length(ceil(seconds), all(unit == "round" for _, unit in parts), rolled, doing)


def without_rounds(typed: str, round_seconds: int) -> str:
    """Turn `30 rounds` into `180 seconds`, for a reader that knows no campaign."""
    return re.sub(
        r"(?i)(?<![\d.])(\d{1,6}) ?rounds?\b", lambda found: f"{int(found[1]) * round_seconds} seconds", typed
    )


def rest_kind(length: Length, chosen: Rest | None, kinds: Collection[Rest]) -> Rest | None:
    """Return the kind of rest that was chosen, or that `2 hours of study` names, or None if neither says."""
    words = length.doing.split()
    named = {kind for kind in kinds for word in words if word.startswith(kind[:-1])}
    if len(named) > 1 or (words and not named and not words[-1].startswith("rest")):
        raise Refusal(f"“{length.doing}” is not one kind of rest. Choose {text.listed(map(text.code, kinds), 'or')}.")
    if chosen and named - {chosen}:
        raise Refusal(f"The time says “{length.doing}”, and the kind `{chosen}`. Keep one.")
    return chosen or next(iter(named), None)


def _without_doing(typed: str) -> tuple[str, str]:
    """Split `8 hours of sleep` into the time and the activity. An activity cannot hold more time."""
    match = _DOING_FIRST.fullmatch(typed) or _DOING_LAST.fullmatch(typed)
    if match and {*_UNITS, "half", "night", "each", "per", "daily", "twice"}.isdisjoint(match["doing"].split()):
        return match["time"], match["doing"]
    return typed, ""


def _parts(time: str) -> list[Amount]:
    """Return each amount with its unit, or nothing unless all of the text can be read."""
    parts: list[Amount] = []
    while time:
        part, amount = _next_part(time)
        after_hours = bool(parts) and parts[-1][1] == "hour" and amount in range(60)
        unit = part and (_UNITS.get(part[2]) if part[2] else "minute" if after_hours else None)
        if not part or not unit:
            return []
        parts.append((amount, unit))
        time = time[part.end() :]
    return parts


def _next_part(time: str) -> tuple[re.Match[str] | None, Sum | Fraction]:
    if (rolled := _ROLLED_PART.match(time)) and rolled[2] in _UNITS and not _is_days(time):
        return rolled, Sum.read(rolled[1])
    part = _PART.match(time)
    return part, sum(map(Fraction, part[1].replace(",", ".").split() if part else ()), Fraction(0))


def _is_days(time: str) -> bool:
    """Return whether the `1d` of `1d5h` is a day. Refuse `1d6h`, which could also be a die."""
    match = _DAYS_AND.match(time)
    unit = match and _UNITS.get(match[3])
    if not match or not unit or _SECONDS.get(unit, 0) >= _SECONDS["day"]:
        return False
    if int(match[2]) not in _REAL_DICE or time[match.end() : match.end() + 1].isdigit():
        return True
    rolled, fixed = f"{match[1]}d{match[2]} {unit}s", f"{match[1]}d {match[2]}{match[3]}"
    meaning = f"{text.count(int(match[1]), 'day')} and {text.count(int(match[2]), unit)}"
    raise Refusal(f"Is “{match[0]}” dice, or {meaning}? Write `{rolled}` to roll it, or `{fixed}`.")
