"""A spell's range, area, duration and save, from the way that books and DMs write them to the way they are stored.

What cannot be read is left as it was written.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from msgspec import Struct

from bot.rules.core import numberwords
from bot.rules.core.errors import unless_refused
from bot.rules.reading import durations, effects, prose

_DISTANCES = prose.spellings(foot="feet ft '", yard="yd yds", mile="mi", metre="m meter meters")
_SMALLER = {"minute": ("second", 60), "hour": ("minute", 60), "day": ("hour", 24), "mile": ("yard", 1760)}
_PLAIN: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [  # Tried in order.
    (re.compile(r"\bsee (?:text|below|description)\b|\((?:d|dismissible)\)|(?<=[a-z])\.|(?<=\d),(?=\d{3}\b)"), ""),
    (re.compile(r"\( ?\)|[;, ]+$"), ""),
    (re.compile(r"(?:/ ?|\b(?:per|an?|each|every) )(\w+ )??(?:caster )?(?:levels?|lvls?|lv|cl)\b"), r"/\1level"),
    (re.compile(r"\ban?\b"), "1"),
    (re.compile(r"(?:(\d+) ?)?\b1[/\N{FRACTION SLASH}]2(?! ?level)"), lambda half: f"{half[1] or 0}.5"),
    (re.compile(r"(d\d+) ?[x×] ?10 min\w*"), r"\1 turns"),
    (re.compile(r"\b(?:plus|and)\b"), "+"),
    (re.compile(r" full | +"), " "),
]
_TERM = re.compile(
    r"(?:(?P<formula>\{[^{}]*\}(?:d\d+)?)|(?P<dice>\d{0,3})d(?P<sides>\d{1,4})|(?P<number>\d{1,6}(?:\.\d\d?)?))"
    r"[- ]?(?P<unit>[a-z]+|')? ?(?P<per>/(?P<every>[1-9]\d?)? ?level)?(?: ?\+ ?(?=.)|$)"
)
_SPREAD = re.compile(r"(?<![\w{+*/-])(\d{1,4}) ?(?:-|to) ?(\d{1,4})(?= ?[a-z]+(?:$| ?\+))")
_CAP = re.compile(r",? \(?(?:max|maximum|up to) (?P<most>\d{1,6}) ?(?P<unit>[a-z]+|')?\)?$")
_REMARKS = [
    (re.compile(r"concentration,? \(?(?:up to|maximum|max) (?P<length>[^()]+)\)?"), "while concentrating"),
    (re.compile(r"(?:up to|no more than) (?P<length>.+)"), "at most"),
    (re.compile(r"(?P<length>.+) or less"), "at most"),
    (re.compile(r"(?P<length>.+?),? (?P<remark>or until [a-z ]+)(?:, whichever comes first)?"), ""),
    (re.compile(r"(?P<length>.+)"), ""),
]
_BANDS = {"close": "25 ft + 5 ft/2 level", "medium": "100 ft + 10 ft/level", "long": "400 ft + 40 ft/level"}
_SPECIAL = dict.fromkeys(("", "special", "varies", "variable"), "special")
_RANGES = _SPECIAL | dict.fromkeys(("0", "self", "personal", "caster"), "self")
_RANGES |= {"touch": "touch", "unlimited": "unlimited", "infinite": "unlimited"}
_DURATIONS = _SPECIAL | dict.fromkeys(("instant", "instantaneous", "inst"), "instant")
_DURATIONS |= {"permanent": "permanent", "perm": "permanent", "concentration": "concentration"}
_SAVES = _SPECIAL | dict.fromkeys(("0.5", "half", "save for half", "for half"), "half")
_SAVES |= dict.fromkeys(("neg", "negates", "save negates"), "negates") | dict.fromkeys(("none", "no", "nil"), "none")
_SHAPE = re.compile(
    r"\b(\d+)[- ]?(ft|feet|foot|'|yds?|yards?)\.?[- ](?=radius|cube|cone|line|square|diameter)", re.IGNORECASE
)


class _Term(Struct):
    """`10 yards`, `1d4 rounds`, `5 feet/2 levels` or `{level} turns`."""

    unit: str
    count: int = 0
    sides: str = ""  # `d4`, if the count is of dice.
    every: int = 0  # The levels that earn the count again.
    formula: str = ""  # Already in braces.

    def counted(self) -> str:
        if not self.every:
            return str(self.count)
        steps = "level" if self.every == 1 else f"level/{self.every}"
        return steps if self.count == 1 else f"{self.count}*{steps if self.every == 1 else f'({steps})'}"


def _plain(written: str) -> str:
    written = numberwords.in_figures(written.lower())
    for pattern, plain in _PLAIN:
        written = pattern.sub(plain, written).strip()
    return written


def _term(match: re.Match[str], unit: str) -> _Term | None:
    every = int(match["every"] or 1) if match["per"] else 0
    if match["formula"]:
        return None if every else _Term(unit, formula=match["formula"])
    if match["sides"]:
        return _Term(unit, int(match["dice"] or 1), f"d{match['sides']}", every)
    number = Fraction(match["number"])
    if number.denominator > 1 and unit in _SMALLER:
        unit, times = _SMALLER[unit]
        number *= times
    return _Term(unit, int(number), every=every) if number.denominator == 1 else None


def _terms(plain: str, units: Mapping[str, str]) -> list[_Term]:
    """Read every term, or none. `1d4+1 hours` shares the unit after it, and `6 turns + 1/level` the one before."""
    matches, at = [], 0
    while match := _TERM.match(plain, at):
        matches.append(match)
        at = match.end()
    terms = []
    for index, match in enumerate(matches):
        before = matches[:index][::-1] if match["per"] else []
        word = next((each["unit"] for each in (match, *before, *matches[index:]) if each["unit"]), "")
        if word not in units or not (term := _term(match, units[word])):
            return []
        terms.append(term)
    return terms if at == len(plain) else []


def _amount(terms: Iterable[_Term], most: str) -> str:
    """Write one unit's terms as a sum, such as `1d4+{2+level}`."""
    parts, numbers = [], []
    for term in terms:
        if term.formula or term.sides:
            parts.append(term.formula or (f"{{{term.counted()}}}" if term.every else term.counted()) + term.sides)
        else:
            numbers.append(term)
    formula = "+".join(term.counted() for term in numbers)
    if not any(term.every for term in numbers):
        return "+".join([*parts, str(sum(term.count for term in numbers))] if numbers else parts)
    if len(numbers) == 1 and numbers[0].every > 1 and not parts:
        formula = f"max({numbers[0].count},{formula})"
    return "+".join([*parts, f"{{min({formula},{most})}}" if most else f"{{{formula}}}"])


