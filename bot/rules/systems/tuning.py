"""Options that take a DM's own numbers. A system declares them with these, and reads them from `House`.

Each is stored as `default`, which leaves the article's figures in force, or as the text of a list or formula.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from msgspec import structs

from bot.rules.core import clock, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.core.formulas import Scale
from bot.rules.core.options import DEFAULT, Option, Options, numbers
from bot.rules.reading import durations, scales

TRAINED = "trained"
SAMPLE_SCORE = 14
ROW = 5  # Levels in a line of a table.
QUARTERS = ("A quarter", "Half", "Three quarters", "All")

_ITEM = re.compile(r"[^,;| ]+(?: (?:h|hours?|m|min|minutes?)\b)?")


def _tunable(
    means: str,
    article: str | Callable[[Options], str],
    example: str,
    read: Callable[[str], str],
    table: Callable[[str], list[str]],
    says: Callable[[str], str],
    show: Callable[[str], str] = str,
    figures: str = "",
) -> Option:
    """Return an option whose default is the article's figures.

    `article` words those as `says` does a DM's, and `figures` holds them if they make a table.
    """

    def in_words(value: str, options: Options) -> str:
        if value != DEFAULT:
            return says(value)
        return article if isinstance(article, str) else article(options)

    def tabled(value: str) -> list[str]:
        if value != DEFAULT:
            return table(value)
        return table(figures) if figures else []

    return Option(
        means,
        (DEFAULT, example),
        lambda typed: DEFAULT if typed.lower() == DEFAULT else read(typed),
        lambda value: DEFAULT if value == DEFAULT else show(value),
        tabled,
        in_words,
    )


def proficiency(means: str) -> Option:
    """Return an option that nobody has, or everybody, or only the characters who are marked as trained."""
    only = ["It is only for characters who are marked with `/caster edit trained:true`."]
    return Option(
        means,
        ("off", "on", TRAINED),
        table=lambda value: only if value == TRAINED else [],
        takes="for nobody, for everyone, or for trained characters",
    )


def period(means: str, examples: tuple[str, ...], endless: str) -> Option:
    """Return an option that takes any length of time, stored in minutes. The word `endless` is stored as 0."""

    def read(typed: str) -> int:
        return 0 if typed.lower() in ("none", "off", "never", "forever") else durations.read(typed).minutes

    return Option(means, examples, read, lambda minutes: clock.span(minutes) if minutes else endless, timed=True)


# Lists and formulas.


def _stored(scale: Scale) -> str:
    limits.LINE.check(len(str(scale)))
    return str(scale)


def _by_caster_level(typed: str) -> str:
    scale = scales.read(typed)
    return _stored(Scale(scale.values[: limits.MAX_LEVEL], scale.formula))


def by_spell_level(typed: str, limit: limits.Limit = limits.POINTS) -> str:
    """Read a list or formula by spell level, and return it as it is stored."""
    scale = scales.read(typed, ["level"], limit, limits.MAX_SPELL_LEVEL)
    if len(scale.values) > limits.MAX_SPELL_LEVEL:
        raise Refusal(
            f"That is {len(scale.values)} values, and spell levels run from 1 to {limits.MAX_SPELL_LEVEL}. "
            "Leave out level 0, which keeps the article's cost."
        )
    for level in range(1, limits.MAX_SPELL_LEVEL + 1):
        if scale.formula and scale.formula.signed_value(level=level) < 0:
            raise Refusal(f"That is below 0 at spell level {level}. Give it a floor, like `max(1, {scale})`.")
    return _stored(scale)


def rows(figures: Sequence[int], what: str = "Levels") -> list[str]:
    """Return a table of figures from level 1, a few to a line."""
    if len(set(figures)) == 1:
        return [f"{figures[0]:,} at every level."]
    parts = ((start, figures[start : start + ROW]) for start in range(0, len(figures), ROW))
    return [f"{what} {start + 1}-{start + len(part)}: {' · '.join(f'{n:,}' for n in part)}" for start, part in parts]


def _caster_table(value: str) -> list[str]:
    scale = Scale.stored(value)
    scores = dict.fromkeys(sorted(scale.names - {"level"}), SAMPLE_SCORE)
    sample = [f"With {text.listed(f'{name.upper()} {SAMPLE_SCORE}' for name in scores)}:"] if scores else []
    return [*sample, *rows([scale.at(level, scores) for level in range(1, limits.MAX_LEVEL + 1)])]


def spell_table(value: str) -> list[str]:
    """Return the figures that a stored list or formula gives for each spell level."""
    return rows([Scale.stored(value).at(level) for level in range(1, limits.MAX_SPELL_LEVEL + 1)], "Spell levels")


def _says(unit: str, by: str, value: str) -> str:
    scale = Scale.stored(value)
    return f"{value} {unit}" + (f" by {by}" if len(scale.values) > 1 else "")


def per_caster(means: str, article: str | Callable[[Options], str], example: str, unit: str = "points") -> Option:
    """Return an option that takes a list by caster level, or a formula in the level and the scores."""
    option = _tunable(means, article, example, _by_caster_level, _caster_table, partial(_says, unit, "level"))
    return structs.replace(option, scored=True)


def pool(article: str, unit: str = "points") -> Option:
    """Return an option that replaces a system's whole pool."""
    option = per_caster("the whole pool", article, "3*level + int", unit)
    return structs.replace(option, takes="a list by level, or a formula")


