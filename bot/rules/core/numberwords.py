"""Numbers that are spelt out."""

import re

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: number for number, word in enumerate(f"{_SMALL} eighteen nineteen".split(), 1)}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_ONES = "|".join(_SMALL.split()[:9])
SPELT = rf"(?a:(?:{_TENS.replace(' ', '|')})[- ](?:{_ONES})|{'|'.join(_VALUES)})\b"  # For other patterns to hold.


def value(number: str) -> int:
    """Return the value of a number in figures, or of one that `SPELT` matches."""
    if number.isdecimal():
        return int(number)
    return sum(_VALUES[word] for word in re.split("[- ]", number.lower()))


def in_figures(words: str) -> str:
    """Return lower-case text with each spelt-out number in figures."""
    return re.sub(rf"\b{SPELT}", lambda spelt: str(value(spelt[0])), words)