def _measure(plain: str, units: Mapping[str, str]) -> str:
    cap = _CAP.search(plain)
    by_unit: dict[str, list[_Term]] = {}
    for term in (terms := _terms(plain[: cap.start()] if cap else plain, units)):
        by_unit.setdefault(term.unit, []).append(term)
    if cap and terms:
        capped = units.get(cap["unit"]) if cap["unit"] else terms[0].unit
        if any(term.unit != capped or term.sides or term.formula for term in terms):
            return ""
    amounts = {unit: _amount(each, cap["most"] if cap else "") for unit, each in by_unit.items()}
    return " + ".join(
        f"{amount} {unit if amount == '1' else 'feet' if unit == 'foot' else f'{unit}s'}"
        for unit, amount in amounts.items()
    )


def read_range(written: str) -> str:
    """Return a range as it is stored: `10 yds. + 10 yds./level` is `{10+10*level} yards`."""
    plain = _plain(written)
    if band := re.fullmatch(r"(close|medium|long)(?: \(([^()]+)\))?", plain):
        plain = band[2] or _BANDS[band[1]]
    return written and (_RANGES.get(plain) or _measure(plain, _DISTANCES) or written)


def _length(plain: str) -> str:
    """Return a length of time as it is stored, or nothing: `2-8 rounds` is `2d4 rounds`."""
    rolled = unless_refused(_SPREAD.sub, lambda ends: effects.dice_for(int(ends[1]), int(ends[2])), plain)
    return _measure(rolled or "", durations.UNITS)


def _spoken(written: str) -> str:
    """Read a length like `half an hour`. Rounds beside another unit are not read, since their length varies."""
    length, with_short_rounds = (unless_refused(durations.read, written, round_seconds=each) for each in (60, 1))
    if not length or not with_short_rounds or length.doing or not (length.in_rounds or length == with_short_rounds):
        return ""
    if length.in_rounds:
        return _length(f"{with_short_rounds.seconds} rounds")
    return _length(f"{length.seconds} seconds" if length.seconds % 60 else f"{length.minutes} minutes")


def read_duration(written: str) -> str:
    """Return a duration as it is stored: `1d4 rds. + 1 rd./level` is `1d4+{level} rounds`."""
    plain = _plain(written)
    for pattern, remark in _REMARKS:
        match = pattern.fullmatch(plain)
        if match and (length := _length(match["length"])):
            return ", ".join(filter(None, [length, match.groupdict().get("remark", remark)]))
    return written and (_DURATIONS.get(plain) or _spoken(written) or written)


def read_area(written: str) -> str:
    """Return an area as it is stored: `20-ft. radius` is `20-foot radius`."""
    shaped = _SHAPE.sub(lambda size: f"{size[1]}-{_DISTANCES[size[2].lower()]} ", written)
    return written and _SPECIAL.get(_plain(written), shaped)


def read_save(written: str) -> str:
    """Return a save as it is stored: `1/2` is `half`, and `Neg.` is `negates`."""
    return written and _SAVES.get(_plain(written), written)
