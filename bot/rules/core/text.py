"""Text as people type it: tidying it, comparing it, and reading numbers and names from it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from bot.rules.core import limits
from bot.rules.core.errors import Refusal

_HINT = re.compile(r" ?⟨[^⟩]*⟩?")
_PLAIN = str.maketrans(dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐‑‒–—―−", "-"))
_PAUSE = re.compile(r"[–—―](?= ?[^\W\d])")  # A long dash before a word parts words, where a hyphen joins them.
_POWER = re.compile(r"(?<=[0-9])(?=[²³¹⁰⁴-⁹])")  # Or 1d6² would become 1d62.
_MENTION = re.compile(r"<(?=[@#:/]|[at]:)")
_PERSON = re.compile(r"<@!?[0-9]+>")
_NOT_KEY = re.compile(r"[\W_]+")
_AMOUNT = re.compile(r"([-+=]?) ?(\d{1,3}(?:[, ]\d{3})+|\d+) ?([a-z]+(?: [a-z]+)?|%|)\.?")

POINT_UNITS = ("point", "points", "pt", "pts")
GOLD_UNITS = ("gp", "g", "gps", "gold", "gold piece", "gold pieces")


def clean(text: str, limit: limits.Limit = limits.LINE) -> str:
    """Return one line of harmless text, with no mention and no backtick. Refuse text that is over the limit.

    A mentioned person's id is left out, since `/forget-me` could not find it there. Cleaning twice changes nothing.
    """
    limit.check(len(text.strip()))
    if not (text.isascii() and text.isprintable()):
        text = "".join(c for c in text if c.isprintable() or c.isspace() or c == "\u200d")
        text = _PAUSE.sub(" - ", unicodedata.normalize("NFKC", _POWER.sub("^", text))).translate(_PLAIN)
    text = " ".join(text.replace("`", "'").split())
    if "<" in text:
        text = _MENTION.sub("‹", unicodedata.normalize("NFKC", _PERSON.sub("@someone", text)))
    limit.check(len(text))
    return text


def is_inert(text: str) -> bool:
    """Return whether text is as harmless as what `clean` gives. Characters that this Python does not know pass."""
    unseen = () if text.isprintable() else (c for c in text if not c.isprintable() and c != "\u200d")
    return all(unicodedata.category(c) == "Cn" for c in unseen) and "`" not in text and not _MENTION.search(text)


def hinted(value: str, hint: str) -> str:
    """Return an autocomplete label. Clients sometimes send it back in place of the value, so `unhinted` reads it."""
    return f"{value} ⟨{hint}⟩" if hint else value


def unhinted(text: str, limit: limits.Limit = limits.LINE) -> str:
    """Return clean text without any autocomplete hint."""
    return clean(_HINT.sub("", text), limit)


@lru_cache(maxsize=2048)
def key(name: str) -> str:
    """Return a name without case, accents, spaces or punctuation, for comparing."""
    if name.isascii():
        return name.lower() if name.isalnum() else _NOT_KEY.sub("", name.lower())
    letters = _NOT_KEY.sub("", unicodedata.normalize("NFKD", name).casefold())
    return unicodedata.normalize("NFC", letters)  # Hangul comes apart with the accents.


def name(text: str, limit: limits.Limit = limits.NAME) -> str:
    """Return a clean name. Refuse one that a cast line or a list could not hold."""
    text = clean(text, limit)
    if not key(text) or any(mark in text for mark in ":#·,;⟨"):
        problem = f"“{text}” cannot be a name." if text else "The name is empty."
        raise Refusal(f"{problem} A name needs a letter or a digit, and cannot hold a comma or any of : ; # ·")
    return text


def measured(text: str, example: str, limit: limits.Limit = limits.POINTS) -> tuple[str, int, str]:
    """Return the sign (`+`, `-`, `=` or none), size and unit (in lower case, or none) of a typed amount."""
    match = _AMOUNT.fullmatch(clean(text, limits.LABEL).lower())
    if not match:
        raise Refusal(f"That is not a whole number. Write it like {example}.")
    size = int(re.sub("[, ]", "", match[2]))
    limit.check(size)
    return match[1], size, match[3]


def amount(
    text: str, example: str, limit: limits.Limit = limits.POINTS, units: Collection[str] = ()
) -> tuple[str, int]:
    """Return the sign and size of a typed amount. Refuse any unit after it that is not one of `units`."""
    sign, size, unit = measured(text, example, limit)
    if unit and unit not in units:
        counted = f"This is counted in {next(iter(units))}, and not" if units else "This is a plain number, and is not"
        raise Refusal(f"{counted} in “{unit}”. Write it like {example}.")
    return sign, size


def changed(
    value: int, change: str, example: str, limit: limits.Limit = limits.POINTS, units: Collection[str] = ()
) -> int:
    """Return the value after a change like `-3`, `+2` or `=10`."""
    sign, size = amount(change, example, limit, units)
    if not sign:
        raise Refusal(f"Say which way: `-{size}` takes away, `+{size}` adds, and `={size}` sets it.")
    return {"+": value + size, "-": value - size, "=": size}[sign]


def pick(text: str, choices: Iterable[str], what: str) -> str:
    """Return the choice that was typed, in full or by a beginning that only it has."""
    typed = key(unhinted(text))
    choices = list(choices)
    found = [c for c in choices if key(c) == typed] or [c for c in choices if typed and key(c).startswith(typed)]
    if len(found) == 1:
        return found[0]
    near = found or choices
    if len(near) > 12:
        near = [choice for choice, _, _ in process.extract(typed, near, scorer=fuzz.WRatio, processor=key, limit=5)]
    raise Refusal(f"“{unhinted(text)}” is not {what}. Choose {listed(map(code, near), 'or')}.")


def command(name: str, options: Mapping[str, object]) -> str:
    """Return a command as it would be typed, without the options that have no value."""
    given = (
        (option, unhinted(str(value), limits.LIST)) for option, value in options.items() if value not in (None, "")
    )
    return " ".join([name, *(f"{option}:{value}" for option, value in given)])


def code(text: str) -> str:
    """Mark text as code, for a message."""
    return f"`{text}`"


def listed(items: Iterable[str], word: str = "and") -> str:
    """Join items as in `a, b and c`."""
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def some(items: Sequence[str], most: int = 12) -> str:
    """Join the first few items as `listed` does, and count the rest."""
    return listed([*items[:most], f"{len(items) - most:,} more"] if len(items) > most else items)


def first_few(notes: Iterable[str], most: int = 10) -> list[str]:
    """Return the first few notes, and a line that counts the rest."""
    notes = list(filter(None, notes))
    return [*notes[:most], f"And {len(notes) - most:,} more."] if len(notes) > most else notes


def clipped(words: str, most: int) -> str:
    """Cut text to this many characters, ending in an ellipsis."""
    return words if len(words) <= most else f"{words[: most - 1].rstrip()}…"


def count(number: int, thing: str) -> str:
    """Return a phrase like `1 charge` or `3 charges`."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def bar(part: float, whole: float, width: int = 8) -> str:
    """Draw a gauge. It looks empty only at nothing, and full only at everything."""
    filled = 0 if part <= 0 else width if part >= whole else min(width - 1, max(1, round(width * part / whole)))
    return "▰" * filled + "▱" * (width - filled)


def percent(chance: float) -> str:
    """Write a chance as a percentage. Only a certainty is 0% or 100%."""
    if 0 < chance < 0.0005 or 0.9995 <= chance < 1:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def difference(before: Sequence[str], after: Sequence[str], separator: str) -> str:
    """Describe a change, like `3/5 charges → 5/5 charges`. Parts that stayed the same are left out."""
    if len(before) == len(after):
        return separator.join(f"{was} → {now}" for was, now in zip(before, after, strict=True) if was != now)
    was, now = separator.join(before), separator.join(after)
    return f"{was} → {now}" if was and now else f"Now: {now}" if now else f"No longer: {was}"