def cost(article: str, unit: str = "points", means: str = "a spell's base cost") -> Option:
    """Return an option that replaces the cost of each spell level."""
    says = partial(_says, unit, "spell level")
    option = _tunable(means, article, "1, 3, 5, 7, 9, 11, 13, 15, 17", by_spell_level, spell_table, says)
    return structs.replace(option, takes="a list from spell level 1, or a formula")


# Rising edges.


def _joined(values: Sequence[int]) -> str:
    return ", ".join(map(str, values))


def bands(outcomes: Sequence[str], figures: Sequence[int], example: str) -> Option:
    """Return an option that sets where each of the outcomes but the first begins."""
    names, article = text.listed(outcomes[1:]), _joined(figures)

    def read(typed: str) -> str:
        items = _ITEM.findall(typed.strip("[]."))
        if len(items) != len(outcomes) - 1 or not all(re.fullmatch("[-+]?[0-9]+", item) for item in items):
            raise Refusal(f"Give {len(outcomes) - 1} whole numbers, where {names} begin, like `{article}`.")
        edges = list(map(int, items))
        limits.MODIFIER.check(max(map(abs, edges)))
        if any(low >= high for low, high in pairwise(edges)):
            raise Refusal(f"Each band must begin above the one before it, like `{article}`.")
        return _joined(edges)

    def table(value: str) -> list[str]:
        edges = numbers(value)
        middle = (f"{low} to {high - 1}" if high - 1 > low else f"{low}" for low, high in pairwise(edges))
        spans = f"{edges[0] - 1} or less", *middle, f"{edges[-1]} or more"
        return [f"{outcome}: {span}" for outcome, span in zip(outcomes, spans, strict=True)]

    return _tunable(f"where {names} begin", article, example, read, table, str, figures=article)


def _minutes(item: str) -> int:
    """Return a typed length in minutes. A bare number is hours."""
    length = durations.read(f"{item} hours" if re.fullmatch(r"[0-9.]+", item) else item).minutes
    if length > clock.DAY:
        raise Refusal(f"“{item}” is over 24 hours. Give hours, like `6` or `1.5`, or name the unit: `90min`.")
    return length


def _as_typed(minutes: int) -> str:
    hours, spare = divmod(minutes, clock.HOUR)
    return f"{hours}h{spare:02}" if hours and spare else f"{hours}h" if hours else f"{spare}min"


def hours(means: str, minutes: Sequence[int], example: str, shares: Sequence[str] = QUARTERS) -> Option:
    """Return an option for the rest that earns each share, stored in minutes.

    `/help` names the longest, as `/rest` takes it.
    """

    def read(typed: str) -> str:
        whole = len(shares) == 1 and "," not in typed
        items = [typed] if whole else _ITEM.findall(typed.lower().strip("[]"))
        if not 0 < len(items) <= len(shares):
            wanted = "one length" if len(shares) == 1 else f"up to {len(shares)} lengths"
            raise Refusal(f"Give {wanted} in hours, like `{example}`.")
        edges = list(map(_minutes, items))
        if edges != sorted(edges):
            raise Refusal(f"Put the shortest rest first, like `{example}`.")
        return _joined(edges + edges[-1:] * (len(shares) - len(edges)))

    def table(value: str) -> list[str]:
        earned = dict(zip(numbers(value), shares, strict=True))
        return [f"{share} after {clock.span(minutes)}" for minutes, share in earned.items()]

    def show(value: str) -> str:
        return ", ".join(map(_as_typed, numbers(value)))

    def longest(value: str) -> str:
        return _as_typed(numbers(value)[-1])

    article = _joined(minutes)
    return structs.replace(_tunable(means, longest(article), example, read, table, longest, show, article), timed=True)
