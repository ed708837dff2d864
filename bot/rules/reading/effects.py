"""A spell's effect dice, from the way that books write them to the way that they are stored."""

import re

from bot.rules.core.errors import Refusal
from bot.rules.model.plan import PLAIN_DAMAGE

_USUAL, _SMALL = (4, 6, 8, 10, 12, 20, 100), (3, 2)
_FORMULA_OR_RANGE = re.compile(
    r"\{[^{}]*\}|(?<![\w}.])(?<![-+*/x] )(?<![-+*/])"
    r"(?P<low>\d{1,4}) ?(?:-|to) ?(?P<high>\d{1,4})(?![\dd{])(?P<per> ?(?:/|per))?",
    re.IGNORECASE,
)
_DICE_THEN_LABEL = re.compile(
    r"(?P<dice>[^:;]*?(?:[\d)}]|levels?)) (?:(?:points?|hp) of )?(?!level|point|max|per\b)"
    r"(?P<label>[a-z]{3,}(?: damage)?)(?P<growth> ?(?:/|per ) ?[^:;]+)?",
    re.IGNORECASE,
)
_CAP = re.compile(
    r"(?P<per>levels?|points?)(?P<label> [a-z]{3,}(?<!max)(?: damage)?)??,? ?[(\[]?"
    r"(?:(?:(?:up )?to an? )?max(?:imum)?\.?(?: of)?|up to|cap) ?[:=]? ?\+?(?P<most>\d+(?:d\d+)?)(?: dice)?[)\]]?",
    re.IGNORECASE,
)
_KINDS = "|".join(["[a-z]{3,} damage", *sorted(PLAIN_DAMAGE)])
_TRACKED = {  # Labels that the bot acts on, by the other ways to say them.
    rf"(?:{_KINDS})? ?(?:(?:each|every|per|a) |/ ?)round": "Damage each round",
    r"temp(?:orary|\.)? (?:hps?|hit ?points?)|thp": "Temporary hit points",
}
_AND_MORE = re.compile(r"(?<=[a-z]{3})(?<!level)(?<!point) ?\+ ?(?=\d*[d-]\d+ [a-z]{3})", re.IGNORECASE)


def dice_for(low: int, high: int) -> str:
    """Return dice that roll this range: 2d4 for `2-8`, and 1d6+1 for `2-7`. Plain dice and few dice come first."""
    for sizes in _USUAL, _SMALL:
        for count in low, *range(1, max(low, 2)):
            for sides in sizes:
                if count and count * (sides - 1) == high - low:
                    return f"{count}d{sides}{low - count:+}".removesuffix("+0")
    raise Refusal(f"No dice roll from {low} to {high}. Write the dice themselves, like `2d4+1`.")


def _as_dice(match: re.Match[str]) -> str:
    if match["low"] is None:
        return match[0]
    dice = dice_for(int(match["low"]), int(match["high"]))
    grouped = match["per"] and not dice.replace("d", "").isdigit()
    return (f"({dice})" if grouped else dice) + (match["per"] or "")


def _part(written: str) -> str:
    label, colon, dice = written.rpartition(":")
    dice, indent = _FORMULA_OR_RANGE.sub(_as_dice, dice), " " * written.startswith(" ")
    for spoken, tracked in _TRACKED.items():
        if re.fullmatch(spoken, label.strip(), re.IGNORECASE):
            return f"{indent}{tracked}: {dice.strip()}"
        if not colon and (match := re.fullmatch(rf"(.+?) ?(?<![a-z])(?:{spoken})", dice.strip(), re.IGNORECASE)):
            return f"{indent}{tracked}: {match[1]}"
    if not colon and (match := _DICE_THEN_LABEL.fullmatch(dice.strip())):
        return f"{indent}{match['label'].capitalize()}: {match['dice']}{match['growth'] or ''}"
    return label + colon + dice


def read(written: str) -> str:
    """Return an effect as it is stored. `2-12 fire` is `Fire: 2d6`, and `2d6 fire + 1d6 cold` is two effects."""
    written = _CAP.sub(r"\g<per> max \g<most>\g<label>", re.sub(r"(?i)(?<=/)lvl\b", "level", written))
    return ";".join(map(_part, _AND_MORE.sub("; ", written).split(";")))
